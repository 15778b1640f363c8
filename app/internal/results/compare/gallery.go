package compare

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Who picks answers by their respondent. The zero value picks every person and model.
type Who struct {
	Respondent *results.Row
	People     bool
}

func (w Who) has(a *results.Answer) bool {
	switch {
	case w.People:
		return a.By.Role == answers.RolePerson
	case w.Respondent != nil:
		return a.By == w.Respondent
	}
	return !a.By.IsPlainBaseline()
}

// Order is how a gallery is sorted.
type Order int

// The orders.
const (
	Worst Order = iota
	Best
	ByName
	// Gap puts first the items on which Who and Against differ most, either way.
	Gap
)

// Query filters and sorts a set's items.
type Query struct {
	Words   string
	Task    task.Task
	Piece   tangram.Kind
	Failure score.Failures
	// Unread keeps only the replies that held no answer.
	Unread       bool
	Who, Against Who
	Order        Order
	// Only, if it is not nil, is the answers that count, such as those of a report's cell.
	Only map[*results.Answer]bool
}

// Row is an item of a gallery.
type Row struct {
	Item *results.Item
	// Value is the mean of the answers that match, or for Gap that less the other's mean. It is NaN if there are none.
	Value float64
	// Answer is the worst that matches, or for Best the best.
	Answer *results.Answer
}

func (q Query) admits(it *results.Item, words []string) bool {
	if q.Task != "" && it.Task != q.Task || q.Piece != 0 && !slices.ContainsFunc(it.Truth, func(p tangram.Piece) bool { return p.Kind == q.Piece }) {
		return false
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(it.ID), word) })
}

func (q Query) matches(a *results.Answer) bool {
	if q.Only != nil {
		return q.Only[a]
	}
	return a.HasResult() && q.Who.has(a) && a.Failures&q.Failure == q.Failure && (!q.Unread || len(a.Pieces) == 0 && a.Said == "")
}

func (q Query) row(it *results.Item) Row {
	r := Row{Item: it}
	var sum, n, otherSum, others float64
	for _, a := range it.Answers {
		if q.matches(a) {
			if sum, n = sum+a.Value, n+1; r.Answer == nil || a.Value < r.Answer.Value != (q.Order == Best) {
				r.Answer = a
			}
		}
		if q.Order == Gap && a.HasResult() && q.Against.has(a) {
			otherSum, others = otherSum+a.Value, others+1
		}
	}
	if r.Value = sum / n; q.Order == Gap {
		r.Value -= otherSum / others
	}
	return r
}

// Run returns the gallery. Items that nobody has answered come last, and only while nothing is asked of the answers.
func (q Query) Run(s *results.Set) []Row {
	words, picky := strings.Fields(strings.ToLower(q.Words)), q.Only != nil || q.Who != Who{} || q.Failure != 0 || q.Unread || q.Order == Gap
	rows, bare := make([]Row, 0, len(s.Items)), []Row(nil)
	for _, it := range s.Items {
		if !q.admits(it, words) {
			continue
		}
		if r := q.row(it); !math.IsNaN(r.Value) {
			rows = append(rows, r)
		} else if !picky {
			bare = append(bare, r)
		}
	}
	key := [...]func(float64) float64{
		Worst: func(v float64) float64 { return v }, Best: func(v float64) float64 { return -v },
		ByName: func(float64) float64 { return 0 }, Gap: func(v float64) float64 { return -math.Abs(v) },
	}[q.Order]
	slices.SortFunc(rows, func(a, b Row) int {
		if order := cmp.Compare(key(a.Value), key(b.Value)); order != 0 {
			return order
		}
		return a.Item.Rank - b.Item.Rank
	})
	return append(rows, bare...)
}

// Count returns how many of a respondent's answers have a result, and how many have each of score.EachFailure.
func Count(r *results.Row) (answers int, failures []int) {
	failures = make([]int, len(score.EachFailure()))
	for _, a := range r.Answers() {
		if a.HasResult() && a.Item.Quiz == nil {
			answers++
		}
		for i := range failures {
			failures[i] += int(a.Failures >> i & 1)
		}
	}
	return answers, failures
}
