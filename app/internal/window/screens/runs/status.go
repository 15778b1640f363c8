package runs

import (
	"context"
	"fmt"
	"slices"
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

// status starts a run, and shows the one that is going on.
type status struct {
	*Screen
	content *fyne.Container
	text    *widget.Label
	bar     *widget.ProgressBar
	pause   *widget.Button

	runner *experiment.Runner // nil while nothing runs
	cancel context.CancelFunc
}

func newStatus(s *Screen) *status {
	st := &status{Screen: s, text: &widget.Label{Truncation: fyne.TextTruncateEllipsis}, bar: widget.NewProgressBar()}
	st.pause = s.Button("Pause", theme.MediaPauseIcon(), st.togglePause)
	row := container.NewBorder(nil, nil, ui.AtLeast(140, st.bar), container.NewHBox(st.pause, s.Button("Cancel", theme.MediaStopIcon(), st.stop)), st.text)
	st.content = container.NewVBox(row, widget.NewSeparator())
	st.content.Hide()
	return st
}

// prepare shows what a run will take, and starts it only once the user agrees.
func (st *status) prepare(e *experiment.Experiment) {
	if st.runner != nil {
		st.Tell("A run is going on", "Wait for it, or cancel it; it can be resumed later.")
		return
	}
	var runner *experiment.Runner
	var lines []string
	st.Work("Planning", func(ctx context.Context, _ guard.Progress) error {
		plan, err := e.Plan(st.Store)
		if err == nil {
			runner, err = plan.Prepare(ctx, st.Keys, experiment.Shard{})
		}
		if err != nil {
			return err
		}
		for _, estimate := range runner.Estimates() {
			lines = append(lines, estimate.String())
		}
		lines = slices.Concat(lines, []string{"", e.CapInWords(), ""}, plan.Remarks())
		return nil
	}, func(err error) {
		if !st.Failed(err) {
			st.Ask("Start "+runner.Name+"?", "Start", container.NewVScroll(ui.Note(strings.TrimSpace(strings.Join(lines, "\n")))), fyne.NewSize(760, 400), func() error {
				st.start(runner)
				return nil
			})
		}
	})
}

func (st *status) start(runner *experiment.Runner) {
	ctx, cancel := context.WithCancel(st.Context)
	st.runner, st.cancel = runner, cancel
	st.content.Show()
	st.Screen.content.Refresh()
	st.tick(runner)
	st.Go(func() error { return runner.Run(ctx) }, func(err error) {
		cancel()
		st.runner = nil
		st.content.Hide()
		st.Screen.content.Refresh()
		p := runner.Progress()
		if p.Left = 0; st.Host.Screen == st.Screen {
			st.show(runner.ID)
		}
		st.open = runner.ID
		st.Hint(runner.Name + ": " + p.String() + ".")
		if p.Failed > 0 && err == nil {
			err = fmt.Errorf("%d answers failed, and Resume tries them again; the last was %s", p.Failed, p.LastFailure)
		}
		if !st.Confined() { // a participant or an audience must not be interrupted; the report has it too
			st.Failed(err)
		}
	})
}

func (st *status) tick(runner *experiment.Runner) {
	if st.runner != runner {
		return
	}
	p := runner.Progress()
	st.bar.SetValue(float64(p.Done+p.Failed) / float64(max(p.Total, 1)))
	st.text.SetText(map[bool]string{true: "Paused. "}[p.Paused] + runner.Name + ": " + p.String())
	time.AfterFunc(300*time.Millisecond, func() { fyne.Do(func() { st.tick(runner) }) })
	if st.pause.Text, st.pause.Icon = "Pause", theme.MediaPauseIcon(); p.Paused {
		st.pause.Text, st.pause.Icon = "Go on", theme.MediaPlayIcon()
	}
	st.pause.Refresh()
}

func (st *status) togglePause() {
	if st.runner != nil {
		st.runner.Pause(!st.runner.Progress().Paused)
	}
}

func (st *status) stop() {
	if st.runner != nil {
		st.cancel()
	}
}
