package runs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/refine"
)

var (
	metrics     = []refine.Metric{"", refine.Exact, refine.Raster}
	metricNames = []string{"The run's metric", "Exact IoU", "Raster IoU"}
)

// reportRequest is all that a report on show depends on.
type reportRequest struct {
	sourceKey        string
	metric           refine.Metric
	workspaceVersion string
	underWay         place
}

// reportPane makes and shows a source's report, and makes it again as the source grows.
type reportPane struct {
	*ui.Host
	screen        *Screen
	content, body *fyne.Container
	title, paid   *widget.Label
	metricChoice  *widget.Select
	// metric is empty for the source's own.
	metric           refine.Metric
	resume, editCopy *widget.Button
	match            *widget.Button
	// notice is one line high, so that the tables do not move when it changes.
	notice      *widget.Label
	allWarnings *widget.Button
	noticeRow   *fyne.Container

	source source
	pairs  pairChoice
	view   *reportView
	// requested is what the report on show, or the one on its way, is of.
	requested   reportRequest
	cancelBuild context.CancelFunc // nil unless one is on its way
	// restUntil keeps a growing report from taking the processor that its run needs.
	restUntil time.Time
	report    *report.Report // nil while none is on show
}

func newReportPane(s *Screen) *reportPane {
	p := &reportPane{Host: s.Host, screen: s, body: container.NewStack(), title: ui.Heading("")}
	p.view = newReportView(p.Host, &p.pairs)
	p.metricChoice = &widget.Select{
		Options:     metricNames,
		PlaceHolder: metricNames[0], // the longest sets the width
		Selected:    metricNames[0],
		OnChanged: func(name string) {
			p.metric = metrics[slices.Index(metricNames, name)]
			p.load(p.source)
		},
	}
	p.resume = ui.Primary(p.Button("Resume…", theme.MediaPlayIcon(), func() { s.resume(p.source) }))
	p.editCopy = p.Button("Use these settings", theme.ContentCopyIcon(), func() {
		s.editor.replaceDraft(p.source.run.Text)
	})
	p.match = p.Button("Match with models", theme.AccountIcon(), func() {
		s.editor.startFrom(experiment.MatchedTo(p.source.study))
	})
	export := p.Button("Export…", theme.DocumentSaveIcon(), p.exportReport)
	bar := ui.Toolbar(ui.Stretch(120, p.title), p.resume, p.editCopy, p.match, ui.Outlined(p.metricChoice), export)

	p.notice = ui.OneLine("")
	p.allWarnings = form.QuietButton("", theme.WarningIcon(), func() { p.view.showNotes() })
	p.noticeRow = container.NewBorder(nil, nil, nil, p.allWarnings, p.notice)
	p.paid = newPaidNote()
	p.content = container.NewBorder(container.NewVBox(bar, p.noticeRow), p.paid, nil, nil, p.body)
	return p
}

// relayOut places a container's parts again without drawing them all anew.
func relayOut(c *fyne.Container) { c.Layout.Layout(c.Objects, c.Size()) }

func (p *reportPane) setBody(o fyne.CanvasObject) {
	if !slices.Contains(p.body.Objects, o) {
		p.body.Objects = []fyne.CanvasObject{o}
		p.content.Refresh()
	}
}

// load shows a source's report. Unless nothing has changed since the last, a progress bar stands in for it meanwhile.
func (p *reportPane) load(from source) {
	if from.key != p.source.key {
		p.view = newReportView(p.Host, &p.pairs)
	}
	p.setSource(from)

	if request := p.request(); request != p.requested {
		p.build(request, p.showProgress())
	}
	p.loadSpending(from)
}

// follow is load for the source on show, which may have grown. Its report stays until the next is ready.
func (p *reportPane) follow(from source) {
	p.setSource(from)

	request := p.request()
	hasEnded := request.underWay != p.requested.underWay
	isBusy := p.cancelBuild != nil || time.Now().Before(p.restUntil) || p.Window.Canvas().Overlays().Top() != nil
	if request == p.requested || from.key == sampleKey || isBusy && !hasEnded {
		return
	}
	p.build(request, guard.NoProgress)
	p.loadSpending(from)
}

func (p *reportPane) setSource(from source) {
	p.source = from
	name, _ := from.describe()
	if title := strings.TrimSpace(name + "   " + from.tags()); title != p.title.Text { // or each look would redraw
		p.title.SetText(title)
	}

	p.offerMetrics(from)

	buttons := []*widget.Button{p.resume, p.editCopy, p.match}
	for i, isOffered := range []bool{from.canResume(), from.run != nil, from.study != nil} {
		if buttons[i].Visible() != isOffered {
			ui.SetVisible(buttons[i], isOffered)
			p.content.Refresh()
		}
	}
}

