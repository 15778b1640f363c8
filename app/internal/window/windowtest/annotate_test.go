//go:build linux && !ci

package windowtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func TestCorrectAcceptRestartAndExport(t *testing.T) {
	w := newWindow(t)
	folder, out := filepath.Join(t.TempDir(), "drawings"), filepath.Join(t.TempDir(), "out")
	must(t, os.Mkdir(folder, 0o700))
	// The house's chimney is drawn as a second parallelogram, and the fish's pieces overlap.
	house, fish := builtin(t, "house"), builtin(t, "fish")
	shapes := tangram.Region(house)
	top := geom.Bounds(shapes[5])
	for i, v := range shapes[5] {
		shapes[5][i].X += 0.8 * (top.Max.Y - v.Y)
	}
	fish[0].Pos.Y += 0.6
	w.drawing(filepath.Join(folder, "house.svg"), shapes)
	w.drawing(filepath.Join(folder, "fish.svg"), tangram.Region(fish))
	w.drawing(filepath.Join(folder, "swan.svg"), tangram.Region(builtin(t, "swan")))
	must(t, os.WriteFile(filepath.Join(folder, "broken.svg"), []byte("<svg><path"), 0o600))

	w.start(folder)
	w.see("3 added, 0 updated, 0 already there, 2 flagged for review, 1 unreadable")
	w.click("Close")
	w.click("Annotate")
	w.see("house · revision 1")
	w.see("2 parallelograms")
	w.moveTo(w.look().Grips[5])
	w.do("click", "1")
	w.click("parallelogram")
	w.click("square")
	for i, value := range []float64{house[5].Pos.X, house[5].Pos.Y, 0} {
		w.typeBeside([]string{"x", "y", "angle"}[i], fmt.Sprint(value))
	}
	w.click("house") // the row that is selected already, after which the keys must still work
	w.keys("t")
	w.keep("annotate")
	w.keys("t")
	corrected := w.look().Pieces.Placed()
	if corrected[5].Kind != tangram.Square || !fit.Exact(corrected) {
		t.Fatalf("the figure is %+v", corrected)
	}
	w.keys("a")
	w.see("fish · revision 1")
	w.see("Saved")

	w.kill()
	w.start(folder)
	w.see("0 added, 0 updated, 3 already there")
	w.click("Close")
	w.keys("ctrl+e")
	w.see("2 figures; left out: 0 rejected, 1 flagged")
	w.keys("ctrl+a")
	w.write(out + "\n")
	w.see("They are in")
	exported, err := formats.ReadTruth(filepath.Join(out, "full", "house.json"))
	if err != nil || !slices.Equal(exported, corrected) {
		t.Errorf("exported %+v, %v; want %+v", exported, err, corrected)
	}
}

// typeBeside replaces the text of the field to the right of a label.
func (w *window) typeBeside(label, value string) {
	texts := w.look().Texts
	slices.Reverse(texts)
	w.moveTo(texts[slices.IndexFunc(texts, func(t text) bool { return t.Text == label })].At.Add(geom.Pt(70, 0)))
	w.do("click", "1")
	w.keys("ctrl+a")
	w.write(value + "\n")
}

func TestMakeAFigureOnAnEmptyBoard(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.keys("ctrl+3")
	w.click("New figure…")
	w.write("scatter\n")
	w.see("there are no pieces")
	w.keys("i", "Delete", "ctrl+z", "n")
	w.write("spread out\n")
	w.keys("u")
	w.see("scatter · revision 6 · unsure")
	w.click("History")
	w.see("6. Marked as unsure tester")
	w.click("5. Changed the note")
	w.see("Note: spread out")
	if pieces := w.look().Pieces; len(pieces) != 7 || tangram.Overlap(pieces.Placed()) > 1e-9 {
		t.Errorf("the board holds %+v", pieces)
	}
}
