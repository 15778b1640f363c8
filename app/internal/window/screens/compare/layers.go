package compare

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

var layerKeys = map[compare.Layers]fyne.KeyName{
	compare.Hatching:   fyne.KeyH,
	compare.Arrows:     fyne.KeyV,
	compare.Tables:     fyne.KeyN,
	compare.Timeline:   fyne.KeyY,
	compare.Provenance: fyne.KeyI,
	compare.AsIf:       fyne.KeyF,
	compare.AsDrawn:    fyne.KeyD,
}

func (v *viewer) layerCommands() []ui.Command {
	var commands []ui.Command
	for _, layer := range compare.EachLayer() {
		commands = append(commands, v.viewCommand(layer.Label()+", on or off", layerKeys[layer], func() { v.toggle(layer) }))
	}
	return commands
}

// toggle says so if a layer that is turned on has nothing to show.
func (v *viewer) toggle(layer compare.Layers) {
	v.view.Layers = v.view.Layers.Toggled(layer)
	if !v.view.Layers.Has(layer) {
		return
	}

	switch c := v.comparison; {
	case layer == compare.AsIf && !c.HasBetterFrame():
		v.Hint("No answer here fits another frame much better than its own.")
	case layer == compare.AsDrawn && !c.HasDrawnShapes():
		v.Hint("No answer here was given as corners.")
	case layer == compare.Timeline && !c.HasTimeline():
		v.Hint("No answer here has rounds, moves or drags to put on a timeline.")
	case layer.Has(compare.Hatching|compare.Tables) && v.view.Mode != compare.Panels:
		v.Hint("Only Panels have this layer.")
	}
}

// newShowButton opens a menu of the layers, the truth and the zoom.
func (v *viewer) newShowButton() *widget.Button {
	button := widget.NewButtonWithIcon("Show", theme.VisibilityIcon(), nil)
	button.OnTapped = func() {
		below := fyne.NewPos(0, button.Size().Height)
		widget.ShowPopUpMenuAtRelativePosition(v.showMenu(), v.Window.Canvas(), below, button)
	}
	return button
}

func (v *viewer) showMenu() *fyne.Menu {
	item := func(label string, key fyne.KeyName, isOn bool, change func()) *fyne.MenuItem {
		run := func() {
			v.changeView(change)
			v.Refocus()
		}
		return &fyne.MenuItem{Label: label + " (" + string(key) + ")", Checked: isOn, Action: run}
	}

	items := []*fyne.MenuItem{item("The truth and scores", fyne.KeyT, !v.view.Withheld, v.toggleTruth)}
	for _, layer := range compare.EachLayer() {
		items = append(items, item(layer.Label(), layerKeys[layer], v.view.Layers.Has(layer), func() { v.toggle(layer) }))
	}
	items = append(items,
		fyne.NewMenuItemSeparator(),
		item("Zoom to the action", fyne.KeyZ, v.view.Zoom == 0, v.view.FitAction),
		item("The whole canvas", fyne.Key0, v.view.Zoom == 1, v.view.FitCanvas))
	return fyne.NewMenu("", items...)
}

func (v *viewer) toggleTruth() { v.view.Withheld = !v.view.Withheld }
