package figures_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
)

type pose struct {
	Type  string    `parquet:"type"`
	Pos   []float64 `parquet:"pos,list"`
	Angle float64   `parquet:"angle"`
	Size  float64   `parquet:"size"`
	Flip  bool      `parquet:"flip"`
}

func TestEachSplitsTableRepeatsItsFolder(t *testing.T) {
	type row struct {
		Image *struct {
			Bytes []byte `parquet:"bytes,optional"`
		} `parquet:"image"`
		Stem   string `parquet:"stem"`
		Pieces []pose `parquet:"pieces,list"`
	}
	dir := t.TempDir()
	_, err := figures.Export(t.Context(), storeWithSet(t), "set", files.Output{Path: dir}, false, guard.NoProgress)
	check(t, err)

	var index struct {
		Configs []struct {
			Files []struct{ Split, Path string } `yaml:"data_files"`
		}
	}
	check(t, yaml.Unmarshal([]byte(files.Text(filepath.Join(dir, ".huggingface.yaml"))), &index))

	for i, split := range []string{"single", "two", "full"} {
		table := index.Configs[0].Files[i]
		if table.Split != split {
			t.Errorf("the index has %s in place of %s", table.Split, split)
		}
		rows, err := parquet.ReadFile[row](filepath.Join(dir, table.Path))
		check(t, err)
		inFolder, err := os.ReadDir(filepath.Join(dir, split))
		check(t, err)
		if len(rows) == 0 || len(inFolder) != 2*len(rows) {
			t.Errorf("%s has %d rows and %d files", split, len(rows), len(inFolder))
		}

		for _, r := range rows {
			path := filepath.Join(dir, split, r.Stem)
			var poses struct{ Pieces []pose }
			check(t, json.Unmarshal([]byte(files.Text(path+".json")), &poses))
			if string(r.Image.Bytes) != files.Text(path+".png") || !reflect.DeepEqual(r.Pieces, poses.Pieces) {
				t.Errorf("the row of %s differs from its files", path)
			}
		}
	}
}

func TestAnExportWithoutTablesIsReplaced(t *testing.T) {
	s := storeWithSet(t)
	t.Chdir(t.TempDir())
	out := files.Output{Path: "."}
	_, err := figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
	check(t, err)
	whole := files.Text("manifest.json")

	// Release 1 wrote no tables, so its list ended with coco.json.
	tablesAt := strings.Index(whole, ",\n  {\n   \"path\": \".tables/")
	check(t, os.WriteFile("manifest.json", []byte(whole[:tablesAt]+"\n ]\n}\n"), 0o600))
	check(t, os.RemoveAll(".tables"))
	check(t, os.Remove(".huggingface.yaml"))
	check(t, os.WriteFile("README.md", []byte("mine"), 0o600))

	_, err = figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
	check(t, err)
	got := []string{files.Text("manifest.json"), files.Text("README.md")}
	if !slices.Equal(got, []string{whole, "mine"}) {
		t.Errorf("got %q", got)
	}
}

func TestADataSetShowsOnlyWhatReleaseOneWrote(t *testing.T) {
	dir := t.TempDir()
	_, err := figures.Export(t.Context(), storeWithSet(t), "set", files.Output{Path: dir}, false, guard.NoProgress)
	check(t, err)

	shown, err := fs.Glob(os.DirFS(dir), "[^.]*")
	check(t, err)
	if !slices.Equal(shown, []string{"coco.json", "full", "iou-log.csv", "manifest.json", "single", "two"}) {
		t.Errorf("the folder shows %v", shown)
	}
}
