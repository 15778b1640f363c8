package annotate

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const wholeSet = "the missing pieces"

// inspector edits the selected piece by type and numbers, and adds, refits and deletes pieces.
type inspector struct {
	*Screen
	content *fyne.Container
	piece   *fyne.Container
	kind    *widget.Select
	fields  [4]*widget.Entry
	shown   [4]string // the fields' texts as we set them, to tell what was typed
}

var fieldNames = [4]string{"x", "y", "angle", "size"}

func numbers(p *tangram.Piece) [4]*float64 { return [4]*float64{&p.Pos.X, &p.Pos.Y, &p.Angle, &p.Size} }

func newInspector(s *Screen) *inspector {
	in := &inspector{Screen: s, kind: &widget.Select{}}
	for _, k := range tangram.Kinds() {
		in.kind.Options = append(in.kind.Options, k.Label())
	}
	in.kind.OnChanged = func(string) { in.setKind(tangram.Kinds()[in.kind.SelectedIndex()]) }
	grid := container.NewGridWithColumns(2)
	for i, name := range fieldNames {
		in.fields[i] = widget.NewEntry()
		in.fields[i].OnSubmitted = func(string) { in.applyNumbers() }
		grid.Add(container.NewBorder(nil, nil, ui.AtLeast(48, &widget.Label{Text: name, Alignment: fyne.TextAlignTrailing}), nil, in.fields[i]))
	}
	add := &widget.Select{PlaceHolder: "Add a piece", Options: append(slices.Clone(in.kind.Options), wholeSet)}
	add.OnChanged = func(choice string) {
		if choice != "" {
			kind, _ := tangram.ParseKind(choice) // zero for the whole set
			add.ClearSelected()
			in.add(kind)
			s.Refocus()
		}
	}
	in.piece = container.NewVBox(container.NewBorder(nil, nil, nil, container.NewHBox(s.Button("Refit", nil, in.refit), s.Button("Delete", nil, in.remove)), in.kind), grid)
	in.content = container.NewVBox(in.piece, add)
	return in
}

func (in *inspector) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Piece", Label: "Change to the next type", Key: fyne.KeyY, Run: func() {
			if p, ok := in.board.Editor().Piece(); ok {
				in.setKind(p.Kind%tangram.Parallelogram + 1)
			}
		}},
		{Menu: "Piece", Label: "Refit to its source", Key: fyne.KeyC, Run: in.refit},
		{Menu: "Piece", Label: "Add the missing pieces", Key: fyne.KeyI, Run: func() { in.add(0) }},
		{Menu: "Piece", Label: "Delete", Key: fyne.KeyDelete, Run: in.remove},
	}
}

func (in *inspector) show() {
	p, ok := in.board.Editor().Piece()
	if in.piece.Visible() != ok {
		ui.SetVisible(in.piece, ok)
		in.side.Refresh()
	}
	if ok && in.kind.Selected != p.Kind.Label() {
		in.kind.Selected = p.Kind.Label()
		in.kind.Refresh()
	}
	for i, v := range numbers(&p) {
		if text := strconv.FormatFloat(math.Round(*v*1e4)/1e4, 'f', -1, 64); text != in.shown[i] {
			in.shown[i] = text
			in.fields[i].SetText(text)
		}
	}
}

func (in *inspector) replace(action string, p tangram.Piece) {
	pieces := in.live().Pieces
	pieces[in.board.Editor().Selected()] = p
	in.board.Replace(action, edit.NewBoard(pieces))
	in.Refocus()
}

// applyNumbers leaves a field that was not typed in at its full precision.
func (in *inspector) applyNumbers() {
	p, ok := in.board.Editor().Piece()
	var err error
	for i, v := range numbers(&p) {
		if in.fields[i].Text != in.shown[i] {
			err = cmp.Or(err, ui.Number(fieldNames[i], in.fields[i], v))
		}
	}
	if p.Size < 0.1 || p.Size > 20 || tangram.Canvas().Clamp(p.Pos) != p.Pos {
		err = cmp.Or(err, errors.New("x and y must be from 0 to 10, and the size from 0.1 to 20"))
	}
	if err = cmp.Or(err, p.Validate()); err != nil {
		in.Hint("Not changed: " + err.Error())
	} else if ok {
		in.replace("type numbers", p)
	}
}

func (in *inspector) setKind(kind tangram.Kind) {
	if p, ok := in.board.Editor().Piece(); ok && p.Kind != kind {
		p.Kind = kind
		if shape := in.sourceOf(); shape != nil {
			p = fit.Piece(shape, kind, p.Size)
		}
		in.replace("change type", p.Canonical())
	}
}

// sourceOf returns the selected piece's source shape, or nil.
func (in *inspector) sourceOf() geom.Polygon {
	if j := in.live().Check().Shapes[in.board.Editor().Selected()]; j >= 0 {
		return in.figure.Source.Shapes[j]
	}
	return nil
}

func (in *inspector) refit() {
	p, ok := in.board.Editor().Piece()
	if !ok {
		return
	}
	shape := in.sourceOf()
	if shape == nil {
		in.Hint("This piece has no source shape to fit.")
		return
	}
	if others := slices.Delete(in.live().Pieces, in.board.Editor().Selected(), in.board.Editor().Selected()+1); len(others) > 0 {
		p.Size = setSize(others)
	}
	in.replace("refit", fit.Piece(shape, p.Kind, p.Size))
}

func (in *inspector) remove() {
	if i := in.board.Editor().Selected(); i >= 0 {
		in.board.Select(-1)
		in.board.Replace("delete piece", edit.NewBoard(slices.Delete(in.live().Pieces, i, i+1)))
	}
}

// setSize returns the median size, or one at which any figure fits the canvas.
func setSize(pieces []tangram.Piece) float64 {
	if len(pieces) == 0 {
		return 1.4
	}
	return slices.SortedFunc(slices.Values(pieces), func(a, b tangram.Piece) int { return cmp.Compare(a.Size, b.Size) })[len(pieces)/2].Size
}

// add adds a piece, or for kind zero all that a full set lacks. A new piece
// goes onto a source shape that has none, or else onto a free spot of a grid.
func (in *inspector) add(kind tangram.Kind) {
	f, kinds := in.live(), []tangram.Kind{kind}
	if kind == 0 {
		kinds = tangram.FullSet()
		for _, p := range f.Pieces {
			if i := slices.Index(kinds, p.Kind); i >= 0 {
				kinds = slices.Delete(kinds, i, i+1)
			}
		}
	}
	for _, k := range kinds[:min(len(kinds), tangram.MaxPieces-len(f.Pieces))] {
		n, taken, best := len(f.Pieces), f.Check().Shapes, 0.0
		p := tangram.Piece{Kind: k, Pos: geom.Pt(1.7+3.2*float64(n%3), 1.7+3.2*float64(n/3%3)), Size: setSize(f.Pieces)}
		for j, shape := range f.Source.Shapes {
			fitted := fit.Piece(shape, k, p.Size)
			if iou := geom.IoU(geom.Region{fitted.Polygon()}, geom.Region{geom.Hull(shape)}); iou > best && !slices.Contains(taken, j) {
				p, best = fitted, iou
			}
		}
		f.Pieces = append(f.Pieces, p)
	}
	in.board.Replace("add piece", edit.NewBoard(f.Pieces))
	in.board.Select(len(f.Pieces) - 1)
}
