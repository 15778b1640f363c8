package annotate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

const smallestSize = 0.1

// replacePieces changes the board in one gesture, which is saved and can be undone.
func (s *Screen) replacePieces(action string, pieces []tangram.Piece) {
	s.board.Replace(action, edit.NewBoard(pieces))
}

// normalize is for figures made by hand. One with a source would slide off it.
func (s *Screen) normalize() {
	figure := s.onBoard()
	if len(figure.Source.Region()) > 0 || len(figure.Pieces) == 0 {
		s.Hint("Only a figure with pieces and without a source can be centred and scaled.")
		return
	}

	pieces, _ := tangram.Normalize(figure.Pieces)
	s.replacePieces("normalize", pieces)
}

// medianSize returns the size of the set, or without pieces one at which any figure fits the canvas.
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
	field := ui.Entry(fmt.Sprintf("%.4f", medianSize(pieces)))
	keepShape := &widget.Check{Text: "Move the pieces too, so that the figure keeps its shape", Checked: true}
	intro := ui.Note("Gives every piece one size: the side of the square.")
	fields := []*widget.FormItem{{Text: "Size", Widget: field}, {Widget: keepShape}}

	s.Form("Resize the set", "Resize", intro, fields, func() error {
		var size float64
		if err := ui.Number("the size", field, &size); err != nil {
			return err
		}
		if size < smallestSize || size > tangram.Side {
			return errors.New("the size must be from 0.1 to 10")
		}

		s.replacePieces("resize set", resized(pieces, size, keepShape.Checked))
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
	fields := []*widget.FormItem{{Text: "Name", Widget: name}, {Text: "In set", Widget: set}}

	s.Form("New figure", "Create", nil, fields, func() error {
		return s.newFigure(strings.TrimSpace(set.Text), strings.TrimSpace(name.Text))
	})
}

func (s *Screen) newFigure(set, name string) error {
	if name == "" || strings.Contains(name, "/") {
		return errors.New("give the figure a name, without a slash")
	}
	if err := items.CheckSet(set); err != nil {
		return err
	}

	receipts, err := s.Store.Import(set, []store.Incoming{{Name: name}}, workspace.Author(), time.Now())
	if err != nil {
		return err
	}
	s.reload(set, receipts[0].Name)
	return nil
}
