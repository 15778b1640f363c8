//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFreshFiguresAreExportedAsTheCommandExportsThem(t *testing.T) {
	w := newWindowOn(t, 1280, 720)
	byWindow, byCommand := filepath.Join(t.TempDir(), "items"), filepath.Join(t.TempDir(), "items")
	w.tangram("generate", "--set", "fresh", "--count", "10")
	w.start()
	w.clickEach("Annotate", "Whole set", "Export items…")
	w.see("Figures of the set “fresh”")
	w.see("Train: 8 items of 8 figures; test: 2 items of 2 figures")

	w.clickEach("0 to 10", "Pixels", "Add the solver's moves as demonstrations")
	w.see("10 demonstrations")
	w.keep("export-items")
	w.click(filepath.Join(filepath.Dir(w.workspace), "fresh-items"))
	w.keys("ctrl+a")
	w.write(byWindow + "\n")
	w.see("inspect eval")
	w.keep("export-items-done")

	w.tangram("export", "items", "--set", "fresh", "--task", "full", "--frame", "pixels", "--demonstrations",
		"--split", "train=0.8,test=0.2", "--out", byCommand)
	for _, file := range []string{"full/train", "full/test", "full-demonstrations/test"} {
		name := filepath.Join("data", file+"-00000.parquet")
		got, err := os.ReadFile(filepath.Join(byWindow, name))
		must(t, err)
		want, err := os.ReadFile(filepath.Join(byCommand, name))
		must(t, err)
		if string(got) != string(want) {
			t.Errorf("%s differs from the command's", name)
		}
	}
}

func TestAnInspectLogOpensInRunsAndCompare(t *testing.T) {
	log, err := filepath.Abs("../../answers/predictions/testdata/loopback-mock.eval")
	must(t, err)
	w := newWindowOn(t, 1280, 720)
	w.start(log)
	w.see("16 answers")
	w.see("All results")
	w.see("openai-api/mock/loopback frame pixels, corners") // its row of the report
	w.keep("log-imported")

	w.click("Show in Compare")
	w.see("Imported answers")
	w.see("The truth")
	w.keep("log-compared")
}
