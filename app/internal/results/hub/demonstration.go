package hub

import (
	"context"
	"encoding/json"
	"fmt"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// What found a demonstration's poses.
const (
	bySolver = "program: solver"
	// byTruth is for a figure with gaps or overlaps, which no exact tiling covers.
	byTruth = "program: stored poses"
)

// leastDemonstratedIoU allows for the rounding of a call's numbers.
const leastDemonstratedIoU = 0.999

// addDemonstrations adds a config for each task that places pieces, with the items that the board can solve.
func (p *Plan) addDemonstrations(ctx context.Context) error {
	unsolvable := 0
	for _, c := range p.configs {
		if c.task.IsQuiz() {
			continue
		}

		added := config{task: c.task, isDemonstrations: true}
		for _, all := range c.parts {
			solvable, err := solvablePart(ctx, all, p.options.Terms)
			if err != nil {
				return err
			}
			if len(solvable.items) == 0 {
				return fmt.Errorf("the split %s of %s would be empty: %s", all.split, added.name(), whyUnsolvable)
			}
			unsolvable += len(all.items) - len(solvable.items)
			added.parts = append(added.parts, solvable)
		}
		p.configs = append(p.configs, added)
	}

	if unsolvable > 0 {
		p.warnf("%s given no demonstration: %s.", countWas(unsolvable, "item"), whyUnsolvable)
	}
	return nil
}

const whyUnsolvable = "the board takes no piece that is tiny or huge, or whose centroid is off the canvas"

func solvablePart(ctx context.Context, all part, terms task.Terms) (part, error) {
	isSolvable := make([]bool, len(all.items))
	err := guard.Parallel(ctx, len(all.items), func(i int) error {
		calls, err := callsFor(all.items[i].Task, terms, all.items[i].Truth)
		isSolvable[i] = err == nil && solves(all.items[i], terms, calls)
		return err
	})

	solvable := part{split: all.split}
	figures := map[string]bool{}
	for i, it := range all.items {
		if isSolvable[i] {
			solvable.items = append(solvable.items, it)
			figures[it.Figure.ID()] = true
		}
	}
	solvable.subjects = len(figures)
	return solvable, err
}

// findCalls returns the calls that solve an item, and what found their poses. The solver has the silhouette and the
// given fields, so its tiling need not be the stored one.
func findCalls(ctx context.Context, it task.Item, terms task.Terms) (calls []model.ToolCall, madeBy string, err error) {
	if fit.Exact(it.Truth) {
		tiling, err := solver.Place(ctx, solver.Union(tangram.Region(it.Truth)), it.Given(), it.Task.Asked())
		if err != nil {
			return nil, "", err
		}
		calls, err := callsFor(it.Task, terms, tiling)
		if err == nil && solves(it, terms, calls) {
			return calls, bySolver, nil
		}
	}

	calls, err = callsFor(it.Task, terms, it.Truth)
	return calls, byTruth, err
}

// placeArguments keeps each number as an answer writes it.
type placeArguments struct {
	Piece int             `json:"piece"`
	Pos   json.RawMessage `json:"pos,omitempty"`
	Angle json.RawMessage `json:"angle,omitempty"`
	Size  json.RawMessage `json:"size,omitempty"`
	Flip  json.RawMessage `json:"flip,omitempty"`
}

// callsFor places each piece in the prompt's order, and submits.
func callsFor(t task.Task, terms task.Terms, pieces []tangram.Piece) ([]model.ToolCall, error) {
	var answer struct{ Pieces []placeArguments }
	if err := json.Unmarshal([]byte(agentTerms(terms).Format(t, pieces)), &answer); err != nil {
		return nil, err
	}

	var calls []model.ToolCall
	for i, pose := range answer.Pieces {
		pose.Piece = i + 1
		arguments, err := json.Marshal(pose)
		if err != nil {
			return nil, err
		}
		calls = append(calls, model.ToolCall{Name: "place", Arguments: string(arguments)})
	}
	return append(calls, model.ToolCall{Name: "submit", Arguments: "{}"}), nil
}

// agentTerms drops the form, since an agent's tools take poses.
func agentTerms(terms task.Terms) task.Terms {
	terms.Form = ""
	return terms
}

func movesFor(it task.Item) int { return max(agent.UsualMoves, len(it.Truth)+1) }

func newBoard(it task.Item, terms task.Terms) *agent.Board {
	return agent.NewBoard(it, refine.Options{Terms: agentTerms(terms), Moves: movesFor(it)})
}

func solves(it task.Item, terms task.Terms, calls []model.ToolCall) bool {
	board := newBoard(it, terms)
	var last refine.Step
	for _, call := range calls {
		last = board.Do(call)
		if last.Move.Refusal != "" {
			return false
		}
	}
	return last.IoU >= leastDemonstratedIoU
}
