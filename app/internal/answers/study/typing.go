package study

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// Field is one value of a piece that can be typed.
type Field string

// The fields. FieldFlip is a tick box, whose text is Ticked or empty.
const (
	FieldX     Field = "x"
	FieldY     Field = "y"
	FieldAngle Field = "angle"
	FieldSize  Field = "size"
	FieldFlip  Field = "flip"

	Ticked = "true"
)

// LongestTyped is the most characters that a field takes.
const LongestTyped = 24

// fieldsOf returns a piece's fields among some. Only a parallelogram differs from its mirror image.
func fieldsOf(kind tangram.Kind, among tangram.Fields) []Field {
	var fields []Field
	if among.Has(tangram.Pos) {
		fields = append(fields, FieldX, FieldY)
	}
	if among.Has(tangram.Angle) {
		fields = append(fields, FieldAngle)
	}
	if among.Has(tangram.Size) {
		fields = append(fields, FieldSize)
	}
	if among.Has(tangram.Flip) && kind == tangram.Parallelogram {
		fields = append(fields, FieldFlip)
	}
	return fields
}

// in returns where a piece keeps the field's number, or nil for FieldFlip.
func (f Field) in(p *tangram.Piece) *float64 {
	switch f {
	case FieldX:
		return &p.Pos.X
	case FieldY:
		return &p.Pos.Y
	case FieldAngle:
		return &p.Angle
	case FieldSize:
		return &p.Size
	}
	return nil
}

// sheet is what someone has typed for a board's pieces.
type sheet struct {
	// start has the given values.
	start edit.Board
	free  tangram.Fields
	typed map[Fault]string
	// queried is what had been typed when a value off the canvas was last queried.
	queried map[Fault]string
}

func newSheet(start edit.Board, free tangram.Fields) sheet {
	return sheet{start: start, free: free, typed: map[Fault]string{}}
}

// sheetOf returns what has been typed in a trial so far.
func sheetOf(a Attempt) sheet {
	s := newSheet(a.Start, a.Task.Asked())
	for _, e := range a.Events {
		switch {
		case e.Kind == Typed && e.Key != "":
			s.set(e.Piece, Field(e.Key), e.Text)
		case e.Board != nil && e.Kind != Submitted: // release 1 stored only the board
			s.fill(e.Board)
		}
	}
	return s
}

func (s sheet) fill(board edit.Board) {
	clear(s.typed)
	for i, slot := range board {
		for _, f := range fieldsOf(slot.Kind, s.free) {
			switch {
			case slot.InTray:
			case f != FieldFlip:
				s.set(i+1, f, phrase.Number(*f.in(&slot.Piece)))
			case slot.Flip:
				s.set(i+1, f, Ticked)
			}
		}
	}
}

func (s sheet) set(piece int, f Field, text string) { s.typed[Fault{Row: piece, Field: f}] = text }

func (s sheet) check(act Act) error {
	switch {
	case act.Piece < 1 || act.Piece > len(s.start):
		return fmt.Errorf("the board has no piece %d", act.Piece)
	case !slices.Contains(fieldsOf(s.start[act.Piece-1].Kind, s.free), act.Field):
		return fmt.Errorf("piece %d has no field %.40q to type", act.Piece, act.Field)
	case utf8.RuneCountInString(act.Text) > LongestTyped:
		return fmt.Errorf("a field takes at most %d characters", LongestTyped)
	}
	return nil
}

// read returns piece i as it is typed, or else the text that says what is wrong with it, and where.
func (s sheet) read(i int) (tangram.Piece, texts.Key, Fault) {
	const largest = 1e6 // that a pose may hold
	piece := s.start[i].Piece
	for _, f := range fieldsOf(piece.Kind, s.free) {
		at := Fault{Row: i + 1, Field: f}
		if f == FieldFlip {
			piece.Flip = s.typed[at] == Ticked
			continue
		}

		n, isNumber := readNumber(s.typed[at])
		if !isNumber || math.Abs(n) > largest {
			return piece, "trial.no_number", at
		}
		*f.in(&piece) = n
	}

	if piece.Validate() != nil {
		return piece, "trial.no_size", Fault{Row: i + 1, Field: FieldSize}
	}
	return piece, "", Fault{}
}

// board has a piece in the tray until all its numbers can be read.
func (s sheet) board() edit.Board {
	board := slices.Clone(s.start)
	for i := range board {
		board[i].InTray = true
		if piece, problem, _ := s.read(i); problem == "" {
			board[i] = edit.Slot{Piece: piece}
		}
	}
	return board
}

// firstFault returns no text if every field can be read.
func (s sheet) firstFault() (texts.Key, Fault) {
	for i := range s.start {
		if _, problem, at := s.read(i); problem != "" {
			return problem, at
		}
	}
	return "", Fault{}
}

// query returns the first value that cannot be on the canvas, unless it was queried and nothing has changed since.
func (s *sheet) query() (Fault, bool) {
	if maps.Equal(s.typed, s.queried) {
		return Fault{}, false
	}

	for i, slot := range s.board() {
		for _, f := range fieldsOf(slot.Kind, s.free&(tangram.Pos|tangram.Size)) {
			if n := *f.in(&slot.Piece); n < 0 || n > tangram.Side {
				s.queried = maps.Clone(s.typed)
				return Fault{Row: i + 1, Field: f}, true
			}
		}
	}
	return Fault{}, false
}

// clearFaultAt takes the mark off a field that has been typed in.
func (s *Session) clearFaultAt(typed Act) {
	if s.fault == (Fault{}) || s.fault == (Fault{Row: typed.Piece, Field: typed.Field}) {
		s.remark = ""
		s.fault = Fault{}
	}
}
