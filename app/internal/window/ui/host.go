// Package ui holds what the screens share: the window, the workspace, saving,
// commands, background work and common dialogs.
package ui

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// Screen is one of the window's tabs.
type Screen interface {
	Title() string
	Content() fyne.CanvasObject
	Commands() []Command
	// Enter is called when the screen comes to the front, or its figures have
	// changed. It shows the named figure, or the set, or else where it was.
	Enter(set, figure string)
	// Leave finishes any gesture in progress.
	Leave()
	// Focus gives the keyboard to the screen's main widget.
	Focus()
}

// Host is given to each screen. Its methods are for the UI thread.
type Host struct {
	Window fyne.Window
	Store  *store.Store
	*Saver
	// Screen is the one in front, and Commands all that can be done there.
	Screen   Screen
	Commands []Command
	// Import asks the user for drawings to import, and Merge for a workspace to merge.
	Import, Merge func()
	// Confine gives the whole display to one screen, without menus or tabs, until
	// Release. Closing the window then only calls leave.
	Confine func(s Screen, leave func())
	Release func()
	// Confined reports whether a participant or an audience has the display.
	Confined func() bool
	// RefreshCommands takes the screen's Commands anew, when they have changed.
	RefreshCommands func()
	// Compare shows some answers of a set on the Compare screen.
	Compare func(set *results.Set, title string, answers []*results.Answer)
	// Keys are shared, so that one entered on any screen serves them all.
	Keys *workspace.Keys
	// HintLine says what can be done next.
	HintLine *widget.Label
	// SecondWindow is set if another window had the workspace open first. This one then leaves that one's attempts and participants alone.
	SecondWindow bool
	// Started is set once the window is on the display.
	Started bool
	// Context ends when the window closes.
	Context context.Context

	working sync.WaitGroup
	dialogs int
	dismiss func() // closes the top dialog
}

// Hint replaces the hint line.
func (d *Host) Hint(text string) {
	if d.HintLine.Text != text {
		d.HintLine.SetText(text)
	}
}

// Refocus returns the keyboard to the screen, as every control should once it has been used.
func (d *Host) Refocus() {
	if d.Screen != nil && d.Window.Canvas().Overlays().Top() == nil {
		d.Screen.Focus()
	}
}

// FocusSoon focuses a field once the key that asked for it has delivered its own letter.
func (d *Host) FocusSoon(field fyne.Focusable) { fyne.Do(func() { d.Window.Canvas().Focus(field) }) }

// EnsureSaved waits until all that was done is saved, so that the workspace can be
// read. If it is not, the caller must stay where it is, and the user is told.
func (d *Host) EnsureSaved() bool {
	if d.Screen != nil {
		d.Screen.Leave()
	}
	if d.Flush() {
		return true
	}
	d.Hint("Your last changes are not saved yet, so this stays open. They are kept in memory and tried again.")
	return false
}

// Failed shows an error, if there is one, and reports whether there was.
func (d *Host) Failed(err error) bool {
	if err != nil && !errors.Is(err, context.Canceled) {
		d.Tell("That did not work", err.Error())
	}
	return err != nil
}

// Go runs work off the UI thread and then calls done on it. A panic becomes an error.
func (d *Host) Go(work func() error, done func(error)) {
	d.working.Go(func() {
		if err := guard.Do(work); d.Context.Err() == nil {
			fyne.Do(func() { done(err) })
		}
	})
}

// AwaitBackground waits for the background work to end, which it does soon after the Context has, so that a run can store its last replies.
func (d *Host) AwaitBackground(patience time.Duration) {
	ended := make(chan struct{})
	go func() {
		d.working.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(patience):
	}
}

// BarProgress returns a Progress that moves a bar.
func BarProgress(bar *widget.ProgressBar) guard.Progress {
	shown := 0
	return func(done, total int) {
		if percent := 100 * done / total; percent != shown {
			shown = percent
			fyne.Do(func() { bar.SetValue(float64(percent) / 100) })
		}
	}
}

// Work is Go behind a dialog with a progress bar and a Cancel button.
func (d *Host) Work(title string, work func(context.Context, guard.Progress) error, done func(error)) {
	ctx, cancel := context.WithCancel(d.Context)
	bar := widget.NewProgressBar()
	box := dialog.NewCustomWithoutButtons(title, container.NewVBox(bar, container.NewCenter(widget.NewButton("Cancel", cancel))), d.Window)
	d.Show(box, fyne.NewSize(380, 0))
	d.dismiss = cancel
	d.Go(func() error { return work(ctx, BarProgress(bar)) }, func(err error) {
		cancel()
		box.Hide()
		done(err)
	})
}

// Wait is Work for one step that cannot be stopped half-way, such as a transaction.
func (d *Host) Wait(title string, work func() error, done func(error)) {
	bar := widget.NewProgressBarInfinite()
	box := dialog.NewCustomWithoutButtons(title, bar, d.Window)
	d.Show(box, fyne.NewSize(380, 0))
	d.dismiss = nil
	d.Go(work, func(err error) {
		bar.Stop()
		box.Hide()
		done(err)
	})
}

// Remember saves a small value that is no result, such as the item that is open.
func Remember[T any](d *Host, key string, value T) {
	d.Save(fmt.Sprintf("the window's setting %q", key), func() error { return store.SetState(d.Store, key, value) })
}

// Recall returns what was remembered under the key, or else the fallback.
func Recall[T any](d *Host, key string, fallback T) T {
	if value, err := store.State[*T](d.Store, key); err == nil && value != nil {
		return *value
	}
	return fallback
}
