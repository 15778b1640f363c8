package ui

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Note returns a label that wraps. Its text is never read as markup.
func Note(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// BoldNote is Note in bold.
func BoldNote(text string) *widget.Label {
	note := Note(text)
	note.TextStyle.Bold = true
	return note
}

// Warning is Note in the colour of a warning.
func Warning(text string) *widget.Label {
	note := Note(text)
	note.Importance = widget.WarningImportance
	return note
}

// Problem is Note in the colour of an error.
func Problem(text string) *widget.Label {
	note := Note(text)
	note.Importance = widget.DangerImportance
	return note
}

// ShowText sets a label's text, and hides the label if that is empty.
func ShowText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
	SetVisible(label, text != "")
}

// OneLine returns a label that ends in an ellipsis where it does not fit.
func OneLine(text string) *widget.Label {
	return &widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis}
}

// Heading returns a bold label.
func Heading(text string) *widget.Label {
	label := OneLine(text)
	label.TextStyle.Bold = true
	return label
}

// Small gives a label the size of a caption.
func Small(label *widget.Label) *widget.Label {
	label.SizeName = theme.SizeNameCaptionText
	return label
}

// Button returns a button that hands the keyboard back to the screen.
func (h *Host) Button(label string, icon fyne.Resource, run func()) *widget.Button {
	return widget.NewButtonWithIcon(label, icon, func() {
		h.Refocus()
		run()
	})
}

// MenuButton returns a button that opens a menu below itself. Without an icon it has a drop-down list's arrow.
func (h *Host) MenuButton(label string, icon fyne.Resource, commands func() []Command) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, nil)
	if icon == nil {
		button.Icon = theme.MenuDropDownIcon()
		button.IconPlacement = widget.ButtonIconTrailingText
	}

	button.OnTapped = func() {
		h.Refocus()
		corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(button)
		h.ShowMenu(commands(), corner.AddXY(0, button.Size().Height))
	}
	return button
}

// Primary marks a button as the main action.
func Primary(button *widget.Button) *widget.Button {
	button.Importance = widget.HighImportance
	return button
}

// Press does what a click on a button does, which is nothing while it is disabled.
func Press(button *widget.Button) {
	if !button.Disabled() {
		button.OnTapped()
	}
}

// Entry returns a text field that holds text.
func Entry(text string) *widget.Entry {
	e := widget.NewEntry()
	e.SetText(text)
	e.CursorColumn = len([]rune(text))
	return e
}

// Number reads the number typed in a field. A fraction may have a decimal point or comma. A whole number may have
// neither, since "5,000" would be read as 5.
func Number[T int | uint64 | float64](name string, e *widget.Entry, into *T) error {
	const largest = 1e15 // a float64 holds every whole number up to here

	_, mayBeFraction := any(into).(*float64)
	if !mayBeFraction && strings.ContainsAny(e.Text, ".,") {
		return fmt.Errorf("%s cannot be %q: write a whole number, without a comma or a point", name, e.Text)
	}

	text := strings.Replace(strings.TrimSpace(e.Text), ",", ".", 1)
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(v) > largest || float64(T(v)) != v {
		return fmt.Errorf("%s cannot be %q", name, e.Text)
	}

	*into = T(v)
	return nil
}

// SetVisible shows or hides an object.
func SetVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}

// SetEnabled enables or disables controls.
func SetEnabled(enabled bool, controls ...fyne.Disableable) {
	for _, c := range controls {
		if enabled {
			c.Enable()
		} else {
			c.Disable()
		}
	}
}

// Cycle returns the index one step forward or back in a ring of n. From -1, which stands for no selection,
// forward is the first and back is the last.
func Cycle(index, step, n int) int {
	return (max(index+step, -1) + n) % n
}
