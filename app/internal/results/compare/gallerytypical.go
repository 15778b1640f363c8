package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
)

// TypicalRule says how TypicalFailures picks.
const TypicalRule = "Of a respondent's answers with a failure, the typical one has the median score."

// Typical says what an entry's answer stands for.
type Typical struct {
	// Failure is one failure, or zero for the replies from which no answer could be read.
	Failure score.Failures
	// Count of the respondent's answers have it, Of so many with a result.
	Count, Of int
}

// Words names the kind of failure.
func (t *Typical) Words() string {
	if t.Failure == 0 {
		return "no answer could be read"
	}
	return FailureInWords(t.Failure)
}

// TypicalFailures returns an entry for each row and each kind of failure that it has, with a row's commonest first.
// Its answer is the median by score of the row's answers that have the failure, or the lower of the middle two.
// Only answers on a board count. The query's order is ignored.
func (q Query) TypicalFailures(set *results.Set) []Entry {
	anyFailure := q
	anyFailure.Failure = 0
	anyFailure.OnlyBlank = false
	s := anyFailure.searchIn(set)
	counts := func(a *results.Answer) bool {
		return a.HasResult() && s.matchesAnswer(a) && a.Item.Kind().OnBoard() && s.matchesItem(a.Item)
	}

	var entries []Entry
	for _, row := range slices.Concat(results.ByRespondent(set.Rows)...) {
		entries = append(entries, typicalEntries(filter(row.Answers(), counts), q.kindsOfFailure())...)
	}
	return entries
}

// kindsOfFailure has a zero for unreadable replies.
func (q Query) kindsOfFailure() []score.Failures {
	if q.OnlyBlank || q.Failure != 0 {
		return []score.Failures{q.Failure}
	}
	return append(score.EachFailure(), 0)
}

func typicalEntries(own []*results.Answer, kinds []score.Failures) []Entry {
	var entries []Entry
	for _, kind := range kinds {
		failing := filter(own, func(a *results.Answer) bool { return a.Failures&kind != 0 || kind == 0 && a.IsBlank() })
		if len(failing) == 0 {
			continue
		}

		a := medianAnswer(failing)
		typical := &Typical{Failure: kind, Count: len(failing), Of: len(own)}
		entries = append(entries, Entry{Item: a.Item, Answer: a, Value: a.Value, Typical: typical})
	}

	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(b.Typical.Count, a.Typical.Count) })
	return entries
}

// TypicalSlides returns a slide for each of TypicalFailures. Its caption says how common the failure is,
// and among which items if the query leaves some out.
func (q Query) TypicalSlides(set *results.Set) []results.Slide {
	var slides []results.Slide
	for _, entry := range q.TypicalFailures(set) {
		typical := entry.Typical
		caption := fmt.Sprintf("%s: %s, in %d of %s%s",
			entry.Answer.By.Title(), typical.Words(), typical.Count, plural.Count(typical.Of, "answer"), q.scope())
		slides = append(slides, results.Slide{
			Item:    entry.Item.Edition,
			Answers: []string{entry.Answer.ID},
			Caption: caption,
			View:    string(Panels),
		})
	}
	return slides
}

// scope is empty if the query takes every item.
func (q Query) scope() string {
	var limits []string
	if q.Only != nil {
		limits = append(limits, "one cell of a report")
	}
	if q.Task != "" {
		limits = append(limits, strings.ToLower(q.Task.Label()))
	}
	if q.Piece != 0 {
		limits = append(limits, "with a "+strings.ToLower(q.Piece.Label()))
	}
	if words := strings.TrimSpace(q.Words); words != "" {
		limits = append(limits, "items matching “"+words+"”")
	}

	if len(limits) == 0 {
		return ""
	}
	return " (" + strings.Join(limits, "; ") + ")"
}
