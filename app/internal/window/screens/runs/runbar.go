package runs

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
)

const progressInterval = 300 * time.Millisecond

// runBar starts a run, and shows the one that is going on.
type runBar struct {
	*ui.Host
	screen      *Screen
	content     *fyne.Container
	status      *widget.Label
	caveats     *widget.Label
	progress    *widget.ProgressBar
	pauseButton *widget.Button

	runner *experiment.Runner // nil while nothing runs
	cancel context.CancelFunc
}

func newRunBar(s *Screen) *runBar {
	b := &runBar{Host: s.Host, screen: s, progress: widget.NewProgressBar()}
	b.status = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	b.caveats = ui.Note("")
	b.pauseButton = b.Button("Pause", theme.MediaPauseIcon(), b.togglePause)

	buttons := container.NewHBox(b.pauseButton, b.Button("Cancel", theme.MediaStopIcon(), b.cancelRun))
	row := container.NewBorder(nil, nil, ui.AtLeast(140, b.progress), buttons, b.status)
	b.content = container.NewVBox(row, b.caveats, widget.NewSeparator())
	b.content.Hide()
	return b
}

// offerToStart shows what a run will take, and starts it only once the user agrees.
func (b *runBar) offerToStart(e *experiment.Experiment) {
	if b.runner != nil {
		b.Tell("A run is going on", "Wait for it, or cancel it; it can be resumed later.")
		return
	}

	var runner *experiment.Runner
	var forecast string
	work := func(ctx context.Context, _ guard.Progress) (err error) {
		runner, forecast, err = b.prepare(ctx, e)
		return err
	}

	b.Work("Planning", work, func(err error) {
		if b.Failed(err) {
			return
		}
		content := container.NewVScroll(ui.Note(forecast))
		b.Ask("Start "+runner.Name+"?", "Start", content, fyne.NewSize(760, 400), func() error {
			b.start(runner)
			return nil
		})
	})
}

// prepare returns a run that is ready to start, and its calls and cost in words. It is safe off the UI thread.
func (b *runBar) prepare(ctx context.Context, e *experiment.Experiment) (*experiment.Runner, string, error) {
	plan, err := e.Plan(b.Store)
	if err != nil {
		return nil, "", err
	}
	runner, err := plan.Prepare(ctx, b.Keys, experiment.Shard{})
	if err != nil {
		return nil, "", err
	}

	var lines []string
	for _, estimate := range runner.Estimates() {
		lines = append(lines, estimate.String(), "")
	}
	if paid := runner.Progress().Spending.InFull(); paid != "" {
		lines = append(lines, "So far it has paid for "+paid, "")
	}
	lines = append(lines, e.CapInWords(), "")
	lines = append(lines, plan.Remarks()...)
	return runner, strings.TrimSpace(strings.Join(lines, "\n")), nil
}

func (b *runBar) start(runner *experiment.Runner) {
	ctx, cancel := context.WithCancel(b.Context)
	b.cancel = cancel
	b.setRunner(runner)
	b.followProgress(runner)

	b.Go(func() error { return runner.Run(ctx) }, func(err error) {
		cancel()
		b.setRunner(nil)
		b.showOutcome(runner, err)
	})
}

// setRunner hides the bar for nil.
func (b *runBar) setRunner(runner *experiment.Runner) {
	b.runner = runner
	ui.SetVisible(b.content, runner != nil)
	b.screen.content.Refresh()
}

// showOutcome opens the report of a run that has ended: at once, or when this screen is next in front.
func (b *runBar) showOutcome(runner *experiment.Runner, err error) {
	b.screen.openKey = runner.ID
	if b.Screen == b.screen {
		b.screen.refresh()
	}

	progress := runner.Progress()
	progress.Left = 0
	b.Hint(runner.Name + ": " + progress.InFull())

	if err == nil && progress.Failed > 0 {
		const format = "%d answers failed, and Resume tries them again; the last was %s"
		err = fmt.Errorf(format, progress.Failed, progress.LastFailure)
	}
	if !b.Confined() { // a participant or an audience must not be interrupted; the report has it too
		b.Failed(err)
	}
}

// followProgress keeps the bar up to date for as long as this runner is going.
func (b *runBar) followProgress(runner *experiment.Runner) {
	if b.runner != runner {
		return
	}
	b.showProgress(runner.Name, runner.Progress())

	again := func() { b.followProgress(runner) }
	time.AfterFunc(progressInterval, func() { fyne.Do(again) })
}

func (b *runBar) showProgress(name string, p experiment.Progress) {
	status := name + ": " + p.String()
	b.pauseButton.Text = "Pause"
	b.pauseButton.Icon = theme.MediaPauseIcon()
	if p.Paused {
		status = "Paused. " + status
		b.pauseButton.Text = "Go on"
		b.pauseButton.Icon = theme.MediaPlayIcon()
	}

	b.progress.SetValue(float64(p.Done+p.Failed) / float64(max(p.Total, 1)))
	b.status.SetText(status)
	b.pauseButton.Refresh()
	b.showCaveats(p.Caveats())
}

func (b *runBar) showCaveats(caveats string) {
	height := b.content.MinSize().Height
	b.caveats.SetText(caveats)
	ui.SetVisible(b.caveats, caveats != "")
	if b.content.MinSize().Height != height {
		b.screen.content.Refresh()
	}
}

func (b *runBar) togglePause() {
	if b.runner != nil {
		b.runner.Pause(!b.runner.Progress().Paused)
	}
}

func (b *runBar) cancelRun() {
	if b.runner != nil {
		b.cancel()
	}
}
