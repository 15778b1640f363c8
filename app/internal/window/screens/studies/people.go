package studies

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
)

// people is the table of the participants in a study's pool, and the summary of their trials.
type people struct {
	*Screen
	table  fyne.CanvasObject
	list   *widget.List
	titles *fyne.Container
	// columns is shared by every row, and changed in place.
	columns ui.Shares
	summary *fyne.Container

	// progress, details and shared make up the header.
	progress, details, shared *widget.Label
	prompt                    *widget.Label

	replayButton, ruleButton, resumeButton  *widget.Button
	approvalsButton                         *widget.Button
	poolButton, separateButton, modesButton *widget.Button

	// roster is nil for the draft, and while it is being loaded.
	roster       *results.Roster
	participants []*results.Participant
	selected     *results.Participant
	// loads counts the loads that were started, so that only the last is shown.
	loads int
}

func newPeople(s *Screen) *people {
	p := &people{Screen: s, summary: container.NewVBox(), prompt: ui.OneLine("")}

	p.columns = make(ui.Shares, len(peopleColumns))
	p.fitColumns(0)
	p.titles = p.columns.Header(columnTitles()...)
	p.list = widget.NewList(
		func() int { return len(p.participants) },
		func() fyne.CanvasObject { return p.columns.Row(columnTitles()...) },
		p.fillRow,
	)
	p.list.OnSelected = p.selectRow

	p.replayButton = widget.NewButton("Replay…", p.replay)
	p.ruleButton = widget.NewButton("Exclude or include…", p.askRuling)
	p.resumeButton = widget.NewButton("Resume", p.resumeSelected)
	p.approvalsButton = widget.NewButton("Approvals…", p.askApprovals)
	buttons := container.NewHBox(p.approvalsButton, p.replayButton, p.ruleButton, p.resumeButton)

	rows := container.New(fittingColumns{p}, container.NewBorder(p.titles, nil, nil, nil, p.list))
	top := container.NewVBox(p.newHeader(), widget.NewSeparator())
	p.table = container.NewBorder(top, ui.Toolbar(ui.Stretch(350, p.prompt), buttons), nil, nil, rows)
	return p
}

func (p *people) newHeader() fyne.CanvasObject {
	p.progress = ui.Heading("")
	p.details = ui.Note("")
	p.shared = ui.Warning("")

	p.poolButton = widget.NewButton("Pool versions…", p.askPool)
	p.separateButton = widget.NewButton("Take out of the pool…", p.askSeparate)
	p.modesButton = widget.NewButton("", p.askModes)
	buttons := container.NewHBox(p.poolButton, p.separateButton, p.modesButton)
	return container.NewVBox(ui.Toolbar(ui.Stretch(420, p.progress), buttons), p.details, p.shared)
}

func (p *people) selectRow(i int) {
	p.selected = p.participants[i]
	p.ruleButton.Enable()
	ui.SetEnabled(len(p.selected.Finished) > 0, p.replayButton)
	ui.SetEnabled(p.selected.CanResume(), p.resumeButton)

	who := p.selected
	p.Hint(fmt.Sprintf("Id %s. Conditions: %s. %sCounts? %s. Version %d, list %d, started %s.",
		who.ID, conditionsInWords(who.Conditions()), webRemarks(who), countsText(who),
		who.Study.Version, results.CellOf(who.Record).List, startedText(who)))
}

// resumeSelected opens the participant's own version first, which in a pool may not be the one on show.
func (p *people) resumeSelected() {
	who := p.selected
	if who.Study.ID != p.open.ID {
		ui.Remember(p.Host, openKey, who.Study.ID)
		p.reload()
	}
	if who.Study.ID == p.open.ID {
		p.resume(who.Participant)
	}
}

// load reads the participants off the UI thread, since each has thousands of events.
func (p *people) load() {
	p.loads++
	p.show(nil)
	if p.open == nil {
		return
	}
	p.progress.SetText("Loading…")

	open, load := p.open, p.loads
	var roster *results.Roster
	p.Go(func() (err error) {
		roster, err = results.LoadRoster(p.Store, open)
		return err
	}, func(err error) {
		if load == p.loads && !p.Failed(err) {
			p.show(roster)
		}
	})
}

func (p *people) show(roster *results.Roster) {
	p.roster = roster
	p.participants = nil
	p.selected = nil
	if roster != nil {
		p.participants = roster.Everyone()
	}
	p.fitColumns(p.list.Size().Width)
	p.arrange(p.titles)
	p.list.UnselectAll()
	p.list.Refresh()
	ui.SetEnabled(false, p.replayButton, p.ruleButton, p.resumeButton)

	p.prompt.SetText("Select a participant to replay, exclude or resume.")
	if len(p.participants) == 0 {
		p.prompt.SetText("Nobody has taken this version yet. Start a participant.")
	}
	p.showHeader()
	p.showSummary()
	p.table.Refresh()
}

