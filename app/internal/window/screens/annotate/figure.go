package annotate

import (
	"cmp"
	"errors"
	"fmt"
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

func (s *Screen) revert() { s.board.Replace("revert", edit.NewBoard(s.firstFit)) }

// normalize is for figures made by hand. One with a source would slide off it.
func (s *Screen) normalize() {
	f := s.live()
	if len(f.Source.Region()) > 0 || len(f.Pieces) == 0 {
		s.Hint("Only a figure with pieces and without a source can be centred and scaled.")
		return
	}
	pieces, _ := tangram.Normalize(f.Pieces)
	s.board.Replace("normalize", edit.NewBoard(pieces))
}

func (s *Screen) resizeSet() {
	pieces := s.live().Pieces
	before := setSize(pieces)
	size := ui.Entry(fmt.Sprintf("%.4f", before))
	together := &widget.Check{Text: "Move the pieces too, so that the figure keeps its shape", Checked: true}
	s.Form("Resize the set", "Resize", ui.Note("Gives every piece one size: the side of the square."), []*widget.FormItem{{Text: "Size", Widget: size}, {Widget: together}}, func() error {
		var after float64
		if err := ui.Number("the size", size, &after); err != nil {
			return err
		}
		if after < 0.1 || after > tangram.Side {
			return errors.New("the size must be from 0.1 to 10")
		}
		centre := geom.Bounds(tangram.Region(pieces)...).Centre()
		for i, p := range pieces {
			if pieces[i].Size = after; together.Checked {
				pieces[i].Pos = tangram.Canvas().Grow(100).Clamp(centre.Add(p.Pos.Sub(centre).Mul(after / before)))
			}
		}
		s.board.Replace("resize set", edit.NewBoard(pieces))
		return nil
	})
}

func (s *Screen) newFigure() {
	name, set := widget.NewEntry(), ui.Entry(cmp.Or(s.queue.sets.Selected, "my-figures"))
	s.Form("New figure", "Create", nil, []*widget.FormItem{{Text: "Name", Widget: name}, {Text: "In set", Widget: set}}, func() error {
		figure, into := store.Incoming{Name: strings.TrimSpace(name.Text)}, strings.TrimSpace(set.Text)
		if figure.Name == "" || strings.Contains(figure.Name, "/") {
			return errors.New("give the figure a name, without a slash")
		}
		if err := items.CheckSet(into); err != nil {
			return err
		}
		receipts, err := s.Store.Import(into, []store.Incoming{figure}, workspace.Author(), time.Now())
		if err == nil {
			s.reload(into, receipts[0].Name)
		}
		return err
	})
}
