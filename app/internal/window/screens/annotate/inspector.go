package annotate

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// inspector edits the selected piece by type and numbers, and adds, refits and deletes pieces.
type inspector struct {
	*Screen
	content      *fyne.Container
	pieceSection *fyne.Container // hidden while no piece is selected
	kind         *widget.Select
	fields       []*numberField
}

// numberField edits one number of a piece.
type numberField struct {
	name  string
	of    func(*tangram.Piece) *float64
	entry *widget.Entry
	shown string // the text as it was set, to tell whether it was typed in
}

func newInspector(s *Screen) *inspector {
	in := &inspector{Screen: s, fields: []*numberField{
		{name: "x", of: func(p *tangram.Piece) *float64 { return &p.Pos.X }},
		{name: "y", of: func(p *tangram.Piece) *float64 { return &p.Pos.Y }},
		{name: "angle", of: func(p *tangram.Piece) *float64 { return &p.Angle }},
		{name: "size", of: func(p *tangram.Piece) *float64 { return &p.Size }},
	}}

	in.kind = &widget.Select{Options: kindLabels()}
	in.kind.OnChanged = func(string) { in.setKind(tangram.Kinds()[in.kind.SelectedIndex()]) }
	buttons := container.NewHBox(s.Button("Refit", nil, in.refit), s.Button("Delete", nil, in.remove))

	numbers := container.NewGridWithColumns(2)
	for _, field := range in.fields {
		field.entry = widget.NewEntry()
		field.entry.OnSubmitted = func(string) { in.applyNumbers() }
		label := &widget.Label{Text: field.name, Alignment: fyne.TextAlignTrailing}
		numbers.Add(container.NewBorder(nil, nil, ui.AtLeast(48, label), nil, field.entry))
	}

	in.pieceSection = container.NewVBox(container.NewBorder(nil, nil, nil, buttons, in.kind), numbers)
	in.content = container.NewVBox(in.pieceSection, in.newAddList())
	return in
}

func kindLabels() []string {
	var names []string
	for _, kind := range tangram.Kinds() {
		names = append(names, kind.Label())
	}
	return names
}

func (in *inspector) newAddList() *widget.Select {
	const allMissing = "the missing pieces"
	list := &widget.Select{PlaceHolder: "Add a piece", Options: append(kindLabels(), allMissing)}
	list.OnChanged = func(choice string) {
		if choice == "" {
			return
		}
		chosen := list.SelectedIndex()
		list.ClearSelected()

		if choice == allMissing {
			in.addMissing()
		} else {
			in.add(tangram.Kinds()[chosen])
		}
		in.Refocus()
	}
	return list
}

func (in *inspector) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Piece", Label: "Change to the next type", Key: fyne.KeyY, Run: in.nextKind},
		{Menu: "Piece", Label: "Refit to its source", Key: fyne.KeyC, Run: in.refit},
		{Menu: "Piece", Label: "Add the missing pieces", Key: fyne.KeyI, Run: in.addMissing},
		{Menu: "Piece", Label: "Delete", Key: fyne.KeyDelete, Run: in.remove},
	}
}

// show runs for every mouse event of a drag, so it touches only what has changed.
func (in *inspector) show() {
	piece, selected := in.board.Editor().Piece()
	if in.pieceSection.Visible() != selected {
		ui.SetVisible(in.pieceSection, selected)
		in.side.Refresh()
	}
	if selected && in.kind.Selected != piece.Kind.Label() {
		in.kind.Selected = piece.Kind.Label()
		in.kind.Refresh()
	}

	for _, field := range in.fields {
		rounded := math.Round(*field.of(&piece)*1e4) / 1e4
		if text := strconv.FormatFloat(rounded, 'f', -1, 64); text != field.shown {
			field.shown = text
			field.entry.SetText(text)
		}
	}
}

func (in *inspector) replaceSelected(action string, piece tangram.Piece) {
	pieces := in.onBoard().Pieces
	pieces[in.board.Editor().Selected()] = piece
	in.replacePieces(action, pieces)
	in.Refocus()
}

func (in *inspector) applyNumbers() {
	piece, selected := in.board.Editor().Piece()
	if err := in.readNumbers(&piece); err != nil {
		in.Hint("Not changed: " + err.Error())
		return
	}
	if selected {
		in.replaceSelected("type numbers", piece)
	}
}