func (p *people) hasWeb() bool { return p.roster != nil && p.roster.Web != nil }

func (p *people) showHeader() {
	r := p.roster
	p.showModesButton()
	ui.SetVisible(p.approvalsButton, p.hasWeb())
	ui.SetVisible(p.poolButton, r != nil && len(p.otherVersions()) > 0)
	ui.SetVisible(p.separateButton, r != nil && r.Pool.IsPooled())
	ui.SetVisible(p.details, r != nil)
	p.shared.Hide()
	if r == nil {
		p.progress.SetText("A draft has no participants.")
		return
	}

	lines := append(balancesInWords(r), lossesInWords(r))
	if history := r.Pool.History(); r.Pool.IsPooled() {
		lines = append(lines, history[len(history)-1])
	}
	if history := r.Pool.ModeHistory(); r.Pool.JoinsModes() {
		lines = append(lines, history[len(history)-1])
	}
	p.progress.SetText(progressInWords(r))
	p.details.SetText(strings.Join(lines, "\n"))

	if shared, _ := r.SharedNumbers(); len(shared.CountedTwice) > 0 {
		p.shared.SetText(fmt.Sprintf("People who share a number had the same trials. The cells have from %d to %d people.",
			shared.Fewest, shared.Most))
		p.shared.Show()
	}
}

func (p *people) showSummary() {
	var counted, leftOut int
	for _, who := range p.participants {
		switch {
		case who.Counts():
			counted++
		case who.Pilot || !who.IsPending():
			leftOut++
		}
	}

	const note = "Main trials only. Participants who count: %d. Left out as pilots or excluded: %d. " +
		"Each item weighs the same, as in a report; the median time is over all trials."
	var rows []fyne.CanvasObject
	if p.roster != nil {
		rows = append(rows, &widget.Label{Text: p.roster.Pool.Title(), TextStyle: fyne.TextStyle{Bold: true}})
	}
	columns := ui.Shares{5, 3, 2, 2, 3, 4, 3}
	if p.hasWeb() {
		columns[1] = 5
	}
	rows = append(rows,
		ui.Note(fmt.Sprintf(note, counted, leftOut)),
		columns.Header("Task", "Condition", "People", "Trials", "Mean IoU", "Solved or right", "Median time"),
	)

	if counted == 0 {
		rows = append(rows, ui.Note("Nobody counts yet. Start a participant, or share a link. "+
			"Pilots are listed on the Participants tab."))
	}
	for _, c := range results.Summarize(p.participants) {
		condition := inWords(c.Condition)
		if p.hasWeb() {
			condition += ", " + string(c.Mode)
		}
		rows = append(rows, columns.Row(
			c.Task.Label(),
			condition,
			fmt.Sprint(c.Participants),
			fmt.Sprint(c.Trials),
			iouText(c.MeanIoU),
			fmt.Sprintf("%.0f%%", 100*c.ShareSolved),
			fmt.Sprintf("%.1f s", c.MedianSeconds),
		))
	}
	if changes := results.DescribeChanges(p.participants); changes != "" {
		rows = append(rows, ui.Warning(changes))
	}
	if counted > 0 {
		report := p.Button("Show the report", theme.ListIcon(), func() { p.ShowReport(p.open) })
		rows = append(rows, container.NewHBox(report, widget.NewLabel("It has intervals, baselines and models.")))
	}

	p.summary.Objects = rows
	p.summary.Refresh()
}

func (p *people) askRuling() {
	const byRules = "as the protocol's rules say"
	who, name := p.selected.Participant, nameOf(p.selected)
	ruling := &widget.RadioGroup{
		Options:  []string{study.Exclude, study.Include, byRules},
		Selected: cmp.Or(who.Ruling, study.Exclude),
		Required: true,
	}
	reason := ui.Entry(who.Reason)

	intro := ui.Note("No data is deleted, and you can change this again.")
	items := []*widget.FormItem{{Widget: ruling}, {Text: "Reason", Widget: reason}}
	p.Form(inWords(name), "Save", intro, items, func() error {
		who.Ruling = ruling.Selected
		who.Reason = strings.TrimSpace(reason.Text)
		who.RuledAt = time.Now()
		switch {
		case who.Ruling == byRules:
			who.Ruling, who.Reason = "", ""
		case who.Reason == "":
			return errors.New("give a reason; it goes into the export")
		}

		what := "the ruling on " + name
		p.Save(what, func() error { return p.Store.SaveParticipant(who, 0) })
		p.reload()
		return nil
	})
}
