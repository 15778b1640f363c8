package transcript

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func moveName(m refine.Move) string {
	switch {
	case m.Refusal != "":
		return "a bad call"
	case m.Piece == 0:
		return m.Tool
	}
	return fmt.Sprintf("%s piece %d", m.Tool, m.Piece)
}

// Call is a move as the agent wrote it, on one line.
func Call(m refine.Move) string {
	if m.Tool == "" {
		return "(no call)"
	}
	return strings.Join(strings.Fields(m.Tool+" "+m.Arguments), " ")
}

// addMove writes the reply before the first move that it made. An outside agent's moves have no reply.
func (w *writer) addMove(step refine.Step, result string) {
	if step.Reply != nil {
		name := fmt.Sprint("before move ", step.Round)
		w.addThinking(step, name)
		if step.Reply.Text != "" {
			w.add(fmt.Sprintf("Raw reply (%s):\n%s", name, w.shortened(step.Reply.Text)))
		}
	}

	move := *step.Move
	marks := phrase.If(move.Refusal != "", ", a bad call") + phrase.If(move.InText, ", written in text")
	lines := []string{fmt.Sprintf("Move %d%s: %s", step.Round, marks, w.shortened(Call(move)))}
	if result != "" {
		lines = append(lines, "Result: "+result)
	}
	if step.Reply != nil {
		lines = append(lines, usageOf(step))
	}
	w.add(strings.TrimSpace(strings.Join(lines, "\n")))
}

// replay makes an episode's moves again to learn their results, which are not stored.
type replay struct {
	item    task.Item
	options refine.Options
	// board is nil before the first move.
	board *agent.Board
	// astray is set once a move ends otherwise than it did, as on a figure that has been corrected since.
	astray bool
}

func newReplay(item task.Item, o refine.Options) *replay { return &replay{item: item, options: o} }

// resultOf takes the moves in order. It is empty where the result cannot be known.
func (r *replay) resultOf(step refine.Step) string {
	if r.board == nil {
		r.board = agent.NewBoard(r.item, r.options)
	}

	move := *step.Move
	if move.Refusal != "" {
		r.board.Do(model.ToolCall{}) // any bad call uses up a move alike
		return r.board.Result(move).Text
	}

	again := r.board.Do(model.ToolCall{Name: move.Tool, Arguments: move.Arguments})
	r.astray = r.astray || again.Move.Refusal != "" || !slices.EqualFunc(again.Pieces, step.Pieces, samePose)
	if r.astray {
		return ""
	}
	return r.board.Result(*again.Move).Text
}

// samePose allows for another processor's rounding.
func samePose(p, q tangram.Piece) bool {
	const noise = 1e-6

	apart := p.Pos.Dist(q.Pos) + math.Abs(p.Angle-q.Angle) + math.Abs(p.Size-q.Size)
	return p.Kind == q.Kind && p.Flip == q.Flip && apart < noise
}
