package ui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/widgets"
)

// arrowKeys go clockwise on screen, from the x axis.
var arrowKeys = []fyne.KeyName{fyne.KeyRight, fyne.KeyDown, fyne.KeyLeft, fyne.KeyUp}

// BoardCommands returns the keys for all that the mouse can do on a board.
func BoardCommands(b *widgets.Board) []Command {
	return slices.Concat(HistoryCommands(b.Undo, b.Redo), pieceCommands(b))
}

// HistoryCommands returns Undo and Redo for the Edit menu.
func HistoryCommands(undo, redo func()) []Command {
	return InGroup("Edit", "history",
		Command{Label: "Undo", Key: fyne.KeyZ, Ctrl: true, Run: undo},
		Command{Label: "Redo", Key: fyne.KeyY, Ctrl: true, Run: redo},
	)
}

func pieceCommands(b *widgets.Board) []Command {
	growth := func() float64 { return coarseOrFine(1.04, 1.004) }
	return slices.Concat(
		InGroup("Piece", "select",
			Command{Label: "Select next", Key: fyne.KeyPeriod, Run: func() { selectNeighbour(b, 1) }},
			Command{Label: "Select previous", Key: fyne.KeyComma, Run: func() { selectNeighbour(b, -1) }},
		),
		InGroup("Piece", "pose",
			Command{Label: "Turn left", Key: fyne.KeyQ, Run: func() { b.Turn(-1, ShiftHeld()) }},
			Command{Label: "Turn right", Key: fyne.KeyE, Run: func() { b.Turn(1, ShiftHeld()) }},
			Command{Label: "Flip", Key: fyne.KeyF, Run: b.Flip},
			Command{Label: "Shrink", Key: fyne.KeyZ, Run: func() { b.Grow(1 / growth()) }},
			Command{Label: "Grow", Key: fyne.KeyX, Run: func() { b.Grow(growth()) }},
		),
		InGroup("Piece", "place",
			Command{Label: "Take from the tray, or snap into place", Key: fyne.KeyReturn, Run: b.Settle},
		),
		InGroup("View", "zoom",
			Command{Label: "Zoom in", Key: fyne.KeyPlus, Run: func() { b.Zoom(1.25) }},
			Command{Label: "Zoom out", Key: fyne.KeyMinus, Run: func() { b.Zoom(0.8) }},
			Command{Label: "Zoom to fit", Key: fyne.Key0, Run: b.Fit},
		),
		[]Command{{Label: "Cancel the gesture, or deselect", Key: fyne.KeyEscape, Run: b.Cancel}},
		arrowCommands(b),
		digitCommands(b),
	)
}

func arrowCommands(b *widgets.Board) []Command {
	var commands []Command
	for i, key := range arrowKeys {
		towards := geom.Pt(1, 0).Rotate(90 * float64(i))
		nudge := func() { b.Nudge(towards.Mul(coarseOrFine(0.1, 0.01))) }
		pan := func() { b.Pan(towards.Mul(0.1)) }
		commands = append(commands,
			Command{Label: "Nudge the piece", Key: key, Run: nudge},
			Command{Label: "Pan the view", Key: key, Ctrl: true, Run: pan},
		)
	}
	return commands
}

func digitCommands(b *widgets.Board) []Command {
	var commands []Command
	for i := range 9 {
		digit := fyne.KeyName(strconv.Itoa(i + 1))
		commands = append(commands, Command{Label: "Select a piece", Key: digit, Run: func() { b.Select(i) }})
	}
	return commands
}

func selectNeighbour(b *widgets.Board, step int) {
	if n := len(b.Editor().Board()); n > 0 {
		b.Select(Cycle(b.Editor().Selected(), step, n))
	}
}

func coarseOrFine(coarse, fine float64) float64 {
	if ShiftHeld() {
		return fine
	}
	return coarse
}
