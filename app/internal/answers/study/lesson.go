package study

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

type exercise struct {
	// field is what the trials must ask for, for the exercise to be set. It is 0 if everyone who drags needs it.
	field tangram.Fields
	text  texts.Key
	// action is the gesture to make. Without one, the exercise is to match the target.
	action string
	// typed is the target of an exercise in typing.
	typed tangram.Piece
}

func (e exercise) isTyped() bool { return e.typed.Kind != 0 }

var dragExercises = []exercise{
	{text: "lesson.move", action: "move"},
	{field: tangram.Angle, text: "lesson.rotate", action: "rotate"},
	{field: tangram.Size, text: "lesson.resize", action: "resize"},
	{field: tangram.Flip, text: "lesson.flip", action: "flip"},
	{text: "lesson.undo", action: edit.Undo},
}

// typingExercises have whole numbers as their answers. Everyone who types learns x and y, since they are given too.
var typingExercises = []exercise{
	{field: tangram.Pos, text: "numbers.pos", typed: lessonPiece(tangram.MediumTriangle, 7, 3, 0, 2)},
	{field: tangram.Angle, text: "numbers.angle", typed: lessonPiece(tangram.LargeTriangle, 5, 5, 90, 2)},
	{field: tangram.Size, text: "numbers.size", typed: lessonPiece(tangram.Square, 4.5, 5.5, 0, 3)},
	{field: tangram.Flip, text: "numbers.flip", typed: flipped(lessonPiece(tangram.Parallelogram, 5, 5, 0, 2))},
}

func lessonPiece(kind tangram.Kind, x, y, angle, size float64) tangram.Piece {
	return tangram.Piece{Kind: kind, Pos: geom.Pt(x, y), Angle: angle, Size: size}
}

func flipped(p tangram.Piece) tangram.Piece {
	p.Flip = true
	return p
}

// lessonPassIoU is how well a lesson's target must be matched. It is met well before a fit looks exact.
const lessonPassIoU = 0.8

// lesson has the participant use each control that their trials need. Only its time is stored.
type lesson struct {
	exercises []exercise
	done      int

	// rules, target and gestures are those of the exercises in dragging, which share one board.
	rules    boardRules
	target   []tangram.Piece
	gestures []edit.Gesture
	// sheet is that of the exercise in typing on show.
	sheet sheet
}

// lessonFor returns one with no exercises if the trials are all questions.
func (s *Study) lessonFor(trials []Trial) lesson {
	var dragged, typed tangram.Fields
	for _, t := range trials {
		switch {
		case t.Condition.IsDragged():
			dragged |= t.Task.Asked()
		case t.Condition == Numeric && !s.IsRelease1():
			typed |= t.Task.Asked() | tangram.Pos
		}
	}

	var l lesson
	if dragged != 0 {
		l.addDragging(dragged|tangram.Pos, !s.IsRelease1())
	}
	l.add(typingExercises, typed)
	l.prepare()
	return l
}

func (l *lesson) add(exercises []exercise, needed tangram.Fields) {
	for _, e := range exercises {
		if needed.Has(e.field) {
			l.exercises = append(l.exercises, e)
		}
	}
}

func (l *lesson) addDragging(needed tangram.Fields, withTarget bool) {
	piece := lessonPiece(tangram.Parallelogram, 5, 5, 20, 2)
	l.rules = boardRules{start: edit.Board{{Piece: piece, InTray: true}}, free: needed, tray: true}
	l.add(dragExercises, needed)
	if !withTarget {
		return
	}

	l.target = []tangram.Piece{piece.With(needed, flipped(lessonPiece(tangram.Parallelogram, 4, 6.5, 0, 2.5)))}
	cover := exercise{text: "lesson.cover"}
	if needed.Has(tangram.Flip) {
		cover.text = "lesson.cover_flipped"
	}
	l.exercises = append(l.exercises, cover)
}

func (l *lesson) isOver() bool       { return l.done == len(l.exercises) }
func (l *lesson) exercise() exercise { return l.exercises[l.done] }

// prepare gives an exercise in typing its empty sheet.
func (l *lesson) prepare() {
	if !l.isOver() && l.exercise().isTyped() {
		e := l.exercise()
		l.sheet = newSheet(edit.NewBoard([]tangram.Piece{e.typed}), e.field)
	}
}

func (l *lesson) page(words texts.Catalogue) Page {
	e := l.exercise()
	step := words.Say("lesson.step", texts.Number("step", l.done+1), texts.Number("steps", len(l.exercises)))
	page := Page{Text: words.Paragraph(step, words.Say(e.text))}
	if e.isTyped() {
		page.Form = &Form{Facts: []string{words.Say("numbers.preview")}, Rows: l.sheet.rows(words)}
		page.Form.Guide = &Guide{Target: e.typed.Polygon(), Middle: e.typed.Pos}
		if typed := l.sheet.board().Placed(); len(typed) > 0 {
			page.Form.Guide.Typed = typed[0].Polygon()
		}
		return page
	}

	page.Condition = Overlay
	page.Board = &Board{Start: slices.Clone(l.rules.start), Free: l.rules.free, Gestures: cloneGestures(l.gestures)}
	page.Board.Target = tangram.Region(l.target)
	return page
}

// practise goes on to the next exercise if the act is the one that was asked for.
func (s *Session) practise(act Act) error {
	l := &s.lesson
	try := s.practiseDragging
	if l.exercise().isTyped() {
		try = s.practiseTyping
	}

	passed, err := try(act)
	if !passed {
		return err
	}
	l.done++
	l.prepare()
	s.teach()
	return nil
}

func (s *Session) practiseDragging(act Act) (passed bool, err error) {
	const mostGestures = 200 // are kept for undo after a page is loaded again
	l := &s.lesson
	if act.Kind != ActGesture {
		return false, fmt.Errorf("%.40q cannot be done in this exercise", act.Kind)
	}
	if err := l.rules.checkGesture(act); err != nil {
		return false, err
	}

	l.gestures = append(l.gestures, edit.Gesture{Action: act.Action, Board: slices.Clone(act.Board)})
	l.gestures = l.gestures[max(0, len(l.gestures)-mostGestures):]
	if action := l.exercise().action; action != "" {
		return act.Action == action, nil
	}
	return score.IoU(l.target, act.Board.Placed()) >= lessonPassIoU, nil
}

func (s *Session) practiseTyping(act Act) (passed bool, err error) {
	l := &s.lesson
	switch act.Kind {
	case ActType:
		if err := l.sheet.check(act); err != nil {
			return false, err
		}
		l.sheet.set(act.Piece, act.Field, act.Text)
		s.clearFaultAt(act)
		return false, nil
	case ActSubmit:
		if key, at := l.sheet.firstFault(); key != "" {
			return false, s.refuse(s.words.Say(key), at)
		}
		if score.IoU([]tangram.Piece{l.exercise().typed}, l.sheet.board().Placed()) < lessonPassIoU {
			return false, s.refuse(s.words.Say("numbers.not_yet"), Fault{})
		}
		return true, nil
	}
	return false, fmt.Errorf("%.40q cannot be done in this exercise", act.Kind)
}
