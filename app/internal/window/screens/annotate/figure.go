package annotate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

const (
	smallestSize = 0.1
	// resizeAction is stored in revisions, so it must not change.
	resizeAction = "resize set"
)

// replacePieces changes the board in one gesture, which is saved and can be undone.
func (s *Screen) replacePieces(action string, pieces []tangram.Piece) {
	s.board.Replace(action, edit.NewBoard(pieces))
}

// normalize centres and scales the figure, and its source with it.
func (s *Screen) normalize() {
	s.board.Finish()
	centred := s.figure.Centred()
	if slices.Equal(centred.Pieces, s.figure.Pieces) {
		s.Hint("There is nothing to centre or scale.")
		return
	}

	changed := withPieces(s.figure, centred.Pieces)
	changed.Source = centred.Source
	s.reviseWhole(changed, "normalize")
	s.board.Fit()
}

// medianSize returns the size of the middle piece, never a mean of two, so that some piece has it. Without pieces it
// returns a size at which any figure fits the canvas.
func medianSize(pieces []tangram.Piece) float64 {
	if len(pieces) == 0 {
		return 1.4
	}

	sizes := make([]float64, len(pieces))
	for i, p := range pieces {
		sizes[i] = p.Size
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

func (s *Screen) askResizeSet() {
	pieces := s.onBoard().Pieces
	offered := medianSize(pieces)
	if selected, ok := s.board.Editor().Piece(); ok {
		offered = selected.Size
	}

	field := ui.Entry(fmt.Sprintf("%.4f", offered))
	keepShape := &widget.Check{Text: "Move the pieces too, so that the figure keeps its shape"}
	keepShape.Checked = !s.figure.Source.ByHand // over a picture, they lie where they should
	intro := ui.Note("Gives every piece one size: the side of the square. The selected piece's size is offered.")
	fields := []*widget.FormItem{{Text: "Size", Widget: field}, {Widget: keepShape}}

	s.Form("Resize the pieces", "Resize", intro, fields, func() error {
		var size float64
		if err := ui.Number("the size", field, &size); err != nil {
			return err
		}
		if size < smallestSize || size > tangram.Side {
			return errors.New("the size must be from 0.1 to 10")
		}

		s.replacePieces(resizeAction, resized(pieces, size, keepShape.Checked))
		return nil
	})
}

// resized gives all pieces one size. To keep the shape, it also moves them from or towards the figure's centre.
func resized(pieces []tangram.Piece, size float64, keepShape bool) []tangram.Piece {
	factor := size / medianSize(pieces)
	centre := geom.Bounds(tangram.Region(pieces)...).Centre()
	limits := tangram.Canvas().Grow(100)

	pieces = slices.Clone(pieces)
	for i, p := range pieces {
		pieces[i].Size = size
		if keepShape {
			pieces[i].Pos = limits.Clamp(centre.Add(p.Pos.Sub(centre).Mul(factor)))
		}
	}
	return pieces
}

func (s *Screen) askNewFigure() {
	name := widget.NewEntry()
	set := ui.Entry(cmp.Or(s.queue.set(), "my-figures"))
	picture := &widget.Entry{PlaceHolder: "None: an empty board"}

	intro := ui.Note("Make a figure on an empty board, or place the pieces by hand over a picture or a photograph.")
	fields := []*widget.FormItem{
		{Text: "Name", Widget: name},
		{Text: "In set", Widget: set},
		{Text: "Over a picture", Widget: s.FileField(picture, ".png", ".jpg", ".jpeg", ".webp", ".bmp")},
	}

	s.Form("New figure", "Create", intro, fields, func() error {
		request := figures.NewFigure{Set: strings.TrimSpace(set.Text), Name: strings.TrimSpace(name.Text)}
		if strings.TrimSpace(picture.Text) != "" {
			request.Picture = ui.PathOf(picture)
		}
		if err := request.Check(); err != nil {
			return err
		}
		s.addFigure(request)
		return nil
	})
}

func (s *Screen) addFigure(request figures.NewFigure) {
	var receipt store.Receipt
	work := func() (err error) {
		receipt, err = request.Add(s.Store, workspace.Author(), time.Now())
		return err
	}

	s.Wait("Making the figure", work, func(err error) {
		if s.Failed(err) {
			return
		}
		s.reload(receipt.Set, receipt.Name)
		if receipt.Effect == store.Unchanged {
			s.Hint("This picture was in the set already under that name, so its figure is open.")
		}
	})
}
