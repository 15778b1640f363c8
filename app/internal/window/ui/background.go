package ui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
)

var progressDialogSize = fyne.NewSize(380, 0)

// Go runs work off the UI thread and then calls done on it, unless the window has closed. A panic becomes an error.
func (h *Host) Go(work func() error, done func(error)) {
	h.background.Go(func() {
		err := guard.Do(work)
		h.whileOpen(func() { done(err) })
	})
}

// Work is Go behind a dialog with a progress bar and a Cancel button.
func (h *Host) Work(title string, work func(context.Context, guard.Progress) error, done func(error)) {
	ctx, cancel := context.WithCancel(h.Context)
	bar := NewProgressBar()
	content := container.NewVBox(bar, container.NewCenter(widget.NewButton("Cancel", cancel)))
	box := dialog.NewCustomWithoutButtons(title, content, h.Window)
	h.Show(box, progressDialogSize)
	h.onEscape = cancel

	h.Go(func() error { return work(ctx, BarProgress(bar)) }, func(err error) {
		cancel()
		box.Hide()
		done(err)
	})
}

// Wait is Work for one step that cannot be stopped half-way, such as a transaction.
func (h *Host) Wait(title string, work func() error, done func(error)) {
	bar := widget.NewProgressBarInfinite()
	box := dialog.NewCustomWithoutButtons(title, bar, h.Window)
	h.Show(box, progressDialogSize)
	h.onEscape = nil

	h.Go(work, func(err error) {
		bar.Stop()
		box.Hide()
		done(err)
	})
}

// AwaitBackground waits for the background work to end, which it does soon after the Context has,
// so that a run can store its last replies.
func (h *Host) AwaitBackground(patience time.Duration) {
	ended := make(chan struct{})
	go func() {
		h.background.Wait()
		close(ended)
	}()

	select {
	case <-ended:
	case <-time.After(patience):
	}
}

// BarProgress returns a Progress that moves a bar.
func BarProgress(bar interface{ SetValue(float64) }) guard.Progress {
	shown := 0
	return func(done, total int) {
		if percent := 100 * done / total; percent != shown {
			shown = percent
			fyne.Do(func() { bar.SetValue(float64(percent) / 100) })
		}
	}
}
