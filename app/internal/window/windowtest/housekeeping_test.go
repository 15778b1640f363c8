//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/core/tangram"
)

// checkSets compares what the command line lists with what the window has done.
func (w *window) checkSets(has, lacks string) {
	w.Helper()
	if sets := w.tangram("sets", "--json"); !strings.Contains(sets, has) || strings.Contains(sets, lacks) {
		w.Errorf("the sets should have %s and not %s:\n%s", has, lacks, sets)
	}
}

func TestASetIsRemovedRestoredRenamedAndInTheEndErased(t *testing.T) {
	w := newWindow(t)
	drawings := filepath.Join(t.TempDir(), "pets")
	must(t, os.Mkdir(drawings, 0o700))
	w.drawing(filepath.Join(drawings, "tabby.svg"), tangram.Region(builtin(t, "cat")))
	w.drawing(filepath.Join(drawings, "terrier.svg"), tangram.Region(builtin(t, "dog")))
	w.tangram("import", drawings, "--set", "pets")
	w.tangram("run", "--set", "pets", "--task", "full", "--model", "baseline:centre")
	w.start()

	w.choose("File", "Manage the workspace…")
	w.rightClick("pets")
	w.click(w.textStarting("Remove…")) // the last is the menu's, with its key
	w.see("The trash also takes 2 figures and 2 answers.")
	w.keep("remove")
	w.click("Remove")
	w.see("1 set")
	w.checkSets(`"builtin"`, `"pets"`)
	w.click("Undo the removal")
	w.see("2 sets")
	w.checkSets(`"set":"pets","figures":2,"questions":0,"answers":2`, `"animals"`)

	w.clickEach("pets", "Rename…")
	w.see("Rename “pets”")
	w.write("builtin\n")
	w.see("choose another name")
	w.keys("ctrl+a")
	w.write("animals\n")
	w.see("Renamed “pets” to “animals”.")
	w.checkSets(`"animals"`, `"pets"`)

	// The figure that is open on another screen goes too.
	w.keys("Right")
	w.rightClick("tabby")
	w.click("Open")
	w.see("animals / tabby")
	w.clickEach("Workspace", "tabby")
	w.keys("Delete")
	w.clickEach("Remove", "Solve")
	w.until("another figure, and no complaint", func(s sight) bool {
		return len(s.Pieces) > 0 && !strings.Contains(s.words(), "tabby")
	})

	w.clickEach("Workspace", "Trash", "animals/tabby", "Restore")
	w.see("The trash is empty.")
	w.checkSets(`"set":"animals","figures":2`, `"pets"`)

	w.keys("Left", "Left")
	w.see("2 of 2")
	w.keys("Down", "Delete")
	w.clickEach("Remove", "Trash")
	w.see("1 thing")
	w.click("Empty the trash…")
	w.see("This permanently erases 1 run and 2 answers.")
	w.keep("empty")
	w.click("Erase for good")
	w.see("The trash is empty.")
	w.checkSets(`"set":"animals","figures":2,"questions":0,"answers":0`, `"pets"`)
}
