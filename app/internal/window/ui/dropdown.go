package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// DropDown is a drop-down list whose options stand for values. The open list is as wide as its options need, however
// narrow the closed control is.
type DropDown[T comparable] struct {
	widget.Select
	values []T
}

// NewDropDown returns a list without options. It calls onChanged, unless that is nil, when the user
// chooses one.
func NewDropDown[T comparable](onChanged func()) *DropDown[T] {
	d := &DropDown[T]{}
	d.PlaceHolder = " "
	if onChanged != nil {
		d.OnChanged = func(string) { onChanged() }
	}
	d.ExtendBaseWidget(d)
	return d
}

// Add appends an option, and returns the list. The first option is chosen until another is.
func (d *DropDown[T]) Add(label string, value T) *DropDown[T] {
	if len(d.Options) == 0 {
		d.Selected = label
	}
	d.Options = append(d.Options, label)
	d.values = append(d.values, value)
	return d
}

// FitOptions makes the closed control as wide as its widest option. Fyne takes that width from the placeholder.
func (d *DropDown[T]) FitOptions() {
	d.PlaceHolder = slices.MaxFunc(d.Options, func(a, b string) int { return cmp.Compare(textWidth(a), textWidth(b)) })
}

// ChooseNext chooses the next option, or after the last the first, as if the user had.
func (d *DropDown[T]) ChooseNext() { d.SetSelectedIndex(Cycle(d.SelectedIndex(), 1, len(d.Options))) }

// Value returns the value of the chosen option.
func (d *DropDown[T]) Value() T { return d.values[d.SelectedIndex()] }

// Set chooses a value's option, or the first if it has none. It does not call onChanged.
func (d *DropDown[T]) Set(value T) {
	d.Selected = d.Options[max(0, slices.Index(d.values, value))]
	d.Refresh()
}

// Reset is Set for the first option.
func (d *DropDown[T]) Reset() { d.Set(d.values[0]) }

// Tapped implements fyne.Tappable.
func (d *DropDown[T]) Tapped(*fyne.PointEvent) {
	if d.Disabled() {
		return
	}

	menu := &fyne.Menu{}
	for _, option := range d.Options {
		item := fyne.NewMenuItem(option, func() { d.SetSelected(option) })
		item.Checked = option == d.Selected
		menu.Items = append(menu.Items, item)
	}
	ShowBelow(d, menu)
}

// ShowBelow opens a menu under a control.
func ShowBelow(control fyne.CanvasObject, menu *fyne.Menu) {
	canvas := fyne.CurrentApp().Driver().CanvasForObject(control)
	widget.ShowPopUpMenuAtRelativePosition(menu, canvas, fyne.NewPos(0, control.Size().Height), control)
}