// offerMetrics leaves out the run's metric where there is no run, and exact IoU is the usual one.
func (p *reportPane) offerMetrics(from source) {
	first := 0
	if from.run == nil && from.key != sampleKey {
		first = 1
	}
	if len(p.metricChoice.Options) == len(metricNames[first:]) {
		return
	}

	p.metricChoice.Options = metricNames[first:]
	p.metricChoice.Selected = metricNames[max(first, slices.Index(metrics, p.metric))]
	p.metricChoice.Refresh()
}

func (p *reportPane) request() reportRequest {
	return reportRequest{
		sourceKey:        p.source.key,
		metric:           p.metric,
		workspaceVersion: p.screen.listing.version,
		underWay:         p.source.underWay,
	}
}

func (p *reportPane) build(request reportRequest, progress guard.Progress) {
	if p.cancelBuild != nil {
		p.cancelBuild()
	}
	ctx, cancel := context.WithCancel(p.Context)
	p.cancelBuild = cancel
	p.requested = request
	from, began := p.source, time.Now()
	if from.run != nil {
		from.run = new(*from.run) // the list goes on counting in its own
	}

	var made madeReport
	work := func() (err error) {
		made, err = makeReport(ctx, p.Host, from, request.metric, progress)
		return err
	}

	p.Go(work, func(err error) {
		wasDropped := ctx.Err() != nil
		cancel()
		if wasDropped || errors.Is(err, context.Canceled) {
			return
		}

		p.cancelBuild = nil
		p.restUntil = restAfter(began)
		if err != nil {
			p.showFailure(err)
			return
		}
		p.showReport(made, request.underWay)
	})
}

func makeReport(
	ctx context.Context, host *ui.Host, from source, metric refine.Metric, progress guard.Progress,
) (madeReport, error) {
	set, err := from.read(ctx, host.Store)
	if err != nil {
		return madeReport{}, err
	}
	built, err := report.Build(ctx, set, metric, progress)
	if err != nil {
		return madeReport{}, err
	}

	made := madeReport{Report: built, forPeople: built.ForPeople()}
	made.charts, err = summaryCharts(made.forPeople)
	return made, err
}

func (p *reportPane) showFailure(err error) {
	p.report = nil
	p.requested = reportRequest{underWay: p.source.underWay} // so that it is tried again
	p.showNotice(nil, nowhere)
	p.setBody(ui.Note("The report cannot be made: " + err.Error()))
}

// showProgress puts a bar in place of the last report.
func (p *reportPane) showProgress() guard.Progress {
	p.report = nil
	p.showNotice(nil, p.source.underWay)

	bar := ui.NewProgressBar()
	label := widget.NewLabel("Scoring the answers, and the baselines on the same items")
	p.setBody(container.NewCenter(container.NewVBox(label, bar)))
	return ui.BarProgress(bar)
}

func (p *reportPane) showReport(r madeReport, underWay place) {
	p.report = r.Report
	if underWay != nowhere && len(r.Tables) == 0 {
		p.showNotice(nil, underWay)
		p.setBody(centredNote("The table appears with the first answers."))
		return
	}

	p.showNotice(r.forPeople.Warnings, underWay)
	if r.Empty() {
		p.setBody(centredNote("No results yet. Press New run, or open the recorded sample.\n" +
			"Pilots and free play enter no table."))
		return
	}

	if p.pairs != (pairChoice{}) {
		r.Compare(p.pairs.in(r.Report))
	}
	p.view.show(r)
	p.setBody(p.view.tabs)
}

func centredNote(text string) fyne.CanvasObject {
	return container.NewCenter(&widget.Label{Text: text, Alignment: fyne.TextAlignCenter})
}

// showNotice gives the first warning, and a way to all of them. Of another program's run it says that instead.
func (p *reportPane) showNotice(warnings []string, underWay place) {
	if underWay != nowhere && len(warnings) > 0 && p.report.Set.Unfinished > 0 {
		warnings = warnings[1:] // the first says that it is not finished, and to start it again
	}

	text, importance := "", widget.MediumImportance
	switch {
	case underWay == elsewhere:
		text = "Running in another window or terminal. These results grow as its answers come."
	case len(warnings) > 0:
		text, importance = warnings[0], widget.WarningImportance
	}

	p.notice.Importance = importance
	p.notice.SetText(text)
	p.allWarnings.SetText("Read " + plural.Count(len(warnings), "warning"))
	ui.SetVisible(p.allWarnings, len(warnings) > 0)
	ui.SetVisible(p.noticeRow, text != "")
	relayOut(p.noticeRow)
	relayOut(p.content)
}
