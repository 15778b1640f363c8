package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// preview shows what tightening makes of the open figure as a dashed outline, until it is applied or discarded.
type preview struct {
	*Screen
	bar    *fyne.Container
	text   *widget.Label
	pieces []tangram.Piece // nil while none is on show
}

func newPreview(s *Screen) *preview {
	p := &preview{Screen: s, text: ui.Note("")}
	buttons := container.NewHBox(
		ui.Primary(s.Button("Apply (T)", theme.ConfirmIcon(), p.proposeOrApply)),
		s.Button("Discard", theme.CancelIcon(), p.discard),
	)
	p.bar = container.NewBorder(nil, nil, nil, container.NewCenter(buttons), p.text)
	p.bar.Hide()
	return p
}

// proposeOrApply shows the proposal, or applies the one that is on show.
func (p *preview) proposeOrApply() {
	p.board.Finish()
	if p.pieces != nil {
		p.replacePieces(figures.TightenAction, p.pieces)
		p.discard()
		return
	}

	switch proposed := figures.Tighten(p.figure); {
	case proposed.ExactAlready():
		p.Hint("This figure is exact already.")
	case !proposed.Exact:
		p.Hint(proposed.Warning())
	default:
		p.show(proposed)
	}
}

func (p *preview) show(proposed figures.Tightening) {
	p.pieces = proposed.Pieces
	showOutcome(p.text, proposed, proposed.Warning())
	p.bar.Show()
	p.editor.Refresh()

	p.board.SetPiecesHidden(false)
	p.source.changed()
	p.board.SetGhosts([]widgets.Ghost{{Pieces: proposed.Pieces, Index: againstStyle}})
}

// showOutcome says what tightening does, or gives the warning if there is one.
func showOutcome(label *widget.Label, t figures.Tightening, warning string) {
	if warning == "" {
		label.Importance = widget.MediumImportance
		label.SetText(t.String())
		return
	}
	label.Importance = widget.WarningImportance
	label.SetText(warning)
}

func (p *preview) discard() {
	if p.pieces == nil {
		return
	}

	p.pieces = nil
	p.bar.Hide()
	p.editor.Refresh()
	p.board.SetGhosts(nil)
}
