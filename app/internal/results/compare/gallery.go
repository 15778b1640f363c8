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

// Order is how a gallery is sorted. Items that tie go by the mean of their answers, and then by name.
type Order int

// The orders.
const (
	WorstFirst Order = iota
	BestFirst
	ByName
	// LargestGap puts first the items on which Who and Against differ most, either way.
	LargestGap
)

// String is the order in a few words.
func (o Order) String() string {
	return [...]string{"Worst first", "Best first", "By name", "Largest gap"}[o]
}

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
// Of two that are as bad, it is the one with something to see.
func (o Order) prefers(a, earlier *results.Answer) bool {
	if o == BestFirst {
		return a.Value >= earlier.Value
	}
	if a.Value == earlier.Value {
		return earlier.IsBlank() && !a.IsBlank()
	}
	return a.Value < earlier.Value
}

// Query filters and sorts a set's items. A filter that is zero lets everything through.
type Query struct {
	// Words must each be part of an item's id or title, in any case.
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

// Entry is a cell of a gallery.
type Entry struct {
	Item *results.Item
	// Answer is the one that is drawn, scored, described and opened: the worst that matches, for BestFirst the best,
	// and for LargestGap the median. It is nil if none matches.
	Answer *results.Answer
	// Value is the Answer's own, or NaN without one. For LargestGap it is Who's mean less Against's.
	Value float64
	// Typical is set if the Answer stands for a kind of failure.
	Typical *Typical

	mean float64
}

// search is a query that is ready to run on one set.
type search struct {
	Query
	lowerCaseWords []string
	who, against   picker
}

func (q Query) searchIn(set *results.Set) *search {
	return &search{
		Query:          q,
		lowerCaseWords: strings.Fields(strings.ToLower(q.Words)),
		who:            pickerOf(q.Who.Rows(set)),
		against:        pickerOf(q.Against.Rows(set)),
	}
}

// Run returns the gallery.
// Items that nobody has answered come last, and only while nothing is asked of the answers.
func (q Query) Run(set *results.Set) []Entry { return q.searchIn(set).run(set) }

func (q *search) run(set *results.Set) []Entry {
	entries := make([]Entry, 0, len(set.Items))
	var unanswered []Entry
	for _, item := range set.Items {
		if !q.matchesItem(item) {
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

	slices.SortFunc(entries, q.Order.compare)
	return append(entries, unanswered...)
}

func (o Order) compare(a, b Entry) int {
	if order := cmp.Compare(o.sortKey(a.Value), o.sortKey(b.Value)); order != 0 {
		return order
	}
	if order := cmp.Compare(o.sortKey(a.mean), o.sortKey(b.mean)); order != 0 {
		return order
	}
	return cmp.Compare(a.Item.Rank, b.Item.Rank)
}

func (q *Query) needsAnswers() bool {
	return q.Only != nil || q.Who != Who{} || q.Failure != 0 || q.OnlyBlank || q.Order == LargestGap
}

func (q *search) matchesItem(item *results.Item) bool {
	if q.Task != "" && item.Task != q.Task {
		return false
	}
	isThePiece := func(p tangram.Piece) bool { return p.Kind == q.Piece }
	if q.Piece != 0 && !slices.ContainsFunc(item.Truth, isThePiece) {
		return false
	}

	for _, word := range q.lowerCaseWords {
		if !strings.Contains(strings.ToLower(item.ID), word) && !strings.Contains(strings.ToLower(item.Title()), word) {
			return false
		}
	}
	return true
}

func (q *search) matchesAnswer(a *results.Answer) bool {
	if q.Only != nil {
		return q.Only[a]
	}
	if q.OnlyBlank && !a.IsBlank() {
		return false
	}
	hasFailure := a.Failures&q.Failure == q.Failure
	return a.HasResult() && q.who.gave(a) && hasFailure
}

func (q *search) entryFor(item *results.Item) Entry {
	entry := Entry{Item: item, Value: math.NaN()}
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

	if entry.Answer == nil {
		return entry
	}

	entry.Value = entry.Answer.Value
	entry.mean = matching.value()
	if q.Order == LargestGap {
		entry.Answer = medianAnswer(filter(item.Answers, q.matchesAnswer))
		entry.Value = entry.mean - q.against.meanOn(item)
	}
	return entry
}

// medianAnswer sorts some answers by score, and returns the middle one, or the lower of the two.
// Those that tie go by their items' names.
func medianAnswer(all []*results.Answer) *results.Answer {
	slices.SortStableFunc(all, func(a, b *results.Answer) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Item.Rank, b.Item.Rank))
	})
	return all[(len(all)-1)/2]
}

// meanOn is NaN if they have no result on the item.
func (p picker) meanOn(item *results.Item) float64 {
	var m mean
	for _, a := range item.Answers {
		if a.HasResult() && p.gave(a) {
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
