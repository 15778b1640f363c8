// Package items finds the items of a workspace's sets. Its subpackages import, generate and export the
// figures and questions that items are made from.
package items

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Builtin is the set that every workspace has.
const Builtin = "builtin"

// CheckSet reports why nothing can be added to a set of this name.
func CheckSet(set string) error {
	if set == Builtin {
		return errors.New(`the set "builtin" is the same everywhere; choose another name`)
	}
	return store.CheckSet(set)
}

// Questions returns a set's items of a task, without their images, and counts those that were dropped.
func Questions(s *store.Store, set string, t task.Task) (usable []task.Item, dropped int, err error) {
	questions, err := s.Questions(set)
	if err != nil {
		return nil, 0, err
	}

	for _, q := range questions {
		if q.Task() != t {
			continue
		}
		if q.Dropped {
			dropped++
			continue
		}
		usable = append(usable, q.Item())
	}
	return usable, dropped, nil
}

// Pool returns the usable figures of a set to draw examples from, with the built-in ones unless
// the set has more than want.
func Pool(s *store.Store, set string, want int) ([]tangram.Figure, error) {
	const most = 500 // plenty to draw from, and quick to shuffle for each item
	pool, _, err := s.Figures(set)
	if err != nil {
		return nil, err
	}

	if len(pool) > most {
		for i := range most {
			pool[i] = pool[i*len(pool)/most]
		}
		pool = slices.Clone(pool[:most])
	}
	if len(pool) > want || set == Builtin {
		return pool, nil
	}

	builtin, err := Pool(s, Builtin, want)
	if err != nil {
		return nil, err
	}
	return append(pool, builtin...), nil
}

// ExamplePool returns the figures that an item's examples are drawn from: those of a named set, or for "" its own Pool.
func ExamplePool(s *store.Store, it task.Item, set string, shots int) ([]tangram.Figure, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	if set == "" {
		return Pool(s, c.Holder(store.SubjectOf(it)), shots)
	}

	pool, err := Pool(s, set, 0)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(pool, func(f tangram.Figure) bool { return f.Holder() == c.SetID(set) }) {
		return nil, fmt.Errorf("example_set: the workspace has no usable figures in a set %q", set)
	}
	return pool, nil
}

// Training returns a set's items of a task to fit a baseline on: its questions, or those cut from its Pool.
func Training(s *store.Store, set string, t task.Task, wantFigures int) ([]task.Item, error) {
	if t.IsQuiz() {
		questions, _, err := Questions(s, set, t)
		return questions, err
	}

	pool, err := Pool(s, set, wantFigures)
	if err != nil {
		return nil, err
	}
	var training []task.Item
	for _, f := range pool {
		training = append(training, t.Items(f)...)
	}
	return training, nil
}

// PieceSuffix returns what follows a figure's stem in the name of an item's file, such as "_1+4".
func PieceSuffix(it task.Item) string {
	pieces := strings.TrimPrefix(it.ID, it.Figure.ID()+"/"+string(it.Task))
	return strings.NewReplacer("/", "_", "@", "_").Replace(pieces)
}

// Stem returns the stem of an item's files, as in an exported data set.
func Stem(it task.Item) string {
	stem := files.Stem(it.Figure.Title())
	if suffix := PieceSuffix(it); suffix != "" {
		stem += "_" + files.Stem(suffix[1:])
	}
	return stem
}

// Sets returns the present names of the sets that the entries, in the store's order, belong to.
func Sets(entries []store.Entry) []string {
	var sets []string
	for _, e := range entries {
		sets = append(sets, e.InSet)
	}
	return slices.Compact(sets)
}
