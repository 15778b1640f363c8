package studies

import (
	"cmp"
	"errors"
	"math"
	"runtime"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

// What the workspace remembers of the participant view.
const (
	// runningKey is who is in it, so that it comes straight back after a crash.
	runningKey  = "study.running"
	pointerKey  = "study.pointer"
	exitWordKey = "study.exit_word"
)

const usualExitWord = "leave"

// view is all that a participant sees: a ui.Screen that the window is confined to.
// It shows a session's pages and hands it the participant's acts. The rules are the session's.
type view struct {
	*ui.Host
	session *study.Session
	preview bool
	// declined counts someone who does not consent. It is nil if nobody is to be counted.
	declined func()
	// ended is called once the experimenter has the window back. A preview has none.
	ended func()

	content *fyne.Container
	// board takes the answer, and model shows the target beside it.
	board, model *widgets.Board
	notice       *notice
	focus        fyne.Focusable
	timer        *time.Timer // of the trial on show, or nil
	lastAct      study.ActKind
	// update brings the page on show up to date after an act that did not turn it, or is nil.
	update func(study.Page)
}

// preview shows what participant 1 would see, and stores nothing.
func (s *Screen) preview(st *study.Study) {
	discard := func(store.Participant, int, []study.Event) {}
	v := &view{Host: s.Host, session: st.NewSession(1, false, time.Now, discard), preview: true}
	v.open()
}

func (s *Screen) runParticipant(st *study.Study, number int, pilot bool) {
	if !s.mayRunParticipants() {
		return
	}

	v := &view{Host: s.Host, session: st.NewSession(number, pilot, time.Now, s.writerFor(st)), ended: s.sessionEnded}
	v.declined = func() {
		s.Save("the count of those who declined", func() error { return s.Store.CountDeclined(st.ID, pilot) })
	}
	v.open()
}

func (s *Screen) resume(who store.Participant) {
	record, err := s.open.Record(s.Store, who)
	if s.Failed(err) || !s.mayRunParticipants() {
		return
	}

	ui.Remember(s.Host, runningKey, who.ID)
	v := &view{Host: s.Host, session: study.Resume(record, time.Now, s.writerFor(s.open)), ended: s.sessionEnded}
	v.open()
}

func (s *Screen) sessionEnded() {
	s.tabs.SelectIndex(participantsTab)
	if s.SaveState().Retrying == nil { // otherwise the hint says that something is not saved
		s.Hint("Select a participant to replay their moves, or start the next participant.")
	}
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
	v.model = widgets.NewBoard()
	v.model.OnKey = v.TypedKey
	v.notice = newNotice()

	v.Confine(v, v.askLeave)
	v.showPage()
}

func (v *view) Title() string              { return "Participant" }
func (v *view) Content() fyne.CanvasObject { return v.content }
func (v *view) Enter(string, string)       {}

func (v *view) say(key texts.Key, values ...texts.Value) string {
	return v.session.Words().Say(key, values...)
}

// RefuseClose implements ui.Attended.
func (v *view) RefuseClose() { v.notice.flash(v.say("close_refused")) }

// SaveFailed implements ui.Attended.
func (v *view) SaveFailed() string { return v.say("saving_failed") }

// scale returns the pixels to a unit of the layout. A display that doubles its pixels does not say so in Scale.
func (v *view) scale() float64 {
	pixels, _ := v.Window.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return float64(pixels) / 1000
}

// setup describes the computer. The window fills its display, and the experimenter has named the pointer.
func (v *view) setup() *study.Setup {
	size := v.Window.Canvas().Size()
	return &study.Setup{
		System:  study.SystemName(runtime.GOOS),
		Pointer: ui.Recall(v.Host, pointerKey, ""),
		Width:   math.Round(float64(size.Width) * v.scale()),
		Height:  math.Round(float64(size.Height) * v.scale()),
		Scale:   v.scale(),
	}
}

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

func (v *view) exitWord() string {
	return cmp.Or(strings.TrimSpace(ui.Recall(v.Host, exitWordKey, "")), usualExitWord)
}

// askLeave does not show the word, since a participant may press the keys too. A preview needs none.
func (v *view) askLeave() {
	if v.preview {
		v.Release()
		return
	}

	word := widget.NewPasswordEntry()
	intro := ui.Note("The word is the one that was shown when the participant was started. " +
		"Someone who has not finished can be resumed from the Study screen.")
	items := []*widget.FormItem{{Text: "Exit word", Widget: word}}
	v.Form("For the experimenter", "Exit the study", intro, items, func() error {
		if !strings.EqualFold(strings.TrimSpace(word.Text), v.exitWord()) {
			word.SetText("")
			return errors.New("that is not the word")
		}
		ui.Remember(v.Host, runningKey, "")
		v.Release()
		v.ended()
		return nil
	})
}

// send hands the session an act that was done on a page.
func (v *view) send(page study.PageID, act study.Act) {
	before := v.session.PageID()
	act.Page = page
	v.lastAct = act.Kind
	err := v.session.Do(act)

	switch {
	case v.session.PageID() != before:
		v.showPage()
	case v.update != nil && !act.Kind.IsContinuous():
		v.update(v.session.Page())
	}
	if !study.IsRefusal(err) {
		v.Failed(err)
	}
}

func (v *view) showPage() {
	v.stopListening()
	v.notice.content.Hide()

	page := v.session.Page()
	if page.ID.Kind == study.DeclinedPage && v.declined != nil {
		v.declined()
	}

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
	v.board.OnViewChanged = nil
	v.model.OnViewChanged = nil
	v.update = nil

	life := fyne.CurrentApp().Lifecycle()
	life.SetOnExitedForeground(nil)
	life.SetOnEnteredForeground(nil)
}

func (v *view) show(content fyne.CanvasObject, focus fyne.Focusable) {
	v.content.Objects = []fyne.CanvasObject{content, v.notice.content}
	if v.preview {
		v.content.Add(previewMark())
	}
	v.focus = focus
	v.content.Refresh()
	fyne.Do(v.Refocus) // once the key or the drag that turned the page has ended
}
