package studies

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

func (v *view) tools(free tangram.Fields) *fyne.Container {
	row := container.NewHBox(v.Button("Undo", theme.ContentUndoIcon(), v.board.Undo), v.Button("Redo", theme.ContentRedoIcon(), v.board.Redo), v.Button("Fit", theme.ZoomFitIcon(), v.board.Fit))
	if free.Has(tangram.Flip) {
		row.Add(v.Button("Flip", nil, v.board.Flip))
	}
	return row
}

// trial shows the next trial. One that was interrupted comes back as it was left.
func (v *view) trial() {
	s := v.session
	earlier := s.Attempt(s.Done() + 1)
	t, editor := earlier.Trial, edit.New(earlier.Start, earlier.Task.Asked(), earlier.Gestures...)
	remark, timer, progress := large(""), widget.NewLabel(""), widget.NewProgressBar()
	progress.Max, progress.Value = float64(len(s.Trials)), float64(s.Done())
	progress.TextFormatter = func() string { return "" }
	submit := primary("Submit", func() { v.submit(editor, remark) })
	giveUp := widget.NewButton("I give up", func() {
		if time.Now().After(v.armed) {
			v.end(score.GaveUp)
		}
	})
	var work, tools fyne.CanvasObject
	var focus fyne.Focusable = v.board
	if t.Quiz != nil {
		work, focus = v.question(t)
		submit.Hide()
	} else if t.Condition == study.Numeric {
		work, focus = v.numeric(t, editor)
	} else {
		work, tools = v.dragging(t, editor), v.tools(t.Task.Asked())
	}
	status := container.NewHBox(timer, widget.NewLabel(fmt.Sprintf("%d of %d", s.Done()+1, len(s.Trials))))
	top := container.NewVBox(container.NewBorder(nil, nil, nil, status, ui.Note(describe(t, s.Study))), container.NewGridWrap(fyne.NewSize(240, 5), progress))
	v.show(container.NewPadded(container.NewBorder(top, container.NewBorder(nil, nil, tools, container.NewHBox(giveUp, ui.AtLeast(60, &widget.Label{}), ui.AtLeast(140, submit)), remark), nil, nil, work)), focus)

	// A display that doubles its pixels does not say so in Scale.
	pixels, _ := v.Window.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	side := v.board.PositionOf(tangram.Canvas().Max).X - v.board.PositionOf(geom.Point{}).X
	if t.Condition == study.Numeric {
		side = tangram.ImageSide
	} else if t.Quiz != nil {
		side = 0
	}
	s.Begin(float64(side)*float64(pixels)/1000, float64(pixels)/1000)
	life := fyne.CurrentApp().Lifecycle()
	life.SetOnExitedForeground(func() { s.Log(study.Event{Kind: study.Blurred}) })
	life.SetOnEnteredForeground(func() { s.Log(study.Event{Kind: study.Focused}) })
	if t.Limit > 0 {
		v.tick(t.Limit, timer)
	}
}

// tick shows the seconds that are left, and ends the trial when there are none.
func (v *view) tick(limit float64, timer *widget.Label) {
	left := limit - v.session.Elapsed().Seconds()
	if left <= 0 {
		v.end(score.Timeout)
		return
	}
	timer.SetText(fmt.Sprintf("%.0f s left", math.Ceil(left)))
	var clock *time.Timer
	clock = time.AfterFunc(time.Duration((left-math.Ceil(left)+1)*float64(time.Second)), func() {
		fyne.Do(func() {
			if v.clock == clock {
				v.tick(limit, timer)
			}
		})
	})
	v.clock = clock
}

func (v *view) stopTrial() {
	v.clock, v.board.OnGesture, v.board.OnChanged, v.board.OnGrabbed = nil, nil, nil, nil
	fyne.CurrentApp().Lifecycle().SetOnExitedForeground(nil)
	fyne.CurrentApp().Lifecycle().SetOnEnteredForeground(nil)
}

