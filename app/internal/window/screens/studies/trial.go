package studies

import (
	"fmt"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
)

// workArea is the middle of a trial's page, where the answer is made.
type workArea struct {
	content, tools fyne.CanvasObject
	focus          fyne.Focusable
	// editor holds the board to submit. A question has none, and takes its answer by its own buttons.
	editor *edit.Editor
	// canvasSide measures the canvas, in the layout's units, once it is on show.
	canvasSide func() float32
}

func (v *view) workArea(page study.Page) workArea {
	switch page.Condition {
	case study.Answering:
		return v.questionArea(page)
	case study.Numeric:
		return v.typingArea(page)
	default:
		return v.draggingArea(page)
	}
}

func (v *view) questionArea(page study.Page) workArea {
	quiz := *page.Quiz
	quiz.Image = v.session.Image()
	content, focus := panels.QuestionForm(quiz, func(answer string) {
		v.send(page.ID, study.Act{Kind: study.ActAnswer, Answer: answer})
	})
	return workArea{content: content, focus: focus, canvasSide: func() float32 { return 0 }}
}

func (v *view) showTrial(page study.Page) {
	work := v.workArea(page)
	countdown := widget.NewLabel("")
	frame := container.NewBorder(trialHeader(page, countdown), v.trialFooter(page, work), nil, nil, work.content)
	v.show(container.NewPadded(frame), work.focus)

	// A display that doubles its pixels does not say so in Scale.
	pixels, _ := v.Window.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	scale := float64(pixels) / 1000
	v.send(page.ID, study.Act{Kind: study.ActShow, CanvasPixels: float64(work.canvasSide()) * scale, Scale: scale})

	life := fyne.CurrentApp().Lifecycle()
	life.SetOnExitedForeground(func() { v.send(page.ID, study.Act{Kind: study.ActLoseFocus}) })
	life.SetOnEnteredForeground(func() { v.send(page.ID, study.Act{Kind: study.ActGainFocus}) })
	v.tick(page.ID, countdown)
}

func trialHeader(page study.Page, countdown *widget.Label) fyne.CanvasObject {
	progress := widget.NewProgressBar()
	progress.Max = float64(page.Trials)
	progress.Value = float64(page.ID.Trial - 1)
	progress.TextFormatter = func() string { return "" }

	status := container.NewHBox(countdown, widget.NewLabel(fmt.Sprintf("%d of %d", page.ID.Trial, page.Trials)))
	return container.NewVBox(
		container.NewBorder(nil, nil, nil, status, ui.Note(page.Text)),
		container.NewGridWrap(fyne.NewSize(240, 5), progress),
	)
}

func (v *view) trialFooter(page study.Page, work workArea) fyne.CanvasObject {
	remark := largeText(page.Remark)
	submit := widget.NewButton("Submit", func() {
		v.board.Finish()
		v.Refocus()
		if v.send(page.ID, study.Act{Kind: study.ActSubmit, Board: work.editor.Board()}) {
			remark.SetText(v.session.Page().Remark)
		}
	})
	submit.Importance = widget.HighImportance
	submit.Hidden = work.editor == nil

	giveUp := widget.NewButton("I give up", func() {
		v.board.Finish()
		v.send(page.ID, study.Act{Kind: study.ActGiveUp})
	})

	buttons := container.NewHBox(giveUp, ui.AtLeast(60, &widget.Label{}), ui.AtLeast(140, submit))
	return container.NewBorder(nil, nil, work.tools, buttons, remark)
}

// tick shows the seconds that are left, and tells the session when there are none.
func (v *view) tick(page study.PageID, countdown *widget.Label) {
	left, limited := v.session.TimeLeft()
	if !limited {
		return
	}
	if left <= 0 {
		v.board.Finish()
		v.send(page, study.Act{Kind: study.ActTick})
		return
	}
	countdown.SetText(fmt.Sprintf("%.0f s left", math.Ceil(left.Seconds())))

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

func editorOf(b *study.Board) *edit.Editor { return edit.New(b.Start, b.Free, b.Gestures...) }

func gestureAct(g edit.Gesture) study.Act {
	return study.Act{Kind: study.ActGesture, Action: g.Action, Board: g.Board}
}
