package study

import (
	"math"
	"slices"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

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

// hundredths rounds to half a pixel of the model's image, which is finer than anyone can see. Adding 0 turns -0 into 0.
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
