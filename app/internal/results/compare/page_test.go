package compare_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var allModes = []compare.Mode{compare.Panels, compare.Overlay, compare.Density}

func TestNoScoreShowsWhileTheTruthIsWithheld(t *testing.T) {
	set := crowd(t, generatedItems(task.Full), 3, 3)
	c := must(compare.New(set, set.Items[0], set.Answers))
	for _, mode := range allModes {
		view := compare.NewView()
		view.Mode = mode
		view.Layers = everyLayer
		contains(t, textOf(c.Page(view, pageSize)), "IoU")

		view.Withheld = true
		lacks(t, textOf(c.Page(view, pageSize)), "IoU", "of their", "solved", "missed")
	}
}

func TestAPanelSaysWhatBecameOfItsAnswer(t *testing.T) {
	l := newLab(t)
	l.places("compat:hit", "f", 5)
	l.places("compat:near", "f", 5.5)
	l.places("compat:lost", "f", -3)
	l.says("compat:mute", squareItem("f"), "I cannot\n  tell.")
	l.fails("compat:down", "f")
	c := comparisonOf(l.load(), "f")

	view := compare.NewView()
	plain := textOf(c.Page(view, pageSize))
	contains(t, plain,
		"The truth to find: position",
		"Hit IoU 1.000 solved",
		"Near IoU 0.600 misplaced",
		"Lost IoU 0.000 off the canvas, past the left",
		"Mute IoU 0.000 gave no readable answer",
		"Down no result the call failed")
	lacks(t, plain, "piece IoU", "cannot tell", "answers", "zero-shot")

	view.Layers = compare.Tables | compare.Provenance
	contains(t, textOf(c.Page(view, pageSize)), "misplaced piece IoU pos square 0.600 0.50", "I cannot tell.", "zero-shot")
}

func TestTheLineOnHowTypicalAnAnswerIsCountsNoTieAsBetter(t *testing.T) {
	far := slices.Repeat([]float64{9}, 8)
	for want, others := range map[string][]float64{
		"worse than 90% of its 10 answers":  slices.Repeat([]float64{5}, 9),
		"worse than 60% of its 10 answers":  append(slices.Repeat([]float64{5}, 6), 5.5, 5.5, 5.5),
		"better than 80% of its 10 answers": append(far, 5.5),
		"typical of its 10 answers":         slices.Repeat([]float64{5.5}, 9),
		"":                                  far, // nine are too few
	} {
		l := newLab(t)
		l.places("compat:a", "shown", 5.5)
		for i, x := range others {
			l.places("compat:a", fmt.Sprint("other", i), x)
		}

		text := unwrapped(textOf(comparisonOf(l.load(), "shown").Page(compare.NewView(), pageSize)))
		_, line, _ := strings.Cut(text, "misplaced")
		equal(t, "the line", strings.TrimSpace(line), want)
	}
}

func TestAnOverlapIsNamedBeforeWhatThePictureShowsAnyway(t *testing.T) {
	got := compare.FailureInWords(score.Shifted | score.OffCanvas | score.Collision)
	equal(t, "the words", got, "misplaced, pieces overlap")
}

func TestAPieceOutOfSightIsPointedTo(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 300)
	page := comparisonOf(l.load(), "f").Page(compare.NewView(), pageSize)

	board := page.Insets[len(page.Insets)-1]
	pointer := board.Scene[len(board.Scene)-1]
	place := geom.Bounds(geom.Region(pointer.Polygons).Transform(board.View)...)
	if size := board.Box.Size(); place.Min.X < 0.7*size.X || place.Max.X > size.X {
		t.Errorf("the pointer is at %v on a board of %v", place, size)
	}
	equal(t, "its colour", pointer.Style.Fill, render.Light().Piece(tangram.Square).Fill)
}

