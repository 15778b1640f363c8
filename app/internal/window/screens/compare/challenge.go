package compare

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

var visitor = answers.Person("visitor")

// challenge is a visitor's try at the item on show. It is saved as free play, gesture by gesture.
type challenge struct {
	*ui.Host
	viewer *viewer
	board  *ui.BoardTools // nil for a question
	focus  fyne.Focusable // what takes the keys, if anything does

	answer  store.Answer
	began   time.Time
	frames  []answers.Frame
	touched bool
}

// startChallenge hides every answer, and gives the item to a visitor.
func (v *viewer) startChallenge() {
	v.pause()
	item, err := v.comparison.Set.WithImage(v.comparison.Item)
	if v.Failed(err) {
		return
	}

	now := time.Now()
	c := &challenge{Host: v.Host, viewer: v, answer: answers.New(item, visitor, store.FreePlay, now), began: now}
	c.answer.Aids = v.challengeAids(item)
	newContent := c.newQuestionContent
	if v.comparison.Item.Kind().OnBoard() {
		newContent = c.newBoardContent
	}

	v.challenge = c
	v.setContent(newContent(item))
}

// challengeAids says whether the visitor can have seen the truth, which makes their answer a helped one.
func (v *viewer) challengeAids(item task.Item) []string {
	if v.revealed[item.ID] {
		return []string{results.AidChallenge, results.AidSawAnswer}
	}
	return []string{results.AidChallenge, results.AidTruthHeldBack}
}

func (v *viewer) endChallenge() {
	if v.challenge == nil {
		return
	}
	if board := v.challenge.board; board != nil {
		board.Finish()
	}

	v.challenge = nil
	v.setContent(v.shown)
}

func (v *viewer) setContent(content fyne.CanvasObject) {
	v.content.Objects = []fyne.CanvasObject{content}
	v.content.Refresh()
	if v.toolbar != nil {
		ui.SetVisible(v.toolbar, v.challenge == nil)
	}
	v.RefreshCommands()
}

func (c *challenge) newQuestionContent(item task.Item) fyne.CanvasObject {
	form, focus := panels.QuestionForm(*item.Quiz, c.submitSaid)
	c.focus = focus

	bar := container.NewBorder(nil, nil, nil, c.newBackButton(), ui.Heading("Your turn."))
	return container.NewBorder(nil, bar, nil, nil, form)
}

func (c *challenge) newBoardContent(item task.Item) fyne.CanvasObject {
	asked := item.Task.Asked()
	editor := edit.New(edit.Start(item.Given(), asked, item.ID), asked)
	if len(item.Truth) == 1 {
		editor.Select(0)
	}
	c.frames = []answers.Frame{{Pieces: editor.Board().Placed()}}

	c.board = c.NewBoardTools("challenge.aids", widgets.Aids{Snap: true, Step: 45})
	c.board.Open(widgets.Puzzle{Editor: editor, Target: tangram.Region(item.Truth), Tray: asked.Has(tangram.Pos)})
	c.board.OnChanged = c.addFrame
	c.board.OnGesture = c.saveGesture
	c.focus = c.board.Board

	done := c.Button("Done", theme.ConfirmIcon(), c.submitBoard)
	done.Importance = widget.HighImportance
	buttons := container.NewHBox(c.board.Legend, c.newBackButton(), ui.AtLeast(100, done))
	heading := ui.Heading("Your turn: cover the shape. Drag a piece or its handles; right-click flips it.")
	top := ui.Toolbar(ui.Stretch(500, heading), buttons)
	return container.NewBorder(top, c.board.Row, nil, nil, c.board.Board)
}

func (c *challenge) newBackButton() *widget.Button {
	return c.Button("Back", theme.NavigateBackIcon(), c.viewer.endChallenge)
}

func (c *challenge) commands() []ui.Command {
	back := ui.Command{Label: "Back", Key: fyne.KeyEscape, Run: c.viewer.endChallenge}
	if c.board == nil {
		return []ui.Command{back}
	}

	done := ui.Command{Menu: "Compare", Label: "Done", Key: fyne.KeyD, Run: c.submitBoard}
	putBack := ui.Command{Menu: "Piece", Label: "Put back in the tray", Key: fyne.KeyDelete, Run: c.board.PutBack}
	clashes := func(command ui.Command) bool { return command.Key == back.Key || command.Key == done.Key }
	return append(slices.DeleteFunc(c.board.Commands(), clashes), back, putBack, done)
}

func (c *challenge) placed() []tangram.Piece { return c.board.Editor().Board().Placed() }

func (c *challenge) addFrame() {
	c.frames = append(c.frames, answers.Frame{Seconds: time.Since(c.began).Seconds(), Pieces: c.placed()})
}

func (c *challenge) saveGesture(g edit.Gesture) {
	c.touched = true
	used := slices.Concat(c.answer.Aids, c.board.AidNames())
	slices.Sort(used)
	c.answer.Aids = slices.Compact(used)

	answer, now := c.answer, time.Now() // copies, since the saving is done later
	c.Save("the visitor's answer", func() error { return answers.SaveGesture(c.Store, answer, g, now) })
}

// submitBoard has nothing to save, since the gestures have been.
func (c *challenge) submitBoard() {
	c.board.Finish()
	c.answer.Pieces = c.placed()
	if !c.touched || len(c.answer.Pieces) == 0 {
		c.viewer.endChallenge()
		return
	}

	c.answer.Outcome = score.Answered
	c.reveal(results.Detail{Frames: c.frames})
}

func (c *challenge) submitSaid(said string) {
	c.answer.Outcome = score.Answered
	c.answer.Said = said

	answer := c.answer // a copy, since the saving is done later
	c.Save("the visitor's answer", func() error { return c.Store.SaveAnswer(answer) })
	c.reveal(results.Detail{})
}

// reveal shows the truth, and the visitor's answer beside the others, under its place among them.
func (c *challenge) reveal(detail results.Detail) {
	v := c.viewer
	v.view.Withheld = false
	v.addFreePlay(v.comparison, c.answer, detail)

	if shown := v.comparison.Answers(); len(shown) > 0 && shown[0].ID == c.answer.ID {
		v.view.Caption = decks.Place(shown[0], shown)
		v.redraw()
	}
}
