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
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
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

// Attended is a confined screen at which someone other than the window's owner sits.
type Attended interface {
	// RefuseClose answers an attempt to close the window, which must not show the way out.
	RefuseClose()
	// SaveFailed is what that person is told when a write fails.
	SaveFailed() string
}

// Busy is a screen whose work goes on behind the others, and stops when the workspace is closed.
type Busy interface {
	// Running names that work, as in "2 calls to models", or is empty.
	Running() string
}

// Host is given to each screen. Its methods are for the UI thread.
type Host struct {
	Window fyne.Window
	Store  *store.Store
	*Saver
	// Keys are shared, so that one entered on any screen serves them all.
	Keys *workspace.Keys
	// Context ends when the workspace is closed: with the window, or for another workspace.
	Context context.Context

	// Screen is the one in front, and Commands all that can be done there.
	Screen   Screen
	Commands []Command
	// HintLine says what can be done next.
	HintLine *widget.Label
	// SecondWindow is set if another window had the workspace open first.
	// This one then leaves that one's attempts and participants alone.
	SecondWindow bool
	// Started is set once the window is on the display.
	Started bool

	// Import asks the user for files to import, ImportDrawings for drawings, and Merge for a workspace to merge.
	Import, ImportDrawings, Merge func()
	// ExportItems opens the dialog that exports items, with these chosen.
	ExportItems func(Items)
	// Confine gives the whole display to one screen, without menus or tabs, until
	// Release. Closing the window then only calls leave.
	Confine func(s Screen, leave func())
	Release func()
	// Confined reports whether a participant or an audience has the display.
	Confined func() bool
	// RefreshCommands takes the screen's Commands anew, when they have changed.
	RefreshCommands func()
	// Reload enters the screen in front again, after a change to the workspace that it did not make itself.
	Reload func()
	// ShowReport shows a frozen study's report on the Runs screen.
	ShowReport func(*study.Study)
	// Compare shows some answers of a set on the Compare screen.
	Compare func(set *results.Set, title string, answers []*results.Answer)

	background  sync.WaitGroup
	offer       offer
	openDialogs int
	onEscape    func() // of the top dialog; nil if Escape does nothing
}

// closed reports whether the workspace has been closed. The window may then belong to another Host.
func (h *Host) closed() bool { return h.Context != nil && h.Context.Err() != nil }

// After calls do on the UI thread after a delay, unless the workspace has been closed.
func (h *Host) After(delay time.Duration, do func()) *time.Timer {
	return time.AfterFunc(delay, func() { h.whileOpen(do) })
}

// whileOpen is fyne.Do. It looks twice, since the workspace may be closed while do waits for the UI thread.
func (h *Host) whileOpen(do func()) {
	if h.closed() {
		return
	}
	fyne.Do(func() {
		if !h.closed() {
			do()
		}
	})
}

// Hint replaces the hint line.
func (h *Host) Hint(text string) {
	if h.HintLine.Text != text {
		h.HintLine.SetText(text)
		h.offer.set("")
	}
}

// Refocus returns the keyboard to the screen, as every control should once it has been used.
func (h *Host) Refocus() {
	if h.Screen != nil && !h.closed() && !h.hasOverlay() {
		h.Screen.Focus()
	}
}

// hasOverlay reports whether a dialog, menu or drop-down list is open.
func (h *Host) hasOverlay() bool { return h.Window.Canvas().Overlays().Top() != nil }

// FocusSoon focuses a field once the key that asked for it has delivered its own letter.
func (h *Host) FocusSoon(field fyne.Focusable) {
	fyne.Do(func() { h.Window.Canvas().Focus(field) })
}

// EnsureSaved waits until no write is queued, so that the workspace can be read.
// If one still is, the caller must stay where it is, and the user is told.
func (h *Host) EnsureSaved() bool {
	if h.Screen != nil {
		h.Screen.Leave()
	}
	if h.Flush() {
		return true
	}

	h.Hint("Your last changes are not saved yet, so this screen stays open. The program keeps trying to save them.")
	return false
}

// Failed shows an error, if there is one, and reports whether there was.
func (h *Host) Failed(err error) bool {
	if err != nil && !errors.Is(err, context.Canceled) && !h.closed() {
		h.Tell("That did not work", err.Error())
	}
	return err != nil
}

// Remember saves a small value that is no result, such as the item that is open.
func Remember[T any](h *Host, key string, value T) {
	if h.Store == nil { // no workspace could be opened
		return
	}
	what := fmt.Sprintf("the window's setting %q", key)
	h.Save(what, func() error { return store.SetState(h.Store, key, value) })
}

// Recall returns what was remembered under the key, or else the fallback.
func Recall[T any](h *Host, key string, fallback T) T {
	if h.Store == nil {
		return fallback
	}
	value, err := store.State[*T](h.Store, key)
	if err != nil || value == nil {
		return fallback
	}
	return *value
}
