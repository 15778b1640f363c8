package window

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

const mouseHelp = "On a board, drag a piece or its handles. Shift-click, or drag over the background, to select " +
	"several. The wheel turns the piece under the pointer and zooms elsewhere. Right-click flips. Hold Space and drag, " +
	"or drag with the middle button, to pan. Shift makes steps fine, and Ctrl suspends snapping."

// keyRanges shortens the runs of keys that share a label.
var keyRanges = strings.NewReplacer(
	"Right Down Left Up", "Arrows",
	"Ctrl+Right Ctrl+Down Ctrl+Left Ctrl+Up", "Ctrl+Arrows",
	" 2 3 4 5 6 7 8 ", " to ",
	" B C D E F G H I ", " to ",
)

func (sh *shell) helpCommands() []ui.Command {
	return []ui.Command{
		{Menu: "Help", Group: "help", Label: "Keys", Key: fyne.KeyF1, Run: sh.showKeys},
		{Menu: "Help", Group: "help", Label: "Manual", Key: fyne.KeyF1, Shift: true, Run: sh.showManual},
		{Menu: "Help", Group: "about", Label: "About", Run: sh.showAbout},
	}
}

func (sh *shell) showAbout() {
	sh.Tell(windowTitle+" "+assets.Version, "Your work is in "+sh.Store.Dir())
}

func (sh *shell) showKeys() {
	labels, keys := keysByLabel(ui.Flatten(sh.Commands))
	left := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()))
	right := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()))
	for i, label := range labels {
		column := left
		if 2*i >= len(labels) {
			column = right
		}
		text := keyRanges.Replace(strings.Join(keys[label], " "))
		caps := widget.NewLabelWithStyle(text, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})
		column.Add(container.NewHBox(ui.AtLeast(110, caps), widget.NewLabel(strings.TrimSuffix(label, "…"))))
	}

	content := container.NewVBox(container.NewGridWithColumns(2, left, right), widget.NewSeparator(), ui.Note(mouseHelp))
	sh.ShowContent("Keys on the "+sh.Screen.Title()+" screen", content, fyne.NewSize(900, 0))
}

// keysByLabel returns the labels of the commands that have keys, in their order, and the keys of each.
func keysByLabel(commands []ui.Command) (labels []string, keys map[string][]string) {
	keys = map[string][]string{}
	for _, c := range commands {
		if c.Key == "" {
			continue
		}
		if keys[c.Label] == nil {
			labels = append(labels, c.Label)
		}
		keys[c.Label] = append(keys[c.Label], c.Keys())
	}
	return labels, keys
}
