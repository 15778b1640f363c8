//go:build linux && !ci

package windowtest

import (
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
)

func TestSeveralPiecesMoveAsOneAndComeBackWithOneUndo(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.click("Show solution")
	w.see("Solved with help")
	w.keys("s") // without snapping, the move is the pointer's
	start := w.look()

	w.keys("ctrl+a")
	w.see("7 pieces are selected")
	w.keys("Escape")
	w.drag(start.pixel(geom.Pt(0.1, 9.9)), start.pixel(geom.Pt(9.9, 0.1)))
	w.see("7 pieces are selected")
	w.moveTo(start.Grips[6])
	w.do("keydown", "shift", "click", "1", "keyup", "shift")
	w.see("6 pieces are selected")

	by := geom.Pt(1, -0.5)
	w.drag(start.Grips[0], start.pixel(start.Pieces[0].Pos.Add(by)))
	w.until("the banner go", func(s sight) bool { return !strings.Contains(s.words(), "Solved with help") })
	w.keep("group")
	moved := w.look().Pieces
	shift := moved[0].Pos.Sub(start.Pieces[0].Pos)
	if shift.Dist(by) > 0.05 || moved[6] != start.Pieces[6] {
		t.Fatalf("the pieces went from %+v to %+v", start.Pieces, moved)
	}
	for i, slot := range moved[:6] {
		if slot.Pos.Dist(start.Pieces[i].Pos.Add(shift)) > 1e-9 {
			t.Errorf("piece %d went from %v to %v", i+1, start.Pieces[i].Pos, slot.Pos)
		}
	}

	w.see("Saved")
	w.kill()
	w.start()
	w.until("the stored move", func(s sight) bool { return slices.Equal(s.Pieces, moved) })
	w.keys("ctrl+z")
	w.until("the move undone", func(s sight) bool { return slices.Equal(s.Pieces, start.Pieces) })
}

func TestASolvedPuzzleIsMarkedAndLeadsToTheNext(t *testing.T) {
	w := newWindow(t)
	w.start()
	for i, p := range builtin(t, "cat") {
		s := w.look()
		w.drag(s.Grips[i], s.pixel(p.Pos))
		if p.Flip {
			w.keys("f")
		}
		for angle := 0.0; angle < p.Angle-1; angle += 45 {
			w.keys("e")
		}
	}
	w.see("You solved it!") // with no second drag
	w.keep("solved")

	isMarked := func(s sight) bool {
		return slices.ContainsFunc(s.Texts, func(t text) bool { return t.Text == "solved" })
	}
	w.until("the library's mark", isMarked)
	w.click("Next unsolved")
	w.until("a fresh puzzle", func(s sight) bool { return len(s.Pieces.Placed()) == 0 })
	w.keys("Prior", "Prior", "u")
	w.until("the solved one passed over", func(s sight) bool { return len(s.Pieces.Placed()) == 0 && isMarked(s) })
}
