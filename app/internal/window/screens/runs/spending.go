package runs

import (
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/window/ui"
)

func newPaidNote() *widget.Label {
	note := ui.Note("")
	note.SizeName = theme.SizeNameCaptionText
	note.Hide()
	return note
}

// loadSpending says under a run's report what the run has paid for, and what that leaves out.
func (p *reportPane) loadSpending(from source) {
	if from.run == nil || from.underWay == here { // the bar has a job's
		p.showSpending(experiment.Spending{})
		return
	}

	var spending experiment.Spending
	work := func() (err error) {
		spending, err = experiment.SpendingOf(p.Store, from.run.ID)
		return err
	}
	p.Go(work, func(err error) {
		if p.source.key == from.key && p.source.underWay != here && !p.Failed(err) {
			p.showSpending(spending)
		}
	})
}

func (p *reportPane) showSpending(spending experiment.Spending) {
	words := spending.InFull()
	p.paid.SetText("This run has paid for " + words)
	ui.SetVisible(p.paid, words != "")
	relayOut(p.content)
}
