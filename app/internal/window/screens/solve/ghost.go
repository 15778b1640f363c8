package solve

import (
	"context"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// noStep is the step on show before the first has come.
const noStep = -1

// ghost is a respondent's answer to an item, finished or on its way.
type ghost struct {
	answerID, itemID string
	respondent       answers.Respondent
	refined          bool
	steps            []refine.Step

	// While it is running, it has no result.
	running bool
	outcome score.Outcome
	iou     float64
	notes   []string
	// outdated is set if the figure has been corrected since the answer was given.
	outdated *earlierRevision

	hidden bool
	// shownStep is the step on show, and pieces its pose, or one on the way to it.
	shownStep int
	pieces    []tangram.Piece
}

// earlierRevision is an item as it was when it was answered.
type earlierRevision struct {
	number int
	truth  []tangram.Piece
}

// storedGhosts returns the answers that models and baselines have given to an item, the oldest first.
func storedGhosts(ctx context.Context, workspace *store.Store, item task.Item) ([]*ghost, error) {
	set, loaded, err := results.LoadItem(ctx, workspace, item)
	if err != nil {
		return nil, err
	}

	var all []*ghost
	for _, a := range loaded.Answers {
		if a.Respondent().IsPerson() {
			continue
		}
		detail, err := set.Detail(a)
		if err != nil {
			return nil, err
		}

		g := judgedGhost(a, detail.Steps)
		if a.Outdated {
			given, err := workspace.Answer(a.ID) // a judged answer knows only the item as it now stands
			if err != nil {
				return nil, err
			}
			g.outdated = &earlierRevision{number: a.Revision, truth: given.Truth}
			g.hidden = true
		}
		all = append(all, g)
	}
	return all, nil
}

func judgedGhost(a *results.Answer, steps []refine.Step) *ghost {
	g := &ghost{
		answerID:   a.ID,
		itemID:     a.Item.ID,
		respondent: a.Respondent(),
		refined:    a.By.Setting.Refines(),
		steps:      steps,
		outcome:    a.Outcome,
		iou:        a.Value,
		notes:      a.Notes,
	}
	g.showKept()
	return g
}

// runningGhost returns the ghost of an answer that has no steps yet.
func runningGhost(a store.Answer, refined bool) *ghost {
	return &ghost{
		answerID:   a.ID,
		itemID:     a.Item,
		respondent: answers.By(a),
		refined:    refined,
		running:    true,
		shownStep:  noStep,
	}
}

// conclude gives a running ghost its result.
func (g *ghost) conclude(a store.Answer) {
	g.running = false
	g.outcome = a.Outcome
	g.iou = judge(a.Truth, a.Pieces).Value
	g.notes = a.Notes
}

// judge scores pieces against one tiling.
func judge(truth, pieces []tangram.Piece) *results.Scores {
	scorer := results.Scorer{SkipNearest: true}
	return scorer.Score(truth, task.Answer{Pieces: pieces})
}

func (g *ghost) showStep(step int) {
	g.shownStep = step
	g.pieces = nil
	if step != noStep {
		g.pieces = g.steps[step].Pieces
	}
}

func (g *ghost) showKept() { g.showStep(refine.Kept(g.steps)) }

func (g *ghost) showsAStep() bool { return g.shownStep != noStep }

func (g *ghost) failed() bool { return !g.running && g.outcome == score.Failed }

func (g *ghost) hasResult() bool { return !g.running && g.outcome != score.Failed }

func (g *ghost) canBeAdopted() bool { return g.showsAStep() && len(g.pieces) > 0 && g.outdated == nil }

// replaces reports whether g makes an earlier ghost pointless to list. A failed call replaces no result.
func (g *ghost) replaces(earlier *ghost) bool {
	if earlier.respondent != g.respondent || earlier.refined != g.refined || earlier.running {
		return false
	}
	return earlier.failed() || g.hasResult()
}

func (g *ghost) name() string {
	if g.refined {
		return g.respondent.ShortName() + ", refined"
	}
	return g.respondent.ShortName()
}

// verdict is the short result beside the name.
func (g *ghost) verdict() string {
	switch {
	case g.running:
		return "asking…"
	case g.outdated != nil:
		return "outdated"
	case g.outcome != score.Answered:
		return string(g.outcome)
	}
	return score.Decimals(g.iou)
}

// describeStep says who made a step.
func (g *ghost) describeStep(i int) string {
	var who string
	switch step := g.steps[i]; {
	case step.Stage == refine.BySearch:
		who = "a move of the search"
	case step.Stage == refine.ByPolish:
		who = "the polish"
	case g.respondent.IsBaseline():
		who = "the baseline's answer"
	default:
		who = fmt.Sprintf("the model's round %d", step.Round)
	}

	if g.hasResult() && i == refine.Kept(g.steps) {
		who += " (kept)"
	}
	return fmt.Sprintf("Step %d of %d: %s", i+1, len(g.steps), who)
}

func (g *ghost) remarks() string {
	var notes []string
	if g.outdated != nil {
		notes = append(notes, fmt.Sprintf("given for revision %d, and the figure has changed since", g.outdated.number))
	}

	if g.failed() {
		notes = append(notes, g.notes...)
	} else if g.showsAStep() {
		notes = append(notes, g.steps[g.shownStep].Notes...)
	}
	return strings.Join(notes, "; ")
}

// transcript is all that was said, with the raw replies.
func (g *ghost) transcript() string {
	const longestReply = 20_000 // more makes the text widget slow; exports have it all

	parts := []string{string(g.respondent)}
	if g.failed() {
		parts = append(parts, "The call failed: "+strings.Join(g.notes, "; "))
	}

	for i, step := range g.steps {
		text := fmt.Sprintf("%s. IoU %.3f, reward %.3f.", g.describeStep(i), step.IoU, step.Reward)
		if step.Feedback != "" {
			text += "\nFeedback sent: " + step.Feedback
		}
		if reply := step.Reply; reply != nil {
			text += fmt.Sprintf("\nReply (%s, %d ms, %d tokens in, %d out):\n%.*s",
				step.Outcome, step.Milliseconds, reply.InputTokens, reply.OutputTokens, longestReply, reply.Text)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n\n")
}
