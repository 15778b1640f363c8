package window

import (
	"io/fs"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

var helpSize = fyne.NewSize(920, 640)

// helpCommands has an entry for each page of the manual, under its first heading.
func (sh *shell) helpCommands() []ui.Command {
	commands := []ui.Command{{Menu: "Help", Label: "Keys", Key: fyne.KeyF1, Run: sh.showKeys}}
	paths, _ := fs.Glob(assets.Manual, "manual/*.md") // the pattern is constant, and the files are embedded
	for _, path := range paths {
		page, _ := assets.Manual.ReadFile(path)
		heading, body, _ := strings.Cut(strings.TrimPrefix(string(page), "# "), "\n")
		commands = append(commands, ui.Command{Menu: "Help", Label: heading, Run: func() {
			text := widget.NewRichTextFromMarkdown(body)
			text.Wrapping = fyne.TextWrapWord
			sh.Show(dialog.NewCustom(heading, "Close", container.NewVScroll(text), sh.Window), helpSize)
		}})
	}
	return append(commands, ui.Command{Menu: "Help", Label: "About", Run: func() {
		sh.Tell(title+" "+assets.Version, "Your work is in "+sh.Store.Dir())
	}})
}

func (sh *shell) showKeys() {
	var labels []string
	keys := map[string][]string{}
	for _, c := range sh.Commands {
		if c.Key != "" {
			if keys[c.Label] = append(keys[c.Label], c.Keys()); !slices.Contains(labels, c.Label) {
				labels = append(labels, c.Label)
			}
		}
	}
	columns := []fyne.CanvasObject{container.New(layout.NewFormLayout()), container.New(layout.NewFormLayout())}
	for i, label := range labels {
		text := strings.NewReplacer("Right Down Left Up", "Arrows", "Ctrl+Right Ctrl+Down Ctrl+Left Ctrl+Up", "Ctrl+Arrows", " 2 3 4 5 6 7 8 ", " to ", " B C D E F G H I ", " to ").Replace(strings.Join(keys[label], " "))
		column := columns[2*i/len(labels)].(*fyne.Container)
		column.Add(widget.NewLabelWithStyle(text, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true}))
		column.Add(widget.NewLabel(label))
	}
	mouse := ui.Note("Drag a piece or its handles. The wheel turns the piece under the pointer and zooms elsewhere. Right-click flips. " +
		"Drag the background, or hold Space, to pan. Shift makes steps fine, and Ctrl suspends snapping.")
	sh.Show(dialog.NewCustom("Keys", "Close", container.NewBorder(mouse, nil, nil, nil, container.NewVScroll(container.NewGridWithColumns(2, columns...))), sh.Window), helpSize)
}
