package annotate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

func (p *secondPass) askNew() {
	if !p.EnsureSaved() {
		return
	}
	entries, err := p.Store.Entries("")
	if p.Failed(err) {
		return
	}
	names := slices.DeleteFunc(items.Sets(entries), func(set string) bool { return set == items.Builtin })
	if len(names) == 0 {
		p.Tell("Nothing to check yet", "Import drawings on the Figures tab, and give some of them a verdict first.")
		return
	}

	sets := &widget.Select{Options: names, Selected: names[max(0, slices.Index(names, p.set))]}
	annotator, size, seed := widget.NewEntry(), ui.Entry("50"), ui.Entry("1")
	automatic := widget.NewCheck("Also draw from figures that were accepted automatically", nil)
	intro := ui.Note("Draws a random sample of the figures that have a verdict. The second annotator starts each from " +
		"its automatic fit, and sees none of the first annotator's work here until the pass is finished.")
	fields := []*widget.FormItem{
		{Text: "Second annotator", Widget: annotator, HintText: "The name of the person who will do this pass"},
		{Text: "Set", Widget: ui.Outlined(sets)},
		{Text: "Sample size", Widget: size},
		{Text: "Seed", Widget: seed, HintText: "The same seed draws the same figures"},
		{Widget: automatic},
	}

	p.Form("New second pass", "Draw the sample", intro, fields, func() error {
		r := secondpass.Request{Set: sets.Selected, Annotator: annotator.Text, Automatic: automatic.Checked}
		err := errors.Join(ui.Number("the sample size", size, &r.Size), ui.Number("the seed", seed, &r.Seed))
		if err != nil {
			return err
		}
		if err := r.Check(); err != nil {
			return err
		}

		p.draw(r)
		return nil
	})
}

func (p *secondPass) draw(r secondpass.Request) {
	var drawn store.Pass
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		drawn, err = secondpass.Draw(ctx, p.Store, r, time.Now(), progress)
		return err
	}

	p.Work("Drawing the sample", work, func(err error) {
		if !p.Failed(err) {
			p.reload(drawn.ID)
		}
	})
}

func (p *secondPass) askFinish() {
	if !p.EnsureSaved() {
		return
	}
	if p.pass.Judged() == 0 {
		p.Hint("Give at least one figure a verdict first.")
		return
	}

	text := fmt.Sprintf("This shows the first annotator's work, so %s's verdicts and pieces can no longer change.",
		p.pass.Annotator)
	if n := len(p.pass.Figures) - p.pass.Judged(); n > 0 {
		text += fmt.Sprintf("\n\nThe results will leave out %s without a verdict, and say so.", plural.Count(n, "figure"))
	}

	p.Ask("Finish the second pass?", "Finish", ui.Note(text), fyne.NewSize(480, 0), func() error {
		if err := p.Store.FinishPass(p.pass.ID); err != nil {
			return err
		}
		p.reload(p.pass.ID)
		return nil
	})
}

func (p *secondPass) discardPass() {
	if p.EnsureSaved() && !p.Failed(p.Store.DiscardPass(p.pass.ID)) {
		p.reload("")
	}
}
