// Package transcript puts a model's steps into words: what it thought, said and called, and what it was told.
package transcript

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// An answer's replies and traces share mostCharacters, so that a runaway model's are still quick to show.
const (
	mostCharacters = 2_000_000
	longestText    = 200_000
	shortestText   = 600
)

// writer gathers the paragraphs of one answer.
type writer struct {
	item    task.Item
	options refine.Options
	steps   []refine.Step
	// longest is the most characters of one reply or trace.
	longest    int
	paragraphs []string
}

// Paragraphs returns the steps of an answer that was asked with these options. An answer whose call failed has no
// result, and so none of its steps is called the answer.
func Paragraphs(item task.Item, o refine.Options, steps []refine.Step, hasResult bool) []string {
	w := &writer{item: item, options: o, steps: steps, longest: longestOfEach(steps)}
	kept := -1
	if hasResult && len(steps) > 1 {
		kept = refine.Kept(steps)
	}

	moves := newReplay(item, o)
	for i, step := range steps {
		switch {
		case step.Move != nil:
			w.addMove(step, moves.resultOf(step))
		case step.Reply != nil:
			w.addFeedback(i)
			w.addReply(step, w.reading(i)+phrase.If(i == kept, " This is the answer."))
		default:
			w.add(fmt.Sprintf("Then the %s: %s.", step.Stage, w.iouOf(step)))
		}
	}
	return w.paragraphs
}

func longestOfEach(steps []refine.Step) int {
	texts := 1
	for _, step := range steps {
		if step.Reply != nil && step.Reply.Text != "" {
			texts++
		}
		if step.Reply != nil && step.Reply.Thinking != "" {
			texts++
		}
	}
	return min(max(mostCharacters/texts, shortestText), longestText)
}

func (w *writer) add(paragraph string) { w.paragraphs = append(w.paragraphs, paragraph) }

// addFeedback writes it once for a round, since its samples and retries were all sent the same.
func (w *writer) addFeedback(i int) {
	step := w.steps[i]
	if step.Feedback == "" || i > 0 && w.steps[i-1].Round == step.Round {
		return
	}

	if !w.options.Feedback.HasPicture() {
		w.add("Feedback sent: " + step.Feedback)
		return
	}
	w.add("Feedback sent, as the next turn of the conversation:\n" + step.Feedback)
}

func (w *writer) addReply(step refine.Step, reading string) {
	name := string(step.Stage)
	if step.Round > 0 {
		name += ", " + StepName(step)
	}

	w.addThinking(step, name)
	w.add(fmt.Sprintf("Raw reply (%s):\n%s", name, w.shortened(step.Reply.Text)))
	w.add(strings.TrimSpace(reading + " " + usageOf(step)))
}

func (w *writer) addThinking(step refine.Step, name string) {
	if trace := step.Reply.Thinking; trace != "" {
		w.add(fmt.Sprintf("Thinking (%s):\n%s", name, w.shortened(trace)))
	}
}

func (w *writer) shortened(text string) string {
	leftOut := utf8.RuneCountInString(text) - w.longest
	if leftOut <= 0 {
		return text
	}
	return fmt.Sprintf("%.*s… (%d more characters are not shown)", w.longest, text, leftOut)
}

// reading says what was made of a reply.
func (w *writer) reading(i int) string {
	step := w.steps[i]
	switch {
	case step.Outcome != score.Answered:
		return fmt.Sprintf("It holds no answer (%s).", step.Outcome)
	case w.item.Quiz != nil:
		return fmt.Sprintf("Read as %q.", step.Said) + w.amongSamples(i)
	case w.options.Loops > 1 && !step.Latest:
		return fmt.Sprintf("%s, reward %.3f.", w.iouOf(step), step.Reward) + w.amongSamples(i)
	}
	return w.iouOf(step) + "." + w.amongSamples(i)
}

func (w *writer) iouOf(step refine.Step) string {
	return "IoU " + score.Decimals(step.IoU) + phrase.If(w.options.Metric == refine.Raster, " by the raster")
}

// amongSamples marks the sample that stood for its round. A round that was broken off has none.
func (w *writer) amongSamples(i int) string {
	step := w.steps[i]
	if step.Sample == 0 {
		return ""
	}

	isOfRound := func(k int) bool {
		return k >= 0 && k < len(w.steps) && w.steps[k].Sample > 0 && w.steps[k].Round == step.Round
	}
	first, last := i, i
	for isOfRound(first - 1) {
		first--
	}
	for isOfRound(last + 1) {
		last++
	}

	isComplete := w.steps[last].Sample == w.options.Samples
	isCentral := first+refine.Kept(w.steps[first:last+1]) == i
	return phrase.If(isComplete && isCentral, " It is the most central of the round's samples.")
}

// usageOf is empty for a reply that no service counted or timed.
func usageOf(step refine.Step) string {
	reply := step.Reply
	var parts []string
	if step.Milliseconds > 0 {
		parts = append(parts, fmt.Sprintf("%.1f s", float64(step.Milliseconds)/1000))
	}
	if reply.InputTokens+reply.OutputTokens > 0 {
		parts = append(parts, fmt.Sprintf("%d tokens in and %d out", reply.InputTokens, reply.OutputTokens))
	}
	if reply.ThinkingTokens > 0 {
		parts = append(parts, fmt.Sprintf("%d of them for thinking", reply.ThinkingTokens))
	}

	if len(parts) == 0 {
		return ""
	}
	return "The call: " + strings.Join(parts, ", ") + "."
}

// Thinking says how much a model thought for an answer. It is empty if no reply shows that it did.
func Thinking(steps []refine.Step) string {
	var tokens int
	var uncounted bool
	for _, step := range steps {
		if step.Reply == nil || step.Stage == refine.ByJudge {
			continue
		}
		tokens += step.Reply.ThinkingTokens
		uncounted = uncounted || step.Reply.Thinking != "" && step.Reply.ThinkingTokens == 0
	}

	switch {
	case tokens > 0:
		return fmt.Sprintf("It thought for %s%d tokens.", phrase.If(uncounted, "at least "), tokens)
	case uncounted:
		return "It thought first; the service did not count those tokens apart."
	}
	return ""
}

// StepName is such as "round 2, sample 3", "move 4: turn piece 2" or "search".
func StepName(step refine.Step) string {
	switch {
	case step.Move != nil:
		return fmt.Sprintf("move %d: %s", step.Round, moveName(*step.Move))
	case step.Stage != refine.ByModel:
		return string(step.Stage)
	case step.Sample > 0:
		return fmt.Sprintf("round %d, sample %d", step.Round, step.Sample)
	}
	return fmt.Sprint("round ", step.Round)
}
