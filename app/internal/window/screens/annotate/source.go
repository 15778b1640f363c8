package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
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
	t.board.Editor().Replace(edit.NewBoard(resized(t.screen.onBoard().Pieces, size, false)))
	t.board.Refresh()
}

func (t *sourceTools) applySize(size float64) {
	t.screen.replacePieces(resizeAction, resized(t.screen.onBoard().Pieces, size, false))
	t.screen.Refocus()
}
