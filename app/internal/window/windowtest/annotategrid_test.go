//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tangram-workbench/core/tangram"
)

func TestJudgeManyInTheGridUndoAndRestoreARevision(t *testing.T) {
	w := newWindow(t)
	folder := filepath.Join(t.TempDir(), "drawings")
	must(t, os.Mkdir(folder, 0o700))
	for _, name := range []string{"cat", "fish", "house", "swan"} {
		w.drawing(filepath.Join(folder, name+".svg"), tangram.Region(builtin(t, name)))
	}
	w.tangram("import", folder, "--set", "drawings")

	w.start()
	w.click("Annotate")
	w.see("cat · revision 1")
	w.keys("g")
	w.click("cat")
	w.do("keydown", "shift")
	w.click("house")
	w.do("keyup", "shift")
	w.see("3 figures selected")
	w.do("keydown", "ctrl")
	w.click("fish")
	w.do("keyup", "ctrl")
	w.see("2 figures selected")
	w.keys("r")
	w.see("2 of 4 reviewed")
	w.keys("ctrl+a", "a")
	w.see("4 of 4 reviewed")
	w.keep("annotate-grid")

	w.keys("ctrl+z")
	w.see("Undone: Accepted (4 figures)")
	w.see("2 of 4 reviewed")
	w.click("Undo")
	w.see("0 of 4 reviewed")
	w.keys("ctrl+y")
	w.see("Redone: Rejected (2 figures)")

	w.click("swan")
	w.keys("Return")
	w.see("swan · revision 3 · not reviewed")
	imported := w.look().Pieces
	w.keys("1", "Delete")
	w.see("swan · revision 4")
	w.click("History")
	w.see("4. Deleted pieces")
	w.click("1. Imported")
	w.see("The pieces that are left lie as they did then")
	w.keep("annotate-history")
	w.click("Restore this revision")
	w.see("swan · revision 5")
	if restored := w.look().Pieces; !slices.Equal(restored, imported) {
		t.Errorf("restored %+v, want %+v", restored, imported)
	}

	w.see("Saved")
	w.kill()
	w.start()
	w.see("swan · revision 5")
	w.see("2 of 4 reviewed")
	w.keys("ctrl+z")
	w.until("the restoring undone", func(s sight) bool { return len(s.Pieces) == 6 })
}
