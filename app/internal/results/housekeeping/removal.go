package housekeeping

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/core/store"
)

// Removal is what depends on some things that are to be removed.
type Removal struct {
	// Subject names the things, as in `the set "animals"` or "3 figures".
	Subject   string `json:"-"`
	Figures   int    `json:"figures"`
	Questions int    `json:"questions"`
	// Answers go to the trash too. Participants' trials are not among them.
	Answers int `json:"answers"`
	// Replies were paid for, at a Cost in US dollars.
	Replies int     `json:"replies"`
	Cost    float64 `json:"cost"`
	// Runs and Studies are the names of those that use the figures or questions, and keep their own reports.
	Runs    []string `json:"runs"`
	Studies []string `json:"studies"`
	// ChangesStudies are the studies whose reports set a removed run's answers beside their participants'.
	ChangesStudies []string `json:"changes_studies"`
	// Decks have slides that show any of it.
	Decks []string `json:"decks"`

	// kind is that of the first thing.
	kind store.Kind
}

// PlanRemoval says what depends on some things, or why they cannot be removed. It changes nothing.
func (k Keeper) PlanRemoval(things ...store.Thing) (Removal, error) {
	labels, err := k.removable(things)
	if err != nil {
		return Removal{}, err
	}
	d, err := k.workspace.Dependents(things...)
	if err != nil {
		return Removal{}, err
	}

	r := Removal{
		Subject: subjectOf(labels), kind: things[0].Kind,
		Figures: d.Figures, Questions: d.Questions, Answers: len(d.Answers), Replies: d.Replies, Cost: d.Cost,
		Studies: []string{}, ChangesStudies: []string{}, Decks: []string{},
	}
	r.Runs, err = k.runNames(d.Runs)
	if err != nil {
		return Removal{}, err
	}

	if err := r.findStudies(k.workspace, d); err != nil {
		return Removal{}, err
	}
	if err := r.findDecks(k.workspace, d); err != nil {
		return Removal{}, err
	}
	return r, nil
}

func (k Keeper) removable(things []store.Thing) ([]Label, error) {
	labels, err := k.changeable(things, "removed")
	if err != nil {
		return nil, err
	}

	for _, l := range labels {
		if l.Kind == store.RunKind && k.workspace.IsRunning(l.ID) {
			return nil, fmt.Errorf("%s is going on; stop it first", l)
		}
	}
	return labels, nil
}

func subjectOf(labels []Label) string {
	if len(labels) == 1 {
		return labels[0].String()
	}
	if slices.ContainsFunc(labels, func(l Label) bool { return l.Kind != labels[0].Kind }) {
		return plural.Count(len(labels), "thing")
	}
	return plural.Count(len(labels), string(labels[0].Kind))
}

// runNames gives a name that several runs share once.
func (k Keeper) runNames(ids []string) ([]string, error) {
	things := make([]store.Thing, len(ids))
	for i, id := range ids {
		things[i] = store.Thing{Kind: store.RunKind, ID: id}
	}
	labels, err := k.Labels(things...)

	names := []string{}
	for _, l := range labels {
		if !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return names, err
}

func (r *Removal) findStudies(workspace *store.Store, d store.Dependents) error {
	studies, err := study.Stored(workspace)
	if err != nil {
		return err
	}

	usesSubject := func(it study.Item) bool { return d.Subjects[store.SubjectOf(it.TaskItem())] }
	isAnswered := func(it study.Item) bool { return d.AnswerItems[it.ID] }
	for _, s := range studies {
		if slices.ContainsFunc(s.Items(), usesSubject) {
			r.Studies = append(r.Studies, s.Title())
		}
		if r.kind != store.RunKind || !slices.ContainsFunc(slices.Concat(slices.Concat(s.Lists...)...), isAnswered) {
			continue
		}

		people, err := workspace.Participants(s.ID)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(people, func(p store.Participant) bool { return !p.Pilot }) {
			r.ChangesStudies = append(r.ChangesStudies, s.Title())
		}
	}
	return nil
}

func (r *Removal) findDecks(workspace *store.Store, d store.Dependents) error {
	all, err := decks.All(workspace)
	if err != nil {
		return err
	}

	subjects := map[string]bool{}
	for t := range d.Subjects {
		subjects[t.ID] = true
	}
	showsIt := func(e decks.Entry) bool {
		set, rest, _ := strings.Cut(compare.SlideItemID(e.Slide), "/")
		figure, _, _ := strings.Cut(rest, "/")
		hasAnswer := slices.ContainsFunc(e.Answers, func(id string) bool { return d.Answers[id] })
		return e.Source == decks.Workspace && (subjects[set+"/"+figure] || hasAnswer)
	}
	for _, deck := range all {
		if slices.ContainsFunc(deck.Entries, showsIt) {
			r.Decks = append(r.Decks, deck.Name)
		}
	}
	return nil
}

// Describe has a sentence for each kind of thing that depends on what is removed.
func (r Removal) Describe() []string {
	along := r.takenAlong()
	sentences := phrase.NonEmpty(
		phrase.If(along != "", "The trash also takes "+along+"."),
		phrase.If(r.Replies > 0, "The workspace keeps "+paidReplies(r.Replies, r.Cost)+
			" until the trash is emptied, so asking again costs nothing."),
		phrase.If(len(r.Runs) > 0, "The numbers in the report of "+named("run", r.Runs)+" stay as they are."),
		phrase.If(len(r.Studies) > 0, "The items, data and report of "+named("study", r.Studies)+" stay as they are."),
		phrase.If(len(r.ChangesStudies) > 0, "The report of "+named("study", r.ChangesStudies)+
			" would lose the rows with these answers. The participants' rows stay as they are."),
		phrase.If(len(r.Decks) > 0, "Slides in "+named("deck", r.Decks)+" show some of this, and will leave it out."),
	)
	if len(sentences) == 0 {
		return []string{"Nothing else is affected."}
	}
	return sentences
}

func (r Removal) takenAlong() string {
	switch r.kind {
	case store.SetKind:
		return contents(r.Figures, r.Questions, r.Answers)
	case store.AnswerKind:
		return ""
	}
	return contents(0, 0, r.Answers)
}

// contents is such as "12 figures and 340 answers", or "" if there are none.
func contents(figures, questions, answers int) string {
	return phrase.List("and",
		countIfAny(figures, "figure"), countIfAny(questions, "question"), countIfAny(answers, "answer"))
}

func countIfAny(n int, noun string) string { return phrase.If(n > 0, plural.Count(n, noun)) }

// named is such as `the runs "a" and "b"`. It names only the first few.
func named(noun string, names []string) string {
	const most = 5

	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	return "the " + plural.Noun(len(names), noun) + " " + phrase.List("and", quoted...)
}

func paidReplies(n int, cost float64) string {
	if cost == 0 {
		return plural.Count(n, "paid reply")
	}
	return fmt.Sprintf("%s (%s)", plural.Count(n, "paid reply"), answers.Dollars(cost))
}

// Remove puts things in the trash, all or none.
func (k Keeper) Remove(things ...store.Thing) error {
	if _, err := k.removable(things); err != nil {
		return err
	}
	return k.workspace.Remove(k.at, things...)
}

// Restore takes things out of the trash, all or none. It leaves alone any that is not there.
func (k Keeper) Restore(things ...store.Thing) error {
	if _, err := k.Labels(things...); err != nil { // it may have been erased
		return err
	}
	return k.workspace.Restore(k.at, things...)
}
