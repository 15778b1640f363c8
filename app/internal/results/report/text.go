package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// oneLine also drops what a terminal would act on.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// terminalWidth counts two for a wide letter, such as a Chinese one, and none for an accent.
func terminalWidth(s string) int {
	var n int
	for _, r := range s {
		kind := width.LookupRune(r).Kind()
		switch {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

func (r *Report) text(w io.Writer) {
	c := r.contents(false)
	fmt.Fprintln(w, oneLine(r.Title))
	if len(r.Warnings) > 0 {
		fmt.Fprintln(w)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(w, "Warning:", oneLine(warning))
	}
	for _, t := range c.Lead.Tables {
		t.text(w)
	}

	if len(c.Rest) > 0 {
		textHeading(w, "Contents")
		fmt.Fprintln(w)
	}
	for _, s := range c.Rest {
		fmt.Fprintf(w, "  %s: %s\n", s.Topic, s.Extent())
	}
	for _, s := range c.Rest {
		textHeading(w, string(s.Topic))
		for _, t := range s.Tables {
			t.text(w)
		}
	}

	textHeading(w, finePrint)
	fmt.Fprintf(w, "\n%s\n\n", r.Method())
	for _, note := range r.Notes {
		fmt.Fprintln(w, "-", oneLine(note))
	}
	fmt.Fprintf(w, "- Made with %s.\n", Program)
}

func textHeading(w io.Writer, heading string) {
	fmt.Fprintf(w, "\n%s\n%s\n", heading, strings.Repeat("=", len(heading)))
}

func (t namedTable) text(w io.Writer) {
	caption := fmt.Sprintf("Table %d. %s\n%s", t.Number, oneLine(t.Title), oneLine(t.Explanation("A star")))
	fmt.Fprintf(w, "\n%s\n\n", strings.TrimSpace(caption))

	lines := t.textLines()
	widths := make([]int, len(t.Head))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], terminalWidth(cell))
		}
	}

	for _, cells := range lines {
		var padded strings.Builder
		for i, cell := range cells {
			padded.WriteString("  " + cell + strings.Repeat(" ", widths[i]-terminalWidth(cell)))
		}
		fmt.Fprintln(w, strings.TrimRight(padded.String(), " "))
	}
}

// textLines gives a row's remarks a line of their own, to keep the columns narrow.
func (t Table) textLines() [][]string {
	lines := [][]string{mapped(t.Head, oneLine)}
	for i, row := range t.Rows {
		if i > 0 && i == t.firstBaseline {
			lines = append(lines, nil)
		}
		lines = append(lines, mapped(row, Cell.valueInText))
		if slices.ContainsFunc(row, func(c Cell) bool { return c.Remark != "" }) {
			lines = append(lines, mapped(row, Cell.remarkInText))
		}
	}
	return lines
}

func (c Cell) valueInText() string {
	s := oneLine(c.Text)
	if c.Best {
		s += "*"
	}
	return strings.TrimSpace(s + " " + c.Bounds())
}

func (c Cell) remarkInText() string {
	if c.Remark == "" {
		return ""
	}
	return "(" + oneLine(c.Remark) + ")"
}