// readNumbers leaves a field that was not typed in at its full precision.
func (in *inspector) readNumbers(piece *tangram.Piece) error {
	for _, field := range in.fields {
		if field.entry.Text == field.shown {
			continue
		}
		if err := ui.Number(field.name, field.entry, field.of(piece)); err != nil {
			return err
		}
	}

	onCanvas := tangram.Canvas().Clamp(piece.Pos) == piece.Pos
	if !onCanvas || piece.Size < smallestSize || piece.Size > 20 {
		return errors.New("x and y must be from 0 to 10, and the size from 0.1 to 20")
	}
	return piece.Validate()
}

func (in *inspector) nextKind() {
	if piece, selected := in.board.Editor().Piece(); selected {
		kinds := tangram.Kinds()
		in.setKind(kinds[ui.Cycle(slices.Index(kinds, piece.Kind), 1, len(kinds))])
	}
}

func (in *inspector) setKind(kind tangram.Kind) {
	piece, selected := in.board.Editor().Piece()
	if !selected || piece.Kind == kind {
		return
	}

	piece.Kind = kind
	if shape := in.sourceShape(); shape != nil {
		piece = fit.Piece(shape, kind, piece.Size)
	}
	in.replaceSelected("change type", piece.Canonical())
}

// sourceShape returns the selected piece's shape in the source, or nil.
func (in *inspector) sourceShape() geom.Polygon {
	shape := in.onBoard().Check().Shapes[in.board.Editor().Selected()]
	if shape < 0 {
		return nil
	}
	return in.figure.Source.Shapes[shape]
}

func (in *inspector) unselectedPieces() []tangram.Piece {
	i := in.board.Editor().Selected()
	return slices.Delete(in.onBoard().Pieces, i, i+1)
}

func (in *inspector) refit() {
	piece, selected := in.board.Editor().Piece()
	if !selected {
		return
	}
	shape := in.sourceShape()
	if shape == nil {
		in.Hint("This piece has no source shape to fit.")
		return
	}

	if others := in.unselectedPieces(); len(others) > 0 {
		piece.Size = medianSize(others)
	}
	in.replaceSelected("refit", fit.Piece(shape, piece.Kind, piece.Size))
}

func (in *inspector) remove() {
	if in.board.Editor().Selected() < 0 {
		return
	}

	others := in.unselectedPieces()
	in.board.Select(-1)
	in.replacePieces("delete piece", others)
}

// addMissing adds all that a full set lacks.
func (in *inspector) addMissing() {
	missing := tangram.FullSet()
	for _, piece := range in.onBoard().Pieces {
		if i := slices.Index(missing, piece.Kind); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		}
	}
	in.add(missing...)
}

func (in *inspector) add(kinds ...tangram.Kind) {
	figure := in.onBoard()
	room := tangram.MaxPieces - len(figure.Pieces)
	for _, kind := range kinds[:min(len(kinds), room)] {
		figure.Pieces = append(figure.Pieces, newPiece(figure, kind))
	}

	in.replacePieces("add piece", figure.Pieces)
	in.board.Select(len(figure.Pieces) - 1)
}

// newPiece returns a piece on the source shape that it fits best among those that have none,
// or else on the next spot of a grid of three by three.
func newPiece(figure fit.Figure, kind tangram.Kind) tangram.Piece {
	const margin, spacing = 1.7, 3.2
	n := len(figure.Pieces)
	column, row := float64(n%3), float64(n/3%3)
	best := tangram.Piece{
		Kind: kind,
		Pos:  geom.Pt(margin+spacing*column, margin+spacing*row),
		Size: medianSize(figure.Pieces),
	}

	taken := figure.Check().Shapes
	bestIoU := 0.0
	for i, shape := range figure.Source.Shapes {
		if slices.Contains(taken, i) {
			continue
		}
		fitted := fit.Piece(shape, kind, best.Size)
		if iou := geom.IoU(geom.Region{fitted.Polygon()}, geom.Region{geom.Hull(shape)}); iou > bestIoU {
			best, bestIoU = fitted, iou
		}
	}
	return best
}
