package figures_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func storeOf(t *testing.T, incoming []store.Incoming) *store.Store {
	s, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })

	_, err = s.Import("set", incoming, "tester", time.Now())
	check(t, err)
	return s
}

func awaiting(t *testing.T, s *store.Store) []string {
	entries, err := s.Entries("set")
	check(t, err)

	var names []string
	for _, e := range entries {
		if e.AwaitsReview() {
			names = append(names, e.Name)
		}
	}
	return names
}

// tightenAll applies what is not held back, and checks that it leaves fewer flags, as it said, and the faulty ones.
func tightenAll(t *testing.T, s *store.Store, faulty []string) (applied []figures.Tightening) {
	entries, err := s.Entries("set")
	check(t, err)
	plan, err := figures.PlanTightening(t.Context(), s, entries, guard.NoProgress)
	check(t, err)

	before := awaiting(t, s)
	var revisions []store.Revision
	for _, tightening := range plan {
		if tightening.HeldBack() == "" {
			applied = append(applied, tightening)
			revisions = append(revisions, tightening.Revision("tester", time.Now()))
		}
	}
	check(t, s.Revise(revisions...))
	after := awaiting(t, s)
	t.Logf("tightened %d of %d; %d awaited review, and now %d", len(applied), len(plan), len(before), len(after))

	if was, now := figures.AwaitingReview(entries, applied); was != len(before) || now != len(after) || now >= was {
		t.Errorf("it promised %d to become %d", was, now)
	}
	for _, name := range after {
		if !slices.Contains(before, name) {
			t.Errorf("%s has a new flag", name)
		}
	}
	for _, name := range faulty {
		if !slices.Contains(after, name) {
			t.Errorf("the faulty %s is not flagged", name)
		}
	}
	return applied
}

func TestTighteningKiloGramLeavesFewerFlags(t *testing.T) {
	root := os.Getenv("TANGRAM_CORPUS")
	if root == "" {
		t.Skip("TANGRAM_CORPUS is not set")
	}
	expected, err := os.ReadFile(filepath.Join(root, "data", "kilogram-expected.jsonl"))
	check(t, err)

	var paths, faulty []string
	for line := range strings.Lines(string(expected)) {
		var want struct{ ID, Verdict string }
		check(t, json.Unmarshal([]byte(line), &want))
		paths = append(paths, filepath.Join(root, "data", "kilogram", want.ID+".svg"))
		if want.Verdict == "faulty" {
			faulty = append(faulty, want.ID)
		}
	}
	incoming, _ := figures.ReadAll(t.Context(), formats.Reader{}, paths)

	if applied := tightenAll(t, storeOf(t, incoming), faulty); len(applied) < 70 {
		t.Errorf("only %d of the 88 rough figures were tightened", len(applied))
	}
}

// drawnAs fits pieces to shapes, as an import does.
func drawnAs(t *testing.T, name string, outlines geom.Region) store.Incoming {
	var shapes []fit.Shape
	for _, corners := range outlines {
		shapes = append(shapes, fit.Shape{Corners: corners})
	}
	fitted, err := fit.Figures(shapes)
	check(t, err)
	return store.Incoming{Name: name, Origin: name, Figure: fitted[0]}
}

func TestTighteningShakyDrawingsLeavesFewerFlags(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var incoming []store.Incoming
	var faulty []string
	for i, made := range generate(t, figures.GenerateOptions{Count: 30}) {
		pieces := slices.Clone(made.Pieces)
		shake := 0.015 + 0.001*float64(i)
		for k := range pieces {
			pieces[k].Pos = pieces[k].Pos.Add(geom.Pt(shake, 0).Rotate(360 * random.Float64()))
			pieces[k].Angle += 2*random.Float64() - 1
		}

		name := fmt.Sprint("drawing-", i)
		if i%5 == 0 {
			pieces[6].Size *= 1.025 // it still fits at over 0.95, but is not the piece
			faulty = append(faulty, name)
		}
		incoming = append(incoming, drawnAs(t, name, tangram.Region(pieces)))
	}

	applied := tightenAll(t, storeOf(t, incoming), faulty)
	if !slices.ContainsFunc(applied, func(a figures.Tightening) bool {
		return a.Now.Worst() < fit.GoodFit && len(a.Now.Flags) == 0
	}) {
		t.Error("no figure was tightened at a small cost to its fit")
	}
}

func TestWhatTighteningHoldsBack(t *testing.T) {
	for name, c := range map[string]struct {
		gap       float64
		status    store.Status
		automatic bool
		heldBack  string
		after     store.Status
	}{
		"a hairline gap":         {gap: 0.015, status: store.Unreviewed, after: store.Unreviewed},
		"unsure":                 {gap: 0.015, status: store.Flagged, after: store.Flagged},
		"accepted automatically": {gap: 0.015, status: store.Accepted, automatic: true, after: store.Unreviewed},
		"accepted by a person":   {gap: 0.015, status: store.Accepted, heldBack: "back into review", after: store.Unreviewed},
		"a deep overlap": {
			gap: -0.3, status: store.Unreviewed, after: store.Unreviewed,
			heldBack: "cuts the fit of a small triangle from 1.000 to 0.",
		},
	} {
		pieces := []tangram.Piece{
			{Kind: tangram.Square, Pos: geom.Pt(3, 4), Size: 3},
			{Kind: tangram.SmallTriangle, Pos: geom.Pt(5.5+c.gap, 3.5), Size: 3},
		}
		figure := fit.Figure{Pieces: pieces, Source: fit.Source{Shapes: tangram.Region(pieces)}}

		got := figures.Tighten(store.Revision{Status: c.status, Automatic: c.automatic, Figure: figure})
		if reason := got.HeldBack(); !strings.Contains(reason, c.heldBack) || (reason == "") != (c.heldBack == "") {
			t.Errorf("%s is held back for %q, want %q", name, reason, c.heldBack)
		}
		if r := got.Revision("ann", time.Now()); !fit.Exact(r.Pieces) || r.Status != c.after || r.Automatic {
			t.Errorf("%s becomes %+v", name, r)
		}
	}
}
