package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/files"
)

// showProgress draws a bar on a terminal. Otherwise it prints a line every half minute, for a job's log.
func (cmd *runCommand) showProgress(runner *experiment.Runner) (stop func()) {
	if !isTerminal(cmd.stderr) {
		return repeatEvery(30*time.Second, func() { cmd.notef("%s", runner.Progress().InFull()) })
	}

	bar := progressbar.NewOptions(max(1, runner.Progress().Total),
		progressbar.OptionSetWriter(cmd.stderr.raw),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetWidth(12))
	stopDrawing := repeatEvery(200*time.Millisecond, func() {
		progress := runner.Progress()
		words := progress.String()
		if progress.Caveats() != "" {
			words += " (not all counted)" // the bar has one line, and the summary says the rest
		}
		bar.Describe(files.Printable(words))
		_ = bar.Set(progress.Done + progress.Failed) // a bar that cannot be drawn stops nothing
	})
	return func() {
		stopDrawing()
		_ = bar.Clear()
	}
}

// repeatEvery calls do on another goroutine. Once stop has returned, no call is under way or to come.
func repeatEvery(interval time.Duration, do func()) (stop func()) {
	ticks := time.Tick(interval)
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				do()
			}
		}
	}()
	return func() { stopped <- struct{}{} }
}
