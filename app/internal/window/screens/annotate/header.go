package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

const (
	tabsWidth       = 350
	setChooserWidth = 200
)

// header chooses the set and the view. It lies in the room that the tabs leave, to spare the board a row.
type header struct {
	screen      *Screen
	content     *fyne.Container
	sets        *widget.Select
	board, grid *widget.Button
}

func newHeader(s *Screen) *header {
	h := &header{screen: s}
	h.sets = &widget.Select{OnChanged: func(set string) {
		s.reload(set, "")
		h.show() // the set may not have opened
	}}
	h.board = s.Button("Board", theme.DocumentCreateIcon(), func() { s.switchView(false) })
	h.grid = s.Button("Grid", theme.GridIcon(), func() { s.switchView(true) })

	// A drop-down list takes no right click, so a clear row over it takes both kinds.
	overSets := s.NewMenuRow(&canvas.Rectangle{})
	overSets.OnTapped = func() { h.sets.Tapped(&fyne.PointEvent{}) }
	overSets.Commands = s.wholeSetCommands

	row := container.NewHBox(
		ui.AtLeast(tabsWidth, &fyne.Container{}),
		layout.NewSpacer(),
		ui.AtLeast(setChooserWidth, container.NewStack(ui.Outlined(h.sets), overSets)),
		s.MenuButton("Whole set", nil, s.wholeSetCommands),
		widget.NewSeparator(),
		h.board, h.grid,
	)
	h.content = container.New(layout.NewCustomPaddedLayout(-2, 0, 0, 0), container.NewVBox(row))
	h.content.Hide()
	return h
}

func (h *header) show() {
	s := h.screen
	h.sets.Selected = s.queue.set()
	h.sets.SetOptions(s.queue.sets)

	h.board.Importance = pressedIf(!s.onGrid)
	h.grid.Importance = pressedIf(s.onGrid)
	ui.SetVisible(h.content, s.onFigures() && s.queue.set() != "")
	s.content.Refresh()
}

// pressedIf marks the chosen one of two buttons without the colour of a main action.
func pressedIf(chosen bool) widget.Importance {
	if chosen {
		return widget.MediumImportance
	}
	return widget.LowImportance
}
