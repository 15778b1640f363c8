package runs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

const blankDraft = "name: quick-look\ntask: single-pos\nlimit: 10\n"

// choosePreset lists the presets, each a button with its title and its sentence.
func (e *editor) choosePreset() {
	var box dialog.Dialog
	list := container.New(layout.NewCustomPaddedVBoxLayout(0))
	add := func(title, sentence, text string) {
		choose := form.QuietButton("", nil, func() {
			box.Hide()
			e.startFrom(text)
		})
		list.Add(container.NewStack(choose, twoLines(ui.Heading(title), ui.Small(ui.OneLine(sentence)))))
		list.Add(widget.NewSeparator())
	}

	add("A quick look", "Asks ten items of one task, and sets nothing else.", blankDraft)
	for _, about := range experiment.AboutPresets() {
		text, _ := experiment.Preset(about.Name)
		add(about.Title, about.Sentence, text)
	}

	note := form.HelpLine("Your models and caps stay, and Undo brings back your draft.")
	content := container.NewBorder(nil, note, nil, nil, container.NewVScroll(list))
	box = dialog.NewCustom("Start from a preset", "Cancel", content, e.Window)
	e.Show(box, fyne.NewSize(640, 620))
}

// twoLines sets a label close under another.
func twoLines(first, second fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-14), first, second)
}
