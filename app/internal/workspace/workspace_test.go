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

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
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

func open(t testing.TB) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func importFolder(t testing.TB, s *store.Store, dir, set string) workspace.Imported {
	sources := workspace.FindSources([]string{dir}, "")
	return must(sources.Import(t.Context(), s, formats.Reader{}, set, guard.NoProgress))
}

func isConvex(pieces []tangram.Piece) bool {
	region := tangram.Region(pieces)
	return geom.Hull(slices.Concat(region...)).Area()-region.Area() < 1e-6
}

func TestBuiltinFiguresAreValidAndDistinct(t *testing.T) {
	s := open(t)
	entries := must(s.Entries(items.Builtin))

	var seen [][]tangram.Piece
	convex := 0
	for _, e := range entries {
		pieces := must(s.Current(e.Set, e.Name)).Pieces
		if len(e.Flags) > 0 || len(pieces) != 7 || !fit.Exact(pieces) || e.Tags == "" {
			t.Errorf("%s: %+v", e.Name, e)
		}
		if slices.ContainsFunc(seen, func(other []tangram.Piece) bool { return score.IoU(other, pieces) > 0.99 }) {
			t.Errorf("%s repeats another figure", e.Name)
		}
		seen = append(seen, pieces)
		if isConvex(pieces) {
			convex++
		}
	}

	if len(entries) < 40 || convex != 13 { // there are just thirteen convex tangrams
		t.Errorf("%d figures, of which %d are convex", len(entries), convex)
	}
}

// hashes returns the SHA-256 of each file in a folder, by its path there.
func hashes(dir string) map[string]string {
	sums := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		sums[path] = fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(filepath.Join(dir, path)))))
		return nil
	}))
	return sums
}

// withAwkwardSet returns a workspace whose "set" has awkward names, a rejected figure and a flagged one.
func withAwkwardSet(t *testing.T) *store.Store {
	s := open(t)
	copyOf := func(builtin, name string, pieces int) store.Incoming {
		figure := must(s.Current(items.Builtin, builtin)).Figure
		figure.Pieces = figure.Pieces[:pieces]
		return store.Incoming{Name: name, Origin: name, Figure: figure}
	}
	must(s.Import("set", []store.Incoming{
		copyOf("cat", "Cat", 7),
		copyOf("dog", "cat", 7),
		copyOf("fish", "../=up: 猫", 7),
		copyOf("swan", "rejected", 7),
		copyOf("key", "flagged", 5),
	}, "ann", time.Now()))

	rejected := must(s.Current("set", "rejected"))
	rejected.Status = store.Rejected
	must(0, s.Revise(rejected))
	return s
}

func exportSet(t *testing.T, s *store.Store, dir string, includeFlagged bool) figures.ExportCounts {
	return must(figures.Export(t.Context(), s, "set", files.Output{Path: dir}, includeFlagged, guard.NoProgress))
}

func TestTheSameFiguresExportToTheSameBytes(t *testing.T) {
	first := filepath.Join(t.TempDir(), "new")
	want := figures.ExportCounts{Figures: 3, Rejected: 1, AwaitingReview: 1}
	if counts := exportSet(t, withAwkwardSet(t), first, false); counts != want {
		t.Errorf("got %+v", counts)
	}

	second := t.TempDir()
	other := withAwkwardSet(t)
	if counts := exportSet(t, other, second, true); counts.Figures != 4 {
		t.Errorf("with the flagged one: %+v", counts)
	}
	exportSet(t, other, second, false) // which must clear the flagged figure's files away

	if !maps.Equal(hashes(first), hashes(second)) {
		t.Error("two exports of the same figures differ")
	}
}

func TestTheManifestListsEveryOtherFile(t *testing.T) {
	dir := t.TempDir()
	exportSet(t, withAwkwardSet(t), dir, false)
	sums := hashes(dir)
	var manifest struct {
		Files []struct{ Path, SHA256 string }
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "manifest.json"))), &manifest))

	for _, f := range manifest.Files {
		if sums[f.Path] != f.SHA256 {
			t.Errorf("%s has the wrong hash", f.Path)
		}
		if stem, isImage := strings.CutSuffix(f.Path, ".png"); isImage && sums[stem+".json"] == "" {
			t.Errorf("%s has no JSON", f.Path)
		}
	}
	if len(manifest.Files) != len(sums)-1 || sums["single/Cat_7.png"] == "" || sums["full/cat~2.json"] == "" {
		t.Errorf("the files are %v", slices.Sorted(maps.Keys(sums)))
	}
}

func TestAnExportImportsAsTheSameFigures(t *testing.T) {
	s := withAwkwardSet(t)
	dir := t.TempDir()
	exportSet(t, s, dir, false)

	back := importFolder(t, s, dir, "back")
	if len(back.Receipts) != 3 || len(back.Failures) > 0 {
		t.Errorf("got %+v", back)
	}
	for _, r := range back.Receipts {
		if !slices.Equal(must(s.Current("back", r.Name)).Pieces, must(s.Current("set", r.Name)).Pieces) {
			t.Errorf("%s came back changed", r.Name)
		}
	}

	coco := must(formats.Read(filepath.Join(dir, "coco.json")))
	cat := must(s.Current("set", "Cat"))
	if len(coco) != 3 || score.Exact(cat.Pieces, coco[1].Pieces).MeanPieceIoU < 0.9999 {
		t.Errorf("the COCO file has %+v", coco)
	}
}

func BenchmarkImportKiloGram(b *testing.B) {
	root := os.Getenv("TANGRAM_CORPUS")
	if root == "" {
		b.Skip("TANGRAM_CORPUS is not set")
	}

	for b.Loop() {
		imported := importFolder(b, open(b), filepath.Join(root, "data", "kilogram"), "set")
		if len(imported.Receipts) != 481 {
			b.Fatal(imported.Summary())
		}
	}
}
