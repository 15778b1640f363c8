package window

import (
	"io/fs"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

const mouseHelp = "Drag a piece or its handles. The wheel turns the piece under the pointer and zooms elsewhere. " +
	"Right-click flips. Drag the background, or hold Space, to pan. Shift makes steps fine, and Ctrl suspends snapping."

// keyRanges shortens the runs of keys that share a label.
var keyRanges = strings.NewReplacer(
	"Right Down Left Up", "Arrows",
	"Ctrl+Right Ctrl+Down Ctrl+Left Ctrl+Up", "Ctrl+Arrows",
	" 2 3 4 5 6 7 8 ", " to ",
	" B C D E F G H I ", " to ",
)

// helpCommands has an entry for each page of the manual, under its first heading.
func (sh *shell) helpCommands() []ui.Command {
	commands := []ui.Command{{Menu: "Help", Label: "Keys", Key: fyne.KeyF1, Run: sh.showKeys}}

	paths, _ := fs.Glob(assets.Manual, "manual/*.md") // the pattern is constant, and the files are embedded
	for _, path := range paths {
		page, _ := assets.Manual.ReadFile(path)
		heading, body, _ := strings.Cut(strings.TrimPrefix(string(page), "# "), "\n")
		show := func() { sh.showManualPage(heading, body) }
		commands = append(commands, ui.Command{Menu: "Help", Label: heading, Run: show})
	}

	return append(commands, ui.Command{Menu: "Help", Label: "About", Run: sh.showAbout})
}

func (sh *shell) showHelp(title string, content fyne.CanvasObject) {
	sh.Show(dialog.NewCustom(title, "Close", content, sh.Window), fyne.NewSize(920, 640))
}

func (sh *shell) showManualPage(heading, markdown string) {
	text := widget.NewRichTextFromMarkdown(markdown)
	text.Wrapping = fyne.TextWrapWord
	sh.showHelp(heading, container.NewVScroll(text))
}

func (sh *shell) showAbout() {
	sh.Tell(windowTitle+" "+assets.Version, "Your work is in "+sh.Store.Dir())
}

func (sh *shell) showKeys() {
	labels, keys := keysByLabel(sh.Commands)
	left := container.New(layout.NewFormLayout())
	right := container.New(layout.NewFormLayout())
	for i, label := range labels {
		column := left
		if 2*i >= len(labels) {
			column = right
		}
		text := keyRanges.Replace(strings.Join(keys[label], " "))
		column.Add(widget.NewLabelWithStyle(text, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true}))
		column.Add(widget.NewLabel(label))
	}

	table := container.NewVScroll(container.NewGridWithColumns(2, left, right))
	sh.showHelp("Keys", container.NewBorder(ui.Note(mouseHelp), nil, nil, nil, table))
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
