//go:build linux && !ci

package windowtest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func TestASecondAnnotatorWorksBlindAndAConflictIsSettled(t *testing.T) {
	w := newWindow(t)
	folder := t.TempDir()
	for _, name := range []string{"fish", "house", "swan"} {
		w.drawing(filepath.Join(folder, name+".svg"), tangram.Region(builtin(t, name)))
	}
	w.tangram("import", folder, "--set", "drawings")

	w.start()
	w.click("Annotate")
	w.see("fish · revision 1")
	w.keys("n")
	w.write("a private remark\n")
	w.keys("a", "a", "r")

	w.click("Second pass")
	w.click("New second pass…")
	w.write("Ben\n")
	w.see("0 of 3 judged")
	w.click("fish")
	w.see("fish · not reviewed")
	if words := w.look().words(); strings.Contains(words, "private remark") || strings.Contains(words, "Accepted") {
		t.Errorf("the second annotator sees the first's work: %s", words)
	}

	grip := w.look().Grips[0]
	w.drag(grip, grip.Add(geom.Pt(45, 45)))
	moved := w.look().Pieces.Placed()
	w.keep("second-pass-blind")
	for _, step := range [][2]string{{"fish", "a"}, {"house", "a"}, {"swan", "r"}} {
		w.click(step[0])
		w.see(step[0] + " · not reviewed")
		w.keys(step[1])
	}
	w.keys("ctrl+z")
	w.see("2 of 3 judged")
	w.keys("r")
	w.click("Finish and compare…")
	w.click("Finish")

	w.see("Both accepted it, but with different pieces")
	w.see("a private remark")
	w.keep("second-pass-conflict")
	w.keys("2")
	w.see("1 of 1 conflict settled")
	if said := w.tangram("agreement"); !strings.Contains(said, "Cohen's kappa was 1.000") {
		t.Errorf("the command says: %s", said)
	}

	w.click("Figures")
	w.keys("ctrl+z")
	w.see("Undone: Settled a conflict (fish)")
	w.keys("ctrl+y")
	w.until("Ben's pieces on the figure", func(s sight) bool { return slices.Equal(s.Pieces.Placed(), moved) })
}
