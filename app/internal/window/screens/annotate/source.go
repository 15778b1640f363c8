package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// sourceTools are the row over the board: the source's controls, the size of pieces that are placed by hand,
// and the remedy for a figure that is off the canvas.
type sourceTools struct {
	*underlayTools
	screen *Screen

	sizing    *fyne.Container
	size      *widget.Slider
	offCanvas *widget.Button
}

func newSourceTools(s *Screen) *sourceTools {
	t := &sourceTools{underlayTools: newUnderlayTools(s.Host, s.board), screen: s}
	t.OnLayout = func() { s.editor.Refresh() }

	t.size = &widget.Slider{Min: 0.5, Max: 3.5, Step: 0.01, OnChanged: t.previewSize, OnChangeEnded: t.applySize}
	t.sizing = container.NewHBox(widget.NewLabel("Piece size"), ui.AtLeast(1.5*sliderWidth, t.size))
	t.sizing.Hide()

	t.offCanvas = s.Button("Off the canvas: centre and scale", theme.WarningIcon(), s.normalize)
	t.offCanvas.Importance = widget.WarningImportance
	t.offCanvas.Hide()

	t.toolbar.Add(t.sizing)
	t.toolbar.Add(t.offCanvas)
	return t
}

// show is called whenever the board has been given a figure.
func (t *sourceTools) show() {
	t.underlayTools.show(t.screen.figure)
	t.changed()
}

// changed runs for every mouse event of a drag. It goes by the saved figure, so the board never moves under a drag.
func (t *sourceTools) changed() {
	t.underlayTools.changed()

	figure := t.screen.figure
	t.setShown(t.sizing, figure.Source.ByHand)
	t.setShown(t.offCanvas, fit.OffCanvas(figure.Pieces))
	if size := medianSize(figure.Pieces); figure.Source.ByHand && size != t.size.Value {
		t.size.Value = size
		t.size.Refresh()
	}
}

func (t *sourceTools) previewSize(size float64) {
	t.board.SetPiecesHidden(false)
	t.board.Editor().Replace(edit.NewBoard(resizedOnCanvas(t.screen.figure.Pieces, size)))
	t.board.Refresh()
}

func (t *sourceTools) applySize(size float64) {
	t.screen.replacePieces(resizeAction, resizedOnCanvas(t.screen.figure.Pieces, size))
	t.screen.Refocus()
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
