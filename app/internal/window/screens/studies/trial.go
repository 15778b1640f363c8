package studies

import (
	"math"
	"time"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
)

// workArea is the middle of a trial's or a lesson's page, where the answer is made.
type workArea struct {
	content, tools fyne.CanvasObject
	focus          fyne.Focusable
	// answer returns the board to submit, or nil for what has been typed. A question has its own buttons instead.
	answer func() edit.Board
	// update, if it is set, follows the page after each act.
	update func(study.Page)
}

func (v *view) workArea(page study.Page) workArea {
	switch {
	case page.Quiz != nil:
		return v.questionArea(page)
	case page.Form != nil:
		return v.typingArea(page)
	default:
		return v.draggingArea(page)
	}
}

func (v *view) questionArea(page study.Page) workArea {
	quiz := *page.Quiz
	quiz.Image = v.session.Image()
	content, focus := panels.QuestionFormIn(v.session.Words(), quiz, func(answer string) {
		v.send(page.ID, study.Act{Kind: study.ActAnswer, Answer: answer})
	})
	return workArea{content: content, focus: focus}
}

func (v *view) showLesson(page study.Page) {
	work := v.workArea(page)
	exercise := largeText(page.Text)
	remark := newRemark(page)
	buttons := container.NewHBox()
	if page.Form != nil {
		buttons.Add(v.submitButton(page.ID, work))
	}

	v.update = func(page study.Page) {
		exercise.SetText(page.Text)
		work.follow(page, remark)
	}
	v.show(framed(container.NewVScroll(exercise), work.content, foot(work.tools, remark, buttons)), work.focus)
}

func (w workArea) follow(page study.Page, remark *widget.Label) {
	if remark.Text != page.Remark {
		setRemark(remark, page)
	}
	if w.update != nil {
		w.update(page)
	}
}

func newRemark(page study.Page) *widget.Label {
	remark := ui.Note("")
	remark.Alignment = fyne.TextAlignTrailing
	setRemark(remark, page)
	return remark
}

// setRemark makes a short remark, such as a score, large. One about a marked field has the mark's colour.
func setRemark(remark *widget.Label, page study.Page) {
	const short = 48 // letters
	remark.SizeName = theme.SizeNameText
	if utf8.RuneCountInString(page.Remark) <= short {
		remark.SizeName = theme.SizeNameSubHeadingText
	}
	remark.Importance = widget.HighImportance
	if page.Fault.Row > 0 {
		remark.Importance = widget.DangerImportance
	}
	remark.SetText(page.Remark)
}

func (v *view) showTrial(page study.Page) {
	work := v.workArea(page)
	remark := newRemark(page)
	countdown := &widget.Label{Alignment: fyne.TextAlignTrailing}
	buttons, keep := v.trialButtons(page, work)

	v.update = func(page study.Page) {
		if page.CanKeep {
			keep()
		}
		work.follow(page, remark)
	}
	v.show(framed(v.trialHead(page, countdown), work.content, foot(work.tools, remark, buttons)), work.focus)

	shown := study.Act{Kind: study.ActShow, Scale: v.scale()}
	if page.Quiz == nil {
		shown.CanvasPixels = float64(v.canvasSide()) * v.scale()
	}
	v.send(page.ID, shown)

	life := fyne.CurrentApp().Lifecycle()
	life.SetOnExitedForeground(func() { v.send(page.ID, study.Act{Kind: study.ActLoseFocus}) })
	life.SetOnEnteredForeground(func() { v.send(page.ID, study.Act{Kind: study.ActGainFocus}) })
	v.tick(page, countdown)
}

func (v *view) trialHead(page study.Page, countdown *widget.Label) fyne.CanvasObject {
	position := v.say("trial.progress", texts.Number("trial", page.ID.Trial), texts.Number("trials", page.Trials))
	progress := &widget.Label{Text: position, Alignment: fyne.TextAlignTrailing}
	status := container.NewVBox(layout.NewSpacer(), container.NewHBox(layout.NewSpacer(), countdown, progress),
		layout.NewSpacer())
	return container.NewBorder(nil, nil, nil, ui.AtLeast(330, status), container.NewVScroll(ui.Note(page.Text)))
}

func foot(tools fyne.CanvasObject, remark *widget.Label, buttons fyne.CanvasObject) fyne.CanvasObject {
	if tools == nil {
		tools = layout.NewSpacer()
	}
	middle := container.NewVBox(layout.NewSpacer(), remark, layout.NewSpacer())
	return container.NewBorder(nil, nil, container.NewCenter(tools), container.NewCenter(buttons), middle)
}

func (v *view) submitButton(page study.PageID, work workArea) fyne.CanvasObject {
	return ui.AtLeast(140, ui.Primary(widget.NewButton(v.say("submit"), func() {
		v.board.Finish()
		fyne.Do(v.Refocus) // not yet, or a Space that pressed the button would be typed into a field
		v.send(page, study.Act{Kind: study.ActSubmit, Board: work.answer()})
	})))
}

// trialButtons has Submit first, so that Tab from the last field never lands on giving up.
// After a try with feedback, keep turns giving up into keeping the best try.
func (v *view) trialButtons(page study.Page, work workArea) (buttons *fyne.Container, keep func()) {
	leave := study.ActGiveUp
	giveUp := widget.NewButton(v.say("give_up"), func() {
		v.board.Finish()
		v.send(page.ID, study.Act{Kind: leave})
	})
	keep = func() {
		if leave != study.ActKeep {
			leave = study.ActKeep
			giveUp.SetText(v.say("keep_best"))
		}
	}

	buttons = container.NewHBox()
	if work.answer != nil {
		buttons.Add(v.submitButton(page.ID, work))
		buttons.Add(ui.AtLeast(40, &widget.Label{}))
	}
	var room float32
	if page.Condition == study.Feedback { // room for both labels keeps Submit under the pointer
		room = widget.NewButton(v.say("keep_best"), nil).MinSize().Width
	}
	buttons.Add(ui.AtLeast(room, giveUp))
	return buttons, keep
}

// tick shows the seconds that are left, and tells the session when there are none.
func (v *view) tick(page study.Page, countdown *widget.Label) {
	left, limited := v.session.TimeLeft()
	if !limited {
		return
	}
	if left <= 0 {
		v.board.Finish()
		v.send(page.ID, study.Act{Kind: study.ActTick})
		return
	}

	text := v.say("trial.left", texts.Number("seconds", math.Ceil(left.Seconds())))
	if left.Seconds() <= page.Warning {
		text = v.session.Words().Paragraph(v.say("trial.warning"), text)
		countdown.Importance = widget.DangerImportance
		countdown.TextStyle.Bold = true
	}
	countdown.SetText(text)

	var timer *time.Timer
	timer = time.AfterFunc(left%time.Second, func() {
		fyne.Do(func() {
			if v.timer == timer { // the page may have turned meanwhile
				v.tick(page, countdown)
			}
		})
	})
	v.timer = timer
}
