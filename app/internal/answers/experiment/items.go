package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// studyPrefix starts the name of a set that is a study's frozen items.
const studyPrefix = "study:"

// selection is the axes of a grid that choose items.
type selection struct {
	set, piece, difficulty, vary string
	task                         task.Task
}

func selections(g Grid) []selection {
	all := cross([]selection{{}}, g.Set, func(s *selection, v string) { s.set = v })
	all = cross(all, g.Task, func(s *selection, v task.Task) { s.task = v })
	all = cross(all, g.Piece, func(s *selection, v string) { s.piece = v })
	all = cross(all, g.Difficulty, func(s *selection, v string) { s.difficulty = v })
	return cross(all, g.Vary, func(s *selection, v string) { s.vary = v })
}

// picker reads each set once.
type picker struct {
	*Experiment
	workspace *store.Store
	figures   map[string][]tangram.Figure
	picked    map[selection][]task.Item
	notes     []string
}

func newPicker(workspace *store.Store, e *Experiment) *picker {
	return &picker{Experiment: e, workspace: workspace, figures: map[string][]tangram.Figure{}, picked: map[selection][]task.Item{}}
}

func (p *picker) note(format string, set string, n int) {
	if text := fmt.Sprintf(format, set, n); n > 0 && !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

// pick returns a selection's items in a seeded order. A smaller limit takes the start of a larger one's.
func (p *picker) pick(s selection) ([]task.Item, error) {
	if items, ok := p.picked[s]; ok {
		return items, nil
	}
	items, err := p.all(s)
	if err != nil {
		return nil, err
	}
	kind, _ := tangram.ParseKind(s.piece) // "any" is no kind
	items = slices.DeleteFunc(items, func(it task.Item) bool {
		return kind != 0 && it.Quiz == nil && !slices.ContainsFunc(it.Truth, func(piece tangram.Piece) bool { return piece.Kind == kind })
	})
	if len(items) == 0 {
		p.notes = append(p.notes, fmt.Sprintf("The set %s has no such items of %s.", s.set, s.task))
	}
	if items = p.sample(items); s.vary != "none" {
		variation, sampled := task.Variation{Change: task.Change(s.vary), Seed: p.Seed}, items
		items = nil
		for _, it := range sampled {
			if varied, ok := variation.Of(it); ok {
				items = append(items, varied)
			}
		}
		p.note("Of the items of %s, %d cannot be "+s.vary+", and are asked only as they are.", s.set, len(sampled)-len(items))
	}
	p.picked[s] = items
	return items, nil
}

// sample ranks items without regard to their task, so that every task gets the same pieces.
func (p *picker) sample(items []task.Item) []task.Item {
	ranks := make(map[string]uint64, len(items))
	for _, it := range items {
		ranks[it.ID] = task.Random(strings.Replace(it.ID, "/"+string(it.Task), "", 1), p.Seed).Uint64()
	}
	slices.SortFunc(items, func(a, b task.Item) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })
	if p.Limit > 0 && len(items) > p.Limit {
		return slices.Clone(items[:p.Limit])
	}
	return items
}

func (p *picker) all(s selection) (items []task.Item, err error) {
	if name, ok := strings.CutPrefix(s.set, studyPrefix); ok {
		return p.frozen(name, s.task)
	}
	if s.task.IsQuiz() {
		return p.questions(s)
	}
	usable, read := p.figures[s.set]
	if !read {
		var leftOut int
		if usable, leftOut, err = p.workspace.Figures(s.set); err != nil {
			return nil, err
		} else if len(usable)+leftOut == 0 {
			return nil, p.places.Fault("set", fmt.Sprintf("the workspace has no figures in a set %q", s.set))
		}
		p.figures[s.set] = usable
		p.note("The set %s has %d figures that are rejected or await review; they are left out.", s.set, leftOut)
	}
	for _, f := range figures.OfDifficulty(usable, s.difficulty) {
		items = append(items, s.task.Items(f)...)
	}
	return items, nil
}

func (p *picker) questions(s selection) ([]task.Item, error) {
	usable, dropped, err := items.Questions(p.workspace, s.set, s.task)
	if err == nil && len(usable)+dropped == 0 {
		err = p.places.Fault("set", fmt.Sprintf("the workspace has no questions of %s in a set %q", s.task, s.set))
	}
	p.note("The set %s has %d questions that were dropped; they are left out.", s.set, dropped)
	return usable, err
}

// frozen returns the main items of the study with this id, or of the last version with this name.
func (p *picker) frozen(name string, t task.Task) (items []task.Item, err error) {
	studies, err := study.Stored(p.workspace)
	for _, s := range slices.Backward(studies) {
		if err == nil && (s.Protocol.Name == name || s.ID == name || s.Title() == name) {
			for _, it := range slices.Concat(slices.Concat(s.Lists...)...) {
				if it.Task == t {
					items = append(items, it.Posed())
				}
			}
			return items, nil
		}
	}
	return nil, cmp.Or(err, p.places.Fault("set", fmt.Sprintf("the workspace has no frozen study %q; a study is frozen by its first participant or pack", name)))
}
