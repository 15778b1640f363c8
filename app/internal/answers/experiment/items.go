package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// selection is one value of each of the axes that choose items.
type selection struct {
	set, piece, difficulty, vary string
	task                         task.Task
	sampling
}

// sampling says which of a selection's items are asked, and how often.
type sampling struct {
	limit, repeats int
	seed           uint64
}

// text is part of a run's id.
func (s sampling) text() string { return fmt.Sprintf("%d %d %d", s.limit, s.seed, s.repeats) }

// sampler draws an experiment's items. It reads each set's figures once.
type sampler struct {
	experiment *Experiment
	workspace  *store.Store
	versions   versions
	figures    map[string][]tangram.Figure
	drawn      map[selection][]task.Item
	// notes say what was left out.
	notes []string
}

func newSampler(e *Experiment, workspace *store.Store, studies versions) *sampler {
	return &sampler{
		experiment: e,
		workspace:  workspace,
		versions:   studies,
		figures:    map[string][]tangram.Figure{},
		drawn:      map[selection][]task.Item{},
	}
}

// draw returns a selection's items in a seeded order. A smaller limit takes the start of a larger one's.
func (s *sampler) draw(sel selection) ([]task.Item, error) {
	if drawn, ok := s.drawn[sel]; ok {
		return drawn, nil
	}

	candidates, err := s.candidates(sel)
	if err != nil {
		return nil, err
	}
	if len(candidates) == 0 {
		s.notes = append(s.notes, fmt.Sprintf("The set %s has no such items of %s.", sel.set, sel.task))
	}

	drawn := sample(candidates, sel.limit, sel.seed)
	if sel.vary != noVariation {
		drawn = s.varied(drawn, sel)
	}
	s.drawn[sel] = drawn
	return drawn, nil
}

// sample ranks items without regard to their task, so that every task gets the same pieces. A limit of 0 keeps all.
func sample(candidates []task.Item, limit int, seed uint64) []task.Item {
	ranks := make(map[string]uint64, len(candidates))
	for _, it := range candidates {
		idWithoutTask := strings.Replace(it.ID, "/"+string(it.Task), "", 1)
		ranks[it.ID] = task.Random(idWithoutTask, seed).Uint64()
	}
	slices.SortFunc(candidates, func(a, b task.Item) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })

	if limit > 0 && len(candidates) > limit {
		return slices.Clone(candidates[:limit]) // lets go of the rest
	}
	return candidates
}

func (s *sampler) varied(originals []task.Item, sel selection) []task.Item {
	variation := task.Variation{Change: task.Change(sel.vary), Seed: sel.seed}
	var varied []task.Item
	for _, original := range originals {
		if it, ok := variation.Of(original); ok {
			varied = append(varied, it)
		}
	}

	if n := len(originals) - len(varied); n > 0 {
		s.noteOnce("Of the items of %s, %d cannot be %s, and are asked only as they are.", sel.set, n, sel.vary)
	}
	return varied
}

// candidates returns all the items that a selection may draw. The axis piece does not apply to questions.
func (s *sampler) candidates(sel selection) ([]task.Item, error) {
	if !isPlacement(sel.task) {
		return s.questions(sel)
	}

	placements, err := s.placements(sel)
	if err != nil {
		return nil, err
	}
	if sel.piece == anyPiece {
		return placements, nil
	}
	return showingPiece(placements, sel.piece)
}

func showingPiece(placements []task.Item, piece string) ([]task.Item, error) {
	kind, err := tangram.ParseKind(piece)
	if err != nil {
		return nil, err
	}

	isOfKind := func(p tangram.Piece) bool { return p.Kind == kind }
	lacksKind := func(it task.Item) bool { return !slices.ContainsFunc(it.Truth, isOfKind) }
	return slices.DeleteFunc(placements, lacksKind), nil
}

func (s *sampler) placements(sel selection) ([]task.Item, error) {
	if frozen := s.versions[sel.set]; frozen != nil {
		return mainItems(frozen, sel.task), nil
	}
	usable, err := s.usableFigures(sel.set)
	if err != nil {
		return nil, err
	}

	var placements []task.Item
	for _, f := range figures.OfDifficulty(usable, sel.difficulty) {
		placements = append(placements, sel.task.Items(f)...)
	}
	return placements, nil
}

func (s *sampler) usableFigures(set string) ([]tangram.Figure, error) {
	if usable, ok := s.figures[set]; ok {
		return usable, nil
	}

	usable, leftOut, err := s.workspace.Figures(set)
	if err != nil {
		return nil, err
	}
	if len(usable)+leftOut == 0 {
		return nil, s.setFault("the workspace has no figures in a set %q", set)
	}

	if leftOut > 0 {
		s.noteOnce("The set %s has %d %s left out.", set, leftOut, plural.Pick(leftOut,
			"figure that is rejected or awaits review; it is", "figures that are rejected or await review; they are"))
	}
	s.figures[set] = usable
	return usable, nil
}

func (s *sampler) questions(sel selection) ([]task.Item, error) {
	if frozen := s.versions[sel.set]; frozen != nil {
		return mainItems(frozen, sel.task), nil
	}

	usable, dropped, err := items.Questions(s.workspace, sel.set, sel.task)
	if err != nil {
		return nil, err
	}
	if len(usable)+dropped == 0 {
		return nil, s.setFault("the workspace has no questions of %s in a set %q", sel.task, sel.set)
	}

	if dropped > 0 {
		s.noteOnce("The set %s has %d %s left out.", sel.set, dropped,
			plural.Pick(dropped, "question that was dropped; it is", "questions that were dropped; they are"))
	}
	return usable, nil
}

func mainItems(frozen *study.Study, t task.Task) []task.Item {
	var ofTask []task.Item
	for _, blocks := range frozen.Lists {
		for _, it := range slices.Concat(blocks...) {
			if it.Task == t {
				ofTask = append(ofTask, it.TaskItem())
			}
		}
	}
	return ofTask
}

func (s *sampler) noteOnce(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// setFault returns an error at the line that names the set.
func (s *sampler) setFault(format string, args ...any) error {
	return s.experiment.places.Fault(s.experiment.setKey(), fmt.Sprintf(format, args...))
}
