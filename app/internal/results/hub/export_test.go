package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// contents has each file's digest, and "" for each folder.
func contents(dir string) map[string]string {
	digests := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		digests[name] = files.SHA256(filepath.Join(dir, name))
		return err
	}))
	return digests
}

func withSmallSet(t *testing.T) *store.Store {
	s := openWorkspace(t)
	generated := must(figures.Generate(t.Context(), figures.GenerateOptions{Count: 4, Seed: 7}, guard.NoProgress))
	must(0, figures.AddGenerated(s, "set", "private-login", generated))
	return s
}

func TestTheSameItemsGiveTheSameBytesOverAnyEarlierExport(t *testing.T) {
	o := Options{Set: "set", Demonstrations: true, Terms: task.Terms{ImageSize: 64}}
	first, _ := export(t, withSmallSet(t), o)

	s := withSmallSet(t)
	second, _ := export(t, s, Options{Set: "set", Tasks: []task.Task{task.Full, task.TwoAll}, Splits: halves})
	exportTo(t, s, o, files.Output{Path: second})
	if !maps.Equal(contents(first), contents(second)) {
		t.Errorf("got %v and %v", contents(first), contents(second))
	}
}

func TestOurStaleTablesGoEvenWithoutTheListAndOthersAreNamed(t *testing.T) {
	s := withSmallSet(t)
	dir, _ := export(t, s, Options{Set: "set", Splits: halves})
	t.Chdir(dir)
	must(0, os.Remove(".tangram-saved"))
	must(0, os.WriteFile("data/full/test-00001.parquet", []byte("theirs"), 0o600))

	summary := exportTo(t, s, Options{Set: "set"}, files.Output{Path: dir, Force: true})
	got := items.ExportTables(dir)
	if !slices.Equal(got, []string{"data/full/test-00000.parquet", "data/full/test-00001.parquet"}) {
		t.Errorf("the tables are %v", got)
	}
	wantText(t, fmt.Sprint(summary.Warnings), "test-00001.parquet is no part")
}

func TestATableThatTheUserCopiedIsKept(t *testing.T) {
	s := withSmallSet(t)
	for copied, hasList := range map[string]bool{
		"data/two-all/test-00000.parquet":  true,
		"data/full-old/test-00000.parquet": false,
		"data/full/test-00000 (1).parquet": false,
	} {
		dir, _ := export(t, s, Options{Set: "set", Terms: task.Terms{ImageSize: 64}})
		table := files.Text(filepath.Join(dir, "data/full/test-00000.parquet"))
		path := filepath.Join(dir, copied)
		must(0, os.MkdirAll(filepath.Dir(path), 0o750))
		must(0, os.WriteFile(path, []byte(table), 0o600))
		if !hasList {
			must(0, os.Remove(filepath.Join(dir, ".tangram-saved")))
		}

		summary := exportTo(t, s, Options{Set: "set"}, files.Output{Path: dir, Force: true})
		wantText(t, fmt.Sprint(summary.Warnings), copied+" is no part")
		if files.Text(path) != table {
			t.Errorf("%s is lost", copied)
		}
	}
}

func TestAFullPathInAnIDIsPointedOut(t *testing.T) {
	for name, isPath := range map[string]bool{
		"_home_ann_a.png": true, `C:\Users\ann\a.png`: true, "C:_Users_ann_a.png": true,
		"pictures_set_a.png": false, "_DSC0001.jpg": false,
	} {
		s := openWorkspace(t)
		must(s.AddQuestions([]store.Question{question(name, "A?")}))

		warnings := fmt.Sprint(prepare(t, s, Options{Set: "quiz"}).Summary().Warnings)
		if strings.Contains(warnings, "paths on your computer") != isPath {
			t.Errorf("%s gives %s", name, warnings)
		}
	}
}

func TestACancelledExportChangesNothing(t *testing.T) {
	s := withSmallSet(t)
	dir, _ := export(t, s, Options{Set: "set"})
	before := contents(dir)
	p := prepare(t, s, Options{Set: "set", Tasks: []task.Task{task.SingleAll}})

	for _, path := range []string{dir, filepath.Join(dir, "new")} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := p.Write(ctx, files.Output{Path: path}, func(int, int) { cancel() })
		cancel()
		if !errors.Is(err, context.Canceled) || !maps.Equal(contents(dir), before) {
			t.Errorf("%v, and the files are %v", err, contents(dir))
		}
	}
}

