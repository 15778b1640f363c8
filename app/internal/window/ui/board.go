package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// BoardTools is a board with the row of controls and the commands that every screen gives it.
type BoardTools struct {
	*widgets.Board
	// Row holds the controls, and Legend explains the shading while that is on.
	Row, Legend *fyne.Container
	// OnUndo and OnRedo, if set, are what the buttons and keys call in place of the board's own Undo and Redo.
	OnUndo, OnRedo func()

	host    *Host
	aidsKey string
	// usualSnap and handSnap are the two settings for snapping, and byHand says which is in force.
	usualSnap, handSnap, byHand bool

	snap, shade               *widget.Check
	turnStep                  *DropDown[float64] // in degrees
	turnLeft, turnRight, flip *widget.Button
}

const handSnapSuffix = ".snap-by-hand"

// NewBoardTools returns a board whose aids are remembered under the key.
func (h *Host) NewBoardTools(key string, defaults widgets.Aids) *BoardTools {
	aids := Recall(h, key, defaults)
	t := &BoardTools{Board: widgets.NewBoard(), Legend: newLegend(), host: h, aidsKey: key}
	t.usualSnap = aids.Snap
	t.handSnap = Recall(h, key+handSnapSuffix, false)
	t.OnKey = h.TypedKey
	t.SetAids(aids)
	t.Legend.Hidden = !aids.Shade

	t.snap = &widget.Check{Text: "Snap", Checked: aids.Snap, OnChanged: func(bool) { t.aidsChanged() }}
	t.shade = &widget.Check{Text: "Shade", Checked: aids.Shade, OnChanged: func(bool) { t.aidsChanged() }}
	t.turnStep = NewDropDown[float64](t.aidsChanged).Add("Turn freely", 0).Add("15° steps", 15).Add("45° steps", 45)
	t.turnStep.FitOptions()
	t.turnStep.Set(aids.Step)

	t.turnLeft = h.Button("Turn left", nil, func() { t.Turn(-1, ShiftHeld()) })
	t.turnRight = h.Button("Turn right", nil, func() { t.Turn(1, ShiftHeld()) })
	t.flip = h.Button("Flip", nil, t.Flip)
	t.Row = Toolbar(
		container.NewHBox(
			h.Button("Undo", theme.ContentUndoIcon(), t.undo),
			h.Button("Redo", theme.ContentRedoIcon(), t.redo),
		),
		container.NewHBox(t.turnLeft, t.turnRight, t.flip),
		h.Button("Fit", theme.ZoomFitIcon(), t.Fit),
		layout.NewSpacer(),
		container.NewHBox(t.snap, t.shade, Outlined(t.turnStep)),
	)
	return t
}

func (t *BoardTools) undo() {
	if t.OnUndo != nil {
		t.OnUndo()
	} else {
		t.Undo()
	}
}

func (t *BoardTools) redo() {
	if t.OnRedo != nil {
		t.OnRedo()
	} else {
		t.Redo()
	}
}

func newLegend() *fyne.Container {
	entry := func(label string, style func(render.Palette) render.Style) fyne.CanvasObject {
		swatch := widgets.NewPicture(fyne.NewSize(22, 14))
		swatch.ShowStyle(style)
		return container.NewHBox(swatch, Small(&widget.Label{Text: label}))
	}
	return container.NewHBox(
		entry("uncovered", render.Palette.Uncovered),
		entry("outside", render.Palette.Outside),
		entry("overlap", render.Palette.Overlapping),
	)
}

func (t *BoardTools) aidsChanged() {
	t.SetAids(widgets.Aids{
		Snap:  t.snap.Checked,
		Shade: t.shade.Checked,
		Step:  t.turnStep.Value(),
	})
	SetVisible(t.Legend, t.shade.Checked)
	t.rememberAids()
	t.host.Refocus()
}

func (t *BoardTools) rememberAids() {
	usual := t.Aids()
	if t.byHand {
		t.handSnap = usual.Snap
		usual.Snap = t.usualSnap
		Remember(t.host, t.aidsKey+handSnapSuffix, t.handSnap)
	}
	t.usualSnap = usual.Snap
	Remember(t.host, t.aidsKey, usual)
}

// SetByHand says whether the pieces are being placed over a picture. Snapping would pull them off it,
// towards neighbours that are not yet in place, so that work has a setting of its own, which is off at first.
func (t *BoardTools) SetByHand(byHand bool) {
	if byHand == t.byHand {
		return
	}
	t.byHand = byHand

	aids := t.Aids()
	aids.Snap = t.usualSnap
	if byHand {
		aids.Snap = t.handSnap
	}
	t.SetAids(aids)
	t.snap.Checked = aids.Snap
	t.snap.Refresh()
}

// AidNames names the aids that are on. The names are stored and exported.
func (t *BoardTools) AidNames() []string {
	var names []string
	aids := t.Aids()
	if aids.Snap {
		names = append(names, "snapping")
	}
	if aids.Shade {
		names = append(names, "shading")
	}
	if aids.Step > 0 {
		names = append(names, fmt.Sprintf("%g° steps", aids.Step))
	}
	return names
}

// Open shows a puzzle on an assisted board, and disables the buttons for its locked fields.
func (t *BoardTools) Open(p widgets.Puzzle) {
	p.Assisted = true
	t.SetPuzzle(p)

	free := p.Editor.Free()
	SetEnabled(free.Has(tangram.Angle), t.turnLeft, t.turnRight)
	SetEnabled(free.Has(tangram.Flip), t.flip)
}

// Commands returns the board's commands, and those that change its aids.
func (t *BoardTools) Commands() []Command {
	return slices.Concat(HistoryCommands(t.undo, t.redo), pieceCommands(t.Board), []Command{
		{Menu: "Edit", Group: "select", Label: "Select all pieces", Key: fyne.KeyA, Ctrl: true, Run: t.SelectAll},
		TickingCommand(t.snap, Command{Menu: "View", Group: "aids", Label: "Snapping", Key: fyne.KeyS}),
		TickingCommand(t.shade, Command{Menu: "View", Group: "aids", Label: "Shading", Key: fyne.KeyH}),
		{Menu: "View", Group: "aids", Label: "Next size of turning step", Key: fyne.KeyD, Run: t.turnStep.ChooseNext},
	})
}
