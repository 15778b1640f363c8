package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// pieceSize is a slider that gives all the pieces on a board one size, for placing them by hand over a picture.
type pieceSize struct {
	content *fyne.Container
	slider  *widget.Slider
	// saved are the pieces as the last gesture left them.
	saved []tangram.Piece
}

func newPieceSize(host *ui.Host, board *ui.BoardTools) *pieceSize {
	p := &pieceSize{slider: &widget.Slider{Min: 0.5, Max: 3.5, Step: 0.01}}
	p.slider.OnChanged = func(size float64) {
		board.SetPiecesHidden(false)
		board.Editor().Replace(edit.NewBoard(resizedOnCanvas(p.saved, size)))
		board.Refresh()
	}
	p.slider.OnChangeEnded = func(size float64) {
		board.Replace(resizeAction, edit.NewBoard(resizedOnCanvas(p.saved, size)))
		host.Refocus()
	}

	p.content = container.NewHBox(widget.NewLabel("Piece size"), ui.AtLeast(1.5*sliderWidth, p.slider))
	p.content.Hide()
	return p
}

func (p *pieceSize) show(saved []tangram.Piece) {
	p.saved = saved
	if size := medianSize(saved); p.content.Visible() && size != p.slider.Value {
		p.slider.Value = size
		p.slider.Refresh()
	}
}

// resizedOnCanvas leaves each piece where it is, unless it would grow over the edge, as those that wait there do.
func resizedOnCanvas(pieces []tangram.Piece, size float64) []tangram.Piece {
	pieces = resized(pieces, size, false)
	overhang := func(corner geom.Point) geom.Point { return corner.Sub(tangram.Canvas().Clamp(corner)) }
	for i, p := range pieces {
		box := geom.Bounds(p.Polygon())
		pieces[i].Pos = p.Pos.Sub(overhang(box.Min)).Sub(overhang(box.Max))
	}
	return pieces
}
