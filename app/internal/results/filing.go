package results

import (
	"cmp"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// filing tells what has become of answers and their figures by housekeeping.
type filing struct {
	catalogue *store.Catalogue
	// removed has the answers that were removed by themselves or with their runs, once loadTrash has read them.
	removed map[string]bool
}

func (l *loader) loadTrash() (err error) {
	l.removed, err = l.workspace.RemovedAnswers()
	return err
}

// fileAsAt groups the results by the sets that held their figures at a time, so that no later move changes a table.
func (l *loader) fileAsAt(at time.Time) (err error) {
	l.catalogue, err = l.workspace.AsFiledAt(at).Catalogue()
	return err
}

// fileAsFrozen is fileAsAt for the time at which a pool's first version was stored.
func (l *loader) fileAsFrozen(pool study.Pool) error {
	stored, err := l.workspace.Studies()
	if err != nil {
		return err
	}

	i := slices.IndexFunc(stored, func(s store.Study) bool { return s.ID == pool.Versions[0].ID })
	if i < 0 {
		return nil
	}
	return l.fileAsAt(stored[i].At)
}

// hasItemInTrash is false for a figure that only a study's pack has, whatever has happened to a set of that name here.
func (l *loader) hasItemInTrash(it *Item) bool {
	if it.Task.IsQuiz() {
		return l.catalogue.InTrash(store.SubjectOf(it.Item))
	}
	entry, _ := l.editions.figureOf(it)
	return entry.InTrash
}

// leavesOut is leaveOutTrash for one answer at a time. It must be asked of each in the order in which they were stored.
func (l *loader) leavesOut(stored store.Answer) bool {
	about := task.Item{Task: stored.Task, Figure: tangram.Figure{Set: stored.Set, Name: stored.Figure}}
	if !l.removed[stored.ID] && !l.hasItemInTrash(&Item{Item: about}) {
		return false
	}
	l.help.helpOf(stored)
	return true
}

// leaveOutTrash comes after all answers are read, since a removed attempt's help still counts against later ones.
func (l *loader) leaveOutTrash(s *Set) {
	isInTrash := func(a *Answer) bool { return l.removed[a.ID] || l.hasItemInTrash(a.Item) }
	if n := countUnderProtocol(s.remove(isInTrash)); n > 0 {
		s.note("Left out: %s of runs, sets or figures that are in the trash.", plural.Count(n, "answer"))
	}
}

// noteTrash is for a run, which keeps the items that it was given.
func (l *loader) noteTrash(s *Set) {
	trashed := s.figuresWhere(func(a *Answer) bool { return l.hasItemInTrash(a.Item) })
	if len(trashed) > 0 {
		s.warn("These results still include what has been put in the trash since: %s.", figuresInWords(trashed))
	}
}

// file gives a set's items and free play the names that they have now.
func (l *loader) file(s *Set) {
	for _, it := range s.Items {
		l.fileItem(it)
	}
	for _, a := range s.Answers {
		if a.By.FreePlay {
			t := store.Thing{Kind: store.AnswerKind, ID: a.ID}
			a.Title = l.catalogue.Title(t)
			a.Tags = l.catalogue.Tags(t)
		}
	}
}

func (l *loader) fileItem(it *Item) {
	subject := store.SubjectOf(it.Item)
	holder := l.catalogue.Holder(subject)
	title := l.catalogue.Title(subject)
	if l.editions != nil {
		entry, _ := l.editions.figureOf(it)
		title = entry.Title
	}

	it.Figure.MovedTo = unlessSame(holder, it.Figure.Set)
	it.Figure.RenamedTo = unlessSame(title, it.Figure.Name)
	it.setName = unlessSame(l.catalogue.SetName(holder), holder)
}

func unlessSame(name, usual string) string { return phrase.If(name != usual, name) }

// SetName returns what the set that holds the item is called.
func (it *Item) SetName() string { return cmp.Or(it.setName, it.Figure.Holder()) }

// CountAnswers counts the lines that an export of answers has, by the id of the set that holds their item.
func CountAnswers(workspace *store.Store) (map[string]int, error) {
	counts, err := workspace.CountAnswers()
	if err != nil {
		return nil, err
	}
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}

	for p, err := range l.everyParticipant() {
		if err != nil {
			return nil, err
		}
		for _, t := range p.MainTrials() {
			if p.Counts() && !l.hasItemInTrash(t.Answer.Item) {
				counts[l.catalogue.Holder(store.SubjectOf(t.Answer.Item.Item))]++
			}
		}
	}
	return counts, nil
}
