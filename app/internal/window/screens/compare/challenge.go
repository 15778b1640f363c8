package compare

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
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

// attempt is a visitor's try at the item on show. It is saved as free play, gesture by gesture.
type attempt struct {
	*viewer
	answer store.Answer
	board  *widgets.Board // nil for a quiz
	began  time.Time
	frames []answers.Frame
}

// challenge hides every answer, and gives the item to a visitor.
func (v *viewer) challenge() {
	item, err := v.exhibit.Set.WithImage(v.exhibit.Item)
	if v.stop(); v.Failed(err) {
		return
	}
	a := &attempt{viewer: v, answer: answers.New(item, visitor, store.FreePlay, time.Now()), began: time.Now()}
	back := v.Button("Back", nil, v.endChallenge)
	var work, bar fyne.CanvasObject
	if item.Quiz != nil {
		work, v.focus = panels.QuestionForm(*item.Quiz, a.say)
		bar = container.NewBorder(nil, nil, nil, back, ui.Heading("Your turn."))
	} else {
		done := v.Button("Done", nil, a.finish)
		done.Importance, work = widget.HighImportance, a.newBoard(item)
		bar = container.NewBorder(nil, nil, nil, container.NewHBox(back, ui.AtLeast(100, done)), ui.Heading("Your turn: cover the shape. Drag a piece or its handles; right-click flips it."))
	}
	v.attempt, v.content.Objects = a, []fyne.CanvasObject{container.NewBorder(nil, bar, nil, nil, work)}
	v.content.Refresh()
	v.RefreshCommands()
}

func (a *attempt) newBoard(item task.Item) *widgets.Board {
	free := item.Task.Asked()
	editor := edit.New(edit.Start(item.Given(), free, item.ID), free)
	if a.board = widgets.NewBoard(); len(item.Truth) == 1 {
		editor.Select(0)
	}
	a.board.SetPuzzle(widgets.Puzzle{Editor: editor, Target: tangram.Region(item.Truth), Tray: free.Has(tangram.Pos)})
	a.board.OnKey, a.focus, a.frames = a.TypedKey, a.board, []answers.Frame{{Pieces: editor.Board().Placed()}}
	a.board.OnChanged = func() {
		a.frames = append(a.frames, answers.Frame{Seconds: time.Since(a.began).Seconds(), Pieces: editor.Board().Placed()})
	}
	a.board.OnGesture = func(g edit.Gesture) {
		a.answer.Aids = []string{"challenge"}
		answer, now := a.answer, time.Now()
		a.Save("the visitor's answer", func() error { return answers.SaveGesture(a.Store, answer, g, now) })
	}
	return a.board
}

func (a *attempt) commands() []ui.Command {
	back := ui.Command{Label: "Back", Key: fyne.KeyEscape, Run: a.endChallenge}
	if a.board == nil {
		return []ui.Command{back}
	}
	commands := slices.DeleteFunc(ui.BoardCommands(a.board), func(c ui.Command) bool { return c.Key == back.Key })
	return append(commands, back, ui.Command{Menu: "Piece", Label: "Put back in the tray", Key: fyne.KeyDelete, Run: a.board.PutBack},
		ui.Command{Menu: "Compare", Label: "Done", Key: fyne.KeyD, Run: a.finish})
}

func (a *attempt) say(said string) {
	a.answer.Outcome, a.answer.Said, a.answer.Aids = score.Answered, said, []string{"challenge"}
	answer := a.answer
	a.Save("the visitor's answer", func() error { return a.Store.SaveAnswer(answer) })
	a.reveal(results.Detail{})
}

func (a *attempt) finish() {
	a.board.Finish()
	if a.answer.Pieces = a.board.Editor().Board().Placed(); a.answer.Aids == nil || len(a.answer.Pieces) == 0 {
		a.endChallenge()
		return
	}
	a.answer.Outcome = score.Answered
	a.reveal(results.Detail{Frames: a.frames})
}

func (a *attempt) reveal(detail results.Detail) {
	a.view.Withheld = false
	if added, err := a.exhibit.Set.AddFreePlay(a.exhibit.Item, a.answer, detail); !a.Failed(err) {
		a.join(added)
	}
}

func (v *viewer) endChallenge() {
	if v.attempt == nil {
		return
	}
	if v.attempt.board != nil {
		v.attempt.board.Finish()
	}
	v.attempt, v.focus, v.content.Objects = nil, nil, []fyne.CanvasObject{v.stage}
	v.content.Refresh()
	v.RefreshCommands()
}
