package browsertest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// keyboard gives Fyne's test driver the keys that are held, which only a desktop's driver knows.
type keyboard struct {
	fyne.Driver
	onlyOnDesktops
	held fyne.KeyModifier
}

type onlyOnDesktops interface{ desktop.Driver }

func (k *keyboard) CurrentKeyModifiers() fyne.KeyModifier { return k.held }

type appWithKeyboard struct {
	fyne.App
	keyboard *keyboard
}

func (a appWithKeyboard) Driver() fyne.Driver { return a.keyboard }

// windowBoard is the board of a trial in the window, with the window's keys.
type windowBoard struct {
	t        *testing.T
	board    *widgets.Board
	keyboard *keyboard
	truth    []tangram.Piece
	gestures []edit.Gesture
	puzzle   widgets.Puzzle
}

func newWindowBoard(t *testing.T, trial study.Trial, aids study.Aids) *windowBoard {
	app := test.NewTempApp(t)
	w := &windowBoard{t: t, board: widgets.NewBoard(), keyboard: &keyboard{Driver: app.Driver()}, truth: trial.Truth}
	fyne.SetCurrentApp(appWithKeyboard{app, w.keyboard})

	free := trial.Task.Asked()
	w.puzzle = widgets.Puzzle{Editor: edit.New(trial.Start, free), Tray: free.Has(tangram.Pos), FixedView: !aids.Zoom}
	if len(trial.Start) == 1 {
		w.puzzle.Editor.Select(0)
	}
	if trial.Condition == study.Overlay {
		w.puzzle.Target = tangram.Region(trial.Truth)
	}

	w.board.SetAids(widgets.Aids{Snap: aids.Snapping, Step: aids.Step})
	w.board.SetPuzzle(w.puzzle)
	w.board.Resize(w.board.SizeFor(500))
	w.board.OnGesture = func(g edit.Gesture) { w.gestures = append(w.gestures, g) }
	return w
}

func asPoint(v fyne.Vector2) geom.Point {
	x, y := v.Components()
	return geom.Pt(float64(x), float64(y))
}

func eventAt(p geom.Point) fyne.PointEvent {
	return fyne.PointEvent{Position: fyne.NewPos(float32(p.X), float32(p.Y))}
}

func (w *windowBoard) toScreen(p geom.Point) geom.Point { return asPoint(w.board.PositionOf(p)) }

// pathOf returns the whole pixels that the pointer passes in a step.
func (w *windowBoard) pathOf(st step) []geom.Point {
	if st.Key != "" {
		return nil
	}
	start := st.Drag + st.RightClick + st.Wheel
	path := []geom.Point{w.placeOf(start)}

	if st.Drag != "" {
		end := path[0]
		if strings.HasPrefix(st.To, "fit") {
			end = w.nearlyFitting(start)
		} else if st.To != "" {
			end = w.placeOf(st.To)
		}
		further := w.toScreen(geom.Pt(st.By[0], st.By[1])).Sub(w.toScreen(geom.Point{}))
		path = pathBetween(path[0], end.Add(further))
	}

	for i, at := range path {
		path[i] = geom.Pt(math.Round(at.X), math.Round(at.Y))
	}
	return path
}

func (w *windowBoard) parse(place string) (part string, index int) {
	_, err := fmt.Sscan(place, &part, &index)
	check(w.t, err)
	return part, index - 1
}

func (w *windowBoard) placeOf(place string) geom.Point {
	if place == "middle" {
		return w.toScreen(tangram.Canvas().Centre())
	}
	part, i := w.parse(place)
	pieces := w.board.Editor().Board()
	turn, size := handles(pieces[i].Piece, w.toScreen)

	switch part {
	case "tray":
		return board{geom.Rect{Max: asPoint(w.board.Size())}}.tray(i, len(pieces))
	case "piece":
		return w.toScreen(pieces[i].Pos)
	case "target":
		return w.toScreen(w.truth[i].Pos)
	case "turn":
		return turn
	case "size":
		return size
	}
	w.t.Fatalf("%q is no place", place)
	return geom.Point{}
}

func (w *windowBoard) nearlyFitting(handle string) geom.Point {
	part, i := w.parse(handle)
	piece, truth := w.board.Editor().Board()[i], w.truth[i].Canonical()
	middle := w.toScreen(piece.Pos)
	arm := w.placeOf(handle).Sub(middle)
	if part == "turn" {
		return middle.Add(arm.Rotate(truth.Angle - piece.Angle + 2))
	}
	return middle.Add(arm.Mul(1.03 * truth.Size / piece.Size))
}

// wouldSnap tries a step on two copies of the board, with snapping and without.
func (w *windowBoard) wouldSnap(st step, path []geom.Point) bool {
	var results []edit.Board
	for _, snaps := range []bool{true, false} {
		puzzle := w.puzzle
		puzzle.Editor = edit.New(w.board.Editor().Board(), w.board.Editor().Free())
		puzzle.Editor.Select(w.board.Editor().Selected())

		twin := windowBoard{t: w.t, board: widgets.NewBoard(), keyboard: w.keyboard}
		twin.board.SetAids(widgets.Aids{Snap: snaps, Step: w.board.Aids().Step})
		twin.board.SetPuzzle(puzzle)
		twin.board.SetView(w.board.View())
		twin.board.Resize(w.board.Size())
		twin.play(st, path)
		results = append(results, puzzle.Editor.Board())
	}
	return !slices.EqualFunc(results[0], results[1], isSamePose)
}

// play sends what Fyne's desktop driver sends.
func (w *windowBoard) play(st step, path []geom.Point) {
	b := w.board
	modifiers := map[string]fyne.KeyModifier{"shift": fyne.KeyModifierShift, "control": fyne.KeyModifierControl}
	w.keyboard.held = modifiers[st.With]
	if st.With == "space" {
		b.KeyDown(&fyne.KeyEvent{Name: fyne.KeySpace})
		defer b.KeyUp(&fyne.KeyEvent{Name: fyne.KeySpace})
	}

	switch {
	case st.Drag != "":
		b.MouseDown(&desktop.MouseEvent{PointEvent: eventAt(path[0]), Button: desktop.MouseButtonPrimary})
		for _, at := range path[1:] {
			b.Dragged(&fyne.DragEvent{PointEvent: eventAt(at)})
		}
		b.DragEnd()
	case st.RightClick != "":
		b.MouseDown(&desktop.MouseEvent{PointEvent: eventAt(path[0]), Button: desktop.MouseButtonSecondary})
	case st.Key != "":
		command := w.commandOf(st)
		for range max(st.Times, 1) {
			command.Run()
		}
	}
	for _, notches := range st.Notches {
		const unitsToANotch = 25
		scrolled := fyne.NewDelta(0, float32(unitsToANotch*notches))
		b.Scrolled(&fyne.ScrollEvent{PointEvent: eventAt(path[0]), Scrolled: scrolled})
	}
	b.Finish() // as the key's release or a pause does
}

func (w *windowBoard) commandOf(st step) ui.Command {
	name := strings.TrimPrefix(st.Key, "Arrow")
	if name == "Enter" {
		name = string(fyne.KeyReturn)
	}

	commands := append(ui.BoardCommands(w.board), ui.Command{Key: fyne.KeyDelete, Run: w.board.PutBack})
	i := slices.IndexFunc(commands, func(c ui.Command) bool {
		return strings.EqualFold(string(c.Key), name) && c.Ctrl == (st.With == "control")
	})
	if i < 0 {
		w.t.Fatalf("the window has no key %q", st.Key)
	}
	return commands[i]
}
