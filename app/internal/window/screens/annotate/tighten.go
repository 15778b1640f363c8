package annotate

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const (
	tightenAction = "tighten"
	// leastIoUToTick is the IoU with the source from which a proposal is ticked to begin with.
	leastIoUToTick = 0.97
	// leastFitToAccept is the fit of every piece from which a tightened figure may be accepted unseen.
	leastFitToAccept = 0.95
	// proposalStyle is a ghost style whose colour no piece or shading has.
	proposalStyle = 5
)

// proposal is what tightening would make of a figure.
type proposal struct {
	before        store.Revision
	pieces        []tangram.Piece
	exact, ticked bool
	iou           float64 // with the source, or with the figure itself if it has none
	move, turn    float64 // the largest of any piece
}

func propose(r store.Revision) proposal {
	p := proposal{before: r}
	p.pieces, p.exact = fit.Tighten(r.Pieces)

	if len(r.Source.Region()) > 0 {
		p.iou = fit.Figure{Pieces: p.pieces, Source: r.Source}.Check().IoU
	} else {
		p.iou = score.IoU(r.Pieces, p.pieces)
	}
	p.ticked = p.exact && p.iou >= leastIoUToTick

	for i, after := range p.pieces {
		was := r.Pieces[i].Canonical()
		p.move = max(p.move, after.Pos.Dist(was.Pos), math.Abs(after.Size-was.Size))
		p.turn = max(p.turn, math.Abs(geom.Wrap(after.Angle-was.Angle, was.Kind.Period())))
	}
	return p
}

// exactAlready reports whether there is nothing to tighten.
func (p proposal) exactAlready() bool {
	moves := p.move > 1e-7 || p.turn > 1e-6
	return !moves && (p.exact || len(p.pieces) == 0)
}

func (p proposal) String() string {
	if !p.exact {
		return "No exact tangram was found near this figure. Correct its worst piece and try again."
	}
	return fmt.Sprintf("Exact, at IoU %s with the source. Pieces move by up to %.3f and turn by up to %.1f°.",
		score.Decimals(p.iou), p.move, p.turn)
}

// revisions applies the proposal. An exact figure fits its inexact source a
// little worse, so accept spares a review of the flags that this alone raises.
func (p proposal) revisions(author string, accept bool) []store.Revision {
	tightened := byHand(withPieces(p.before, p.pieces), tightenAction, author)
	if accept && p.needsNoReview(tightened) {
		return []store.Revision{tightened, acceptedAutomatically(tightened, author)}
	}
	return []store.Revision{tightened}
}

func (p proposal) needsNoReview(tightened store.Revision) bool {
	if tightened.Status != store.Unreviewed || len(p.before.Check().Flags) > 0 {
		return false
	}
	return tightened.Check().Worst() >= leastFitToAccept
}

// preview shows a proposal for the open figure as a dashed outline, until it is applied or discarded.
type preview struct {
	*Screen
	bar    *fyne.Container
	text   *widget.Label
	pieces []tangram.Piece // nil while none is on show
}

func newPreview(s *Screen) *preview {
	p := &preview{Screen: s, text: ui.Note("")}
	buttons := container.NewHBox(
		ui.Primary(s.Button("Apply (T)", nil, p.proposeOrApply)),
		s.Button("Discard", nil, p.discard),
	)
	p.bar = container.NewBorder(nil, nil, nil, container.NewCenter(buttons), p.text)
	p.bar.Hide()
	return p
}

// proposeOrApply shows the proposal, or applies the one that is on show.
func (p *preview) proposeOrApply() {
	p.board.Finish()
	if p.pieces != nil {
		p.replacePieces(tightenAction, p.pieces)
		p.discard()
		return
	}

	switch proposed := propose(p.figure); {
	case proposed.exactAlready():
		p.Hint("This figure is exact already.")
	case !proposed.exact:
		p.Hint(proposed.String())
	default:
		p.show(proposed)
	}
}

func (p *preview) show(proposed proposal) {
	p.pieces = proposed.pieces
	p.text.SetText(proposed.String())
	p.bar.Show()
	p.editor.Refresh()
	p.board.SetGhosts([]widgets.Ghost{{Pieces: proposed.pieces, Index: proposalStyle}})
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
