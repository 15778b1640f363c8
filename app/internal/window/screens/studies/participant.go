package studies

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/widgets"
)

// runningKey remembers who is in the participant view, so that it comes straight back after a crash.
const runningKey = "study.running"

const doubleClick = 600 * time.Millisecond

// view is all that a participant sees. It is a ui.Screen that the window is confined to.
type view struct {
	*ui.Host
	session *study.Session
	// preview stores nothing.
	preview bool
	code    string

	content *fyne.Container
	board   *widgets.Board
	focus   fyne.Focusable
	clock   *time.Timer // of the trial on show, or nil
	// armed is when "I give up" starts to work, so that a double click cannot give up the next trial too.
	armed time.Time
}

// run confines the window to a participant: a new one if the record has no id yet.
func run(d *ui.Host, r study.Record, preview bool) {
	if d.SecondWindow && !preview {
		d.Hint("Participants are run in the window that opened this workspace first.")
		return
	}
	v := &view{Host: d, preview: preview, content: container.NewStack(), board: widgets.NewBoard()}
	v.board.OnKey = d.TypedKey
	v.session = study.Continue(r, time.Now, func(first int, events []study.Event) {
		if who := v.session.Participant; !preview {
			d.Save("a participant's actions", func() error { return study.Save(d.Store, who, first, events) })
		}
	})
	d.Confine(v, v.askLeave)
	if r.ID == "" {
		v.consent()
		return
	}
	ui.Remember(d, runningKey, r.ID)
	v.page("Welcome back", "The study was interrupted. It goes on from where you were.", nil, primary("Continue", v.proceed))
}

func (v *view) Title() string              { return "Participant" }
func (v *view) Content() fyne.CanvasObject { return v.content }
func (v *view) Enter(string, string)       {}

func (v *view) Leave() {
	v.board.Finish()
	v.stopTrial()
}

func (v *view) Focus() {
	if v.Window.Canvas().Unfocus(); v.focus != nil {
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
	v.Form("For the experimenter", "Leave", ui.Note("An unfinished participant can be resumed from the Study screen."), []*widget.FormItem{{Text: `Type "leave"`, Widget: word}}, func() error {
		if !strings.EqualFold(strings.TrimSpace(word.Text), "leave") {
			return errors.New("that is not the word")
		}
		ui.Remember(v.Host, runningKey, "")
		v.Release()
		return nil
	})
}

func primary(label string, run func()) *widget.Button {
	return &widget.Button{Text: label, Importance: widget.HighImportance, OnTapped: run}
}

func large(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameSubHeadingText}
}

func (v *view) show(content fyne.CanvasObject, focus fyne.Focusable) {
	if v.preview {
		content = container.NewBorder(&widget.Label{Text: "Preview: nothing is stored. Ctrl+Q leaves.", Importance: widget.WarningImportance}, nil, nil, nil, content)
	}
	v.content.Objects, v.focus = []fyne.CanvasObject{content}, focus
	v.content.Refresh()
	v.Refocus()
}

// page shows text in a readable column, with buttons below it.
func (v *view) page(title, text string, more fyne.CanvasObject, buttons ...fyne.CanvasObject) {
	heading := &widget.Label{Text: title, SizeName: theme.SizeNameHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	body := container.NewVBox(heading)
	for paragraph := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' }) {
		body.Add(large(paragraph))
	}
	if more != nil {
		body.Add(more)
	}
	body.Add(container.NewPadded(container.NewHBox(buttons...)))
	v.show(container.NewVScroll(container.New(column{}, body)), nil)
}

// column centres one object at a width that is comfortable to read.
type column struct{}

const columnWidth, columnTop = 820, 50

func (column) MinSize(o []fyne.CanvasObject) fyne.Size {
	return o[0].MinSize().AddWidthHeight(0, columnTop)
}

func (column) Layout(o []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width, columnWidth)
	o[0].Resize(fyne.NewSize(width, size.Height-columnTop))
	o[0].Move(fyne.NewPos((size.Width-width)/2, columnTop))
}

func (v *view) consent() {
	v.page("Taking part", v.session.Study.Protocol.Consent, nil, primary("I agree", v.agree), widget.NewButton("I do not agree", func() {
		v.page("That is fine", "Nothing has been stored. Please hand the computer back.", nil)
	}))
}

