// Package annotate is the screen on which a person reviews and corrects fitted figures.
package annotate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// Screen is the Annotate screen.
type Screen struct {
	*ui.Host
	content, work, empty, side *fyne.Container
	board                      *ui.BoardTools
	tabs                       *container.AppTabs
	labels                     *labels
	queue                      *queue
	inspector                  *inspector
	preview                    *preview
	readout                    *widgets.Readout
	name, flags                *widget.Label
	note                       *widget.Entry

	// figure is the open figure's newest revision; its Name is empty if none is open.
	figure   store.Revision
	firstFit []tangram.Piece
}

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, readout: widgets.NewReadout(), name: ui.Heading(""), flags: ui.Note(""), note: widget.NewEntry()}
	s.board = d.NewBoardTools("annotate.aids", widgets.Aids{Snap: true, Shade: true})
	s.board.OnChanged, s.board.OnGesture = s.showFit, s.saveGesture
	s.queue, s.inspector, s.preview = newQueue(s), newInspector(s), newPreview(s)
	s.flags.Importance = widget.WarningImportance
	s.note.PlaceHolder, s.note.OnSubmitted = "Note (N); Enter flags the figure with it", func(string) { s.review(store.Flagged) }
	accept := d.Button("Accept (A)", nil, func() { s.review(store.Accepted) })
	accept.Importance = widget.HighImportance
	verdicts := container.NewGridWithRows(1, accept, d.Button("Reject (R)", nil, func() { s.review(store.Rejected) }), d.Button("Flag (G)", nil, func() { s.review(store.Flagged) }))
	top := container.NewBorder(nil, nil, nil, container.NewHBox(d.Button("Tighten", nil, s.preview.propose), d.Button("Resize set…", nil, s.resizeSet),
		d.Button("Revert", nil, s.revert), d.Button("History", theme.HistoryIcon(), s.showHistory)), s.name)
	s.side = container.NewVBox(s.readout, s.board.Legend, widget.NewSeparator(), s.inspector.content, s.flags)
	side := container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), s.note, verdicts), nil, nil, container.NewVScroll(s.side))
	s.work = ui.Columns(s.queue.content, container.NewBorder(container.NewVBox(top, s.preview.bar), s.board.Row, nil, nil, s.board.Board), side)
	start := d.Button("Import drawings…", theme.FolderOpenIcon(), func() { d.Import() })
	start.Importance = widget.HighImportance
	s.empty = container.NewCenter(container.NewVBox(
		widget.NewLabelWithStyle("Nothing to review yet", fyne.TextAlignCenter, fyne.TextStyle{Bold: true}),
		widget.NewLabel("Drop a folder of drawings on this window. Each is fitted to the five templates and queued here, the worst fit first."),
		container.NewCenter(container.NewHBox(start, d.Button("New figure…", theme.ContentAddIcon(), s.newFigure)))))
	s.content, s.labels = container.NewStack(s.work, s.empty), newLabels(d)
	s.tabs = container.NewAppTabs(container.NewTabItem("Figures", s.content), container.NewTabItem("Labels of questions", s.labels.content))
	s.tabs.OnSelected = func(*container.TabItem) {
		if s.EnsureSaved() {
			s.Enter("", "")
		}
		s.RefreshCommands()
	}
	return s
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Annotate" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.tabs }

func (s *Screen) onLabels() bool { return s.tabs.SelectedIndex() == 1 }

// Leave implements ui.Screen.
func (s *Screen) Leave() { s.board.Finish() }

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	if s.Window.Canvas().Unfocus(); s.work.Visible() && !s.onLabels() {
		s.Window.Canvas().Focus(s.board.Board)
	}
}

type place struct {
	Set    string `json:"set"`
	Figure string `json:"figure"`
}

