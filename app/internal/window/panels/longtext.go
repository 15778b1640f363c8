package panels

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// LongText shows a transcript, and has a button that copies it. It lays out only the lines in view, where a label
// takes seconds to wrap a long trace.
type LongText struct {
	widget.BaseWidget

	text  string
	lines []string
	list  *widget.List
	copy  *widget.Button
}

// NewLongText returns a view of a text.
func NewLongText(text string) *LongText {
	t := &LongText{text: text}
	t.ExtendBaseWidget(t)

	newLine := func() fyne.CanvasObject { return canvas.NewText(" ", theme.Color(theme.ColorNameForeground)) }
	t.list = widget.NewList(func() int { return len(t.lines) }, newLine, t.showLine)
	t.list.HideSeparators = true
	t.list.OnSelected = t.list.Unselect

	t.copy = ui.CopyButton(func() string { return t.text })
	return t
}

func (t *LongText) showLine(i widget.ListItemID, o fyne.CanvasObject) {
	if line, ok := o.(*canvas.Text); ok {
		line.Text = t.lines[i]
		line.Refresh()
	}
}

// SetText shows another text from its start.
func (t *LongText) SetText(text string) {
	t.text = text
	t.copy.SetIcon(theme.ContentCopyIcon())
	t.rewrap()
	t.list.ScrollToTop()
}

// CreateRenderer implements fyne.Widget.
func (t *LongText) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, container.NewHBox(t.copy), nil, nil, t.list))
}

// Resize implements fyne.CanvasObject.
func (t *LongText) Resize(size fyne.Size) {
	sameWidth := size.Width == t.Size().Width
	t.BaseWidget.Resize(size)
	if !sameWidth {
		t.rewrap()
	}
}

func (t *LongText) rewrap() {
	const leastWidth = 200 // as before the first layout

	widths := map[rune]float32{}
	widthOf := func(r rune) float32 {
		if _, known := widths[r]; !known {
			widths[r] = fyne.MeasureText(string(r), theme.TextSize(), fyne.TextStyle{}).Width
		}
		return widths[r]
	}

	t.lines = wrap(t.text, max(t.Size().Width-2*theme.ScrollBarSize(), leastWidth), widthOf)
	t.list.Refresh()
}

// wrap breaks each line after the last space that fits, or where there is none, within a word.
func wrap(text string, width float32, widthOf func(rune) float32) []string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "    ")) {
		rest := strings.TrimRight(line, "\r\n")
		for {
			end := fitting(rest, width, widthOf)
			lines = append(lines, rest[:end])
			rest = rest[end:]
			if rest == "" {
				break
			}
		}
	}
	return lines
}

// fitting returns how many bytes of a line go in one row: at least one character's, if it has any.
func fitting(line string, width float32, widthOf func(rune) float32) int {
	var used float32
	for i, r := range line {
		used += widthOf(r)
		if used <= width || i == 0 {
			continue
		}

		if space := strings.LastIndexByte(line[:i], ' '); space > 0 {
			return space + 1
		}
		return i
	}
	return len(line)
}
