package compare

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/transcript"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
)

// longestExcerpt is the most characters of a reply that a panel shows.
const longestExcerpt = 600

// Transcript is all that was said, with what it took.
func (t *Track) Transcript() string {
	heading := strings.TrimSpace(t.standingInWords() + "\n" + t.versionAndDate() + "\n" + t.By.Describe())
	if t.IsHelped() {
		heading += "\n" + phrase.Capitalised(results.DescribeHelp(t.Help)) + "."
	}
	if usage := usageInWords(t.Usage); usage != "" {
		heading += "\n" + usage
	}
	if thinking := transcript.Thinking(t.Detail.Steps); thinking != "" {
		heading += "\n" + thinking
	}
	outcome := fmt.Sprintf("Outcome: %s. %s", t.Outcome, strings.Join(t.Notes, "; "))
	paragraphs := []string{heading, strings.TrimSuffix(outcome, " ")}

	said := transcript.Paragraphs(t.Item.Item, t.By.Setting.Options, t.Detail.Steps, t.HasResult())
	paragraphs = append(paragraphs, said...)
	if t.Detail.Prompt != "" {
		paragraphs = append(paragraphs, "Prompt:\n"+t.Detail.Prompt)
	}
	return strings.Join(paragraphs, "\n\n")
}

// standingInWords says where this result stands among the respondent's others, if it has any.
// A helped answer has no standing.
func (t *Track) standingInWords() string {
	s := t.Standing
	if s.N <= 0 || t.IsHelped() {
		return ""
	}
	if s.N == 1 {
		return "This is the respondent's only answer on this task and set."
	}

	words := fmt.Sprintf("The respondent's %d answers on this task and set have a mean score of %.2f.", s.N, s.Mean)
	switch s.Ties {
	case 0: // it is not known how many tie
		return words
	case s.N:
		return words + " They all score the same."
	}
	worse, better := s.Others()
	return words + fmt.Sprintf(" This one is better than %d of them, and worse than %d.", worse, better)
}

func (t *Track) versionAndDate() string {
	var known []string
	if t.Version != "" {
		known = append(known, t.Version)
	}
	if !t.At.IsZero() {
		known = append(known, t.At.UTC().Format(time.DateOnly))
	}
	return strings.Join(known, ", ")
}

func usageInWords(u results.Usage) string {
	if u.Calls > 0 {
		price := answers.Dollars(u.Cost)
		if u.Unpriced != 0 {
			price = "at an unknown price"
		}
		const format = "Calls: %d. %.1f s, %d tokens in and %d out, %s."
		return fmt.Sprintf(format, u.Calls, u.Seconds, u.Input, u.Output, price)
	}
	if u.Seconds > 0 {
		return fmt.Sprintf("It took %.1f s.", u.Seconds)
	}
	return ""
}

// replyExcerpt returns the start of the model's last reply on one line, or else the notes, which say why a call failed.
func (t *Track) replyExcerpt() string {
	notes := strings.Join(t.Notes, "; ")
	if !t.HasResult() {
		return notes
	}

	for _, step := range slices.Backward(t.Detail.Steps) {
		if step.Reply == nil || step.Stage != refine.ByModel {
			continue
		}
		words := strings.Fields(fmt.Sprintf("%.*s", longestExcerpt, step.Reply.Text))
		if len(words) == 0 {
			return "(an empty reply)"
		}
		return strings.Join(words, " ")
	}
	return notes
}
