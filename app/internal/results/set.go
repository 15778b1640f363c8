// Package results is the one place where stored things, participants' trials included, become judged answers.
// Every export, report, bundle and comparison reads them from here.
package results

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Set is judged answers in memory, with their items and rows. It comes from a workspace or from a bundle.
type Set struct {
	Title string
	// Metric is the one that its report uses unless told another. Only a named run has any but the exact IoU.
	Metric refine.Metric
	// Runs are those that the answers come from, and Unfinished counts the answers that they still lack.
	Runs       []experiment.Summary
	Unfinished int
	Rows       []*Row
	Items      []*Item
	Answers    []*Answer
	// AllExcluded are the groups of participants that have no row, because all who answered are excluded.
	AllExcluded []*Group
	// Warnings bear on how the answers may be used, and Notes say what was joined or left out.
	Warnings, Notes []string

	workspace      *store.Store // nil for a bundle
	names          Names
	bundledNames   Names
	pictures       map[string][]byte
	itemsByEdition map[string]*Item
	rowsByKey      map[string]*Row
	// rowsRead has one copy of each row of the answers that were read, whether or not they were added.
	rowsRead map[string]*Row

	// isWholeWorkspace is set for all results, and hasEveryEdition if those include answers that no table would.
	isWholeWorkspace bool
	hasEveryEdition  bool
	baselinesOnce    sync.Once
	baselines        *answers.Baselines
}

func newSet(title string, workspace *store.Store) *Set {
	return &Set{
		Title:          title,
		Metric:         refine.Exact,
		workspace:      workspace,
		itemsByEdition: map[string]*Item{},
		rowsByKey:      map[string]*Row{},
		rowsRead:       map[string]*Row{},
	}
}

// Stored reports whether the set is from a workspace, and not from a bundle.
func (s *Set) Stored() bool { return s.workspace != nil }

// Item returns the set's item with an edition, or nil.
func (s *Set) Item(edition string) *Item { return s.itemsByEdition[edition] }

// AddItem returns the set's own copy of an item, which it makes if it has none.
func (s *Set) AddItem(it task.Item) *Item { return s.addEdition(it, it.Edition()) }

func (s *Set) addEdition(it task.Item, edition string) *Item {
	if own := s.itemsByEdition[edition]; own != nil {
		return own
	}

	own := itemOfEdition(it, edition)
	s.itemsByEdition[edition] = own
	s.Items = append(s.Items, own)
	return own
}

// addRow returns the set's row with r's key, which is r itself if it has none.
func (s *Set) addRow(r *Row) *Row {
	if own := s.rowsByKey[r.Key]; own != nil {
		return own
	}
	s.rowsByKey[r.Key] = r
	s.Rows = append(s.Rows, r)
	return r
}

// sharedRow returns one copy of a row for all its answers, without giving it a place among the set's.
func (s *Set) sharedRow(r *Row) *Row {
	if s.rowsRead[r.Key] == nil {
		s.rowsRead[r.Key] = r
	}
	return s.rowsRead[r.Key]
}

func (s *Set) addAll(answers []*Answer) {
	for _, a := range answers {
		s.add(a)
	}
}

// remove takes out some answers, and the items that are left without any, and returns the answers.
func (s *Set) remove(picks func(*Answer) bool) []*Answer {
	var removed []*Answer
	for _, a := range s.Answers {
		if picks(a) {
			removed = append(removed, a)
		}
	}
	if len(removed) == 0 {
		return nil
	}

	s.Answers = slices.DeleteFunc(s.Answers, picks)
	for _, r := range s.Rows {
		r.answers = slices.DeleteFunc(r.answers, picks)
	}
	for _, it := range s.Items {
		it.Answers = slices.DeleteFunc(it.Answers, picks)
	}
	s.dropUnusedItems()
	return removed
}

func (s *Set) dropUnusedItems() {
	isUnused := func(it *Item) bool { return len(it.Answers) == 0 }
	s.Items = slices.DeleteFunc(s.Items, isUnused)
	maps.DeleteFunc(s.itemsByEdition, func(_ string, it *Item) bool { return isUnused(it) })
}

// add takes in an answer, which from then on points to the set's own item and row.
func (s *Set) add(a *Answer) {
	if s.itemsByEdition[a.Item.Edition] != a.Item {
		a.Item = s.AddItem(a.Item.Item)
	}
	a.By = s.addRow(a.By)
	a.hideAddresses()

	s.Answers = append(s.Answers, a)
	a.Item.Answers = append(a.Item.Answers, a)
	a.By.answers = append(a.By.answers, a)
}

// finish drops the rows that got no answers, names and sorts the rest, and judges every answer.
func (s *Set) finish(ctx context.Context) error {
	isEmpty := func(r *Row) bool { return len(r.answers) == 0 }
	for _, r := range s.Rows {
		if isEmpty(r) {
			delete(s.rowsByKey, r.Key)
		}
	}
	s.Rows = slices.DeleteFunc(s.Rows, isEmpty)
	s.labelRows()
	if err := s.loadNames(); err != nil {
		return err
	}

	byEdition := func(a, b *Item) int { return strings.Compare(a.Edition, b.Edition) }
	for rank, it := range slices.SortedFunc(slices.Values(s.Items), byEdition) {
		it.Rank = rank
	}

	return guard.Parallel(ctx, len(s.Answers), func(i int) error {
		if a := s.Answers[i]; !a.isJudged {
			a.judge()
		}
		return nil
	})
}

// Picture returns the file of a picture that an item's Description names, or nil for the id "".
func (s *Set) Picture(id string) ([]byte, error) {
	if s.workspace == nil {
		return s.pictures[id], nil
	}
	return s.workspace.Picture(id)
}

// WithImage returns an item as a respondent is given it, with its picture fetched if it has one.
func (s *Set) WithImage(it *Item) (task.Item, error) {
	given := it.Item
	id := it.Picture()
	if id == "" {
		return given, nil
	}

	image, err := s.Picture(id)
	if err != nil {
		return task.Item{}, err
	}
	given.Quiz = new(*given.Quiz)
	given.Quiz.Image = image
	return given, nil
}
