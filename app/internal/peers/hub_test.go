package peers

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/task"
)

// loadedSplit is what testdata/hub.py found in one split of one config.
type loadedSplit struct {
	Config, Split string
	Rows          int
	// Pictures were decoded, and Poses counts the pieces of the truths.
	Pictures, Poses int
	// Records and RecordPictures were read through the Croissant file.
	Records        int
	RecordPictures int `json:"record_pictures"`
}

func loadWithDatasets(t *testing.T, dir string) []loadedSplit {
	t.Helper()
	var loaded []loadedSplit
	check(t, json.Unmarshal(runPython(t, "hub.py", nil, dir), &loaded))
	return loaded
}

// importQuestions makes the set "mixed", whose questions have no picture, one and two.
func importQuestions(t *testing.T, workspace string) {
	dir := t.TempDir()
	runTangram(t, workspace, "polygons", "--count", "2", "--out", dir)

	for name, rows := range map[string]string{
		"words.csv":    "question,choices,answer\nNone?,x|y,A\n",
		"pictures.csv": "question,choices,answer,images\nOne?,x|y,B,s0-00001.png\nTwo?,x|y,A,s0-00001.png|s0-00002.png\n",
	} {
		table := filepath.Join(dir, name)
		check(t, os.WriteFile(table, []byte(rows), 0o600))
		runTangram(t, workspace, "import", table, "--set", "mixed")
	}
}

func TestDatasetsAndCroissantReadEveryExportOfItems(t *testing.T) {
	workspace := t.TempDir()
	runTangram(t, workspace, "generate", "--count", "10", "--set", "fresh: 猫")
	importQuestions(t, workspace)
	protocol := filepath.Join(t.TempDir(), "study.yaml")
	const blocks = "[{task: two-all, count: 2}, {task: polygons, count: 2}]"
	check(t, os.WriteFile(protocol, []byte("name: small\nset: builtin\nconsent: Yes?\nlists: 2\nblocks: "+blocks), 0o600))

	for name, c := range map[string]struct{ source, flags string }{
		"figures":        {"--set=fresh: 猫", "--task full,single-all --split train=0.6,validation=0.2,test=0.2"},
		"demonstrations": {"--set=fresh: 猫", "--demonstrations --frame pixels --image-size 128 --licence mit"},
		"study":          {"--study=" + protocol, "--split train=0.5,test=0.5"},
		"questions":      {"--set=mixed", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "items")
			args := append([]string{"export", "items", "--json", "--out", dir, c.source}, strings.Fields(c.flags)...)
			var summary hub.Summary
			check(t, json.Unmarshal(runTangram(t, workspace, args...), &summary))

			var want []loadedSplit
			for _, part := range summary.Parts {
				want = append(want, expectedOf(part))
			}
			if got := loadWithDatasets(t, dir); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
		})
	}
}

func expectedOf(part hub.Part) loadedSplit {
	n := part.Rows
	want := loadedSplit{Config: part.Config, Split: part.Split, Rows: n, Pictures: n, Records: n, RecordPictures: n}
	switch part.Config {
	case "single-all":
		want.Poses = n
	case "two-all":
		want.Poses = 2 * n
	case "full":
		want.Poses = 7 * n
	case "full-demonstrations":
		want.Poses = 7 * n
		want.Pictures = 8 * n // the silhouette, and the board after each piece
		want.RecordPictures = 0
	case "choice":
		want.RecordPictures = 2
	}
	return want
}

func TestDatasetsReadsAnExportedDataSetWithItsPoses(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "benchmark")
	runTangram(t, t.TempDir(), "export", "dataset", "--set", "builtin", "--out", dir)

	pieces := map[string]int{"single": 1, "two": 2, "full": 7}
	loaded := loadWithDatasets(t, dir)
	for _, got := range loaded {
		images, err := filepath.Glob(fmt.Sprintf("%s/%s/*.png", dir, got.Split))
		check(t, err)
		n := len(images)
		want := loadedSplit{Config: "default", Split: got.Split, Rows: n, Pictures: n, Poses: n * pieces[got.Split]}
		if n == 0 || got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if len(loaded) != len(pieces) {
		t.Errorf("got %+v", loaded)
	}
}

func TestDatasetsNeverLoadsAnEarlierExportFromItsCache(t *testing.T) {
	dir, cache, root := t.TempDir(), t.TempDir(), t.TempDir()
	runTangram(t, dir, "generate", "--count", "4", "--set", "a")
	runTangram(t, dir, "generate", "--count", "4", "--set", "b", "--seed", "1")
	exportAndLoad := func(folder, flags string) {
		t.Helper()
		out := filepath.Join(root, folder)
		runTangram(t, dir, append(strings.Fields("export "+flags), "--out", out)...)
		if got := string(runPython(t, "cached.py", nil, cache, out)); got != "fresh" {
			t.Errorf("%s into %s is %s", flags, folder, got)
		}
	}

	exportAndLoad("items", "items --set a --split train=0.5,test=0.5")
	exportAndLoad("items", "items --set a --split train=0.75,test=0.25 --frame pixels")
	exportAndLoad("other/items", "items --set b --split train=0.5,test=0.5")

	exportAndLoad("benchmark", "dataset --set a")
	mirrorFigure(t, dir, "a", "fresh0-00001")
	exportAndLoad("benchmark", "dataset --set a")
}

func mirrorFigure(t *testing.T, dir, set, name string) {
	s, err := workspace.Open(dir)
	check(t, err)
	defer s.Close()

	r, err := s.Current(set, name)
	check(t, err)
	mirrored, _ := task.Variation{Change: task.Mirrored}.Of(task.Full.Items(r.Truth())[0])
	r.Pieces = mirrored.Truth
	check(t, s.Revise(r))
}
