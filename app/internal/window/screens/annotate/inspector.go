package annotate

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// inspector edits a board's selected piece by type and numbers, and adds, refits and deletes pieces.
type inspector struct {
	*ui.Host
	content *fyne.Container

	board    *ui.BoardTools
	source   func() fit.Source
	relayout func() // called when the content's height has changed

	onePiece, severalPieces *fyne.Container // at most one is visible
	kind                    *widget.Select
	fields                  []*numberField
	count                   *widget.Label
	// numbered is the piece whose numbers the fields show.
	numbered tangram.Piece
}

func newInspector(host *ui.Host, board *ui.BoardTools, source func() fit.Source, relayout func()) *inspector {
	in := &inspector{Host: host, board: board, source: source, relayout: relayout, count: ui.OneLine("")}
	in.fields = in.newNumberFields()

	in.kind = &widget.Select{Options: kindLabels()}
	in.kind.OnChanged = func(string) { in.setKind(tangram.Kinds()[in.kind.SelectedIndex()]) }

	numbers := container.NewGridWithColumns(2)
	for _, field := range in.fields {
		label := &widget.Label{Text: field.name, Alignment: fyne.TextAlignTrailing}
		numbers.Add(container.NewBorder(nil, nil, ui.AtLeast(48, label), nil, field))
	}

	in.onePiece = container.NewVBox(in.withButtons(ui.Outlined(in.kind)), numbers)
	in.severalPieces = in.withButtons(in.count)
	in.content = container.NewVBox(in.onePiece, in.severalPieces, ui.Outlined(in.newAddList()))
	return in
}

func (in *inspector) withButtons(selection fyne.CanvasObject) *fyne.Container {
	buttons := container.NewHBox(in.Button("Refit", nil, in.refit), in.Button("Delete", nil, in.remove))
	return container.NewBorder(nil, nil, nil, buttons, selection)
}

func (in *inspector) onBoard() fit.Figure {
	return fit.Figure{Pieces: in.board.Editor().Board().Placed(), Source: in.source()}
}

func (in *inspector) replacePieces(action string, pieces []tangram.Piece) {
	in.board.Replace(action, edit.NewBoard(pieces))
}

// onlyPiece returns the selected piece, unless there is none or there are several.
func (in *inspector) onlyPiece() (tangram.Piece, bool) {
	piece, _ := in.board.Editor().Piece()
	return piece, len(in.board.Editor().Selection()) == 1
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
	const group = "inspector"
	return []ui.Command{
		{Menu: "Piece", Group: group, Label: "Change to the next type", Key: fyne.KeyY, Run: in.nextKind},
		{Menu: "Piece", Group: group, Label: "Refit to the source", Key: fyne.KeyC, Run: in.refit},
		{Menu: "Piece", Group: group, Label: "Add the missing pieces", Key: fyne.KeyI, Run: in.addMissing},
		{Menu: "Piece", Group: group, Label: "Delete", Key: fyne.KeyDelete, Run: in.remove},
	}
}

// show runs for every mouse event of a drag, so it touches only what has changed.
func (in *inspector) show() {
	count := len(in.board.Editor().Selection())
	piece, alone := in.onlyPiece()
	if in.onePiece.Visible() != alone || in.severalPieces.Visible() != (count > 1) {
		ui.SetVisible(in.onePiece, alone)
		ui.SetVisible(in.severalPieces, count > 1)
		in.relayout()
	}
	if text := plural.Count(count, "piece") + " selected"; count > 1 && text != in.count.Text {
		in.count.SetText(text)
	}
	if !alone {
		in.showNumbers(tangram.Piece{})
		return
	}

	in.showNumbers(piece)
	if in.kind.Selected != piece.Kind.Label() {
		in.kind.Selected = piece.Kind.Label()
		in.kind.Refresh()
	}

}

func (in *inspector) replaceSelected(action string, piece tangram.Piece) {
	pieces := in.onBoard().Pieces
	pieces[in.board.Editor().Selected()] = piece
	in.replacePieces(action, pieces)
}

func (in *inspector) nextKind() {
	if piece, selected := in.onlyPiece(); selected {
		kinds := tangram.Kinds()
		in.setKind(kinds[ui.Cycle(slices.Index(kinds, piece.Kind), 1, len(kinds))])
	}
}

func (in *inspector) setKind(kind tangram.Kind) {
	piece, selected := in.onlyPiece()
	if !selected || piece.Kind == kind {
		return
	}

	piece.Kind = kind
	if shape := sourceShapes(in.onBoard())[in.board.Editor().Selected()]; shape != nil {
		piece = fit.Piece(shape, kind, piece.Size)
	}
	in.replaceSelected("change type", piece.Canonical())
	in.Refocus()
}

// sourceShapes returns each piece's shape in the source, or nil for one that has none.
func sourceShapes(figure fit.Figure) []geom.Polygon {
	shapes := make([]geom.Polygon, len(figure.Pieces))
	for i, shape := range figure.Check().Shapes {
		if shape >= 0 {
			shapes[i] = figure.Source.Shapes[shape]
		}
	}
	return shapes
}

// without returns the pieces whose indexes are not among those given.
func without(pieces []tangram.Piece, indexes []int) []tangram.Piece {
	var others []tangram.Piece
	for i, piece := range pieces {
		if !slices.Contains(indexes, i) {
			others = append(others, piece)
		}
	}
	return others
}

// refitted lays some pieces on their source shapes, at the size of the others, and counts those that have no shape.
func refitted(figure fit.Figure, indexes []int) (pieces []tangram.Piece, shapeless int) {
	others := without(figure.Pieces, indexes)
	if len(others) == 0 {
		others = figure.Pieces
	}
	size := medianSize(others)

	pieces = slices.Clone(figure.Pieces)
	shapes := sourceShapes(figure)
	for _, i := range indexes {
		if shapes[i] == nil {
			shapeless++
			continue
		}
		pieces[i] = fit.Piece(shapes[i], pieces[i].Kind, size)
	}
	return pieces, shapeless
}

func (in *inspector) refit() {
	pieces, shapeless := refitted(in.onBoard(), in.board.Editor().Selection())
	in.replacePieces("refit", pieces)
	if shapeless > 0 {
		in.Hint("The source has no shape to fit for " + plural.Count(shapeless, "selected piece") + ".")
	}
}

func (in *inspector) remove() {
	selection := in.board.Editor().Selection()
	if len(selection) == 0 {
		return
	}

	others := without(in.onBoard().Pieces, selection)
	in.board.Select(-1)
	in.replacePieces("delete piece", others)
}

// addMissing adds those of the seven pieces that the figure lacks.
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
