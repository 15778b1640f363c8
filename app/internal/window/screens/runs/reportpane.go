package runs

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/refine"
)

var (
	metrics     = []refine.Metric{"", refine.Exact, refine.Raster}
	metricNames = []string{"The run's metric", "Exact IoU", "Raster IoU"}
)

// reportRequest is all that a report depends on.
type reportRequest struct {
	sourceKey        string
	metric           refine.Metric
	workspaceVersion string
}

// reportPane makes and shows a source's report.
type reportPane struct {
	*ui.Host
	screen           *Screen
	content, body    *fyne.Container
	title, paid      *widget.Label
	metricChoice     *widget.Select
	resume, editCopy *widget.Button
	match            *widget.Button

	source source
	pairs  pairChoice
	// requested is what the report on show, or the one on its way, is of.
	requested   reportRequest
	cancelBuild context.CancelFunc
	report      *report.Report     // nil while it is being made
	tabs        *container.AppTabs // nil unless a report with results is on show
}

func newReportPane(s *Screen) *reportPane {
	p := &reportPane{Host: s.Host, screen: s, body: container.NewStack(), title: ui.Heading(""), cancelBuild: func() {}}
	p.metricChoice = &widget.Select{
		Options:     metricNames,
		PlaceHolder: metricNames[0], // the longest sets the width
		Selected:    metricNames[0],
		OnChanged:   func(string) { p.load(p.source) },
	}
	p.resume = p.Button("Resume…", theme.MediaPlayIcon(), s.startOrResume)
	p.resume.Importance = widget.HighImportance
	p.editCopy = p.Button("Edit a copy", nil, func() { s.editor.replaceDraft(p.source.run.Text) })
	p.match = p.Button("Match with models", nil, func() { s.editor.replaceDraft(experiment.MatchedTo(p.source.study)) })
	export := p.Button("Export…", theme.DocumentSaveIcon(), p.exportReport)

	buttons := container.NewHBox(p.resume, p.editCopy, p.match, p.metricChoice, export)
	top := container.NewBorder(nil, nil, nil, buttons, p.title)
	p.paid = newPaidNote()
	p.content = container.NewBorder(top, p.paid, nil, nil, p.body)
	return p
}

func (p *reportPane) setBody(o fyne.CanvasObject) {
	p.body.Objects = []fyne.CanvasObject{o}
	p.content.Refresh()
}

// load shows a source's report. It makes a new one unless nothing has changed since the last.
func (p *reportPane) load(from source) {
	p.source = from
	ui.SetVisible(p.resume, from.canResume())
	ui.SetVisible(p.editCopy, from.run != nil)
	ui.SetVisible(p.match, from.study != nil)

	version, err := p.Store.Version()
	if p.Failed(err) {
		return
	}
	metric := metrics[p.metricChoice.SelectedIndex()]
	request := reportRequest{sourceKey: from.key, metric: metric, workspaceVersion: version}
	if request != p.requested {
		p.buildInBackground(from, request)
	}
	p.loadSpending(from)
}

func (p *reportPane) buildInBackground(from source, request reportRequest) {
	p.cancelBuild()
	ctx, cancel := context.WithCancel(p.Context)
	p.cancelBuild = cancel
	p.requested = request
	progress := p.showProgress()

	var built *report.Report
	work := func() error {
		set, err := from.read(ctx, p.Store)
		if err != nil {
			return err
		}
		built, err = report.Build(ctx, set, request.metric, progress)
		return err
	}

	p.Go(work, func(err error) {
		cancel()
		if p.requested != request || errors.Is(err, context.Canceled) {
			return
		}
		if err != nil {
			p.requested = reportRequest{} // so that it is tried again
			p.setBody(ui.Note("The report cannot be made: " + err.Error()))
			return
		}
		p.showReport(built)
	})
}

// showProgress puts a bar in place of the last report.
func (p *reportPane) showProgress() guard.Progress {
	p.report = nil
	p.tabs = nil
	p.title.SetText("")

	bar := widget.NewProgressBar()
	label := widget.NewLabel("Scoring the answers, and the baselines on the same items")
	p.setBody(container.NewCenter(container.NewVBox(label, bar)))
	return ui.BarProgress(bar)
}

func (p *reportPane) showReport(r *report.Report) {
	p.report = r
	p.title.SetText(r.Title)
	if r.Empty() {
		const advice = "No results yet. Press New run, or open the recorded sample. Pilots and free play enter no table."
		p.setBody(container.NewCenter(widget.NewLabel(advice)))
		return
	}

	if p.pairs != (pairChoice{}) {
		r.Compare(p.pairs.in(r))
	}
	p.tabs = newReportTabs(p.Host, r, &p.pairs)
	p.setBody(container.NewBorder(newWarnings(r.ForPeople()), nil, nil, nil, p.tabs))
}

// stepTab goes round from the last tab to the first.
func (p *reportPane) stepTab(by int) {
	if p.tabs == nil {
		return
	}
	n := len(p.tabs.Items)
	p.tabs.SelectIndex((p.tabs.SelectedIndex() + by + n) % n)
}
