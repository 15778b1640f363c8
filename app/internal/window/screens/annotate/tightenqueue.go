package annotate

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// tightenChoice is the dialog in which a person chooses the figures of the queue to tighten.
type tightenChoice struct {
	entries []store.Entry
	plan    []figures.Tightening
	ticked  []bool
	outcome *widget.Label
}

func (s *Screen) tightenQueue() {
	if !s.EnsureSaved() {
		return
	}

	c := &tightenChoice{}
	for _, e := range s.queue.shown {
		c.entries = append(c.entries, *e)
	}
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		c.plan, err = figures.PlanTightening(ctx, s.Store, c.entries, progress)
		return err
	}

	s.Work("Tightening", work, func(err error) {
		if s.Failed(err) {
			return
		}
		if len(c.plan) == 0 {
			s.Hint("No figure in the queue needs tightening.")
			return
		}
		s.confirmTightening(c)
	})
}

func (s *Screen) confirmTightening(c *tightenChoice) {
	for _, t := range c.plan {
		c.ticked = append(c.ticked, t.HeldBack() == "")
	}
	c.outcome = ui.Note("")
	c.showOutcome()

	picture := newFitPicture(fyne.NewSquareSize(170))
	caption := ui.Note("")
	list := c.newList()
	list.OnSelected = func(i int) {
		t := c.plan[i]
		showOutcome(caption, t, t.HeldBack())
		picture.show(&drawing{Figure: t.Before.Figure, against: t.Pieces})
	}

	intro := ui.Note("The dashed outline is the exact figure. " +
		"Figures that would get a flag, fit much worse or lose their verdict come first, and are not ticked.")
	selected := container.NewBorder(nil, caption, nil, nil, picture)
	fitHeading := &widget.Label{Text: "Worst fit, now and after", TextStyle: fyne.TextStyle{Bold: true}}
	headings := container.NewBorder(nil, nil, nil, fitHeading, ui.Heading("Figure"))
	table := container.NewBorder(headings, nil, nil, nil, list)
	content := container.NewBorder(intro, c.outcome, ui.AtLeast(330, table), nil, selected)

	s.Ask("Tighten the queue", "Tighten the ticked", content, fyne.NewSize(820, 640), func() error {
		s.applyTightening(c.chosen())
		return nil
	})
	list.Select(0)
}

func (c *tightenChoice) chosen() []figures.Tightening {
	var chosen []figures.Tightening
	for i, t := range c.plan {
		if c.ticked[i] {
			chosen = append(chosen, t)
		}
	}
	return chosen
}

func (c *tightenChoice) showOutcome() {
	chosen := c.chosen()
	before, after := figures.AwaitingReview(c.entries, chosen)
	c.outcome.SetText(fmt.Sprintf("%d of %s ticked. Flagged or unsure: %d now, %d after.",
		len(chosen), plural.Count(len(c.plan), "figure"), before, after))
}

func (c *tightenChoice) newList() *widget.List {
	newRow := func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, &widget.Check{}, widget.NewLabel(""), ui.OneLine(""))
	}
	fillRow := func(i int, row fyne.CanvasObject) {
		t := c.plan[i]
		parts := row.(*fyne.Container).Objects // the middle, the left and the right
		parts[0].(*widget.Label).SetText(t.Title)
		parts[2].(*widget.Label).SetText(fitChangeWords(t))

		tick := parts[1].(*widget.Check)
		tick.OnChanged = nil
		tick.SetChecked(c.ticked[i])
		tick.OnChanged = func(on bool) {
			c.ticked[i] = on
			c.showOutcome()
		}
		ui.SetEnabled(t.Exact, tick)
	}
	return widget.NewList(func() int { return len(c.plan) }, newRow, fillRow)
}

// fitChangeWords gives the worst piece's fit, which is the number in the queue.
func fitChangeWords(t figures.Tightening) string {
	if !t.Now.Measured {
		return noFit
	}
	return score.Decimals(t.Was.Worst()) + " to " + score.Decimals(t.Now.Worst())
}

func (s *Screen) applyTightening(chosen []figures.Tightening) {
	if len(chosen) == 0 {
		s.Hint("No figure was ticked, so nothing has changed.")
		return
	}

	revisions := make([]store.Revision, len(chosen))
	for i, t := range chosen {
		revisions[i] = t.Revision(workspace.Author(), time.Now())
	}
	s.reviseAll(revisions, "Tightened "+plural.Count(len(chosen), "figure")+"."+undoHint)
}
