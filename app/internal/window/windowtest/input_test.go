//go:build linux && !ci

package windowtest

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// moveTo takes a place within the window, wherever the window manager has put that.
func (w *window) moveTo(p geom.Point) {
	w.do("search", "--onlyvisible", "--name", titlePattern,
		"mousemove", "--window", "%1", fmt.Sprint(math.Round(p.X)), fmt.Sprint(math.Round(p.Y)))
}

// frame returns where the window's inside is on the screen. It is found by the pointer, as xdotool's own figure
// counts the title bar twice.
func (w *window) frame() geom.Rect {
	c := exec.CommandContext(w.Context(), "xdotool", "search", "--onlyvisible", "--name", titlePattern,
		"getwindowgeometry", "--shell", "%1")
	c.Env = w.env
	geometry, err := c.Output()
	must(w, err)
	var id, x, y, width, height float64
	_, err = fmt.Sscanf(string(geometry), "WINDOW=%g\nX=%g\nY=%g\nWIDTH=%g\nHEIGHT=%g", &id, &x, &y, &width, &height)
	must(w, err)

	w.moveTo(geom.Point{})
	c = exec.CommandContext(w.Context(), "xdotool", "getmouselocation", "--shell")
	c.Env = w.env
	pointer, err := c.Output()
	must(w, err)
	_, err = fmt.Sscanf(string(pointer), "X=%g\nY=%g", &x, &y)
	must(w, err)
	return geom.Rect{Min: geom.Pt(x, y), Max: geom.Pt(x+width, y+height)}
}

// place returns where the topmost text that is exactly this is.
func (w *window) place(label string) (at geom.Point) {
	w.Helper()
	w.until(fmt.Sprintf("%q", label), func(s sight) bool {
		for _, t := range slices.Backward(s.Texts) {
			if t.Text == label {
				was := at
				at = t.At
				return at == was // it must have stopped moving
			}
		}
		return false
	})
	return at
}

// click clicks the topmost text that is exactly this.
func (w *window) click(label string) {
	w.Helper()
	w.moveTo(w.place(label))
	w.do("click", "1")
}

// rightClick opens the context menu of the topmost text that is exactly this.
func (w *window) rightClick(label string) {
	w.Helper()
	w.moveTo(w.place(label))
	w.do("click", "3")
}

// choose goes through the menu bar. Each label is the start of an entry, which may go on with its keys.
func (w *window) choose(labels ...string) {
	w.Helper()
	for _, label := range labels {
		var at geom.Point
		w.until(fmt.Sprintf("%q in the menus", label), func(s sight) bool {
			i := slices.IndexFunc(s.Menu, func(t text) bool { return strings.HasPrefix(t.Text, label) })
			if i < 0 {
				return false
			}
			was := at
			at = s.Menu[i].At
			return at == was
		})
		w.moveTo(at)
		w.do("click", "1")
	}
}

func (w *window) keys(keys ...string) {
	for _, key := range keys {
		w.do("key", key)
	}
}

// write types text, and presses Enter if it ends in a newline.
func (w *window) write(text string) {
	text, enter := strings.CutSuffix(text, "\n")
	w.do("type", "--", text)
	if enter {
		w.keys("Return")
	}
}

func (s sight) pixel(p geom.Point) geom.Point {
	return s.Board.Min.Add(p.Mul(s.Board.Size().X / tangram.Side))
}

func (w *window) drag(from, to geom.Point) {
	w.moveTo(from)
	w.do("mousedown", "1")
	w.moveTo(from.Add(to).Mul(0.5))
	w.moveTo(to)
	w.do("mouseup", "1")
}
