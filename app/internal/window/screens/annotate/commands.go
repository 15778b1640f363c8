package annotate

import (
	"slices"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	if s.onLabels() {
		return s.labels.commands()
	}
	if s.onSecondPass() {
		return s.second.commands()
	}

	hasSet := func() bool { return s.queue.set() != "" }
	hasChosen := func() bool { return s.hasFigure() || s.onGrid && s.grid.selection.count() > 0 }
	return slices.Concat(
		s.viewCommands(),
		onlyIf(hasChosen, slices.Concat(verdictCommands(s.judge), s.housekeepingCommands())),
		onlyIf(hasSet, slices.Concat(s.queueCommands(), s.setCommands())),
		[]ui.Command{s.newFigureCommand()},
	)
}

// viewCommands are those of the grid or of the board, whichever is on show.
func (s *Screen) viewCommands() []ui.Command {
	if s.onGrid {
		return s.grid.commands()
	}

	onBoard := s.board.Commands()
	for i, c := range onBoard {
		if c.Key == fyne.KeyEscape {
			onBoard[i].Run = func() {
				s.preview.discard()
				c.Run()
			}
		}
	}

	// A verdict can be undone after its figure has left the queue.
	isUndoOrRedo := func(c ui.Command) bool { return c.Ctrl && (c.Key == fyne.KeyZ || c.Key == fyne.KeyY) }
	onFigure := slices.Concat(slices.DeleteFunc(onBoard, isUndoOrRedo),
		s.inspector.commands(), s.source.commands(), s.figureCommands(), s.correctionCommands())
	return slices.Concat(ui.HistoryCommands(s.undo, s.redo), onlyIf(s.hasFigure, onFigure), s.columns.Commands())
}

// onlyIf disables commands while a condition does not hold.
func onlyIf(holds func() bool, commands []ui.Command) []ui.Command {
	for i, c := range commands {
		commands[i].Enabled = func() bool { return holds() && (c.Enabled == nil || c.Enabled()) }
	}
	return commands
}

func (s *Screen) figureCommands() []ui.Command {
	writeNote := func() {
		s.columns.ShowRight()
		s.FocusSoon(s.page.note)
	}
	return slices.Concat(
		ui.InGroup("Figure", "queue",
			ui.Command{Label: "Next in the queue", Key: fyne.KeyPageDown, Run: func() { s.queue.step(1) }},
			ui.Command{Label: "Previous in the queue", Key: fyne.KeyPageUp, Run: func() { s.queue.step(-1) }},
		),
		ui.InGroup("Figure", "correct",
			ui.Command{Label: "Tighten, then apply", Key: fyne.KeyT, Run: s.preview.proposeOrApply},
		),
		ui.InGroup("Figure", "history", ui.Command{Label: "History…", Key: fyne.KeyH, Shift: true, Run: s.showHistory}),
		ui.InGroup("Review", "verdict", ui.Command{Label: "Write a note", Key: fyne.KeyN, Run: writeNote}),
	)
}

func (s *Screen) correctionCommands() []ui.Command {
	wasFitted := func() bool { return !s.figure.Source.ByHand }
	return ui.InGroup("Figure", "correct",
		ui.Command{Label: "Resize the pieces…", Run: s.askResizeSet},
		ui.Command{Label: "Centre and scale on the canvas", Run: s.normalize},
		ui.Command{Label: "Revert to the automatic fit", Enabled: wasFitted, Run: s.revert},
	)
}

func verdictCommands(judge func(store.Status)) []ui.Command {
	return ui.InGroup("Review", "verdict",
		ui.Command{Label: "Accept", Key: fyne.KeyA, Run: func() { judge(store.Accepted) }},
		ui.Command{Label: "Reject", Key: fyne.KeyR, Run: func() { judge(store.Rejected) }},
		ui.Command{Label: "Mark as unsure", Key: fyne.KeyU, Run: func() { judge(store.Flagged) }},
	)
}

// housekeepingCommands let the keyboard reach what a right click offers.
func (s *Screen) housekeepingCommands() []ui.Command {
	showMenu := func() {
		size := s.Window.Canvas().Size()
		s.ShowMenu(s.chosenCommands(), fyne.NewPos(size.Width/2, size.Height/3))
	}
	return ui.InGroup("Figure", "housekeeping",
		ui.Command{Label: "Edit tags…", Key: fyne.KeyL, Run: s.askTags},
		ui.Command{Label: "Rename, move or remove…", Key: fyne.KeyM, Run: showMenu},
	)
}

func (s *Screen) queueCommands() []ui.Command {
	search := func() {
		s.columns.ShowLeft()
		s.Window.Canvas().Focus(s.queue.filters.search)
	}
	toggleGrid := func() { s.switchView(!s.onGrid) }
	return slices.Concat(
		ui.InGroup("Edit", "search", ui.Command{Label: "Search figures", Key: fyne.KeyF, Ctrl: true, Run: search}),
		ui.InGroup("View", "queue",
			ui.Command{Label: "Grid of figures", Key: fyne.KeyG, Ticked: func() bool { return s.onGrid }, Run: toggleGrid},
			ui.Command{Label: "Filter and sort the queue again", Key: fyne.KeyF5, Run: s.queue.refilter},
		),
	)
}

func (s *Screen) setCommands() []ui.Command {
	return slices.Concat(
		ui.InGroup("Review", "whole set",
			ui.Command{Label: "Tighten the queue…", Run: s.tightenQueue},
			ui.Command{Label: "Accept all unflagged…", Run: s.askAcceptUnflagged},
		),
		ui.InGroup("File", "export", ui.Command{Label: "Export data set…", Key: fyne.KeyE, Ctrl: true, Run: s.askExport}),
	)
}

func (s *Screen) newFigureCommand() ui.Command {
	return ui.Command{Menu: "Figure", Group: "new", Label: "New figure…", Key: fyne.KeyN, Ctrl: true, Run: s.askNewFigure}
}

// wholeSetCommands are the menu of the set under review.
func (s *Screen) wholeSetCommands() []ui.Command {
	exportItems := ui.Command{Group: "export", Label: ui.ExportItemsLabel, Run: func() { s.ExportItems(s.ItemsOnShow()) }}
	return slices.Concat(
		s.setCommands(), []ui.Command{exportItems, s.newFigureCommand()}, panels.SetCommands(s.Host, s.queue.set()))
}

// chosen returns the figures that a verdict would be about.
func (s *Screen) chosen() []store.Entry {
	switch {
	case s.onGrid:
		return s.grid.selection.entries(s.queue.shown)
	case s.hasFigure():
		return []store.Entry{s.entry()}
	}
	return nil
}

func (s *Screen) chosenCommands() []ui.Command {
	chosen := s.chosen()
	if len(chosen) == 0 {
		return nil
	}
	return panels.FigureCommands(s.Host, chosen...)
}

// contextCommands are the menu of a right click on a row or a cell, once that is chosen.
func (s *Screen) contextCommands() []ui.Command {
	return slices.Concat(verdictCommands(s.judge), s.chosenCommands())
}

// moreCommands are what the bar over the board has no room for.
func (s *Screen) moreCommands() []ui.Command {
	return slices.Concat(s.correctionCommands(), s.chosenCommands())
}

func (s *Screen) askTags() {
	if chosen := s.chosen(); len(chosen) > 0 {
		// Later, so that the key which asked for the dialog does not type its letter there.
		fyne.Do(func() { panels.AskFigureTags(s.Host, chosen...) })
	}
}