func TestTheCardSaysWhereFiguresCameFromAndNothingPrivate(t *testing.T) {
	s := withSmallSet(t)
	addFigure(s, "set", "copy", builtinPieces(s, "cat"))
	addFigure(s, "set", "mine", varied(builtinPieces(s, "dog"), task.Mirrored))
	addFigure(s, "set", "flagged", builtinPieces(s, "dog")[:6])
	revise(s, "fresh7-00001", func(r *store.Revision) { r.Status = store.Rejected })
	revise(s, "fresh7-00002", func(r *store.Revision) { r.Pieces = varied(r.Pieces, task.Mirrored) })

	dir, summary := export(t, s, Options{Set: "set", Splits: halves, Seed: 12})
	wantText(t, files.Text(filepath.Join(dir, "README.md")),
		"license: unknown", "the seed 12 and the shares `train=0.5,test=0.5`", "Those terms still apply",
		"| 1 | figures built into Tangram Workbench, which were laid out by a language model |",
		"| 2 | figures made by `tangram generate` with the seed 7 |",
		"| 1 | figures made by `tangram generate` with the seed 7, and changed since |",
		"| 1 | figures imported from files |",
		"Left out: 1 rejected figure, 1 flagged or unsure figure.")
	if summary.Items != 5 || len(summary.Warnings) > 0 {
		t.Errorf("got %+v", summary)
	}

	all := files.Text(filepath.Join(dir, "README.md")) + files.Text(filepath.Join(dir, "croissant.json")) +
		fmt.Sprint(readRows[itemRow](dir, "full", "train"), readRows[itemRow](dir, "full", "test"))
	if strings.Contains(all, "private") || strings.Contains(all, dir) || strings.Contains(all, "{{") {
		t.Error("a path, a login or a blank is in the export")
	}

	licensed := prepare(t, s, Options{Set: "set", Licence: "mit", IncludeFlagged: true}).Summary()
	wantText(t, fmt.Sprint(licensed, licensed.Warnings), "6 items", "mit on your word")
}

func TestGeneratedQuestionsAreKnownWithTheirSeed(t *testing.T) {
	p := prepare(t, openWorkspace(t), Options{Set: items.Builtin, Tasks: []task.Task{task.Polygons, task.Choice}})
	want := []originCount{
		{12, origin{kind: generatedPolygon, seed: "0"}},
		{16, origin{kind: generatedOutlines, seed: "0"}},
	}
	if got := countOrigins(p.exported()); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestNamesStayText(t *testing.T) {
	const set = "a: <b>[x](y) 猫\r--- "
	s := openWorkspace(t)
	addFigure(s, set, "caf\xe9", builtinPieces(s, "cat"))
	dir, _ := export(t, s, Options{Set: set})

	parts := strings.SplitN(files.Text(filepath.Join(dir, "README.md")), "---\n", 3)
	var header cardHeader
	must(0, yaml.Unmarshal([]byte(parts[1]), &header))
	wantText(t, header.Title, "a: <b>[x](y) 猫")
	wantText(t, parts[2], `&lt;b>[x]\(y)`)

	row := readRows[itemRow](dir, "full", "test")[0]
	if !utf8.ValidString(row.ID + row.Figure + row.Edition) {
		t.Errorf("no reader takes %q", row.ID)
	}
}

func TestWhatCannotBeExportedIsExplained(t *testing.T) {
	s := withSmallSet(t)
	dropped := question("a", "A?")
	dropped.Dropped = true
	must(s.AddQuestions([]store.Question{dropped}))
	must(0, s.Rule(dropped, "tester", time.Now()))

	for fault, o := range map[string]Options{
		"either a set or a study":         {},
		`no set "nope"`:                   {Set: "nope"},
		`no frozen study "nope"`:          {Set: "study:nope"},
		"set has no items of choice":      {Set: "set", Tasks: []task.Task{task.Full, task.Choice}},
		"left out: 1 dropped question":    {Set: "quiz"},
		"full is named twice":             {Set: "set", Tasks: []task.Task{task.Full, task.Full}},
		"unknown task":                    {Set: "set", Tasks: []task.Task{"whole"}},
		"frame must be":                   {Set: "set", Terms: task.Terms{Frame: "inches"}},
		"such as cc-by-4.0":               {Set: "set", Licence: "mit\nconfigs:"},
		"a task that places pieces":       {Set: items.Builtin, Tasks: []task.Task{task.Choice}, Demonstrations: true},
		"test would be empty: full has 4": {Set: "set", Splits: Splits{{"train", 0.9}, {"test", 0.1}}},
	} {
		_, err := Prepare(t.Context(), s, o)
		wantText(t, fmt.Sprint(err), fault)
	}
}

func TestTheLinesToGoOnWithNameATestSplit(t *testing.T) {
	summary := Summary{Parts: []Part{{Config: "full", Split: "test"}, {Config: "full", Split: "z"}, {Config: "choice"}}}
	wantText(t, summary.LoadLine(`my "items"`), `my \"items\"", "full")`)
	wantText(t, summary.LoadLine("."), `hub", "full")`)
	wantText(t, summary.InspectLine("out/items"), "cd out/items && ", "-T config=full -T split=test ")
	if line := summary.InspectLine("a b"); strings.Contains(line, "cd a b") {
		t.Errorf("got %s", line)
	}
}
