package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/answers/transcript"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
)

// name is what the list and the readout call the ghost.
func (g *ghost) name() string { return phrase.Join(": ", g.look.Name+g.variant(), g.title) }

// variant follows the respondent's name.
func (g *ghost) variant() string {
	switch {
	case g.way() == live.Refined:
		return ", refined"
	case g.way() == live.Played:
		return ", agent"
	case g.respondent.Role() == answers.RoleModel && !g.respondent.IsRemote():
		return ", " + string(g.respondent.Provider())
	}
	return ""
}

// verdict is the short result beside the name.
func (g *ghost) verdict() string {
	switch {
	case g.running && g.way() == live.Played:
		return fmt.Sprintf("%d of %d moves…", len(g.steps), g.options.Moves)
	case g.running:
		return "asking…"
	case g.outdated != nil:
		return "outdated"
	case g.failed() && live.WasStopped(g.notes):
		return "stopped"
	case g.outcome != score.Answered:
		return string(g.outcome)
	}
	return score.Decimals(g.iou)
}

// describeStep says who made a step.
func (g *ghost) describeStep(i int) string {
	var who string
	switch step := g.steps[i]; {
	case step.Move != nil:
		return describeMove(step)
	case step.Stage == refine.BySearch:
		who = "a move of the search"
	case step.Stage == refine.ByPolish:
		who = "the polish"
	case g.respondent.IsBaseline():
		who = "the baseline's answer"
	default:
		who = "the model's " + transcript.StepName(step)
	}

	if g.hasResult() && i == refine.Kept(g.steps) {
		who += " (kept)"
	}
	return fmt.Sprintf("Step %d of %d: %s", i+1, len(g.steps), who)
}

func describeMove(step refine.Step) string {
	if refusal := step.Move.Refusal; refusal != "" {
		return fmt.Sprintf("Move %d is a bad call: %s", step.Round, phrase.Excerpt(refusal, excerptLetters))
	}
	return fmt.Sprintf("Move %d: %s", step.Round, phrase.Excerpt(transcript.Call(*step.Move), excerptLetters))
}

// excerptLetters is how much of a call or a trace is quoted.
const excerptLetters = 160

// background says how it was asked, how long it thought, and how the thinking behind the step on show began.
func (g *ghost) background() string {
	terms, trace := termsInWords(g.options), g.shownTrace()
	return phrase.Join(" ",
		phrase.If(terms != "", "Asked with "+terms+"."),
		transcript.Thinking(g.steps),
		phrase.If(trace != "", "“"+phrase.Excerpt(trace, excerptLetters)+"”"),
	)
}

// shownTrace looks back for a move's reply, which only the first of its moves has.
func (g *ghost) shownTrace() string {
	for _, step := range slices.Backward(g.steps[:g.shownStep+1]) {
		if step.Reply != nil {
			return step.Reply.Thinking
		}
		if step.Move == nil {
			break
		}
	}
	return ""
}

// termsInWords names the settings of the prompt and the call that differ from their defaults.
func termsInWords(o refine.Options) string {
	terms := o.Plain()
	reasoning := cmp.Or(o.Reasoning, model.DefaultReasoning)

	return phrase.Join(", ",
		phrase.If(terms.Frame != "", "frame "+string(terms.Frame)),
		string(terms.Form),
		phrase.If(terms.ImageSize != 0, fmt.Sprint("images of ", terms.ImageSize, " pixels")),
		string(terms.Guides),
		phrase.If(reasoning != model.DefaultReasoning, "reasoning "+string(reasoning)),
		phrase.If(o.Samples > 1, plural.Count(o.Samples, "sample")),
		phrase.If(o.Feedback != "" && o.Feedback != refine.IoUFeedback, "feedback "+string(o.Feedback)),
		phrase.If(terms.View != "", "view "+string(terms.View)),
	)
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

// transcript is all that was thought, said and called so far, and then the prompt.
func (g *ghost) transcript() string {
	paragraphs := []string{strings.TrimSpace(string(g.respondent) + "\n" + transcript.Thinking(g.steps))}
	if g.failed() {
		paragraphs = append(paragraphs, "There is no result: "+strings.Join(g.notes, "; "))
	}

	paragraphs = append(paragraphs, transcript.Paragraphs(g.item, g.options, g.steps, g.hasResult())...)
	if g.prompt != "" && !g.respondent.IsBaseline() {
		paragraphs = append(paragraphs, "Prompt:\n"+g.prompt)
	}
	return strings.Join(paragraphs, "\n\n")
}
