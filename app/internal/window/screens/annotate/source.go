package annotate

import (
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/fit"
)

// sourceTools are the row over the board: the source's controls, the size of pieces that are placed by hand,
// and the remedy for a figure that is off the canvas.
type sourceTools struct {
	*underlayTools
	screen *Screen

	size      *pieceSize
	offCanvas *widget.Button
}

func newSourceTools(s *Screen) *sourceTools {
	t := &sourceTools{underlayTools: newUnderlayTools(s.Host, s.board), screen: s}
	t.OnLayout = func() { s.editor.Refresh() }

	t.size = newPieceSize(s.Host, s.board)
	t.offCanvas = s.Button("Off the canvas: centre and scale", theme.WarningIcon(), s.normalize)
	t.offCanvas.Importance = widget.WarningImportance
	t.offCanvas.Hide()

	t.toolbar.Add(t.size.content)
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
	t.setShown(t.size.content, figure.Source.ByHand)
	t.setShown(t.offCanvas, fit.OffCanvas(figure.Pieces))
	t.size.show(figure.Pieces)
}
