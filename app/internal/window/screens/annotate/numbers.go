package annotate

import (
	"errors"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/tangram"
)

// numberField edits one number of a piece.
type numberField struct {
	widget.Entry
	name   string
	of     func(*tangram.Piece) *float64
	shown  string // the text as it was set, to tell whether it was typed in
	onLeft func()
}

// FocusLost implements fyne.Focusable.
func (f *numberField) FocusLost() {
	f.Entry.FocusLost()
	f.onLeft()
}

func (f *numberField) isTypedIn() bool { return f.Text != f.shown }

func (f *numberField) show(piece tangram.Piece) {
	f.shown = phrase.Number(math.Round(*f.of(&piece)*1e4) / 1e4)
	if f.isTypedIn() {
		f.SetText(f.shown)
	}
}

func (in *inspector) newNumberFields() []*numberField {
	fields := []*numberField{
		{name: "x", of: func(p *tangram.Piece) *float64 { return &p.Pos.X }},
		{name: "y", of: func(p *tangram.Piece) *float64 { return &p.Pos.Y }},
		{name: "angle", of: func(p *tangram.Piece) *float64 { return &p.Angle }},
		{name: "size", of: func(p *tangram.Piece) *float64 { return &p.Size }},
	}

	for _, field := range fields {
		field.Wrapping = fyne.TextWrap(fyne.TextTruncateClip) // as widget.NewEntry has it
		field.ExtendBaseWidget(field)
		field.onLeft = func() { in.applyTyped() }
		field.OnSubmitted = func(string) {
			if in.applyTyped() {
				in.Refocus()
			}
		}
	}
	return fields
}

// showNumbers keeps what has been typed only while the piece is the same, so that it never falls on another.
func (in *inspector) showNumbers(piece tangram.Piece) {
	if piece == in.numbered {
		return
	}

	in.numbered = piece
	for _, field := range in.fields {
		field.show(piece)
	}
}

// applyTyped gives the selected piece the numbers that have been typed, if any. If it cannot, it says why, and
// returns false.
func (in *inspector) applyTyped() bool {
	piece, selected := in.onlyPiece()
	if !selected || !slices.ContainsFunc(in.fields, (*numberField).isTypedIn) {
		return true
	}
	if err := in.readNumbers(&piece); err != nil {
		in.Hint("Not changed: " + err.Error() + ". Correct the number first.")
		return false
	}

	for _, field := range in.fields {
		field.show(piece) // first, since saving the change can call applyTyped again
	}
	in.replaceSelected("type numbers", piece)
	return true
}

// readNumbers leaves a field that was not typed in at its full precision.
func (in *inspector) readNumbers(piece *tangram.Piece) error {
	for _, field := range in.fields {
		if !field.isTypedIn() {
			continue
		}
		if err := ui.Number(field.name, &field.Entry, field.of(piece)); err != nil {
			return err
		}
	}

	onCanvas := tangram.Canvas().Clamp(piece.Pos) == piece.Pos
	if !onCanvas || piece.Size < smallestSize || piece.Size > 20 {
		return errors.New("x and y must be from 0 to 10, and the size from 0.1 to 20")
	}
	return piece.Validate()
}
