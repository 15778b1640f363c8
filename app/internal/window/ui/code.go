package ui

import (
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

// Code returns a label for commands or their output, which wraps and can be selected.
func Code(text string) *widget.Label {
	label := Note(text)
	label.TextStyle.Monospace = true
	label.Selectable = true
	return label
}

// Tinted sets content apart on a background of its own.
func Tinted(content fyne.CanvasObject) fyne.CanvasObject {
	ground := canvas.NewRectangle(theme.Color(theme.ColorNameInputBackground))
	ground.CornerRadius = theme.InputRadiusSize()
	return container.NewStack(ground, content)
}