// Enter implements ui.Screen.
func (s *Screen) Enter(set, figure string) {
	if set != "" {
		s.tabs.SelectIndex(0)
	} else if s.onLabels() {
		s.labels.browser.Load("")
		return
	}
	at := place{set, figure}
	if set == "" {
		at = ui.Recall(s.Host, "annotate.place", at)
	}
	found := s.queue.load(at)
	ui.SetVisible(s.work, found)
	if ui.SetVisible(s.empty, !found); !found {
		s.Hint("Import drawings, or make a figure on an empty board.")
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	if s.onLabels() {
		return s.labels.commands()
	}
	onFigure := slices.Concat(s.board.Commands(), s.inspector.commands(), []ui.Command{
		{Menu: "Figure", Label: "Next in the queue", Key: fyne.KeyPageDown, Run: func() { s.queue.step(1) }},
		{Menu: "Figure", Label: "Previous in the queue", Key: fyne.KeyPageUp, Run: func() { s.queue.step(-1) }},
		{Menu: "Figure", Label: "Tighten, then apply", Key: fyne.KeyT, Run: s.preview.propose},
		{Menu: "Figure", Label: "Resize the set…", Run: s.resizeSet},
		{Menu: "Figure", Label: "Centre and scale on the canvas", Run: s.normalize},
		{Menu: "Figure", Label: "Revert to the automatic fit", Run: s.revert},
		{Menu: "Figure", Label: "History…", Run: s.showHistory},
		{Menu: "Review", Label: "Accept", Key: fyne.KeyA, Run: func() { s.review(store.Accepted) }},
		{Menu: "Review", Label: "Reject", Key: fyne.KeyR, Run: func() { s.review(store.Rejected) }},
		{Menu: "Review", Label: "Flag", Key: fyne.KeyG, Run: func() { s.review(store.Flagged) }},
		{Menu: "Review", Label: "Write a note", Key: fyne.KeyN, Run: func() { s.FocusSoon(s.note) }},
		{Menu: "Review", Label: "Tighten the whole queue…", Run: s.tightenQueue},
		{Menu: "Review", Label: "Accept all unflagged…", Run: s.acceptUnflagged},
		{Menu: "File", Label: "Export data set…", Key: fyne.KeyE, Ctrl: true, Run: s.export},
	})
	for i, c := range onFigure {
		onFigure[i].Run = func() {
			if c.Key == fyne.KeyEscape {
				s.preview.discard()
			}
			if s.figure.Name != "" {
				c.Run()
			}
		}
	}
	return append(onFigure, ui.Command{Menu: "Figure", Label: "New figure…", Key: fyne.KeyN, Ctrl: true, Run: s.newFigure})
}

// open shows a figure. Its corrections since the last import can still be undone.
func (s *Screen) open(set, name string) bool {
	if !s.EnsureSaved() {
		return false
	}
	history, err := s.Store.History(set, name)
	if s.Failed(err) {
		return false
	}
	var gestures []edit.Gesture
	for i, r := range history {
		if r.Action == store.ImportAction {
			s.firstFit, gestures = r.Pieces, nil
		} else if !slices.Equal(r.Pieces, history[i-1].Pieces) {
			gestures = append(gestures, edit.Gesture{Action: r.Action, Board: edit.NewBoard(r.Pieces)})
		}
	}
	s.figure = history[len(history)-1]
	s.note.SetText(s.figure.Note)
	s.preview.discard()
	editor := edit.New(edit.NewBoard(s.firstFit), tangram.Pos|tangram.Angle|tangram.Size|tangram.Flip, gestures...)
	s.board.Open(widgets.Puzzle{Editor: editor, Target: s.figure.Source.Region(), Seams: s.figure.Source.Shapes})
	s.showName()
	ui.Remember(s.Host, "annotate.place", place{set, name})
	return true
}

func (s *Screen) showName() {
	s.name.SetText(fmt.Sprintf("%s · revision %d · %s", s.figure.Name, s.figure.Number, statusText(s.figure.Status, s.figure.Automatic)))
}

func statusText(status store.Status, automatic bool) string {
	if automatic && status == store.Accepted {
		return "accepted automatically"
	}
	return string(status)
}

// live returns the figure as it lies on the board.
func (s *Screen) live() fit.Figure {
	return fit.Figure{Pieces: s.board.Editor().Board().Placed(), Source: s.figure.Source}
}

func (s *Screen) showFit() {
	f := s.live()
	report := f.Check()
	s.readout.ShowFit(f, report, s.board.Editor().Selected())
	lines := make([]string, len(report.Flags))
	for i, flag := range report.Flags {
		lines[i] = string(flag)
	}
	if text := strings.Join(lines, "\n"); text != s.flags.Text || s.flags.Visible() != (text != "") {
		s.flags.SetText(text)
		ui.SetVisible(s.flags, text != "")
		s.side.Refresh()
	}
	s.inspector.show()
	switch {
	case len(f.Pieces) == 0:
		s.Hint("Add pieces with the list on the right, then drag them into place.")
	case s.board.Editor().Selected() < 0:
		s.Hint("Click a piece to correct it, or press T to tighten the figure. A accepts, R rejects and G flags it, and the next one opens.")
	default:
		s.Hint("Drag the piece or its handles, or type exact numbers on the right and press Enter. C refits it to its source, and Delete removes it.")
	}
}

// revise saves the open figure as a new revision.
func (s *Screen) revise(action string) {
	s.figure.Number++
	s.figure.Action, s.figure.Author, s.figure.At, s.figure.Automatic = action, workspace.Author(), time.Now(), false
	r := s.figure
	s.Save("your change to "+r.Name, func() error { return s.Store.Revise(r) })
	s.queue.update(r)
	s.showName()
}

// saveGesture takes an accepted figure back into review: what was accepted is no longer what is there.
func (s *Screen) saveGesture(g edit.Gesture) {
	if s.figure.Pieces = g.Board.Placed(); s.figure.Status == store.Accepted {
		s.figure.Status = store.Unreviewed
	}
	s.preview.discard()
	s.revise(g.Action)
}

func (s *Screen) review(verdict store.Status) {
	s.board.Finish()
	if s.Refocus(); verdict == store.Accepted && len(s.figure.Pieces) == 0 {
		s.Hint("A figure without pieces cannot be accepted.")
		return
	}
	s.figure.Status, s.figure.Note = verdict, strings.TrimSpace(s.note.Text)
	s.revise(string(verdict))
	if !s.queue.step(1) {
		s.Hint("That was the last in this queue. Accept the unflagged figures in one go, or export the data set.")
	}
}

func (s *Screen) showHistory() {
	if !s.EnsureSaved() {
		return
	}
	history, err := s.Store.History(s.figure.Set, s.figure.Name)
	if s.Failed(err) {
		return
	}
	var lines []string
	for _, r := range slices.Backward(history) {
		if r.Automatic {
			r.Action += " (automatic)"
		}
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%d.  %s by %s, %s: %s", r.Number, r.Action, r.Author, r.At.Local().Format(time.DateTime), r.Note), ": "))
	}
	s.Tell("History of "+s.figure.Name, strings.Join(lines, "\n"))
}
