// Package formtest finds the controls of a form's page, for the tests of the screens that have one.
package formtest

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels/form"
)

// Controls returns a page's controls of one type, from the top.
func Controls[T fyne.CanvasObject](o fyne.CanvasObject) []T {
	if control, ok := o.(T); ok {
		return []T{control}
	}

	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case *form.Entry, *widget.Button, *widget.Check, *widget.Label, *widget.Select: // their parts are no controls
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}

	var found []T
	for _, child := range children {
		found = append(found, Controls[T](child)...)
	}
	return found
}
