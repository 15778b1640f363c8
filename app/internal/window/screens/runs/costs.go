package runs

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/window/ui"
)

const (
	costPaneWidth = 304
	// typingPause is how long a text must stand before its cost is worked out.
	typingPause = 200 * time.Millisecond
)

// costPane stands beside the form with its mistake, or else what it will take, above the button that runs it.
type costPane struct {
	*ui.Host
	editor            *editor
	content           fyne.CanvasObject
	scroll            *container.Scroll
	heading           *widget.Label
	problem, warnings *widget.Label
	showProblem, run  *widget.Button
	table             *fyne.Container

	// waiting is the experiment to work out next. Only one is worked on at a time, since planning cannot be stopped.
	waiting *experiment.Experiment
	working bool
	// restUntil spaces the updates that a run which is going on brings about.
	restUntil time.Time
	// changes counts the form's, so that a result that comes late is dropped.
	changes int
	// shown is nil unless the table is that of the form as it stands.
	shown *outlook
}

func newCostPane(e *editor) *costPane {
	c := &costPane{Host: e.Host, editor: e, heading: ui.Heading(""), table: container.NewStack()}
	c.problem = ui.Problem("")
	c.warnings = ui.Warning("")
	c.showProblem = widget.NewButtonWithIcon("Show the mistake", theme.SearchIcon(), e.draft.GoToFault)
	c.run = ui.Primary(c.Button("Run", theme.MediaPlayIcon(), e.screen.runDraft))

	c.scroll = container.NewVScroll(container.NewVBox(c.problem, c.showProblem, c.warnings, c.table))
	column := container.NewBorder(c.heading, container.NewPadded(c.run), nil, nil, c.scroll)
	c.content = container.NewHBox(widget.NewSeparator(), ui.AtLeast(costPaneWidth, column))
	return c
}

// showFault shows the editor's mistake in place of the table.
func (c *costPane) showFault() {
	c.changes++
	c.waiting, c.shown = nil, nil
	c.table.Objects = nil
	c.setWarnings(nil)
	c.setState("This cannot run yet", c.editor.draft.DescribeFault())
}

func (c *costPane) setState(heading, problem string) {
	c.heading.SetText(heading)
	ui.ShowText(c.problem, problem)
	ui.SetVisible(c.showProblem, problem != "" && c.editor.draft.Fault.Line > 0)
	ui.SetEnabled(problem == "", c.run)
	c.scroll.Refresh()
}

func (c *costPane) setWarnings(warnings []string) {
	ui.ShowText(c.warnings, strings.Join(warnings, "\n\n"))
}

// workOut leaves the last table in place until the new one has come.
func (c *costPane) workOut(e *experiment.Experiment) {
	c.changes++
	c.waiting, c.shown = e, nil
	c.setWarnings(e.Warnings())
	c.setState("Working out the cost…", "")

	change := c.changes
	c.After(typingPause, func() {
		if change == c.changes {
			c.workOnWaiting()
		}
	})
}

// update is for a change in the workspace. It works quietly, and only if nothing else is being worked out.
func (c *costPane) update() (started bool) {
	if c.working || c.waiting != nil || time.Now().Before(c.restUntil) {
		return false
	}
	c.waiting, _ = experiment.Parse(c.editor.draft.Text) // a mistake is on show already
	c.workOnWaiting()
	return true
}

func (c *costPane) workOnWaiting() {
	if c.working || c.waiting == nil {
		return
	}
	e, change, began := c.waiting, c.changes, time.Now()
	c.waiting, c.working = nil, true

	var found outlook
	work := func() error {
		plan, err := e.Plan(c.Store)
		if err != nil {
			return err
		}
		forecast, err := plan.Forecast()
		found = newOutlook(e, plan, forecast)
		return err
	}

	c.Go(work, func(err error) {
		c.working = false
		c.restUntil = restAfter(began)
		if change == c.changes {
			c.show(found, err)
		}
		c.workOnWaiting()
	})
}

func (c *costPane) show(found outlook, err error) {
	c.editor.draft.ShowFault(err)
	if err != nil {
		c.showFault()
		return
	}

	c.shown = &found
	table := found.table(c.editor.picker.Names())
	if now := c.editor.screen.listing.titleOf(found.runID); now != "" && now != found.name {
		table = container.NewVBox(ui.Note("This is the run that is now called "+ui.Quoted(now)+", and is listed so."), table)
	}
	replaceKeepingSize(c.table, table)
	c.setState("What it will take", "")
}

// replaceKeepingSize lays new content out before it is measured, so that a scroller above it keeps its place.
func replaceKeepingSize(holder *fyne.Container, content fyne.CanvasObject) {
	content.Resize(holder.Size())
	holder.Objects = []fyne.CanvasObject{content}
	holder.Refresh()
}
