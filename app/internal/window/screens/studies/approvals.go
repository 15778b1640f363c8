package studies

import (
	"errors"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
)

func (p *people) askApprovals() {
	open := p.open
	bonus, perSolved := ui.Entry("0"), ui.Entry("0")
	pilots := &widget.Check{Text: "The pilots, in place of the real participants"}
	intro := ui.Note("Lists the people who took part by link, so that you can approve and pay them. " +
		"These are the only files with platform ids, so keep them apart from the data that you share.")
	items := []*widget.FormItem{
		{Text: "Bonus", Widget: bonus, HintText: "This amount is multiplied by the mean IoU."},
		{Text: "For each solved", Widget: perSolved, HintText: "This is added for each main trial that is solved or right."},
		{Widget: pilots},
	}

	p.AskPath("Approvals for "+p.roster.Pool.Title(), fileStem(open)+"-approvals", intro, items, func(dir string) error {
		asked := results.Approvals{Pilots: pilots.Checked}
		bonusErr := ui.Number("the bonus", bonus, &asked.Bonus)
		perSolvedErr := ui.Number("the bonus for each solved trial", perSolved, &asked.BonusPerSolved)
		if err := errors.Join(bonusErr, perSolvedErr); err != nil {
			return err
		}
		if err := asked.Validate(); err != nil {
			return err
		}

		p.writeApprovals(open, asked, dir)
		return nil
	})
}

func (s *Screen) writeApprovals(st *study.Study, asked results.Approvals, dir string) {
	var summary results.ApprovalSummary
	write := func(out files.Output) (err error) {
		summary, err = asked.Export(s.Store, st, out)
		return err
	}
	s.ExportAtOnce("Writing the lists", dir, write, func() { s.Tell("Approvals", summary.Describe(dir)) })
}
