package compare

import (
	"fyne.io/fyne/v2"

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

// showCommands turn the truth and the layers on and off, and choose the zoom.
func (v *viewer) showCommands() []ui.Command {
	var commands []ui.Command
	add := func(group, label string, key fyne.KeyName, isOn func() bool, change func()) {
		c := v.viewCommand(group, label, key, change)
		c.Ticked = isOn
		commands = append(commands, c)
	}

	add("layers", "The truth and scores", fyne.KeyT, func() bool { return !v.view.Withheld }, v.toggleTruth)
	for _, layer := range compare.EachLayer() {
		isOn := func() bool { return v.view.Layers.Has(layer) }
		add("layers", layer.Label(), layerKeys[layer], isOn, func() { v.toggle(layer) })
	}
	add("zoom", "Zoom to the action", fyne.KeyZ, func() bool { return v.view.Zoom == 0 }, v.view.FitAction)
	add("zoom", "The whole canvas", fyne.Key0, func() bool { return v.view.Zoom == 1 }, v.view.FitCanvas)
	return commands
}

func (v *viewer) toggleTruth() { v.view.Withheld = !v.view.Withheld }
