package studies

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// precision is a side column with the length of a session and the intervals to expect.
type precision struct {
	screen  *Screen
	content fyne.CanvasObject

	length, warning, intro, advice *widget.Label
	// tasks and intervals are two columns of as many lines.
	tasks, intervals *widget.Label
	table            *fyne.Container

	// cancel stops the work on the text before.
	cancel context.CancelFunc
	// showsProblem is set while the column says why it has no forecast.
	showsProblem bool
}

// forecast is the words of the column.
type forecast struct {
	length, warning, intro, tasks, intervals, advice string
	isProblem                                        bool
}

const workingOut = "Working out the length and the precision…"

func newPrecision(s *Screen) *precision {
	p := &precision{
		screen:    s,
		length:    ui.BoldNote(""),
		warning:   ui.Warning(""),
		intro:     ui.Note(""),
		advice:    ui.Small(ui.Note("")),
		tasks:     widget.NewLabel(""),
		intervals: &widget.Label{Alignment: fyne.TextAlignTrailing},
		cancel:    func() {},
	}
	p.table = container.NewBorder(nil, nil, p.tasks, p.intervals)
	p.content = container.NewVBox(p.length, p.warning, p.intro, p.table, p.advice)
	p.show(forecast{intro: workingOut})
	return p
}

// update shows a protocol's length and precision, once the typing has paused.
// Whether it has a mistake is shown at once, and as the editor has it, so that the column never contradicts itself.
func (p *precision) update(protocolText string) {
	const pause = 400 * time.Millisecond
	p.cancel()
	if p.screen.editor.Fault.Problem != "" {
		const waiting = "The length and the precision are shown once the protocol has no mistake."
		p.show(forecast{intro: waiting, isProblem: true})
		return
	}
	if p.showsProblem {
		p.show(forecast{intro: workingOut})
	}

	ctx, cancel := context.WithCancel(p.screen.Context)
	p.cancel = cancel
	workspace := p.screen.Store

	var result forecast
	p.screen.Go(func() (err error) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		result, err = forecastOf(ctx, workspace, protocolText)
		return err
	}, func(err error) {
		switch {
		case ctx.Err() != nil:
		case err != nil:
			p.show(forecast{intro: "The items cannot be drawn: " + err.Error(), isProblem: true})
		default:
			p.show(result)
		}
	})
}

func (p *precision) show(f forecast) {
	p.showsProblem = f.isProblem
	ui.ShowText(p.length, f.length)
	ui.ShowText(p.warning, f.warning)
	ui.ShowText(p.intro, f.intro)
	ui.ShowText(p.tasks, f.tasks)
	ui.ShowText(p.intervals, f.intervals)
	ui.ShowText(p.advice, f.advice)
	ui.SetVisible(p.table, f.tasks != "")
	p.content.Refresh()
}

func forecastOf(ctx context.Context, workspace *store.Store, text string) (forecast, error) {
	const simulations = 60 // enough for two decimals
	st, err := study.Sketch(workspace, text)
	if err != nil {
		return forecast{}, err
	}

	request := plan.Assumed(st.Protocol)
	request.Simulations = simulations
	minutes := plan.Minutes(st, request)
	f := forecast{length: plan.DescribeLength(minutes), warning: plan.LengthWarning(st.Protocol.Consent, minutes)}
	if request.Participants == 0 {
		f.intro = "Say how many participants you plan for, to see how precise the results will be."
		return f, nil
	}

	planned, err := plan.Make(ctx, st, request)
	if err != nil {
		return forecast{}, err
	}
	f.describe(planned)
	return f, nil
}

func (f *forecast) describe(p *plan.Plan) {
	const intro = "With %s, expect each condition's mean score (from 0 to 1) to be known to within:"
	f.intro = fmt.Sprintf(intro, plural.Count(p.Request.Participants, "participant"))

	var tasks, intervals []string
	var limitedByItems int
	lines := widestOfEachTask(p.Lines)
	for _, l := range lines {
		interval := "too few"
		if l.HalfWidth != nil {
			interval = fmt.Sprintf("±%.2f", *l.HalfWidth)
		}
		tasks = append(tasks, l.Task.Label())
		intervals = append(intervals, interval)
		if l.Limit == plan.Items {
			limitedByItems++
		}
	}
	f.tasks = strings.Join(tasks, "\n")
	f.intervals = strings.Join(intervals, "\n")

	switch limitedByItems {
	case 0:
		f.advice = "More people would narrow these 95% intervals."
	case len(lines):
		f.advice = "More items and figures would narrow these 95% intervals more than more people would."
	default:
		f.advice = "Some of these 95% intervals need more items and figures, and others more people."
	}
	f.advice += ` The times and variances are assumed. To use your own or a pilot's, press "Plan the size".`
}

// widestOfEachTask returns the line of each task's least precise condition.
func widestOfEachTask(lines []plan.Line) []plan.Line {
	var widest []plan.Line
	for _, l := range lines {
		at := slices.IndexFunc(widest, func(other plan.Line) bool { return other.Task == l.Task })
		switch {
		case at < 0:
			widest = append(widest, l)
		case widest[at].HalfWidth == nil:
		case l.HalfWidth == nil || *l.HalfWidth > *widest[at].HalfWidth:
			widest[at] = l
		}
	}
	return widest
}
