package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// BoardTools is a board with the row of controls and the commands that every screen gives it.
type BoardTools struct {
	*widgets.Board
	// Row holds the controls, and Legend explains the shading while that is on.
	Row, Legend *fyne.Container

	snap, shade *widget.Check
	step        *widget.Select
	needs       map[*widget.Button]tangram.Fields
}

var (
	stepNames = []string{"Turn freely", "15° steps", "45° steps"}
	steps     = []float64{0, 15, 45}
)

// Button returns a button that hands the keyboard back to the screen.
func (d *Host) Button(label string, icon fyne.Resource, run func()) *widget.Button {
	return widget.NewButtonWithIcon(label, icon, func() {
		d.Refocus()
		run()
	})
}

// NewBoardTools returns a board whose aids are remembered under the key.
func (d *Host) NewBoardTools(key string, aids widgets.Aids) *BoardTools {
	b := widgets.NewBoard()
	b.OnKey = d.TypedKey
	aids = Recall(d, key, aids)
	b.SetAids(aids)
	t := &BoardTools{
		Board: b, snap: &widget.Check{Text: "Snap", Checked: aids.Snap}, shade: &widget.Check{Text: "Shade", Checked: aids.Shade},
		step: &widget.Select{Options: stepNames, PlaceHolder: stepNames[0], Selected: stepNames[max(0, slices.Index(steps, aids.Step))]},
		Legend: container.NewHBox(
			legendKey("uncovered", render.Palette.Uncovered), legendKey("outside", render.Palette.Outside), legendKey("overlap", render.Palette.Overlapping)),
	}
	t.Legend.Hidden = !aids.Shade
	changed := func() {
		b.SetAids(widgets.Aids{Snap: t.snap.Checked, Shade: t.shade.Checked, Step: steps[t.step.SelectedIndex()]})
		SetVisible(t.Legend, t.shade.Checked)
		Remember(d, key, b.Aids())
		d.Refocus()
	}
	t.snap.OnChanged, t.shade.OnChanged, t.step.OnChanged = func(bool) { changed() }, func(bool) { changed() }, func(string) { changed() }
	left, right := d.Button("Turn left", nil, func() { b.Turn(-1, ShiftHeld()) }), d.Button("Turn right", nil, func() { b.Turn(1, ShiftHeld()) })
	flip := d.Button("Flip", nil, b.Flip)
	t.needs = map[*widget.Button]tangram.Fields{left: tangram.Angle, right: tangram.Angle, flip: tangram.Flip}
	t.Row = container.NewHBox(d.Button("Undo", theme.ContentUndoIcon(), b.Undo), d.Button("Redo", theme.ContentRedoIcon(), b.Redo),
		left, right, flip, d.Button("Fit", theme.ZoomFitIcon(), b.Fit), layout.NewSpacer(), t.snap, t.shade, t.step)
	return t
}

func legendKey(label string, style func(render.Palette) render.Style) fyne.CanvasObject {
	swatch := widgets.NewPicture(fyne.NewSize(22, 14))
	swatch.ShowStyle(style)
	return container.NewHBox(swatch, &widget.Label{Text: label, SizeName: theme.SizeNameCaptionText})
}

// SetVisible shows or hides an object.
func SetVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}

// SetEnabled enables or disables controls.
func SetEnabled(enabled bool, controls ...fyne.Disableable) {
	for _, c := range controls {
		if enabled {
			c.Enable()
		} else {
			c.Disable()
		}
	}
}

// Open shows a puzzle, and disables the buttons for its locked fields.
func (t *BoardTools) Open(p widgets.Puzzle) {
	t.SetPuzzle(p)
	for button, field := range t.needs {
		SetEnabled(p.Editor.Free().Has(field), button)
	}
}

// Commands returns the board's commands, and those that change its aids.
func (t *BoardTools) Commands() []Command {
	return append(BoardCommands(t.Board), []Command{
		{"View", "Snapping on or off", fyne.KeyS, false, func() { t.snap.SetChecked(!t.snap.Checked) }},
		{"View", "Shading on or off", fyne.KeyH, false, func() { t.shade.SetChecked(!t.shade.Checked) }},
		{"View", "Next kind of turning", fyne.KeyD, false, func() { t.step.SetSelectedIndex((t.step.SelectedIndex() + 1) % len(steps)) }},
	}...)
}

// BoardCommands returns the keys for all that the mouse can do on a board.
func BoardCommands(t *widgets.Board) []Command {
	fine := func(coarse, fine float64) float64 {
		if ShiftHeld() {
			return fine
		}
		return coarse
	}
	cycle := func(by int) {
		if n := len(t.Editor().Board()); n > 0 {
			t.Select((max(t.Editor().Selected()+by, -1) + n) % n)
		}
	}
	commands := []Command{
		{"Edit", "Undo", fyne.KeyZ, true, t.Undo},
		{"Edit", "Redo", fyne.KeyY, true, t.Redo},
		{"Piece", "Select next", fyne.KeyPeriod, false, func() { cycle(1) }},
		{"Piece", "Select previous", fyne.KeyComma, false, func() { cycle(-1) }},
		{"Piece", "Take from the tray, or snap into place", fyne.KeyReturn, false, t.Settle},
		{"Piece", "Turn left", fyne.KeyQ, false, func() { t.Turn(-1, ShiftHeld()) }},
		{"Piece", "Turn right", fyne.KeyE, false, func() { t.Turn(1, ShiftHeld()) }},
		{"Piece", "Flip", fyne.KeyF, false, t.Flip},
		{"Piece", "Shrink", fyne.KeyZ, false, func() { t.Grow(1 / fine(1.04, 1.004)) }},
		{"Piece", "Grow", fyne.KeyX, false, func() { t.Grow(fine(1.04, 1.004)) }},
		{"", "Cancel the gesture, or deselect", fyne.KeyEscape, false, t.Cancel},
		{"View", "Zoom in", fyne.KeyPlus, false, func() { t.Zoom(1.25) }},
		{"View", "Zoom out", fyne.KeyMinus, false, func() { t.Zoom(0.8) }},
		{"View", "Fit the canvas", fyne.Key0, false, t.Fit},
	}
	for i, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyDown, fyne.KeyLeft, fyne.KeyUp} {
		towards := geom.Pt(1, 0).Rotate(90 * float64(i))
		commands = append(commands,
			Command{"", "Nudge the piece", key, false, func() { t.Nudge(towards.Mul(fine(0.1, 0.01))) }},
			Command{"", "Pan the view", key, true, func() { t.Pan(towards.Mul(0.1)) }})
	}
	for i := range 9 {
		commands = append(commands, Command{"", "Select a piece", fyne.KeyName(fmt.Sprint(i + 1)), false, func() { t.Select(i) }})
	}
	return commands
}
