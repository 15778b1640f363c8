package secondpass_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *store.Store {
	s := must(store.Open(dir))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func squareAt(x float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}}
}

// judged returns a workspace whose figures are each a square at x = 5, with these verdicts by Ana.
func judged(t *testing.T, verdicts ...store.Status) *store.Store {
	s := open(t, t.TempDir())
	for i, verdict := range verdicts {
		name := fmt.Sprint("f", i)
		figure := fit.Figure{Pieces: squareAt(5), Source: fit.Source{Shapes: tangram.Region(squareAt(5))}}
		must(s.Import("set", []store.Incoming{{Name: name, Origin: name, Figure: figure}}, "importer", noon))
		if verdict == store.Unreviewed {
			continue
		}

		r := must(s.Current("set", name))
		r.Status, r.Action, r.Author = verdict, string(verdict), "Ana"
		check(t, s.Revise(r))
	}
	return s
}

func draw(t *testing.T, s *store.Store, size int, seed uint64) *secondpass.Pass {
	request := secondpass.Request{Set: "set", Annotator: "Ben", Size: size, Seed: seed}
	return must(secondpass.Load(s, must(secondpass.Draw(t.Context(), s, request, noon, quietly))))
}

func quietly(int, int) {}

func load(s *store.Store) *secondpass.Pass {
	return must(secondpass.Load(s, must(secondpass.List(s))[0]))
}

func named(p *secondpass.Pass, name string) secondpass.Figure {
	return p.Figures[slices.IndexFunc(p.Figures, func(f secondpass.Figure) bool { return f.Name == name })]
}

func give(s *store.Store, name string, verdict store.Status, pieces []tangram.Piece) error {
	p := load(s)
	opinion := store.Opinion{Author: "Ben", Status: verdict, Pieces: pieces, Note: "=1+1"}
	return s.AddSecondOpinion(p.ID, named(p, name).Place, opinion, noon)
}

func namesOf(p *secondpass.Pass) (names []string) {
	for _, f := range p.Figures {
		names = append(names, f.Name)
	}
	return names
}

func TestTheSampleFollowsTheSeedAndHoldsOnlyJudgedFigures(t *testing.T) {
	verdicts := append(slices.Repeat([]store.Status{store.Accepted}, 12), store.Unreviewed)
	here, there := judged(t, verdicts...), judged(t, verdicts...)

	sample := draw(t, here, 5, 7)
	if got := namesOf(draw(t, there, 5, 7)); !slices.Equal(got, namesOf(sample)) || len(got) != 5 {
		t.Errorf("one seed gave %v and %v", got, namesOf(sample))
	}
	if slices.Equal(namesOf(draw(t, here, 5, 8)), namesOf(sample)) {
		t.Error("another seed gave the same sample")
	}
	if all := draw(t, here, 99, 9); all.Size != 12 || all.Population != 12 || slices.Contains(namesOf(all), "f12") {
		t.Errorf("a sample of everything is %v of %d", namesOf(all), all.Population)
	}
}

