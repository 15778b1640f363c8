package hub

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// subject is a figure, or a question's picture: what a split takes whole.
type subject struct {
	id    string
	items []task.Item
	// quiz is the task of a picture's first question, and is empty for a figure.
	quiz task.Task
	// pieces are the whole figure's. They are nil for a picture, and if only parts of a study's figure are known.
	pieces []tangram.Piece
	origin origin
	split  string
}

// source is the items that were asked for, before they are dealt.
type source struct {
	// title is the set's or the study's, for people.
	title   string
	isStudy bool
	// isFrozenHere is not set for a draft, nor for a pack that the workspace has not kept.
	isFrozenHere bool
	tasks        []task.Task
	subjects     []*subject
	// pictures has the files of a study's questions. Those of a set stay in the workspace.
	pictures map[string][]byte

	leftOut  LeftOut
	warnings []string
}

func (src *source) warnf(format string, args ...any) {
	src.warnings = append(src.warnings, fmt.Sprintf(format, args...))
}

func readSource(ctx context.Context, s *store.Store, o Options) (*source, error) {
	if o.Study != nil {
		return readStudy(s, o.Study, o.Tasks)
	}
	if !strings.HasPrefix(o.Set, study.Prefix) {
		return readSet(ctx, s, o)
	}

	frozen, err := study.Find(s, o.Set)
	if err != nil {
		return nil, err
	}
	return readStudy(s, frozen, o.Tasks)
}

func readSet(ctx context.Context, s *store.Store, o Options) (*source, error) {
	entries, err := s.Entries(o.Set)
	if err != nil {
		return nil, err
	}
	questions, err := s.Questions(o.Set)
	if err != nil {
		return nil, err
	}
	if len(entries)+len(questions) == 0 {
		return nil, fmt.Errorf("the workspace has no set %q", o.Set)
	}

	src := &source{title: o.Set, tasks: o.Tasks}
	if len(src.tasks) == 0 {
		src.tasks = usualTasks(entries, questions)
	}
	if slices.ContainsFunc(src.tasks, placesPieces) {
		if err := src.addFigures(ctx, s, entries, o.IncludeFlagged); err != nil {
			return nil, err
		}
	}
	src.addQuestions(questions)
	return src, nil
}

func placesPieces(t task.Task) bool { return !t.IsQuiz() }

func usualTasks(entries []store.Entry, questions []store.Question) []task.Task {
	if len(entries) > 0 {
		return []task.Task{task.Full}
	}

	var tasks []task.Task
	for _, q := range questions {
		if !slices.Contains(tasks, q.Task()) {
			tasks = append(tasks, q.Task())
		}
	}
	return tasks
}

// addFigures keeps a figure that has no item of these tasks too, so that a seed deals a set alike for every task.
func (src *source) addFigures(ctx context.Context, s *store.Store, entries []store.Entry, includeFlagged bool) error {
	chosen, counts := figures.Exportable(entries, includeFlagged)
	slices.SortFunc(chosen, store.CompareIDs)
	src.leftOut.Rejected = counts.Rejected
	src.leftOut.AwaitingReview = counts.AwaitingReview

	wantsPairs := slices.ContainsFunc(src.tasks, func(t task.Task) bool { return t.Pieces() == 2 })
	subjects := make([]*subject, len(chosen))
	mayLackPairs := make([]bool, len(chosen))
	err := guard.Parallel(ctx, len(chosen), func(i int) error {
		history, err := s.History(chosen[i].Set, chosen[i].Name)
		if err != nil {
			return err
		}

		figure := history[len(history)-1].Truth()
		subjects[i] = &subject{id: figure.ID(), pieces: figure.Pieces, origin: originOfFigure(chosen[i], history)}
		for _, t := range src.tasks {
			subjects[i].items = append(subjects[i].items, t.Items(figure)...)
		}
		mayLackPairs[i] = wantsPairs && figures.IsInexact(figure.Pieces)
		return nil
	})
	if err != nil {
		return err
	}

	var clipped []string
	var inexact figures.Inexact
	for i, e := range chosen {
		if fit.OffCanvas(subjects[i].pieces) {
			clipped = append(clipped, e.Title)
		}
		if mayLackPairs[i] {
			inexact.Add(e.Title)
		}
	}
	if len(clipped) > 0 {
		src.warnf("%s.", figures.ClippedWarning(len(clipped), clipped[0]))
	}
	if inexact.Count > 0 {
		src.warnf("%s", strings.TrimPrefix(inexact.Warning(), "Warning: "))
	}

	src.subjects = append(src.subjects, subjects...)
	return nil
}

func (src *source) addQuestions(questions []store.Question) {
	var usable []task.Item
	for _, q := range questions {
		switch {
		case !slices.Contains(src.tasks, q.Task()):
		case q.Dropped:
			src.leftOut.Dropped++
		default:
			usable = append(usable, q.Item())
		}
	}
	src.subjects = append(src.subjects, subjectsOf(usable)...)
}

// subjectsOf gathers items under their figures or pictures, in the order in which those first appear.
func subjectsOf(all []task.Item) []*subject {
	type key struct {
		id     string
		isQuiz bool
	}

	var subjects []*subject
	byKey := map[key]*subject{}
	for _, it := range all {
		k := key{it.Figure.ID(), it.Task.IsQuiz()}
		if byKey[k] == nil {
			byKey[k] = newSubject(it)
			subjects = append(subjects, byKey[k])
		}
		byKey[k].items = append(byKey[k].items, it)
	}
	return subjects
}

func newSubject(first task.Item) *subject {
	if first.Task.IsQuiz() {
		return &subject{id: first.Figure.ID(), quiz: first.Task, origin: originOfQuestion(first)}
	}
	return &subject{id: first.Figure.ID(), origin: origin{kind: unknownOrigin}}
}

// withImage fetches a question's picture. Any other item needs none.
func (src *source) withImage(s *store.Store, it task.Item) (task.Item, error) {
	if it.Quiz == nil || src.pictures[it.Quiz.Picture] == nil {
		return s.WithImage(it)
	}

	quiz := *it.Quiz
	quiz.Image = src.pictures[quiz.Picture]
	it.Quiz = &quiz
	return it, nil
}
