package runs

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

const progressInterval = 300 * time.Millisecond

// runBar starts a run, and shows the one that is going on.
type runBar struct {
	*ui.Host
	screen      *Screen
	content     *fyne.Container
	status      *widget.Label
	spending    *widget.Label
	progress    *ui.ProgressBar
	pauseButton *widget.Button
	stopButton  *widget.Button

	runner    *experiment.Runner // nil while nothing runs
	cancel    context.CancelFunc
	name      string
	startedAt time.Time
}

func newRunBar(s *Screen) *runBar {
	b := &runBar{Host: s.Host, screen: s, progress: ui.NewProgressBar()}
	b.status = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	b.spending = ui.Small(ui.Note("")) // its line is there from the start, so that the results do not move
	b.pauseButton = b.Button("Pause", theme.MediaPauseIcon(), b.togglePause)
	b.stopButton = b.Button("Stop", theme.MediaStopIcon(), b.stop)

	buttons := container.NewHBox(b.pauseButton, b.stopButton)
	row := container.NewBorder(nil, nil, ui.AtLeast(140, b.progress), buttons, b.status)
	b.content = container.NewVBox(form.Tight(row, b.spending), widget.NewSeparator())
	b.content.Hide()
	return b
}

// launch connects a run's models and starts it. It asks first unless the user has seen just this outlook.
// A run that is resumed names its id.
func (b *runBar) launch(e *experiment.Experiment, seen *outlook, resumed string) {
	if b.runner != nil {
		b.Tell("A run is going on", "Wait for it, or stop it. A stopped run can be resumed later.")
		return
	}

	var runner *experiment.Runner
	var ahead outlook
	work := func(ctx context.Context, _ guard.Progress) error {
		plan, err := e.Plan(b.Store)
		if err != nil {
			return err
		}
		runner, err = plan.Prepare(ctx, b.Keys, experiment.Shard{})
		if err != nil {
			return err
		}
		ahead = newOutlook(e, plan, runner.Forecast())
		return ctx.Err() // Cancel starts nothing, though planning goes on to its end
	}

	b.Work("Getting ready", work, func(err error) {
		switch {
		case b.Failed(err):
		case seen != nil && seen.equals(ahead):
			b.start(runner)
		default:
			b.offerToStart(runner, ahead, resumed)
		}
	})
}

func (b *runBar) offerToStart(runner *experiment.Runner, ahead outlook, resumed string) {
	content := container.NewVBox(ahead.table(b.screen.editor.picker.Names()))
	if resumed != "" && resumed != runner.ID {
		changed := ui.Warning("Its models' settings or its sets have changed since it began, so this starts a new run.")
		content = container.NewVBox(changed, content)
	}

	b.Ask("What this run will take", "Start", content, fyne.NewSize(520, 440), func() error {
		b.start(runner)
		return nil
	})
}

func (b *runBar) start(runner *experiment.Runner) {
	ctx, cancel := context.WithCancel(b.Context)
	b.cancel = cancel
	b.startedAt = time.Now()
	b.name = b.screen.nameOf(runner)
	b.setRunner(runner)
	b.followProgress(runner)
	b.screen.show(runner.ID)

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
	b.screen.main.Refresh()
}

// showOutcome leaves the user where they are.
func (b *runBar) showOutcome(runner *experiment.Runner, err error) {
	if b.screen.isInFront() {
		b.screen.catchUp()
	}

	progress := runner.Progress()
	progress.Left = 0
	b.Hint(b.name + ": " + progress.InFull())

	if err == nil && progress.Failed > 0 {
		const format = "%s failed, and Resume tries again; the last failure was %s"
		err = fmt.Errorf(format, plural.Count(progress.Failed, "answer"), progress.LastFailure)
	}
	if !b.Confined() { // a participant or an audience must not be interrupted; the report has it too
		b.Failed(err)
	}
}

// followProgress keeps the bar and the run's row up to date for as long as this runner is going.
func (b *runBar) followProgress(runner *experiment.Runner) {
	if b.runner != runner {
		return
	}
	if b.screen.isInFront() {
		b.showProgress(b.name, runner.Progress())
		b.screen.list.showProgress(runner.ID, runner.Progress())
	}
	b.After(progressInterval, func() { b.followProgress(runner) })
}

func (b *runBar) isRunning() bool { return b.runner != nil }

func (b *runBar) showProgress(name string, p experiment.Progress) {
	withoutSpending := p
	withoutSpending.Spending = experiment.Spending{} // it has the second line
	status := name + ": " + withoutSpending.String()
	b.pauseButton.Text = "Pause"
	b.pauseButton.Icon = theme.MediaPauseIcon()
	switch {
	case p.Stopping:
		status = "Stopping. " + status
	case p.Paused:
		status = "Paused. " + status
		b.pauseButton.Text = "Go on"
		b.pauseButton.Icon = theme.MediaPlayIcon()
	}

	b.progress.SetValue(float64(p.Done+p.Failed) / float64(max(p.Total, 1)))
	b.status.SetText(status)
	b.pauseButton.Refresh()
	ui.SetEnabled(!p.Stopping, b.pauseButton)
	if label := stopLabel(p); label != b.stopButton.Text {
		b.stopButton.SetText(label)
		b.content.Refresh()
	}

	spent := p.Caveats()
	if totals := p.Totals(); totals != "" {
		spent = totals + ". " + spent
	}
	if p.Stopping {
		spent = "Waiting for the calls under way. Stop now cuts them off, and they may then be billed twice."
	}
	b.showSpending(spent)
}

func stopLabel(p experiment.Progress) string {
	if p.Stopping {
		return "Stop now"
	}
	return "Stop"
}

func (b *runBar) showSpending(words string) {
	height := b.content.MinSize().Height
	b.spending.SetText(words)
	if b.content.MinSize().Height != height {
		b.screen.main.Refresh()
	}
}

func (b *runBar) togglePause() {
	if b.runner != nil {
		b.runner.Pause(!b.runner.Progress().Paused)
	}
}

// stop lets the calls under way finish. A second time, it cuts them off.
func (b *runBar) stop() {
	switch {
	case b.runner == nil:
	case b.runner.Progress().Stopping:
		b.cancel()
	default:
		b.runner.Stop()
	}
}
