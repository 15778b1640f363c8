package studies

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/app/internal/window/ui"
)

// planDialog has the assumptions on its left, and what follows from them on its right.
type planDialog struct {
	screen *Screen
	study  *study.Study

	participants *widget.Entry
	numbers      []planNumber
	// pilot is the study whose variances and times are used, or nil for the typed ones.
	pilot   *ui.DropDown[*study.Study]
	request plan.Request

	status, caution, notes *widget.Label
	outcome                *container.Scroll
	table                  *fyne.Container
	// cancel stops the plan that is being worked out.
	cancel context.CancelFunc
}

// planNumber is a field, and the place in the request that it fills.
type planNumber struct {
	label string
	value *float64
	entry *widget.Entry
}

func (s *Screen) askPlan(st *study.Study) {
	pilots, err := study.Stored(s.Store)
	if s.Failed(err) {
		return
	}

	d := &planDialog{screen: s, study: st, request: plan.Assumed(st.Protocol), cancel: func() {}}
	d.status = ui.Note("")
	d.caution = ui.Warning("")
	d.notes = ui.Note("")
	d.table = container.NewVBox()
	if d.request.Participants == 0 {
		d.request.Participants = 100
	}

	clearOfScrollBar := layout.NewCustomPaddedLayout(0, 8, 0, 0)
	table := container.NewHScroll(container.New(clearOfScrollBar, d.table))
	d.outcome = container.NewVScroll(container.NewVBox(d.status, d.caution, table, d.notes))
	content := container.NewBorder(nil, nil, container.NewVScroll(d.form(pilots)), nil, d.outcome)
	box := s.ShowContent("Plan the size of "+st.Title(), content, fyne.NewSize(1000, 700))
	box.SetOnClosed(func() { d.cancel() })
	s.Window.Canvas().Focus(d.participants)
	d.simulate()
}

func (d *planDialog) form(pilots []*study.Study) fyne.CanvasObject {
	r := &d.request
	d.participants = d.entry(fmt.Sprint(r.Participants))
	d.pilot = ui.NewDropDown[*study.Study](d.simulate).Add("As below", nil)
	for _, pilot := range pilots {
		d.pilot.Add(ui.StudyTitle(pilot, pilots), pilot)
	}

	form := widget.NewForm(widget.NewFormItem("Participants", d.participants))
	form.AppendItem(d.number("Difference to detect", &r.Difference))
	form.Append("Variances", ui.AtLeast(124, ui.Outlined(d.pilot)))
	form.AppendItem(d.number("Mean score", &r.Spread.Mean))
	form.AppendItem(d.number("SD of figures", &r.Spread.Figure))
	form.AppendItem(d.number("SD of items", &r.Spread.Item))
	form.AppendItem(d.number("SD of participants", &r.Spread.Participant))
	form.AppendItem(d.number("SD of the rest", &r.Spread.Residual))
	form.AppendItem(d.number("Correlation", &r.Spread.Correlation))
	form.AppendItem(d.number("SD of a model", &r.ModelSD))

	hint := ui.Small(ui.Note("To use a pilot's variances and times, choose its study under Variances."))
	return container.NewPadded(container.NewVBox(form, ui.Primary(widget.NewButton("Work it out", d.simulate)), hint))
}

func (d *planDialog) entry(text string) *widget.Entry {
	e := ui.Entry(text)
	e.OnSubmitted = func(string) { d.simulate() }
	return e
}

func (d *planDialog) number(label string, value *float64) *widget.FormItem {
	n := planNumber{label: label, value: value, entry: d.entry(fmt.Sprint(*value))}
	d.numbers = append(d.numbers, n)
	return widget.NewFormItem(label, n.entry)
}

func (d *planDialog) read() error {
	faults := []error{ui.Number("Participants", d.participants, &d.request.Participants)}
	for _, n := range d.numbers {
		faults = append(faults, ui.Number(n.label, n.entry, n.value))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	return d.request.Validate()
}

// simulate first removes the last table, so that it is never shown beside other assumptions than its own.
func (d *planDialog) simulate() {
	d.cancel()
	d.table.RemoveAll()
	d.caution.Hide()
	d.notes.SetText("")
	if err := d.read(); err != nil {
		d.say(err.Error(), widget.DangerImportance)
		return
	}
	d.say("Simulating…", widget.MediumImportance)

	ctx, cancel := context.WithCancel(d.screen.Context)
	d.cancel = cancel
	request, pilot, workspace := d.request, d.pilot.Value(), d.screen.Store

	var planned *plan.Plan
	d.screen.Go(func() (err error) {
		if pilot != nil {
			request.Pilot, err = plan.LoadPilot(workspace, pilot)
		}
		if err != nil {
			return err
		}
		planned, err = plan.Make(ctx, d.study, request)
		return err
	}, func(err error) {
		if d.isToBeShown(ctx, err) {
			d.show(planned)
			d.addSizes(ctx, planned)
		}
	})
}

func (d *planDialog) say(text string, importance widget.Importance) {
	d.status.Importance = importance
	d.status.SetText(text)
}

// addSizes fills in the people for 80% power, while the rest of the plan can be read already.
func (d *planDialog) addSizes(ctx context.Context, p *plan.Plan) {
	var sized *plan.Plan
	d.screen.Go(func() (err error) {
		sized, err = p.WithSizes(ctx)
		return err
	}, func(err error) {
		if d.isToBeShown(ctx, err) {
			d.show(sized)
		}
	})
}

// isToBeShown is false for a result that later work has overtaken, and for an error, which it shows.
func (d *planDialog) isToBeShown(ctx context.Context, err error) bool {
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		d.say(err.Error(), widget.DangerImportance)
	}
	return err == nil
}

func (d *planDialog) show(p *plan.Plan) {
	notes := p.Notes()
	d.say(notes[0], widget.MediumImportance)
	ui.ShowText(d.caution, p.Caution())
	d.notes.SetText(strings.Join(notes[1:], "\n\n"))

	intervals, power := splitAtPower(p.Table())
	d.table.Objects = []fyne.CanvasObject{tableOf(intervals), widget.NewSeparator(), tableOf(power)}
	d.outcome.Refresh()
}

// splitAtPower makes two tables that each fit a small window. Both start with the task and the condition.
func splitAtPower(columns []plan.Column) (intervals, power []plan.Column) {
	const namingColumns = 2

	first := slices.IndexFunc(columns, func(c plan.Column) bool { return strings.HasPrefix(c.Heading[0], "Power") })
	return columns[:first], slices.Concat(columns[:namingColumns], columns[first:])
}

func tableOf(columns []plan.Column) fyne.CanvasObject {
	table := container.New(layout.NewCustomPaddedHBoxLayout(0))
	for _, column := range columns {
		head := &widget.Label{Text: strings.Join(column.Heading[:], "\n"), TextStyle: fyne.TextStyle{Bold: true}}
		body := widget.NewLabel(strings.Join(column.Cells, "\n"))
		table.Add(container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), head, body))
	}
	return table
}
