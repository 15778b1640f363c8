package solve

import (
	"context"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// progress knows what one person has solved. It is worked out from their attempts as those stand, an item at a time
// when it is asked for, so it follows merges, removals and corrections, and costs the same in any size of workspace.
type progress struct {
	workspace *store.Store
	person    answers.Respondent

	attempts map[string]map[string]panels.Mark // by the item's id, and then the attempt's
	wholes   map[string][]task.Item            // the full task's item, if there is one, by the figure's id
}

func newProgress(workspace *store.Store, person answers.Respondent) *progress {
	return &progress{
		workspace: workspace,
		person:    person,
		attempts:  map[string]map[string]panels.Mark{},
		wholes:    map[string][]task.Item{},
	}
}

func markOf(solved bool, help []string) panels.Mark {
	switch {
	case !solved:
		return panels.Unsolved
	case len(help) > 0:
		return panels.SolvedWithHelp
	}
	return panels.Solved
}

// ofFigure is the mark of the whole figure. Single pieces and pairs do not count towards it.
func (p *progress) ofFigure(ctx context.Context, e store.Entry) panels.Mark {
	whole, known := p.wholes[e.ID()]
	if !known {
		figure, _ := p.workspace.Current(e.Set, e.Name) // opening it reports the error
		whole = task.Full.Items(figure.Truth())
		p.wholes[e.ID()] = whole
	}

	if len(whole) == 0 {
		return panels.Unsolved
	}
	return p.ofItem(ctx, whole[0])
}

// ofItem is the mark of the best attempt.
func (p *progress) ofItem(ctx context.Context, item task.Item) panels.Mark {
	best := panels.Unsolved
	for _, mark := range p.attemptsAt(ctx, item) {
		best = max(best, mark)
	}
	return best
}

// note takes the mark of an attempt that has changed, and may not have been saved yet.
func (p *progress) note(ctx context.Context, item task.Item, attempt string, mark panels.Mark) {
	p.attemptsAt(ctx, item)[attempt] = mark
}

func (p *progress) attemptsAt(ctx context.Context, item task.Item) map[string]panels.Mark {
	if p.attempts[item.ID] == nil {
		p.attempts[item.ID] = p.storedMarks(ctx, item)
	}
	return p.attempts[item.ID]
}

// storedMarks gives none for answers that cannot be read. Opening the item reports why.
func (p *progress) storedMarks(ctx context.Context, item task.Item) map[string]panels.Mark {
	marks := map[string]panels.Mark{}
	stored, _ := p.workspace.AnswersTo(item.ID)
	if !slices.ContainsFunc(stored, func(a store.Answer) bool { return answers.By(a) == p.person }) {
		return marks // without judging all the models' answers
	}

	_, judged, err := results.LoadItem(ctx, p.workspace, item)
	if err != nil {
		return marks
	}
	for _, a := range judged.Answers {
		if a.Respondent() == p.person && a.Origin == store.FreePlay && !a.Outdated {
			marks[a.ID] = markOf(a.Solved, a.Help)
		}
	}
	return marks
}

// judgeAttempt shows whether the attempt solves the item, once a gesture has ended or the attempt has opened.
func (s *Screen) judgeAttempt() panels.Mark {
	help := results.HelpIn(s.attempt.Aids)
	result := s.tilings.Score(s.board.Editor().Board().Placed())
	mark := markOf(result.Solved && s.attemptHasBegun(), help)

	s.banner.show(mark)
	s.ghosts.showOwnScore(result)
	return mark
}

// openNextUnsolved goes on through the figure's items, and then through the library as it is filtered.
func (s *Screen) openNextUnsolved() {
	s.board.Finish()
	isWanted := func(item task.Item) bool {
		return item.ID != s.item().ID && s.progress.ofItem(s.Context, item) == panels.Unsolved
	}

	next := s.place.Item + 1
	if i := slices.IndexFunc(s.items[next:], isWanted); i >= 0 {
		s.stepItem(1 + i)
		return
	}

	for _, e := range s.library.Following() {
		figure, err := s.Store.Current(e.Set, e.Name)
		if s.Failed(err) {
			return
		}
		if i := slices.IndexFunc(s.place.Task.Items(figure.Truth()), isWanted); i >= 0 {
			s.open(place{Set: e.Set, Figure: e.Name, Task: s.place.Task, Item: i})
			return
		}
	}
	s.Hint("Nothing else in the library's list is unsolved. Choose another set or task, or use Figure > Generate figures.")
}
