package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// inTextNote is among the notes of an episode that was played without the service's own tool calls.
const inTextNote = "the model takes no tools, so it wrote its moves as JSON in text"

// episode is a model at a board.
type episode struct {
	board *Board
	// inText is set once the model has been told how to write calls in its text.
	inText bool
	onStep func(refine.Step)
	steps  []refine.Step
}

// Play lets a model work the board until it submits or its moves run out. It reports each step as it happens, and
// returns them all; after an error, those so far. The same replies always lead to the same requests, so an episode
// that was interrupted replays from those that are stored.
func Play(
	ctx context.Context, m model.Model, item task.Item, examples []task.Item, o refine.Options, onStep func(refine.Step),
) ([]refine.Step, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}

	e := &episode{board: NewBoard(item, o), onStep: onStep}
	opening := e.board.Opening(examples)
	err := e.converse(ctx, m, opening)
	if errors.Is(err, model.ErrNoTools) && len(e.steps) == 0 {
		e.inText = true
		opening.Tools = nil
		opening.Prompt = append(opening.Prompt, e.howToWriteCalls())
		err = e.converse(ctx, m, opening)
	}
	if err != nil {
		return e.steps, err
	}

	e.finish()
	return e.steps, nil
}

func (e *episode) converse(ctx context.Context, m model.Model, opening model.Request) error {
	var turns []model.Turn
	for {
		reply, err := m.Ask(ctx, opening.WithTurns(turns))
		if err != nil {
			return err
		}

		results := e.take(reply)
		if e.board.IsOver() {
			return nil
		}

		turn := e.answer(reply, results)
		if len(turns) == 0 && len(reply.Calls) == 0 && !e.inText {
			// It may never have seen the tools: llama.cpp accepts them, and drops them if the model's template has none.
			e.inText = true
			turn.Next = append(turn.Next, e.howToWriteCalls())
		}
		turns = append(turns, turn)
	}
}

func (e *episode) howToWriteCalls() task.Part {
	return task.Part{Text: toolsInWords(e.board.item.Task.Asked(), e.board.options.Terms)}
}

// take makes a reply's moves, as many as there are left. A reply without a call is one bad move.
func (e *episode) take(reply model.Reply) []model.ToolResult {
	calls := reply.Calls
	isWritten := e.inText && len(calls) == 0
	if isWritten {
		calls = callsIn(reply.Text, e.board.options.Moves)
	}
	if len(calls) == 0 {
		calls = []model.ToolCall{{}}
	}

	var results []model.ToolResult
	for i, call := range calls {
		if e.board.IsOver() {
			break
		}

		step := e.board.Do(call)
		step.Move.InText = isWritten
		if i == 0 {
			step.Reply = &reply
			step.Milliseconds = reply.Milliseconds
		}
		e.add(e.annotated(step, reply))
		results = append(results, e.board.Result(*step.Move))
	}
	return results
}

// annotated adds what the reply and the way of calling mean for a step that may be the last.
func (e *episode) annotated(s refine.Step, reply model.Reply) refine.Step {
	if s.Outcome != score.Answered && reply.Stopped != "" {
		s.Outcome = reply.Stopped
	}
	if s.Move.InText {
		s.Notes = append(s.Notes, inTextNote)
	}
	s.Notes = append(s.Notes, reply.Notes...)
	return s
}

func (e *episode) add(s refine.Step) {
	e.steps = append(e.steps, s)
	e.onStep(s)
}

// answer returns the turn that tells the model what its reply did. Only calls that the service made have results of
// their own; others are answered in the message.
func (e *episode) answer(reply model.Reply, results []model.ToolResult) model.Turn {
	if len(reply.Calls) > 0 {
		return model.Turn{Reply: reply, Results: results, Next: e.board.Picture()}
	}

	var lines []string
	for _, result := range results {
		lines = append(lines, result.Text)
	}
	return model.Turn{Reply: reply, Next: slices.Concat(task.Prompt{{Text: strings.Join(lines, "\n")}}, e.board.Picture())}
}

// finish adds the stages that follow any answer.
func (e *episode) finish() {
	for step := range refine.After(e.board.item, e.steps[len(e.steps)-1], e.board.options) {
		e.add(step)
	}
}

// Reread repeats what followed the moves of a stored episode. The moves stay as they were read, since each reply
// answered the picture of those before it.
func Reread(item task.Item, stored []refine.Step, o refine.Options) []refine.Step {
	moves := slices.DeleteFunc(slices.Clone(stored), func(s refine.Step) bool { return s.Stage != refine.ByMove })
	if len(moves) == 0 {
		return stored
	}
	return slices.AppendSeq(moves, refine.After(item, moves[len(moves)-1], o))
}
