package studies

import (
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

// runningKey remembers who is in the participant view, so that it comes straight back after a crash.
const runningKey = "study.running"

// view is all that a participant sees: a ui.Screen that the window is confined to.
// It shows a session's pages and hands it the participant's acts. The rules are the session's.
type view struct {
	*ui.Host
	session *study.Session
	preview bool

	content *fyne.Container
	board   *widgets.Board
	focus   fyne.Focusable
	timer   *time.Timer // of the trial on show, or nil
}

// preview shows what participant 1 would see, and stores nothing.
func (s *Screen) preview(st *study.Study) {
	discard := func(store.Participant, int, []study.Event) {}
	v := &view{Host: s.Host, session: st.NewSession(1, false, time.Now, discard), preview: true}
	v.open()
}

func (s *Screen) runParticipant(st *study.Study, number int, pilot bool) {
	if s.mayRunParticipants() {
		v := &view{Host: s.Host, session: st.NewSession(number, pilot, time.Now, s.writerFor(st))}
		v.open()
	}
}

func (s *Screen) resume(who store.Participant) {
	record, err := s.open.Record(s.Store, who)
	if s.Failed(err) || !s.mayRunParticipants() {
		return
	}

	ui.Remember(s.Host, runningKey, who.ID)
	v := &view{Host: s.Host, session: study.Resume(record, time.Now, s.writerFor(s.open))}
	v.open()
}

func (s *Screen) mayRunParticipants() bool {
	if s.SecondWindow {
		s.Hint("Participants are run in the window that opened this workspace first.")
	}
	return !s.SecondWindow
}

// writerFor queues a session's events to be saved. The first of them, the consent, freezes the study.
func (s *Screen) writerFor(st *study.Study) study.Writer {
	return func(who store.Participant, first int, events []study.Event) {
		if first == 0 {
			s.Save("the study", func() error { return st.Keep(s.Store, who.At) })
			ui.Remember(s.Host, runningKey, who.ID)
		}
		s.Save("a participant's actions", func() error { return study.Save(s.Store, who, first, events) })
	}
}

func (v *view) open() {
	v.content = container.NewStack()
	v.board = widgets.NewBoard()
	v.board.OnKey = v.TypedKey

	v.Confine(v, v.askLeave)
	v.showPage()
}

func (v *view) Title() string              { return "Participant" }
func (v *view) Content() fyne.CanvasObject { return v.content }
func (v *view) Enter(string, string)       {}

func (v *view) Leave() {
	v.board.Finish()
	v.stopListening()
}

func (v *view) Focus() {
	v.Window.Canvas().Unfocus()
	if v.focus != nil {
		v.Window.Canvas().Focus(v.focus)
	}
}

// Commands reach the board only while it is on show.
func (v *view) Commands() []ui.Command {
	commands := append(ui.BoardCommands(v.board), ui.Command{Key: fyne.KeyDelete, Run: v.board.PutBack})
	for i, c := range commands {
		commands[i].Run = func() {
			if v.focus == v.board {
				c.Run()
			}
		}
	}
	return commands
}

func (v *view) askLeave() {
	word := widget.NewEntry()
	intro := ui.Note("An unfinished participant can be resumed from the Study screen.")
	v.Form("For the experimenter", "Leave", intro, []*widget.FormItem{{Text: `Type "leave"`, Widget: word}},
		func() error {
			if !strings.EqualFold(strings.TrimSpace(word.Text), "leave") {
				return errors.New("that is not the word")
			}
			ui.Remember(v.Host, runningKey, "")
			v.Release()
			return nil
		})
}

// silentRefusals are explained by the page itself.
var silentRefusals = []error{study.ErrWrongPage, study.ErrTooSoon, study.ErrTimeUp, study.ErrUnfinished}

// send hands the session an act that was done on a page, and reports whether that page is still on show.
func (v *view) send(page study.PageID, act study.Act) (stays bool) {
	before := v.session.PageID()
	act.Page = page
	err := v.session.Do(act)

	if v.session.PageID() != before {
		v.showPage()
	}
	if !slices.ContainsFunc(silentRefusals, func(silent error) bool { return errors.Is(err, silent) }) {
		v.Failed(err)
	}
	return v.session.PageID() == page
}

func (v *view) showPage() {
	v.stopListening()

	page := v.session.Page()
	switch page.ID.Kind {
	case study.LessonPage:
		v.showLesson(page)
	case study.TrialPage:
		v.showTrial(page)
	default:
		v.showText(page)
	}
}

// stopListening cuts the page on show off from the board, the timer and the window's focus.
func (v *view) stopListening() {
	v.timer = nil
	v.board.OnGesture = nil
	v.board.OnChanged = nil
	v.board.OnGrabbed = nil

	life := fyne.CurrentApp().Lifecycle()
	life.SetOnExitedForeground(nil)
	life.SetOnEnteredForeground(nil)
}

func (v *view) show(content fyne.CanvasObject, focus fyne.Focusable) {
	if v.preview {
		banner := widget.NewLabel("Preview: nothing is stored. Ctrl+Q leaves.")
		banner.Importance = widget.WarningImportance
		content = container.NewBorder(banner, nil, nil, nil, content)
	}

	v.content.Objects = []fyne.CanvasObject{content}
	v.focus = focus
	v.content.Refresh()
	v.Refocus()
}
