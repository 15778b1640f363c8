package study

import (
	"fmt"
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

type exercise struct {
	// field is what the trials must ask for, for the exercise to be set. It is 0 if everyone who drags needs it.
	field        tangram.Fields
	action, text string
}

var exercises = []exercise{
	{0, "move", "Drag the piece from the tray on the right onto the board. The arrow keys move it finely."},
	{tangram.Angle, "rotate",
		"Turn it: click it, then drag its round handle. The wheel and the keys Q and E turn it too."},
	{tangram.Size, "resize", "Change its size: drag its square handle, or press Z or X."},
	{tangram.Flip, "flip", "Flip it over: right-click it, or press F."},
	{0, edit.Undo, "Take that back with the Undo button."},
}

// lesson has the participant make each gesture that their trials need, on a piece with no target.
// Its gestures are not stored.
type lesson struct {
	rules     boardRules
	exercises []exercise
	done      int
}

// lessonFor returns one with no exercises if nothing is dragged in the trials.
func lessonFor(trials []Trial) lesson {
	var needed tangram.Fields
	for _, t := range trials {
		if t.Condition.isDragged() {
			needed |= t.Task.Asked()
		}
	}
	if needed == 0 {
		return lesson{}
	}

	piece := tangram.Piece{Kind: tangram.Parallelogram, Pos: geom.Pt(5, 5), Angle: 20, Size: 2}
	start := edit.Board{{Piece: piece, InTray: true}}
	l := lesson{rules: boardRules{start: start, free: needed | tangram.Pos, tray: true}}
	for _, e := range exercises {
		if needed.Has(e.field) {
			l.exercises = append(l.exercises, e)
		}
	}
	return l
}

func (l *lesson) isOver() bool { return l.done == len(l.exercises) }

func (l *lesson) page() Page {
	return Page{
		Text:  fmt.Sprintf("Lesson %d of %d. %s", l.done+1, len(l.exercises), l.exercises[l.done].text),
		Board: &Board{Start: slices.Clone(l.rules.start), Free: l.rules.free},
	}
}

// practise goes on to the next exercise if the gesture is the one that was asked for.
func (l *lesson) practise(gesture Act) error {
	if err := l.rules.checkGesture(gesture); err != nil {
		return err
	}
	if gesture.Action == l.exercises[l.done].action {
		l.done++
	}
	return nil
}
