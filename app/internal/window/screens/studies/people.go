package studies

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
)

// people is the table of a study's participants, and the summary of their trials.
type people struct {
	*Screen
	table   fyne.CanvasObject
	list    *widget.List
	count   *widget.Label
	summary *fyne.Container

	replayButton, ruleButton, resumeButton *widget.Button

	participants []*results.Participant
	selected     *results.Participant
	// loads counts the loads that were started, so that only the last is shown.
	loads int
}

func textRow(texts ...string) *fyne.Container { return styledRow(fyne.TextStyle{}, texts) }

func headerRow(texts ...string) *fyne.Container { return styledRow(fyne.TextStyle{Bold: true}, texts) }

func styledRow(style fyne.TextStyle, texts []string) *fyne.Container {
	row := container.NewGridWithRows(1)
	for _, text := range texts {
		row.Add(&widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis, TextStyle: style})
	}
	return row
}

func newPeople(s *Screen) *people {
	p := &people{Screen: s, summary: container.NewVBox(), count: ui.Note("")}

	header := []string{"Number", "Id", "Started", "Trials", "Mean IoU", "Counts?"}
	p.list = widget.NewList(
		func() int { return len(p.participants) },
		func() fyne.CanvasObject { return textRow(header...) },
		p.fillRow,
	)
	p.list.OnSelected = p.selectRow

	p.replayButton = widget.NewButton("Replay…", p.replay)
	p.ruleButton = widget.NewButton("Exclude or include…", p.askRuling)
	p.resumeButton = widget.NewButton("Resume", func() { s.resume(p.selected.Participant) })
	buttons := container.NewHBox(p.replayButton, p.ruleButton, p.resumeButton)

	footer := container.NewBorder(nil, nil, nil, buttons, p.count)
	p.table = container.NewBorder(headerRow(header...), footer, nil, nil, p.list)
	return p
}

func (p *people) selectRow(i int) {
	p.selected = p.participants[i]
	p.ruleButton.Enable()
	ui.SetEnabled(len(p.selected.Finished) > 0, p.replayButton)
	ui.SetEnabled(!p.selected.Complete(), p.resumeButton)
	p.Hint(cmp.Or(p.selected.Excluded, "This participant is not excluded."))
}

func (p *people) fillRow(i int, row fyne.CanvasObject) {
	who := p.participants[i]
	texts := []string{
		fmt.Sprint(who.Number),
		who.ID,
		who.At.Local().Format("2006-01-02 15:04"),
		fmt.Sprintf("%d of %d", len(who.Finished), len(who.Trials)),
		iouText(results.MeanIoU(who.MainTrials())),
		countsText(who),
	}
	for column, text := range texts {
		row.(*fyne.Container).Objects[column].(*widget.Label).SetText(text)
	}
}

func iouText(iou *float64) string {
	if iou == nil {
		return "–"
	}
	return score.Decimals(*iou)
}

func countsText(who *results.Participant) string {
	switch {
	case who.Pilot:
		return "no: pilot"
	case who.Excluded != "":
		return "no: " + who.Excluded
	default:
		return "yes"
	}
}

// load reads the participants off the UI thread, since each has thousands of events.
func (p *people) load() {
	p.loads++
	p.show(nil)
	if p.open == nil {
		return
	}
	p.count.SetText("Loading…")

	open, load := p.open, p.loads
	var participants []*results.Participant
	p.Go(func() (err error) {
		participants, err = results.LoadParticipants(p.Store, open)
		return err
	}, func(err error) {
		if load == p.loads && !p.Failed(err) {
			p.show(participants)
		}
	})
}

func (p *people) show(participants []*results.Participant) {
	p.participants = participants
	p.list.UnselectAll()
	p.list.Refresh()
	ui.SetEnabled(false, p.replayButton, p.ruleButton, p.resumeButton)

	counted := 0
	for _, who := range participants {
		if who.Counts() {
			counted++
		}
	}
	count := fmt.Sprintf("%d of %d count. Select one to replay, exclude or resume.", counted, len(participants))
	if len(participants) == 0 {
		count = "Nobody has taken this version yet. Start a participant."
	}
	p.count.SetText(count)
	p.showSummary(counted)
}

func (p *people) showSummary(counted int) {
	const note = "Main trials only. Participants who count: %d. Left out as pilots or excluded: %d. " +
		"Each item weighs the same, as in a report; the median time is over all trials."
	rows := []fyne.CanvasObject{
		ui.Note(fmt.Sprintf(note, counted, len(p.participants)-counted)),
		headerRow("Task", "Condition", "People", "Trials", "Mean IoU", "Solved or right", "Median time"),
	}
	for _, c := range results.Summarize(p.participants) {
		rows = append(rows, textRow(
			string(c.Task),
			string(c.Condition),
			fmt.Sprint(c.Participants),
			fmt.Sprint(c.Trials),
			iouText(c.MeanIoU),
			fmt.Sprintf("%.0f%%", 100*c.ShareSolved),
			fmt.Sprintf("%.1f s", c.MedianSeconds),
		))
	}
	if changes := results.DescribeChanges(p.participants); changes != "" {
		warning := ui.Note(changes)
		warning.Importance = widget.WarningImportance
		rows = append(rows, warning)
	}

	p.summary.Objects = rows
	p.summary.Refresh()
}

func (p *people) askRuling() {
	const byRules = "as the protocol's rules say"
	who := p.selected.Participant
	ruling := &widget.RadioGroup{
		Options:  []string{study.Exclude, study.Include, byRules},
		Selected: cmp.Or(who.Ruling, study.Exclude),
		Required: true,
	}
	reason := ui.Entry(who.Reason)

	intro := ui.Note("No data is deleted, and you can change this again.")
	items := []*widget.FormItem{{Widget: ruling}, {Text: "Reason", Widget: reason}}
	p.Form(fmt.Sprint("Participant ", who.Number), "Save", intro, items, func() error {
		who.Ruling = ruling.Selected
		who.Reason = strings.TrimSpace(reason.Text)
		who.RuledAt = time.Now()
		switch {
		case who.Ruling == byRules:
			who.Ruling, who.Reason = "", ""
		case who.Reason == "":
			return errors.New("give a reason; it goes into the export")
		}

		what := fmt.Sprint("the ruling on participant ", who.Number)
		p.Save(what, func() error { return p.Store.SaveParticipant(who, 0) })
		p.reload()
		return nil
	})
}