func TestAQuestionIsShownWithWhatEachSaid(t *testing.T) {
	l := newLab(t)
	quiz := task.Quiz{Form: task.Letter, Text: "Which barks?", Options: []string{"cat", "dog"}, Right: "B"}
	question := store.Question{Set: "made", Name: "q", Quiz: quiz}
	must(l.db.AddQuestions([]store.Question{question}))
	l.says("compat:a", question.Item(), "B")
	l.says("compat:b", question.Item(), "The answer is A")
	set := l.load()
	c := must(compare.New(set, set.Items[0], set.Answers))

	view := compare.NewView()
	contains(t, textOf(c.Page(view, pageSize)),
		"Which barks?\nA. cat\nB. dog\nThe right answer is B.\n",
		"A\nRight: said B\n",
		"B\nWrong: said A\nThe answer is A\n")

	view.Withheld = true
	contains(t, textOf(c.Page(view, pageSize)), "A\nsaid B\n")
	lacks(t, textOf(c.Page(view, pageSize)), "right", "Right", "Wrong")

	if sent, err := c.ImageSent(task.Terms{}); sent != nil || err != nil {
		t.Errorf("a question without a picture was sent %v, %v", sent, err)
	}
}

func TestDensityCountsEveryPersonAndNoModel(t *testing.T) {
	l := newLab(t)
	l.plays("ann", "f", 5, 5.5)
	l.plays("bob", "f", 9, 9)
	l.places("compat:a", "f", 5)
	set := l.load()

	view := compare.NewView()
	view.Mode = compare.Density
	page := must(compare.New(set, set.Items[0], nil)).Page(view, pageSize)
	contains(t, textOf(page), "Attempts by people: 4\nMean IoU 0.400\n")
}

func TestAClickFindsAPieceOrAName(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 8)
	c := comparisonOf(l.load(), "f")
	view := compare.NewView()
	view.FitCanvas()
	page := c.Page(view, pageSize)
	truthBoard, answerBoard := page.Boards[0], page.Boards[1]
	at := func(board geom.Rect, x float64) geom.Point {
		return geom.Pt(board.Centre().X+min(board.Size().X, board.Size().Y)*(x-5)/10, board.Centre().Y)
	}

	equal(t, "the truth", page.PieceAt(at(truthBoard, 5)), 0)
	equal(t, "the answer, on its own board", page.PieceAt(at(answerBoard, 8)), 0)
	equal(t, "the answer, on the truth's board", page.PieceAt(at(truthBoard, 8)), compare.NoPiece)
	equal(t, "a board is no heading", page.HeadingAt(answerBoard.Centre()), nil)
	for _, text := range page.Texts {
		if text.Text == c.Tracks[0].By.Name() {
			equal(t, "the name", page.HeadingAt(text.At), c.Tracks[0])
			return
		}
	}
	t.Error("the name is missing")
}

func TestPiecesAreSingledOutInTurn(t *testing.T) {
	view := compare.NewView()
	for _, want := range []int{0, 1, compare.NoPiece, 0} {
		view.SingleOutNext(2)
		equal(t, "piece", view.Piece, want)
	}
}

// BenchmarkScrubNinePanels lays out and draws a frame in which all nine panels have changed,
// on the stage of a 1920 x 1080 window.
func BenchmarkScrubNinePanels(b *testing.B) {
	set := crowd(b, generatedItems(task.Full), 9, 30)
	c := must(compare.New(set, set.Items[0], set.Answers))
	view := compare.NewView()
	view.Layers = compare.Hatching | compare.Arrows | compare.Tables | compare.Timeline

	var images []*image.RGBA
	for i := 0; b.Loop(); i++ {
		view.At = float64(1+i%29) / 30
		insets := c.Page(view, geom.Pt(1640, 940)).Insets
		for _, in := range insets[len(images):] {
			images = append(images, image.NewRGBA(image.Rect(0, 0, int(in.Box.Size().X), int(in.Box.Size().Y))))
		}

		var drawing sync.WaitGroup // as the stage does
		for k, in := range insets {
			drawing.Go(func() {
				clear(images[k].Pix)
				in.Draw(images[k])
			})
		}
		drawing.Wait()
	}
}

func TestAnAnswerThatSolvesIsHeldBackWithTheTruth(t *testing.T) {
	l := newLab(t)
	l.places("compat:hit", "f", 5)
	l.places("compat:near", "f", 5.5)
	view := compare.NewView()
	view.Withheld = true
	page := comparisonOf(l.load(), "f").Page(view, pageSize)

	var pieces int
	for _, inset := range page.Insets {
		for _, layer := range inset.Scene {
			if layer.Style.Fill == render.Light().Piece(tangram.Square).Fill {
				pieces++
			}
		}
	}
	equal(t, "pieces on show", pieces, 1)
	contains(t, textOf(page), "Hit held back Near")
}
