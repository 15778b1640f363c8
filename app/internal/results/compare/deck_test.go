package compare_test

import (
	"bytes"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
)

func (l *lab) ofSlide(set *results.Set, slide results.Slide) (*compare.Comparison, error) {
	return compare.OfSlide(l.Context(), set, answers.NewBaselines(l.db), slide)
}

func TestASlideLooksTheSameInADeckOpenedElsewhere(t *testing.T) {
	home := newLab(t)
	home.places("compat:a", "shown", 5.5)
	home.places("compat:a", "left behind", 9)
	set := home.load()
	shown := compare.AnswersOfRows(home.candidates(set, "shown"), nil)
	c := must(compare.New(set, itemNamed(set, "shown"), shown))

	view := compare.NewView()
	view.Mode = compare.Overlay
	view.Piece = 0
	view.Caption = "Look"
	view.Layers = compare.Provenance
	view.ZoomAbout(geom.Pt(3, 5), 2)
	slide := view.Slide(c)
	slide.Caption = view.Caption

	var file bytes.Buffer
	bundle := results.NewBundle("Deck")
	bundle.AddSlide(set, slide, c.Answers())
	check(t, bundle.Write(&file))
	opened, slides, err := results.ReadBundle(t.Context(), &file)
	check(t, err)

	followed := compare.NewView()
	followed.Follow(slides[0])
	equal(t, "mode", followed.Mode, compare.Overlay)
	equal(t, "piece", followed.Piece, 0)
	equal(t, "zoom", followed.Zoom, 2)
	equal(t, "centre", followed.Centre, geom.Pt(4, 5))

	text := textOf(must(newLab(t).ofSlide(opened, slides[0])).Page(followed, pageSize))
	equal(t, "text", text, textOf(c.Page(view, pageSize)))
	contains(t, text, "Look\n", "a fixed rule")
	elsewhere := must(newLab(t).ofSlide(opened, slides[0])).Tracks[0]
	equal(t, "standing", elsewhere.Standing, c.Tracks[0].Standing)
}

func TestASlideKeepsItsOrderAndLeavesOutWhatIsGone(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 6)
	set := l.load()
	slide := results.Slide{
		Item:    set.Items[0].Edition,
		Answers: []string{"baseline:centre", "withdrawn", set.Answers[0].ID},
	}
	equal(t, "shown", inBrief(must(l.ofSlide(set, slide)).Answers()), "baseline:centre IoU 1.000; a IoU 0.333")

	slide.Item = "made/gone/full#1a2b"
	_, err := l.ofSlide(set, slide)
	if err == nil || err.Error() != "made/gone/full is no longer among the results" {
		t.Errorf("a slide of an item that is gone gives %v", err)
	}
}

func TestASlidesViewIsFilledInAndKeptWithinReach(t *testing.T) {
	view := compare.NewView()
	view.Follow(results.Slide{View: "density", Zoom: 1000, Centre: geom.Pt(99, -99), Piece: 3})
	equal(t, "zoom", view.Zoom, 16)
	equal(t, "centre", view.Centre, geom.Pt(20, -10))
	equal(t, "piece", view.Piece, 2)

	view.Follow(results.Slide{})
	equal(t, "mode", view.Mode, compare.Panels)
	equal(t, "zoom", view.Zoom, 0)
	equal(t, "piece", view.Piece, compare.NoPiece)
}

func TestANameGivenToABundlesRespondentLasts(t *testing.T) {
	l := newLab(t)
	first := must(results.SampleIn(t.Context(), l.db))
	row := first.Rows[0]
	check(t, first.SetLook(l.db, row.Respondent(), results.Look{Name: "Tiny"}, noon))

	again := must(results.SampleIn(t.Context(), l.db)).Rows[0]
	equal(t, "its name", again.Name(), "Tiny")
	equal(t, "its colour", again.Colour(), must(results.Sample(t.Context())).Rows[0].Colour())
}
