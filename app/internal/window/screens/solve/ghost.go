package solve

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// ghost is a respondent's answer to the open item, finished or on its way.
type ghost struct {
	answer  store.Answer
	steps   []refine.Step
	refined bool
	running bool
	hidden  bool
	// at is the step on show, and pieces its pose, or one on the way to it.
	at     int
	pieces []tangram.Piece
}

func storedGhost(s *store.Store, a store.Answer, settings answers.Settings) (*ghost, error) {
	steps, err := answers.Steps(s, a)
	condition, conditionErr := settings.ConditionOf(a)
	err = cmp.Or(err, conditionErr)
	g := &ghost{answer: a, steps: steps, refined: condition.Refines(), hidden: a.Outdated}
	g.goTo(refine.Kept(steps))
	return g, err
}

func (g *ghost) goTo(step int) {
	if g.at, g.pieces = step, nil; step >= 0 {
		g.pieces = g.steps[step].Pieces
	}
}

func (g *ghost) failed() bool { return !g.running && g.answer.Outcome == score.Failed }

// replaces reports whether g makes an earlier ghost pointless to list. A failed call replaces no result.
func (g *ghost) replaces(old *ghost) bool {
	return old.answer.Respondent == g.answer.Respondent && old.refined == g.refined && !old.running && (old.failed() || !g.running && !g.failed())
}

func (g *ghost) name() string {
	name := g.answer.Respondent
	if provider, own := model.Split(name); provider.Label() != "" {
		name = own // a model's own name says enough; baselines and pasted replies keep their label
	}
	if g.refined {
		return name + ", refined"
	}
	return name
}

// verdict is the short result beside the name.
func (g *ghost) verdict() string {
	switch {
	case g.running:
		return "asking…"
	case g.answer.Outdated:
		return "outdated"
	case g.answer.Outcome != score.Answered:
		return string(g.answer.Outcome)
	}
	return score.Decimals(score.IoU(g.answer.Truth, g.answer.Pieces))
}

// describe says who made a step.
func (g *ghost) describe(i int) string {
	step := g.steps[i]
	who := fmt.Sprintf("the model's round %d", step.Round)
	if provider, _ := model.Split(g.answer.Respondent); step.Stage == refine.BySearch {
		who = "a move of the search"
	} else if step.Stage == refine.ByPolish {
		who = "the polish"
	} else if provider == model.Baseline {
		who = "the baseline's answer"
	}
	if !g.running && !g.failed() && i == refine.Kept(g.steps) {
		who += " (kept)"
	}
	return fmt.Sprintf("Step %d of %d: %s", i+1, len(g.steps), who)
}

func (g *ghost) remarks() string {
	var notes []string
	if g.answer.Outdated {
		notes = append(notes, fmt.Sprintf("given for revision %d, and the figure has changed since", g.answer.Revision))
	}
	if g.failed() {
		notes = append(notes, g.answer.Notes...)
	} else if g.at >= 0 {
		notes = append(notes, g.steps[g.at].Notes...)
	}
	return strings.Join(notes, "; ")
}

// transcript is all that was said, with the raw replies.
func (g *ghost) transcript() string {
	const longest = 20_000 // more makes the text widget slow; exports have it all
	parts := []string{g.answer.Respondent}
	if g.failed() {
		parts = append(parts, "The call failed: "+strings.Join(g.answer.Notes, "; "))
	}
	for i, step := range g.steps {
		text := fmt.Sprintf("%s. IoU %.3f, reward %.3f.", g.describe(i), step.IoU, step.Reward)
		if step.Feedback != "" {
			text += "\nFeedback sent: " + step.Feedback
		}
		if r := step.Reply; r != nil {
			text += fmt.Sprintf("\nReply (%s, %d ms, %d tokens in, %d out):\n%.*s", step.Outcome, step.Milliseconds, r.InputTokens, r.OutputTokens, longest, r.Text)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n\n")
}