// agree is the first moment at which anything is stored.
func (v *view) agree() {
	v.code = study.NewCode()
	v.session.ID, v.session.At = study.IDOf(v.code), time.Now()
	if s, now := v.session.Study, time.Now(); !v.preview {
		v.Save("the study", func() error { return s.Keep(v.Store, now) })
		ui.Remember(v.Host, runningKey, v.session.ID)
	}
	v.session.Log(study.Event{Kind: study.Consented})
	v.page("Your code is "+v.code, "Please write it down, or take a picture of it. We do not store your name, so this code is the only way to have your data erased later.",
		nil, primary("I have the code", v.proceed))
}

func (v *view) proceed() {
	switch p := v.session.Study.Protocol; {
	case v.session.Has(study.Briefed):
		v.next("")
	case len(p.Questions) > 0 && !v.session.Has(study.Replied):
		v.questions()
	default:
		text := p.Instructions
		if slices.ContainsFunc(v.session.Trials, func(t study.Trial) bool { return t.Quiz == nil && t.Condition != study.Numeric }) {
			text += "\nFirst, a short lesson on the controls."
		}
		v.page("What to do", text, nil, primary("Continue", v.lesson))
	}
}

func (v *view) questions() {
	questions, form := v.session.Study.Protocol.Questions, container.NewVBox()
	replies := make([]string, len(questions))
	for i, q := range questions {
		var field fyne.CanvasObject = &widget.RadioGroup{Options: q.Options, Horizontal: len(strings.Join(q.Options, "     ")) < 80, OnChanged: func(s string) { replies[i] = s }}
		if q.Options == nil {
			entry := widget.NewEntry()
			entry.OnChanged, field = func(s string) { replies[i] = s }, entry
		}
		form.Objects = append(form.Objects, large(q.Text), field)
	}
	v.page("About you", "You may leave any of these empty.", form, primary("Continue", func() {
		for i, q := range questions {
			v.session.Log(study.Event{Kind: study.Replied, Key: q.ID, Text: replies[i]})
		}
		v.proceed()
	}))
}

// next goes on to the next trial, by way of a page if there is anything to say. No clock runs on a page.
func (v *view) next(result string) {
	s, done := v.session, v.session.Done()
	if done == len(s.Trials) {
		text := result + "\n" + s.Study.Protocol.Debrief
		if v.code != "" {
			text += "\nYour code for having your data erased is " + v.code + "."
		}
		v.page("Finished", text+"\nPlease hand the computer back.", nil)
		return
	}
	t, title, text := s.Trials[done], "Ready?", result
	if every := s.Study.Protocol.BreakEvery; every > 0 && done > 0 && done%every == 0 {
		title, text = "Time for a break", text+"\nRest for as long as you like."
	}
	if done == 0 || describe(t, s.Study) != describe(s.Trials[done-1], s.Study) {
		text += "\n" + describe(t, s.Study)
	}
	if text == "" {
		v.armed = time.Now().Add(doubleClick)
		v.trial()
		return
	}
	v.page(title, text, nil, primary("Start", func() {
		if t.Quiz != nil {
			v.armed = time.Now().Add(doubleClick)
		}
		v.trial()
	}))
}

func describe(t study.Trial, s *study.Study) string {
	if t.Quiz != nil {
		return "Look at the picture, and answer the question."
	}
	text := map[study.Condition]string{
		study.Overlay: "Cover the shape exactly.",
		study.Apart:   "Copy the shape on the left onto the empty square, in the same place.",
		study.Feedback: fmt.Sprintf("Copy the shape on the left onto the empty square. You may submit up to %d times. Each try is scored from 0 to 1, and the best counts.",
			s.Protocol.Feedback.Submissions),
		study.Numeric: "Read the description, look at the picture, and type the numbers.",
	}[t.Condition]
	if t.Phase == study.Practice {
		text = "Practice. " + text
	}
	asked := strings.NewReplacer("pos", "position").Replace(strings.Join(t.Task.Asked().Names(), ", "))
	if text += " You set: " + asked + "."; t.Limit > 0 {
		text += fmt.Sprintf(" You have %g seconds.", t.Limit)
	}
	return text
}
