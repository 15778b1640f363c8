// Package agent lets a program work the editor that people work, by tool calls that are answered with a picture.
//
// A Board is one episode's state and rules. Play drives it with a model, and an outside agent may drive it itself.
package agent

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// UsualMoves is the length of an episode for which none is given. Twins' settings have it, so their ids depend on it.
const UsualMoves = 30

// Board is an episode under way. Nothing that it says to the agent depends on a score.
type Board struct {
	item    task.Item
	options refine.Options
	editor  *edit.Editor

	movesMade int
	// worked is set by the first call that is not a bad one.
	worked    bool
	submitted bool
}

// NewBoard starts as the Solve screen does, with the same fields locked.
func NewBoard(item task.Item, o refine.Options) *Board {
	asked := item.Task.Asked()
	start := edit.Start(item.Given(), asked, item.ID)
	return &Board{item: item, options: o, editor: edit.New(start, asked)}
}

// IsOver reports whether the agent has submitted, or has no move left.
func (b *Board) IsOver() bool { return b.submitted || b.movesMade >= b.options.Moves }

// Do makes a move, and returns it as a step. A bad call changes nothing, and counts.
func (b *Board) Do(call model.ToolCall) refine.Step {
	move := refine.Move{Tool: cutToLongestCall(call.Name), Arguments: cutToLongestCall(call.Arguments)}
	piece, err := b.apply(call)
	move.Piece = piece
	if err != nil {
		move.Refusal = err.Error()
	}

	b.movesMade++
	b.worked = b.worked || err == nil
	return b.step(move)
}

// longestCall is the most bytes of a call's arguments. A step keeps no more than that of a bad one.
const longestCall = 2000

func cutToLongestCall(text string) string { return fmt.Sprintf("%.*s", longestCall, text) }

// Restore makes the moves of a stored episode again, so that it can go on.
func (b *Board) Restore(steps []refine.Step) {
	for _, s := range steps {
		switch {
		case s.Move == nil:
		case s.Move.Refusal != "":
			b.movesMade++
		default:
			b.Do(model.ToolCall{Name: s.Move.Tool, Arguments: s.Move.Arguments})
		}
	}
}

// step counts the board as a person's counts: as it stands, or as no answer if it is empty or was never worked.
func (b *Board) step(move refine.Move) refine.Step {
	s := refine.Step{Stage: refine.ByMove, Round: b.movesMade, Move: &move, Outcome: score.Unparseable}
	placed := b.editor.Board().Placed()
	switch {
	case !b.worked:
		s.Notes = []string{"no call was a valid move"}
	case len(placed) == 0:
		s.Notes = []string{"no piece was put on the board"}
	default:
		s.Outcome = score.Answered
		s.Pieces = placed
		s.IoU = b.options.Metric.Of(b.item.Truth, placed)
		s.Reward = s.IoU
	}

	if missing := len(b.item.Truth) - len(s.Pieces); missing > 0 && s.Outcome == score.Answered {
		s.Notes = append(s.Notes, fmt.Sprintf("%d of %d pieces are still in the tray", missing, len(b.item.Truth)))
	}
	if b.IsOver() && !b.submitted {
		s.Notes = append(s.Notes, "the moves ran out")
	}
	return s
}

// Result is what the agent is told of the move that it has just made.
func (b *Board) Result(move refine.Move) model.ToolResult {
	var text string
	switch {
	case move.Refusal != "":
		text = "Nothing changed: " + move.Refusal + "."
	case b.submitted:
		return model.ToolResult{Text: "The board is submitted."}
	default:
		text = b.describe(move.Piece - 1)
	}

	text += fmt.Sprintf(" Moves left: %d.", b.options.Moves-b.movesMade)
	return model.ToolResult{Text: text, Refused: move.Refusal != ""}
}

// describe says where a piece is, by the fields that the agent may change.
func (b *Board) describe(i int) string {
	slot := b.editor.Board()[i]
	free := b.editor.Free()
	if slot.InTray {
		return fmt.Sprintf("Piece %d is in the tray: %s.", i+1, b.options.Terms.Pose(slot.Piece, free&^tangram.Pos))
	}
	return fmt.Sprintf("Piece %d is on the board: %s.", i+1, b.options.Terms.Pose(slot.Piece, free))
}

// Picture returns the message that shows the board. It is empty if images are withheld.
func (b *Board) Picture() task.Prompt {
	if b.options.NoImage {
		return nil
	}

	var numbers []int
	for i, slot := range b.editor.Board() {
		if !slot.InTray {
			numbers = append(numbers, i+1)
		}
	}

	caption := "The board, with the silhouette under the pieces:"
	if b.options.View == task.ApartView {
		caption = "The board, which does not show the silhouette:"
	}
	return task.Prompt{{Text: caption}, {Image: b.item.Attempt(b.options.Terms, b.editor.Board().Placed(), numbers)}}
}

// Opening returns the request that starts the episode: the prompt, the board as it lies, and the tools.
func (b *Board) Opening(examples []task.Item) model.Request {
	o := b.options
	o.Template.Task = o.Template.Whole().Agent
	o.Structured = false
	request := o.Pose(b.item, examples)

	lines := []string{fmt.Sprintf("You have %d moves. Every call is one, even a bad one. "+
		"When they run out, the board counts as it stands.", o.Moves-b.movesMade)}
	for i := range b.editor.Board() {
		lines = append(lines, b.describe(i))
	}
	request.Prompt = append(request.Prompt, task.Part{Text: strings.Join(lines, "\n")})

	if len(b.editor.Board().Placed()) > 0 {
		request.Prompt = slices.Concat(request.Prompt, b.Picture())
	}
	request.Tools = Tools(b.editor.Free(), o.Terms)
	return request
}
