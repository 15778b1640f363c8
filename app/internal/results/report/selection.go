package report

import (
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

func hasFailed(a *results.Answer) bool { return !a.HasResult() }

func wasRead(a *results.Answer) bool { return !a.IsBlank() }

func onTask(answers []*results.Answer, t task.Task) []*results.Answer {
	return where(answers, func(a *results.Answer) bool { return a.Item.Task == t })
}

func onItems(answers []*results.Answer, items itemSet) []*results.Answer {
	return where(answers, func(a *results.Answer) bool { return items[a.Item] })
}

type itemSet map[*results.Item]bool

// askedItems returns the items of some answers, whether or not their calls failed.
func askedItems(answers []*results.Answer) itemSet {
	items := itemSet{}
	for _, a := range answers {
		items[a.Item] = true
	}
	return items
}

// itemsOf returns the items on which some answers have a result.
func itemsOf(answers []*results.Answer) itemSet {
	return askedItems(where(answers, (*results.Answer).HasResult))
}

// fills reports whether s has all of another's items in each task that it has at all.
func (s itemSet) fills(other itemSet) bool {
	own := s.countByTask()
	for it := range other {
		if own[it.Task] > 0 && !s[it] {
			return false
		}
	}
	return true
}

func (s itemSet) where(keep func(*results.Item) bool) itemSet {
	kept := itemSet{}
	for it := range s {
		if keep(it) {
			kept[it] = true
		}
	}
	return kept
}

func (s itemSet) sharedWith(other itemSet) itemSet {
	return s.where(func(it *results.Item) bool { return other[it] })
}

func (s itemSet) countByTask() map[task.Task]int {
	n := map[task.Task]int{}
	for it := range s {
		n[it.Task]++
	}
	return n
}
