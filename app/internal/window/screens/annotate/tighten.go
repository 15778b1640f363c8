package annotate

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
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
	case proposed.ExactAlready() && len(proposed.Flaws) > 0:
		p.proposeClosing(proposed.Flaws[0])
	case proposed.ExactAlready():
		p.Hint("This figure is exact already.")
	case !proposed.Exact:
		p.Hint(proposed.Warning())
	default:
		p.show(proposed)
	}
}

// proposeClosing reaches further, for a flaw that ordinary tightening leaves. Only a person can tell if it is meant.
func (p *preview) proposeClosing(flaw fit.Flaw) {
	proposed := figures.TightenRough(p.figure)
	if !proposed.Exact || proposed.ExactAlready() {
		p.Hint(fmt.Sprintf("There is %s, which Tighten cannot close. If it is a mistake, move a piece.", flaw))
		return
	}

	p.show(proposed)
	p.Hint(fmt.Sprintf("There is %s. If it is intended, discard the dashed outline.", flaw))
}

// crackRemarks points out a crack in a figure that is otherwise exact, where it is easily overlooked.
func crackRemarks(pieces []tangram.Piece) []string {
	flaws := fit.Flaws(pieces)
	if len(flaws) == 0 || !flaws[0].Crack || !fit.Exact(pieces) {
		return nil
	}
	return []string{fmt.Sprintf("There is %s. Try Tighten (T).", flaws[0])}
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
