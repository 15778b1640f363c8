package workspace_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func quiet(int, int) {}

func open(t testing.TB) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestBuiltinFiguresAreValidAndDistinct(t *testing.T) {
	s := open(t)
	entries, convex := must(s.Entries(items.Builtin)), 0
	var seen [][]tangram.Piece
	for _, e := range entries {
		pieces := must(s.Current(e.Set, e.Name)).Pieces
		region := tangram.Region(pieces)
		if len(e.Flags) > 0 || len(pieces) != 7 || !fit.Exact(pieces) || e.Tags == "" {
			t.Errorf("%s: %+v", e.Name, e)
		}
		if slices.ContainsFunc(seen, func(other []tangram.Piece) bool { return score.IoU(other, pieces) > 0.99 }) {
			t.Errorf("%s repeats another figure", e.Name)
		}
		if seen = append(seen, pieces); geom.Hull(slices.Concat(region...)).Area()-region.Area() < 1e-6 {
			convex++
		}
	}
	if len(entries) < 40 || convex != 13 {
		t.Errorf("%d figures, of which %d are convex", len(entries), convex)
	}
}

func hashes(dir string) map[string]string {
	sums := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			sums[path] = fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(filepath.Join(dir, path)))))
		}
		return err
	}))
	return sums
}

// sample makes a set with awkward names, a rejected figure and a flagged one.
func sample(t *testing.T) *store.Store {
	s := open(t)
	var figures []store.Incoming
	for i, name := range []string{"Cat", "cat", "../=up: 猫", "rejected", "flagged"} {
		f := must(s.Current(items.Builtin, []string{"cat", "dog", "fish", "swan", "key"}[i])).Figure
		if name == "flagged" {
			f.Pieces = f.Pieces[:5]
		}
		figures = append(figures, store.Incoming{Name: name, Origin: name, Figure: f})
	}
	must(s.Import("set", figures, "ann", time.Now()))
	r := must(s.Current("set", "rejected"))
	r.Status = store.Rejected
	must(0, s.Revise(r))
	return s
}

func TestExportIsReproducibleAndReturnsTheSameFigures(t *testing.T) {
	s, first, second := sample(t), filepath.Join(t.TempDir(), "new"), t.TempDir()
	if counts := must(figures.Export(t.Context(), s, "set", first, false, quiet)); counts != (figures.ExportCounts{Figures: 3, Rejected: 1, AwaitingReview: 1}) {
		t.Errorf("got %+v", counts)
	}
	other := sample(t)
	if counts := must(figures.Export(t.Context(), other, "set", second, true, quiet)); counts.Figures != 4 {
		t.Errorf("with the flagged one: %+v", counts)
	}
	must(figures.Export(t.Context(), other, "set", second, false, quiet)) // which must clear the flagged figure's files away
	sums := hashes(first)
	if !maps.Equal(sums, hashes(second)) {
		t.Error("two exports of the same figures differ")
	}

	var manifest struct {
		Files []struct{ Path, SHA256 string }
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(first, "manifest.json"))), &manifest))
	for _, f := range manifest.Files {
		if stem, ok := strings.CutSuffix(f.Path, ".png"); sums[f.Path] != f.SHA256 || ok && sums[stem+".json"] == "" {
			t.Errorf("%s has the wrong hash or no JSON", f.Path)
		}
	}
	if len(manifest.Files) != len(sums)-1 || sums["single/Cat_7.png"] == "" || sums["full/cat~2.json"] == "" {
		t.Errorf("the files are %v", slices.Sorted(maps.Keys(sums)))
	}

	back := must(workspace.Import(t.Context(), s, formats.Reader{}, []string{first}, "back", quiet))
	for _, r := range back.Receipts {
		if !slices.Equal(must(s.Current("back", r.Name)).Pieces, must(s.Current("set", r.Name)).Pieces) {
			t.Errorf("%s came back changed", r.Name)
		}
	}
	coco := must(formats.Read(filepath.Join(first, "coco.json")))
	if len(back.Receipts) != 3 || len(back.Failures) > 0 || len(coco) != 3 || score.Exact(must(s.Current("set", "Cat")).Pieces, coco[1].Pieces).MeanPieceIoU < 0.9999 {
		t.Errorf("got %+v and %+v", back, coco)
	}
}

func BenchmarkImportKiloGram(b *testing.B) {
	root := os.Getenv("TANGRAM_CORPUS")
	if root == "" {
		b.Skip("TANGRAM_CORPUS is not set")
	}
	for b.Loop() {
		if result := must(workspace.Import(b.Context(), open(b), formats.Reader{}, []string{filepath.Join(root, "data", "kilogram")}, "set", quiet)); len(result.Receipts) != 481 {
			b.Fatal(result.Summary())
		}
	}
}