func TestARequestThatCannotBeMetSaysWhy(t *testing.T) {
	for want, c := range map[string]struct {
		verdict   store.Status
		annotator string
	}{
		"nobody has given a verdict": {store.Unreviewed, "Ben"},
		"must be somebody else":      {store.Accepted, "ana"},
		"second annotator's name":    {store.Accepted, " "},
	} {
		request := secondpass.Request{Set: "set", Annotator: c.annotator, Size: 1}
		_, err := secondpass.Draw(t.Context(), judged(t, c.verdict), request, noon, quietly)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSecondStartsFromTheAutomaticFitOnTheFirstsCanvas(t *testing.T) {
	s := judged(t, store.Unreviewed)
	r := must(s.Current("set", "f0"))
	r.Pieces = squareAt(6)
	r.Figure = r.Centred()
	r.Status, r.Action, r.Author = store.Accepted, "accepted", "Ana"
	check(t, s.ReviseWithSource(r))

	f := draw(t, s, 1, 1).Figures[0]
	if onSource := geom.IoU(tangram.Region(f.SecondOpinion().Pieces), r.Source.Region()); onSource < 1-1e-6 {
		t.Errorf("the start has an IoU of %v with the source that it was fitted to exactly", onSource)
	}
	if iou, _ := f.PieceIoU(); math.Abs(iou-1.0/3) > 1e-6 {
		t.Errorf("squares that are half a side apart have an IoU of %v", iou)
	}
}

// finished returns a pass of six figures: two untouched, one moved by half a side, one rejected by both,
// one that only Ben rejects, and one that he skips.
func finished(t *testing.T) *store.Store {
	s := judged(t, store.Accepted, store.Accepted, store.Accepted, store.Rejected, store.Accepted, store.Accepted)
	pass := draw(t, s, 6, 1)
	check(t, errors.Join(
		give(s, "f0", store.Rejected, squareAt(5)), // he changes his mind
		give(s, "f0", store.Accepted, squareAt(5)),
		give(s, "f1", store.Accepted, squareAt(5)),
		give(s, "f2", store.Accepted, squareAt(6)),
		give(s, "f3", store.Rejected, squareAt(9)),
		give(s, "f4", store.Rejected, squareAt(5)),
	))

	if _, err := load(s).Agreement(); !errors.Is(err, secondpass.ErrStillBlind) {
		t.Fatalf("before the end, the agreement gives %v", err)
	}
	check(t, s.FinishPass(pass.ID))
	return s
}

func TestTheAgreementOfAnnotatorsWhoseWorkIsKnown(t *testing.T) {
	s := finished(t)
	pass := load(s)
	a := must(pass.Agreement())

	const byChance = (4*3 + 1*2) / 25.0
	for name, c := range map[string]struct {
		got  *secondpass.Estimate
		want float64
		n    int
	}{
		"same verdict":        {a.SameVerdict, 0.8, 5},
		"kappa":               {a.Kappa, (0.8 - byChance) / (1 - byChance), 5},
		"piece IoU":           {a.PieceIoU, (1 + 1 + 1.0/3) / 3, 3},
		"corrected piece IoU": {a.CorrectedPieceIoU, 1.0 / 3, 1},
	} {
		if math.Abs(c.got.Value-c.want) > 1e-9 || c.got.N != c.n {
			t.Errorf("%s is %+v, want %v of %d", name, c.got, c.want, c.n)
		}
	}
	if got := a.SameVerdict.String(); got != "0.800 (0.376 to 0.964)" { // as Wilson's formula gives for 4 of 5
		t.Errorf("the share of equal verdicts is %s", got)
	}
	if a.Conflicts != 2 || !strings.Contains(pass.Describe(a), "1 figure without a second verdict") {
		t.Errorf("%d conflicts: %s", a.Conflicts, pass.Describe(a))
	}

	var table strings.Builder
	check(t, secondpass.WriteCSV(&table, must(pass.Lines())))
	if !strings.Contains(table.String(), "set/f4,Ana,Ben,accepted,rejected,,,verdict,,,'=1+1") {
		t.Errorf("the table is\n%s", &table)
	}
	if give(s, "f4", store.Accepted, squareAt(5)) == nil || s.DiscardPass(pass.ID) == nil {
		t.Error("a finished pass could be changed or discarded")
	}
}

func TestAPieceThatOnlyOneAnnotatorHasCountsAsNothingEitherWay(t *testing.T) {
	one := store.Opinion{Status: store.Accepted, Pieces: squareAt(2)}
	two := store.Opinion{Status: store.Accepted, Pieces: append(squareAt(7), squareAt(2)...)}
	for _, pair := range [][2]store.Opinion{{one, two}, {two, one}} {
		f := secondpass.Figure{PassFigure: store.PassFigure{First: pair[0], Second: pair[1:]}}
		if mean, worst := f.PieceIoU(); math.Abs(mean-0.5) > 1e-9 || worst != 0 || f.Conflict() == secondpass.NoConflict {
			t.Errorf("the mean is %v, the worst %v and the conflict %q", mean, worst, f.Conflict())
		}
	}
}

func TestSettlingChangesTheFigureAndNotTheAgreement(t *testing.T) {
	s := finished(t)
	want := must(load(s).Agreement())
	want.Settled = 1

	for _, c := range []struct {
		choice secondpass.Choice
		status store.Status
		x      float64
	}{
		{secondpass.TakeSecond, store.Accepted, 6},
		{secondpass.KeepFirst, store.Accepted, 5},
		{secondpass.Neither, store.Flagged, 5},
		{secondpass.TakeSecond, store.Accepted, 6},
	} {
		pass := load(s)
		check(t, secondpass.Settle(s, pass.ID, named(pass, "f2"), c.choice, "Cy", noon))

		now := must(s.Current("set", "f2"))
		if now.Status != c.status || now.Author != "Cy" || score.IoU(now.Pieces, squareAt(c.x)) < 1-1e-9 {
			t.Errorf("after %q the figure is %+v", c.choice, now)
		}
		if got := must(load(s).Agreement()); !reflect.DeepEqual(got, want) || named(load(s), "f2").ChangedSince(now) {
			t.Errorf("after %q the agreement is %+v", c.choice, got)
		}
	}

	if again := named(draw(t, s, 6, 2), "f2").First; again.Author != "Ana" || again.Pieces[0].Pos.X != 5 {
		t.Errorf("a later pass takes %+v for the first annotator's work", again)
	}
}

func TestAPassMadeOnAnotherLaptopComesBackByAMerge(t *testing.T) {
	here := judged(t, store.Accepted, store.Rejected)
	pass := draw(t, here, 2, 1)
	copied := t.TempDir()
	check(t, here.Backup(copied))

	there := open(t, copied)
	check(t, give(there, "f0", store.Accepted, squareAt(6)))
	check(t, give(there, "f1", store.Rejected, squareAt(5)))
	check(t, there.FinishPass(pass.ID))
	check(t, here.DiscardPass(pass.ID))

	for _, wantSteps := range []int{2, 0} {
		if merged := must(here.Merge(copied, "Ana", noon)); merged.PassSteps != wantSteps {
			t.Errorf("the merge took %d steps, want %d", merged.PassSteps, wantSteps)
		}
		if !reflect.DeepEqual(load(here), load(there)) {
			t.Errorf("here is %+v, and there %+v", load(here), load(there))
		}
	}
}

func TestKeepingNeitherKeepsTheNoteAndUndoingItReopensTheConflict(t *testing.T) {
	s := finished(t)
	noted := must(s.Current("set", "f2"))
	noted.Note = "mind the ear"
	check(t, s.Revise(noted))

	check(t, secondpass.Settle(s, load(s).ID, named(load(s), "f2"), secondpass.Neither, "Cy", noon))
	if note := must(s.Current("set", "f2")).Note; note != "mind the ear (Ana and Ben disagree)" {
		t.Errorf("the note is %q", note)
	}

	noted.Action = "undo"
	check(t, s.Revise(noted))
	if choice := named(load(s), "f2").Settled(); choice != "" {
		t.Errorf("the conflict is still settled by %q", choice)
	}
}
