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
	table, summary  fyne.CanvasObject
	list            *widget.List
	cells           *fyne.Container
	count           *widget.Label
	reports         []*results.Participant
	selected, loads int
	buttons         []fyne.Disableable
}

func cells(bold bool, texts ...string) *fyne.Container {
	row := container.NewGridWithRows(1)
	for _, text := range texts {
		row.Add(&widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis, TextStyle: fyne.TextStyle{Bold: bold}})
	}
	return row
}

func newPeople(s *Screen) *people {
	p := &people{Screen: s, cells: container.NewVBox(), count: ui.Note("")}
	header := []string{"Number", "Id", "Started", "Trials", "Mean IoU", "Counts?"}
	p.list = widget.NewList(func() int { return len(p.reports) }, func() fyne.CanvasObject { return cells(false, header...) }, p.fill)
	actions := container.NewHBox()
	for _, c := range []ui.Command{{Label: "Replay…", Run: p.replay}, {Label: "Exclude or include…", Run: p.rule}, {Label: "Resume", Run: p.resume}} {
		button := widget.NewButton(c.Label, c.Run)
		actions.Objects, p.buttons = append(actions.Objects, button), append(p.buttons, button)
	}
	p.list.OnSelected = func(i int) {
		p.selected = i
		ui.SetEnabled(true, p.buttons...)
		ui.SetEnabled(len(p.reports[i].Finished) > 0, p.buttons[0])
		ui.SetEnabled(len(p.reports[i].Finished) < len(p.reports[i].Trials), p.buttons[2])
		s.Hint(cmp.Or(p.reports[i].Excluded, "This participant is not excluded."))
	}
	p.table = container.NewBorder(cells(true, header...), container.NewBorder(nil, nil, nil, actions, p.count), nil, nil, p.list)
	p.summary = container.NewVScroll(p.cells)
	return p
}

func (p *people) fill(i int, row fyne.CanvasObject) {
	r, verdict, mean := p.reports[i], "yes", "–"
	if r.Pilot {
		verdict = "no: pilot"
	} else if r.Excluded != "" {
		verdict = "no: " + r.Excluded
	}
	if iou := results.MeanIoU(r.MainTrials()); iou != nil {
		mean = score.Decimals(*iou)
	}
	for k, text := range []string{fmt.Sprint(r.Number), r.ID, r.At.Local().Format("2006-01-02 15:04"), fmt.Sprintf("%d of %d", len(r.Finished), len(r.Trials)), mean, verdict} {
		row.(*fyne.Container).Objects[k].(*widget.Label).SetText(text)
	}
}

// load reads the participants off the UI thread, since each has thousands of events.
func (p *people) load() {
	p.loads++
	open, load := p.open, p.loads
	if p.show(nil); open == nil {
		return
	}
	p.count.SetText("Loading…")
	var reports []*results.Participant
	p.Go(func() (err error) {
		reports, err = results.LoadParticipants(p.Store, open)
		return err
	}, func(err error) {
		if load == p.loads && !p.Failed(err) {
			p.show(reports)
		}
	})
}

func (p *people) show(reports []*results.Participant) {
	counted := 0
	for _, r := range reports {
		if r.Counts() {
			counted++
		}
	}
	if p.count.SetText(fmt.Sprintf("%d of %d count. Select one to replay, exclude or resume.", counted, len(reports))); len(reports) == 0 {
		p.count.SetText("Nobody has taken this version yet. Start a participant.")
	}
	p.reports = reports
	p.list.UnselectAll()
	p.list.Refresh()
	ui.SetEnabled(false, p.buttons...)
	p.cells.Objects = []fyne.CanvasObject{
		ui.Note(fmt.Sprintf("Main trials only. Participants who count: %d. Left out as pilots or excluded: %d.", counted, len(reports)-counted)),
		cells(true, "Task", "Condition", "People", "Trials", "Mean IoU", "Solved or right", "Median time"),
	}
	for _, c := range results.Summarize(p.reports) {
		iou := "–"
		if c.MeanIoU != nil {
			iou = score.Decimals(*c.MeanIoU)
		}
		p.cells.Objects = append(p.cells.Objects, cells(false, string(c.Task), string(c.Condition), fmt.Sprint(c.Participants), fmt.Sprint(c.Trials),
			iou, fmt.Sprintf("%.0f%%", 100*c.ShareSolved), fmt.Sprintf("%.1f s", c.MedianSeconds)))
	}
	p.cells.Refresh()
}

func (p *people) resume() { p.Screen.resume(p.reports[p.selected].Participant) }

func (p *people) rule() {
	who := p.reports[p.selected].Participant
	const byRules = "as the protocol's rules say"
	ruling, reason := &widget.RadioGroup{Options: []string{study.Exclude, study.Include, byRules}, Selected: cmp.Or(who.Ruling, study.Exclude), Required: true}, ui.Entry(who.Reason)
	p.Form("Participant "+fmt.Sprint(who.Number), "Save", ui.Note("No data is deleted, and you can change this again."), []*widget.FormItem{{Widget: ruling}, {Text: "Reason", Widget: reason}}, func() error {
		who.Ruling, who.Reason, who.RuledAt = ruling.Selected, strings.TrimSpace(reason.Text), time.Now()
		if who.Ruling == byRules {
			who.Ruling, who.Reason = "", ""
		} else if who.Reason == "" {
			return errors.New("give a reason; it goes into the export")
		}
		p.Save(fmt.Sprint("the ruling on participant ", who.Number), func() error { return p.Store.SaveParticipant(who, 0) })
		p.reload()
		return nil
	})
}
