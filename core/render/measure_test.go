package render_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

func TestWidthsAreHelveticas(t *testing.T) {
	// Adobe's metrics give, in thousandths, W 944, i 222 or 278 in bold, a space 278 and a digit 556.
	for bold, want := range map[bool]float64{false: 20, true: 20.56} {
		if got := (render.Text{Text: "Wi 7", Size: 10, Bold: bold}).Measure(); math.Abs(got-want) > 0.01 {
			t.Errorf("bold %v: the width is %v, want %v", bold, got, want)
		}
	}
}

func TestTheInkFillsTheBounds(t *testing.T) {
	forEachScript(t, func(t *testing.T, page render.Page) {
		for _, right := range []bool{false, true} {
			line := &page.Texts[0]
			line.Right = right
			line.At = geom.Pt(20, 40)
			if right {
				line.At.X = 820
			}

			b := line.Bounds()
			bounds := image.Rect(int(b.Min.X), int(b.Min.Y), int(b.Max.X)+1, int(b.Max.Y)+1)
			if box, _ := ink(page.Image(1)); !box.In(bounds) || box.Dx() < bounds.Dx()-10 {
				t.Errorf("the ink is in %v, and the bounds are %v", box, bounds)
			}
		}
	})
}

func TestWhereLinesBreak(t *testing.T) {
	for _, c := range []struct {
		text, widest string
		want         []string
	}{
		{" ", "a", nil},
		{"one two three", "one two", []string{"one two", "three"}},
		{"Qwen2.5-VL-72B", "Qwen2.5-VL-7", []string{"Qwen2.5-VL-", "72B"}},
		{"00000", "00", []string{"00", "00", "0"}},
		{"ab", "", []string{"a", "b"}},
	} {
		width := render.Text{Text: c.widest, Size: 10}.Measure()
		if got := (render.Text{Text: c.text, Size: 10}).Wrap(width); !slices.Equal(got, c.want) {
			t.Errorf("%q breaks into %q, want %q", c.text, got, c.want)
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOf(rapid.RuneFrom([]rune("Wil  -/,é通义ね\n"))).Draw(t, "text")
		text := render.Text{Text: words, Size: 12, Bold: rapid.Bool().Draw(t, "bold")}
		width := rapid.Float64Range(0, 120).Draw(t, "width")

		lines := text.Wrap(width)
		for _, line := range lines {
			text.Text = line
			if line == "" || text.Measure() > width && utf8.RuneCountInString(line) > 1 {
				t.Fatalf("the line %q is %v wide", line, text.Measure())
			}
		}
		letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if letters(strings.Join(lines, "")) != letters(words) {
			t.Fatalf("the lines are %q", lines)
		}
	})
}

func BenchmarkMeasure(b *testing.B) {
	text := render.Text{Text: "Qwen2.5-VL 72B: worse than 87% of its 150 answers", Size: 13}
	for b.Loop() {
		text.Measure()
	}
}

func BenchmarkWrap(b *testing.B) {
	text := render.Text{Text: "Qwen2.5-VL 72B: worse than 87% of its 150 answers", Size: 13}
	for b.Loop() {
		text.Wrap(120)
	}
}
