package annotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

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
	work := func(ctx context.Context, progress guard.Progress) error {
		return eachFigure(ctx, s.Store, entries, progress, func(r store.Revision) {
			if p := propose(r); !p.exactAlready() {
				proposals = append(proposals, p)
			}
		})
	}

	s.Work("Tightening", work, func(err error) {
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
	picture := widgets.NewPicture(fyne.NewSquareSize(340))
	caption := ui.Note("")
	list := newProposalList(proposals)
	list.OnSelected = func(i int) {
		caption.SetText(proposals[i].String())
		picture.ShowCanvas(proposals[i].scene)
	}

	intro := ui.Note(fmt.Sprintf("%d figures would change; the dashed outline is the proposal. "+
		"Those that stay at IoU %.2f or more with their source are ticked.", len(proposals), leastIoUToTick))
	const acceptFormat = "Accept, marked as automatic, those that had no flag and whose pieces all still fit at %.2f"
	accept := &widget.Check{Text: fmt.Sprintf(acceptFormat, leastFitToAccept), Checked: true}
	selected := container.NewBorder(nil, caption, nil, nil, picture)
	content := container.NewBorder(intro, accept, ui.AtLeast(250, list), nil, selected)

	s.Ask("Tighten the queue", "Apply to the ticked", content, fyne.NewSize(820, 640), func() error {
		s.applyTicked(proposals, accept.Checked)
		return nil
	})
	list.Select(0)
}

// newProposalList returns a list whose ticks change the proposals.
func newProposalList(proposals []proposal) *widget.List {
	newRow := func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, &widget.Check{}, widget.NewLabel("0.000"), ui.OneLine(""))
	}
	fillRow := func(i int, row fyne.CanvasObject) {
		p := &proposals[i]
		parts := row.(*fyne.Container).Objects // the middle, the left and the right
		parts[0].(*widget.Label).SetText(p.before.Name)
		parts[2].(*widget.Label).SetText(score.Decimals(p.iou))

		tick := parts[1].(*widget.Check)
		tick.OnChanged = func(on bool) { p.ticked = on }
		tick.SetChecked(p.ticked)
		ui.SetEnabled(p.exact, tick)
	}
	return widget.NewList(func() int { return len(proposals) }, newRow, fillRow)
}

// scene draws the proposal over the figure and its source.
func (p proposal) scene(colours render.Palette) render.Scene {
	return slices.Concat(
		colours.Target(p.before.Source.Region()),
		colours.PieceLayers(p.before.Pieces),
		colours.GhostLayers(p.pieces, colours.Ghost(proposalStyle, false)),
	)
}

func (s *Screen) applyTicked(proposals []proposal, accept bool) {
	author := workspace.Author()
	var revisions []store.Revision
	tightened := 0
	for _, p := range proposals {
		if p.ticked {
			revisions = append(revisions, p.revisions(author, accept)...)
			tightened++
		}
	}

	const format = "Tightened %d figures, and accepted %d of them. Ctrl+Z takes it back."
	accepted := len(revisions) - tightened // each has a second revision
	s.reviseAll(revisions, fmt.Sprintf(format, tightened, accepted))
}
