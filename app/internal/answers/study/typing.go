package study

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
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
				s.set(i+1, f, strconv.FormatFloat(*f.in(&slot.Piece), 'f', -1, 64))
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

// Form is a page on which pieces are typed.
type Form struct {
	// Facts say what a model's prompt says, in people's words. A study of release 1 has the prompt itself.
	Facts []string `json:"facts,omitzero"`
	Rows  []Row    `json:"rows,omitzero"`
	// Guide is the picture of a lesson. A trial's is the model's own, from Session.Image.
	Guide *Guide `json:"guide,omitzero"`
}

// Row is one piece of a form.
type Row struct {
	Kind tangram.Kind `json:"kind,omitzero"`
	// Name and Given are words. Shape is the piece at angle 0 and size 1, about its centroid.
	Name  string       `json:"name,omitzero"`
	Given string       `json:"given,omitzero"`
	Shape geom.Polygon `json:"shape,omitzero"`
	Boxes []Box        `json:"boxes,omitzero"`
}

// Box is a field with its label, and what it holds.
type Box struct {
	Field Field  `json:"field,omitzero"`
	Label string `json:"label,omitzero"`
	Text  string `json:"text,omitzero"`
}

// Guide is a target to draw over a numbered grid, with its centroid, and the outline of what has been typed.
type Guide struct {
	Target geom.Polygon `json:"target,omitzero"`
	Typed  geom.Polygon `json:"typed,omitzero"`
	Middle geom.Point   `json:"middle,omitzero"`
}

func (s sheet) rows(words texts.Catalogue) []Row {
	rows := make([]Row, len(s.start))
	for i, slot := range s.start {
		rows[i] = Row{
			Kind:  slot.Kind,
			Name:  numberedName(words, i, slot.Kind),
			Given: describeGiven(words, slot.Piece, ^s.free),
			Shape: tangram.Piece{Kind: slot.Kind, Size: 1}.Polygon(),
		}
		for _, f := range fieldsOf(slot.Kind, s.free) {
			box := Box{Field: f, Label: f.label(words), Text: s.typed[Fault{Row: i + 1, Field: f}]}
			rows[i].Boxes = append(rows[i].Boxes, box)
		}
	}
	return rows
}

func (f Field) label(words texts.Catalogue) string { return words.Say(texts.Key("field." + f)) }

func pieceName(words texts.Catalogue, kind tangram.Kind) string {
	return words.Say(texts.Key("piece." + kind.String()))
}

func numberedName(words texts.Catalogue, i int, kind tangram.Kind) string {
	return words.Say("piece.numbered", texts.Number("number", i+1), texts.Word("piece", pieceName(words, kind)))
}

// hundredths are a half of a pixel in the model's image, and finer than anyone can see.
func hundredths(v float64) float64 { return math.Round(v*100)/100 + 0 }

func describeGiven(words texts.Catalogue, piece tangram.Piece, given tangram.Fields) string {
	var values []string
	for _, f := range fieldsOf(piece.Kind, given) {
		switch {
		case f != FieldFlip:
			name, value := texts.Word("field", f.label(words)), texts.Number("value", hundredths(*f.in(&piece)))
			values = append(values, words.Say("facts.value", name, value))
		case piece.Flip:
			values = append(values, f.label(words))
		}
	}

	if len(values) == 0 {
		return ""
	}
	return words.Say("facts.given", texts.Word("values", words.List(values)))
}

// facts returns the conventions that a trial's pieces need.
func facts(words texts.Catalogue, t Trial) []string {
	all := []string{words.Say("facts.pos"), words.Say("facts.angle"), words.Say("facts.size")}
	mayBeFlipped := func(slot edit.Slot) bool {
		return slot.Kind == tangram.Parallelogram && (slot.Flip || t.Task.Asked().Has(tangram.Flip))
	}
	if slices.ContainsFunc(t.Start, mayBeFlipped) {
		all = append(all, words.Say("facts.flip"))
	}
	return all
}

// clearFaultAt takes the mark off a field that has been typed in.
func (s *Session) clearFaultAt(typed Act) {
	if s.fault == (Fault{}) || s.fault == (Fault{Row: typed.Piece, Field: typed.Field}) {
		s.remark = ""
		s.fault = Fault{}
	}
}
