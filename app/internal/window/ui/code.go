package ui

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Copy puts text on the clipboard, and says so on the hint line.
func (h *Host) Copy(text, hint string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	h.Hint(hint)
}

// CopyButton is for a dialog, which hides the hint line. Its icon turns into a tick once it has copied.
func CopyButton(text func() string) *widget.Button {
	button := widget.NewButtonWithIcon("Copy", theme.ContentCopyIcon(), nil)
	button.OnTapped = func() {
		fyne.CurrentApp().Clipboard().SetContent(text())
		button.SetIcon(theme.ConfirmIcon())
	}
	return button
}

// CodeBlock shows commands or their output on a tint, with a Copy button. The text wraps, and can be selected.
func CodeBlock(code string) fyne.CanvasObject {
	const longLine = 72 // letters

	label := Note(code)
	label.TextStyle.Monospace = true
	label.Selectable = true
	for line := range strings.Lines(code) {
		if utf8.RuneCountInString(line) > longLine {
			Small(label) // so that fewer lines wrap
		}
	}

	button := CopyButton(func() string { return code })
	button.Importance = widget.LowImportance
	tint := canvas.NewRectangle(theme.Color(theme.ColorNameInputBackground))
	tint.CornerRadius = theme.InputRadiusSize()
	return container.NewStack(tint, container.NewBorder(nil, nil, nil, container.NewVBox(button), label))
}
