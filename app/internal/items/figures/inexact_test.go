package figures_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func pairApart(gap float64) []tangram.Piece {
	return []tangram.Piece{
		{Kind: tangram.Square, Pos: geom.Pt(3, 4), Size: 3},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(5.5+gap, 3.5), Size: 3},
	}
}

func TestAnExportCountsTheFiguresThatMayLackPairs(t *testing.T) {
	var incoming []store.Incoming
	for name, gap := range map[string]float64{"exact": 0, "hairline": 0.01, "crack": 0.09, "apart": 1} {
		incoming = append(incoming, store.Incoming{Name: name, Origin: name, Figure: fit.Figure{Pieces: pairApart(gap)}})
	}
	s := storeOf(t, incoming)
	entries, err := s.Entries("set")
	check(t, err)

	found, err := figures.FindInexact(t.Context(), s, entries, guard.NoProgress)
	check(t, err)
	if len(found) != 2 || !found["set/hairline"] || !found["set/crack"] {
		t.Errorf("found %v", found)
	}

	out := files.Output{Path: t.TempDir()}
	counts, err := figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
	check(t, err)
	if counts.Inexact != found.Among(entries) || !strings.Contains(counts.Inexact.Warning(), "2 figures") {
		t.Errorf("the export says %q, and its dialog %q", counts.Inexact.Warning(), found.Among(entries).Warning())
	}
	if strings.Contains(strings.ToLower(files.Text(filepath.Join(out.Path, "manifest.json"))), "inexact") {
		t.Error("the manifest has a new field")
	}
}

func TestTightenReachesFurtherByHandAndNamesWhatItLeaves(t *testing.T) {
	r := store.Revision{Figure: fit.Figure{Pieces: pairApart(0.12)}}
	if said := figures.Tighten(r).String(); !strings.Contains(said, "crack of 0.120 between pieces 1 and 2") {
		t.Errorf("got %q", said)
	}

	r.Source.ByHand = true
	if got := figures.Tighten(r); got.ExactAlready() || len(got.Flaws) > 0 || got.Warning() != "" {
		t.Errorf("by hand: %s %s", got, got.Warning())
	}
}