func (v *view) submit(editor *edit.Editor, remark *widget.Label) {
	v.board.Finish()
	v.Refocus()
	s := v.session
	if res := s.Attempt(s.Done() + 1); len(editor.Board().Placed()) < len(res.Truth) || len(res.Gestures) == 0 {
		remark.SetText("Finish your answer first, or give up.")
		return
	}
	iou, ended := s.Submit(editor.Board())
	if !ended {
		remark.SetText(fmt.Sprintf("Try %d of %d scored %s.", s.Attempt(s.Done()+1).Submissions, s.Study.Protocol.Feedback.Submissions, score.Decimals(iou)))
		return
	}
	v.ended()
}

func (v *view) end(outcome score.Outcome) {
	v.board.Finish()
	v.session.End(outcome)
	v.ended()
}

func (v *view) ended() {
	v.stopTrial()
	res := v.session.Attempt(v.session.Done())
	var said []string
	if res.Outcome == score.Timeout {
		said = append(said, "Time was up.")
	}
	if scores := v.session.Study.AidsIn(res.Trial).Scores; scores && res.Quiz != nil {
		said = append(said, "The right answer was "+res.Quiz.Right+".")
	} else if scores || res.Condition == study.Feedback && res.Submissions > 0 {
		said = append(said, "Your score was "+score.Decimals(score.IoU(res.Truth, res.Pieces))+", where 1 is a perfect match.")
	}
	v.next(strings.Join(said, " "))
}

// dragging gives the board the target only in the overlay condition, so nothing else can snap to it.
func (v *view) dragging(t study.Trial, editor *edit.Editor) fyne.CanvasObject {
	s, aids, target := v.session, v.session.Study.AidsIn(t), tangram.Region(t.Truth)
	puzzle := widgets.Puzzle{Editor: editor, Tray: t.Task.Asked().Has(tangram.Pos)}
	if t.Condition == study.Overlay {
		puzzle.Target = target
	}
	if len(t.Truth) == 1 {
		editor.Select(0)
	}
	v.stopTrial()
	v.board.SetAids(widgets.Aids{Snap: aids.Snapping, Step: aids.Step})
	v.board.SetPuzzle(puzzle)
	last := slices.Clone(editor.Board())
	v.board.OnGrabbed = func() {
		s.Log(study.Event{Kind: study.Grabbed, Piece: editor.Selected() + 1, Pose: new(editor.Board()[editor.Selected()])})
	}
	v.board.OnChanged = func() {
		for i, slot := range editor.Board() {
			if slot != last[i] {
				last[i] = slot
				s.Log(study.Event{Kind: study.Sampled, Piece: i + 1, Pose: &slot})
			}
		}
	}
	v.board.OnGesture = func(g edit.Gesture) {
		copy(last, g.Board)
		s.Log(study.Event{Kind: g.Action, Board: g.Board})
	}
	if t.Condition == study.Overlay {
		return v.board
	}
	picture := widgets.NewPicture(fyne.NewSquareSize(200))
	picture.ShowCanvas(func(colours render.Palette) render.Scene { return colours.Target(target) })
	return container.New(beside{v.board}, picture, v.board)
}

// beside shows the target to the left of the board, at the size and height of the board's canvas.
type beside struct{ board *widgets.Board }

func (b beside) MinSize([]fyne.CanvasObject) fyne.Size {
	return b.board.MinSize().AddWidthHeight(300, 0)
}

func (b beside) Layout(o []fyne.CanvasObject, size fyne.Size) {
	left := size.Width / 2
	b.board.Move(fyne.NewPos(left, 0))
	b.board.Resize(fyne.NewSize(size.Width-left, size.Height))
	side := min(left, size.Height, b.board.PositionOf(tangram.Canvas().Max).X-b.board.PositionOf(geom.Point{}).X+1)
	o[0].Move(fyne.NewPos((left-side)/2, (size.Height-side)/2))
	o[0].Resize(fyne.NewSquareSize(side))
}
