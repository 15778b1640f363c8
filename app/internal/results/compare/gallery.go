package compare

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Who picks answers by their respondent. The zero value picks all but the plain baselines.
// A helped answer is picked only by its own row.
type Who struct {
	Row       *results.Row
	AllPeople bool
}

func (w Who) gave(a *results.Answer) bool {
	switch {
	case w.AllPeople:
		return a.CountsAmongPeople()
	case w.Row != nil:
		return a.By == w.Row
	}
	return !a.By.IsPlainBaseline() && !a.IsHelped()
}

// Order is how a gallery is sorted. Items that tie go by name.
type Order int

// The orders.
const (
	WorstFirst Order = iota
	BestFirst
	ByName
	// LargestGap puts first the items on which Who and Against differ most, either way.
	LargestGap
)

// sortKey is least for the value that comes first.
func (o Order) sortKey(value float64) float64 {
	switch o {
	case WorstFirst:
		return value
	case BestFirst:
		return -value
	case LargestGap:
		return -math.Abs(value)
	}
	return 0
}

// prefers reports whether an answer should stand for its item in place of an earlier one.
func (o Order) prefers(a, earlier *results.Answer) bool {
	if o == BestFirst {
		return a.Value >= earlier.Value
	}
	return a.Value < earlier.Value
}

// Query filters and sorts a set's items. A filter that is zero lets everything through.
type Query struct {
	// Words must each be part of an item's id, in any case.
	Words string
	Task  task.Task
	Piece tangram.Kind

	Who, Against Who
	Failure      score.Failures
	// OnlyBlank keeps only the replies that held no answer.
	OnlyBlank bool
	// Only, if it is not nil, is the answers that count, such as those of a report's cell.
	// Who, Failure and OnlyBlank are then ignored.
	Only map[*results.Answer]bool

	Order Order
}

// Entry is an item of a gallery.
type Entry struct {
	Item *results.Item
	// Value is the mean of the answers that match, less that of Against's for LargestGap. It is NaN if there are none.
	Value float64
	// Answer is the worst that matches, or for BestFirst the best. It is nil if there are none.
	Answer *results.Answer
}

// Run returns the gallery.
// Items that nobody has answered come last, and only while nothing is asked of the answers.
func (q Query) Run(set *results.Set) []Entry {
	words := strings.Fields(strings.ToLower(q.Words))
	entries := make([]Entry, 0, len(set.Items))
	var unanswered []Entry
	for _, item := range set.Items {
		if !q.matchesItem(item, words) {
			continue
		}

		entry := q.entryFor(item)
		switch {
		case !math.IsNaN(entry.Value):
			entries = append(entries, entry)
		case !q.needsAnswers():
			unanswered = append(unanswered, entry)
		}
	}

	slices.SortFunc(entries, func(a, b Entry) int {
		if order := cmp.Compare(q.Order.sortKey(a.Value), q.Order.sortKey(b.Value)); order != 0 {
			return order
		}
		return cmp.Compare(a.Item.Rank, b.Item.Rank)
	})
	return append(entries, unanswered...)
}

func (q *Query) needsAnswers() bool {
	return q.Only != nil || q.Who != Who{} || q.Failure != 0 || q.OnlyBlank || q.Order == LargestGap
}

func (q *Query) matchesItem(item *results.Item, lowerCaseWords []string) bool {
	if q.Task != "" && item.Task != q.Task {
		return false
	}
	isThePiece := func(p tangram.Piece) bool { return p.Kind == q.Piece }
	if q.Piece != 0 && !slices.ContainsFunc(item.Truth, isThePiece) {
		return false
	}

	for _, word := range lowerCaseWords {
		if !strings.Contains(strings.ToLower(item.ID), word) {
			return false
		}
	}
	return true
}

func (q *Query) matchesAnswer(a *results.Answer) bool {
	if q.Only != nil {
		return q.Only[a]
	}
	if q.OnlyBlank && !a.IsBlank() {
		return false
	}
	hasFailure := a.Failures&q.Failure == q.Failure
	return a.HasResult() && q.Who.gave(a) && hasFailure
}

func (q *Query) entryFor(item *results.Item) Entry {
	entry := Entry{Item: item}
	var matching mean
	for _, a := range item.Answers {
		if !q.matchesAnswer(a) {
			continue
		}
		matching.add(a.Value)
		if entry.Answer == nil || q.Order.prefers(a, entry.Answer) {
			entry.Answer = a
		}
	}

	entry.Value = matching.value()
	if q.Order == LargestGap {
		entry.Value -= q.Against.meanOn(item)
	}
	return entry
}

// meanOn is NaN if they have no result on the item.
func (w Who) meanOn(item *results.Item) float64 {
	var m mean
	for _, a := range item.Answers {
		if a.HasResult() && w.gave(a) {
			m.add(a.Value)
		}
	}
	return m.value()
}

// mean is a running mean, which is NaN until something is added.
type mean struct{ sum, n float64 }

func (m *mean) add(value float64) {
	m.sum += value
	m.n++
}

func (m *mean) value() float64 { return m.sum / m.n }

// CountFailures returns how many of a row's answers on a board have a result, and how many have each named failure.
func CountFailures(row *results.Row) (judged int, withFailure map[score.Failures]int) {
	withFailure = map[score.Failures]int{}
	failures := score.EachFailure()
	for _, a := range row.Answers() {
		if a.HasResult() && a.Item.Kind().OnBoard() {
			judged++
		}
		for _, failure := range failures {
			if a.Failures&failure != 0 {
				withFailure[failure]++
			}
		}
	}
	return judged, withFailure
}
