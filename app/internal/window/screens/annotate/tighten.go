package annotate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const (
	tightenAction = "tighten"
	// faithful is the IoU with the source from which a proposal is ticked to begin with.
	faithful = 0.97
	// closeEnough is the fit of every piece from which a tightened figure may be accepted unseen.
	closeEnough = 0.95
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
	if p.iou = score.IoU(r.Pieces, p.pieces); len(r.Source.Region()) > 0 {
		p.iou = fit.Figure{Pieces: p.pieces, Source: r.Source}.Check().IoU
	}
	for i, after := range p.pieces {
		was := r.Pieces[i].Canonical()
		p.move = max(p.move, after.Pos.Dist(was.Pos), math.Abs(after.Size-was.Size))
		p.turn = max(p.turn, math.Abs(geom.Wrap(after.Angle-was.Angle, was.Kind.Period())))
	}
	p.ticked = p.exact && p.iou >= faithful
	return p
}

func (p proposal) changes() bool {
	return p.move > 1e-7 || p.turn > 1e-6 || !p.exact && len(p.pieces) > 0
}

func (p proposal) String() string {
	if !p.exact {
		return "No exact tangram was found near this figure. Correct its worst piece and try again."
	}
	return fmt.Sprintf("Exact, at IoU %s with the source. Pieces move by up to %.3f and turn by up to %.1f°.", score.Decimals(p.iou), p.move, p.turn)
}

// revisions applies the proposal. An exact figure fits its inexact source a
// little worse, so accept spares a review of the flags that this alone raises.
func (p proposal) revisions(author string, accept bool) []store.Revision {
	r := p.before
	if r.Status == store.Accepted {
		r.Status = store.Unreviewed
	}
	r.Pieces, r.Action, r.Author, r.At, r.Automatic = p.pieces, tightenAction, author, time.Now(), false
	if !accept || r.Status != store.Unreviewed || len(p.before.Check().Flags) > 0 || r.Check().Worst() < closeEnough {
		return []store.Revision{r}
	}
	return []store.Revision{r, acceptedAutomatically(r, author)}
}

// preview shows a proposal for the open figure as a dashed outline, until it is applied or discarded.
type preview struct {
	*Screen
	bar    *fyne.Container
	text   *widget.Label
	pieces []tangram.Piece
}

func newPreview(s *Screen) *preview {
	p := &preview{Screen: s, text: ui.Note("")}
	apply := s.Button("Apply (T)", nil, p.propose)
	apply.Importance = widget.HighImportance
	p.bar = container.NewBorder(nil, nil, nil, container.NewCenter(container.NewHBox(apply, s.Button("Discard", nil, p.discard))), p.text)
	p.bar.Hide()
	return p
}

// propose shows the proposal, or applies the one that is on show.
func (p *preview) propose() {
	if p.board.Finish(); p.pieces != nil {
		p.board.Replace(tightenAction, edit.NewBoard(p.pieces))
		p.discard()
		return
	}
	switch next := propose(p.figure); {
	case !next.changes():
		p.Hint("This figure is exact already.")
	case !next.exact:
		p.Hint(next.String())
	default:
		p.pieces = next.pieces
		p.text.SetText(next.String())
		p.bar.Show()
		p.work.Refresh()
		p.board.SetGhosts([]widgets.Ghost{{Pieces: next.pieces, Index: proposalStyle}})
	}
}

func (p *preview) discard() {
	if p.pieces != nil {
		p.pieces = nil
		p.bar.Hide()
		p.work.Refresh()
		p.board.SetGhosts(nil)
	}
}

func (s *Screen) tightenQueue() {
	if !s.EnsureSaved() {
		return
	}
	var entries []store.Entry
	for _, e := range s.queue.shown {
		if e.Status != store.Rejected {
			entries = append(entries, *e)
		}
	}
	var proposals []proposal
	s.Work("Tightening", func(ctx context.Context, progress guard.Progress) error {
		for i, e := range entries {
			r, err := s.Store.Current(e.Set, e.Name)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if p := propose(r); p.changes() {
				proposals = append(proposals, p)
			}
			progress(i+1, len(entries))
		}
		return nil
	}, func(err error) {
		if s.Failed(err) {
			return
		}
		if len(proposals) == 0 {
			s.Hint("Every figure in the queue is exact already.")
			return
		}
		slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(a.iou, b.iou) })
		s.confirmTightening(proposals)
	})
}

func (s *Screen) confirmTightening(proposals []proposal) {
	picture, caption := widgets.NewPicture(fyne.NewSquareSize(340)), ui.Note("")
	list := widget.NewList(func() int { return len(proposals) }, func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, &widget.Check{}, widget.NewLabel("0.000"), &widget.Label{Truncation: fyne.TextTruncateEllipsis})
	}, func(i int, row fyne.CanvasObject) {
		p, parts := &proposals[i], row.(*fyne.Container).Objects
		parts[0].(*widget.Label).SetText(p.before.Name)
		parts[2].(*widget.Label).SetText(score.Decimals(p.iou))
		tick := parts[1].(*widget.Check)
		tick.OnChanged = func(on bool) { p.ticked = on }
		tick.SetChecked(p.ticked)
		ui.SetEnabled(p.exact, tick)
	})
	list.OnSelected = func(i int) {
		p := proposals[i]
		caption.SetText(p.String())
		picture.ShowCanvas(func(colours render.Palette) render.Scene {
			return slices.Concat(colours.Target(p.before.Source.Region()), colours.PieceLayers(p.before.Pieces), colours.GhostLayers(p.pieces, colours.Ghost(proposalStyle, false)))
		})
	}
	intro := ui.Note(fmt.Sprintf("%d figures would change; the dashed outline is the proposal. Those that stay at IoU %.2f or more with their source are ticked.", len(proposals), faithful))
	accept := &widget.Check{Text: fmt.Sprintf("Accept, marked as automatic, those that had no flag and whose pieces all still fit at %.2f", closeEnough), Checked: true}
	content := container.NewBorder(intro, accept, ui.AtLeast(250, list), nil, container.NewBorder(nil, caption, nil, nil, picture))
	s.Ask("Tighten the queue", "Apply to the ticked", content, fyne.NewSize(820, 640), func() error {
		var revisions []store.Revision
		tightened, author := 0, workspace.Author()
		for _, p := range proposals {
			if p.ticked {
				revisions, tightened = append(revisions, p.revisions(author, accept.Checked)...), tightened+1
			}
		}
		s.reviseAll(revisions, fmt.Sprintf("Tightened %d figures, and accepted %d of them. Each can be undone when it is open.", tightened, len(revisions)-tightened))
		return nil
	})
	list.Select(0)
}

// reviseAll saves many revisions, all or none, and then shows the queue anew.
func (s *Screen) reviseAll(revisions []store.Revision, hint string) {
	s.Wait("Saving", func() error { return s.Store.Revise(revisions...) }, func(err error) {
		if !s.Failed(err) {
			s.reload(s.queue.sets.Selected, "")
			s.Hint(hint)
		}
	})
}
