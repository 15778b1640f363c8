package compare_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/task"
)

func TestEachFormatIsWrittenAndACaptionIsNeverMarkup(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 6)
	c := comparisonOf(l.load(), "f")
	view := compare.NewView()
	view.Caption = `<script>&"`

	for extension, start := range map[string]string{".svg": "<svg", ".pdf": "%PDF", ".png": "\x89PNG"} {
		var file strings.Builder
		check(t, c.Write(&file, extension, view, geom.Pt(600, 420)))
		if !strings.HasPrefix(file.String(), start) || strings.Contains(file.String(), "<script") {
			t.Errorf("the %s file is %.200q", extension, file.String())
		}
	}
	if c.Write(io.Discard, ".gif", view, pageSize) == nil {
		t.Error("a GIF was made of a single reply")
	}
}

func TestAGIFHasAFrameForEachChange(t *testing.T) {
	set := crowd(t, generatedItems(task.TwoAll)[:1], 3, 4)
	c := must(compare.New(set, set.Items[0], set.Answers))

	var file bytes.Buffer
	check(t, c.Write(&file, ".gif", compare.NewView(), geom.Pt(600, 420)))

	// The moves come after 0.5, 1.5, 2.5 and 3.5 s, and so first show at ticks 8, 22, 36 and 50, of 0.12 s each.
	equal(t, "delays", fmt.Sprint(must(gif.DecodeAll(&file)).Delay), "[96 168 168 168 250]")
}

func TestAFileHasNoBlankBandAndLosesNothingByIt(t *testing.T) {
	set := crowd(t, generatedItems(task.Full), 9, 3)
	size := geom.Pt(1200, 820)
	for n := 1; n <= 9; n++ {
		c := must(compare.New(set, set.Items[0], set.Answers[:n]))
		view := compare.NewView()
		view.Layers = compare.Provenance * compare.Layers(n%2)

		var file bytes.Buffer
		check(t, c.Write(&file, ".png", view, size))
		height := float64(must(png.DecodeConfig(&file)).Height / 2)
		if n == 2 && height == size.Y {
			t.Error("three panels in a row have kept their blank band")
		}

		full, cut := c.Page(view, size), c.Page(view, geom.Pt(size.X, height))
		equal(t, fmt.Sprint("the text of ", n), textOf(cut), textOf(full))
		if cut.Boards[0].Size().X < full.Boards[0].Size().X-1 {
			t.Errorf("%d panels, %v high: the boards have shrunk to %v", n, height, cut.Boards[0].Size())
		}
	}
}

func TestAFiguresGIFHasTheFiguresSizeInEveryFrame(t *testing.T) {
	set := crowd(t, generatedItems(task.TwoAll)[:1], 3, 4)
	c := must(compare.New(set, set.Items[0], set.Answers))
	view := compare.NewView()

	var file bytes.Buffer
	check(t, c.WriteFigure(&file, ".GIF", view, compare.OneColumn))
	frames := must(gif.DecodeAll(&file)).Image
	equal(t, "frames", len(frames), 5)
	for _, frame := range frames {
		size := geom.Pt(float64(frame.Rect.Dx()), float64(frame.Rect.Dy()))
		equal(t, "a frame's size", size, c.Figure(view, compare.OneColumn).Size.Mul(2))
	}

	equal(t, "formats", fmt.Sprint(c.FormatsOf(view)), "[.png .svg .pdf .gif]")
	view.Mode = compare.Density
	equal(t, "formats of a still view", fmt.Sprint(c.FormatsOf(view)), "[.png .svg .pdf]")
}
