package housekeeping

import (
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/store"
)

// Trashed is a thing in the trash.
type Trashed struct {
	store.Thing
	// Name has a figure's set before it.
	Name      string    `json:"name"`
	Removed   time.Time `json:"removed"`
	Figures   int       `json:"figures"`
	Questions int       `json:"questions"`
	Answers   int       `json:"answers"`
	// Holds says in words what was removed with it, and is empty if nothing was.
	Holds string `json:"-"`
}

// Trash lists what is in the trash, the last removed first.
func (k Keeper) Trash() ([]Trashed, error) {
	stored, err := k.workspace.Trash()
	if err != nil {
		return nil, err
	}
	l, err := k.newLabeller()
	if err != nil {
		return nil, err
	}

	list := make([]Trashed, len(stored))
	for i, t := range stored {
		name, err := l.nameInTrash(t.Thing)
		if err != nil {
			return nil, err
		}
		list[i] = Trashed{
			Thing: t.Thing, Name: name, Removed: t.At.UTC(),
			Figures: t.Figures, Questions: t.Questions, Answers: t.Answers,
			Holds: Removal{kind: t.Kind, Figures: t.Figures, Questions: t.Questions, Answers: t.Answers}.takenAlong(),
		}
	}
	return list, nil
}

func (l *labeller) nameInTrash(t store.Thing) (string, error) {
	if t.Kind == store.SetKind { // its label would read the trash again
		return l.catalogue.SetName(t.ID), nil
	}
	label, err := l.label(t)
	return label.FullName(), err
}

// Emptying is what emptying the trash erases, and what it leaves there.
type Emptying struct {
	store.Erasure
	// KeptForRuns and KeptForStudies name those that need what is kept.
	KeptForRuns    []string `json:"kept_for_runs"`
	KeptForStudies []string `json:"kept_for_studies"`
}

// PlanEmptying returns what Empty would, and changes nothing.
func (k Keeper) PlanEmptying() (Emptying, error) { return k.emptyBy(k.workspace.RehearseEmptying) }

// Empty erases for good what is in the trash, except what a study or a remaining run needs.
func (k Keeper) Empty() (Emptying, error) { return k.emptyBy(k.workspace.EmptyTrash) }

func (k Keeper) emptyBy(erase func(needed map[store.Thing]bool) (store.Erasure, error)) (Emptying, error) {
	needed, studies, err := k.neededByStudies()
	if err != nil {
		return Emptying{}, err
	}
	erasure, err := erase(needed)
	if err != nil {
		return Emptying{}, err
	}

	runs, err := k.runNames(erasure.KeptFor)
	return Emptying{Erasure: erasure, KeptForRuns: runs, KeptForStudies: studies}, err
}

// neededByStudies returns what frozen studies use of the trash, and their titles.
func (k Keeper) neededByStudies() (needed map[store.Thing]bool, titles []string, err error) {
	c, err := k.workspace.Catalogue()
	if err != nil {
		return nil, nil, err
	}
	studies, err := study.Stored(k.workspace)
	if err != nil {
		return nil, nil, err
	}

	needed = map[store.Thing]bool{}
	titles = []string{}
	for _, s := range studies {
		for _, it := range s.Items() {
			subject := store.SubjectOf(it.TaskItem())
			needed[subject] = true
			if c.InTrash(subject) && !slices.Contains(titles, s.Title()) {
				titles = append(titles, s.Title())
			}
		}
	}
	return needed, titles, nil
}

// IsNothing reports whether nothing at all is erased.
func (e Emptying) IsNothing() bool { return e.erased() == "" }

func (e Emptying) erased() string {
	var replies string
	if e.Replies > 0 {
		replies = paidReplies(e.Replies, e.Cost)
	}
	return phrase.List("and", countIfAny(e.Figures, "figure"), countIfAny(e.Questions, "question"),
		countIfAny(e.Runs, "run"), countIfAny(e.Answers, "answer"), replies)
}

// Describe says what emptying the trash will erase, and what will stay.
func (e Emptying) Describe() []string {
	return e.describe("This permanently erases ", "Nothing can be erased.")
}

// Report is Describe for afterwards.
func (e Emptying) Report() []string { return e.describe("Erased ", "Nothing was erased.") }

func (e Emptying) describe(erasing, nothing string) []string {
	kept := contents(e.KeptFigures, e.KeptQuestions, 0)
	if e.IsNothing() && kept == "" {
		return []string{"The trash is empty."}
	}

	sentences := []string{erasing + e.erased() + "."}
	if e.IsNothing() {
		sentences = []string{nothing}
	}
	if kept == "" {
		return sentences
	}

	var users []string
	if len(e.KeptForRuns) > 0 {
		users = append(users, named("run", e.KeptForRuns))
	}
	if len(e.KeptForStudies) > 0 {
		users = append(users, named("study", e.KeptForStudies))
	}
	return append(sentences, "The trash keeps "+kept+" for "+phrase.List("and", users...)+".")
}
