package housekeeping

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Label is what a thing is called, and its tags.
type Label struct {
	store.Thing
	// Name is, for an answer that has been given none, who answered what.
	Name string `json:"name"`
	// Set is the present name of a figure's set.
	Set  string   `json:"set,omitempty"`
	Tags []string `json:"tags"`

	inTrash bool
}

// FullName has a figure's set before its name.
func (l Label) FullName() string {
	if l.Set == "" {
		return l.Name
	}
	return l.Set + "/" + l.Name
}

// String is such as `the set "animals"`.
func (l Label) String() string { return fmt.Sprintf("the %s %q", l.Kind, l.FullName()) }

// Label returns the label of a thing, which may be in the trash.
func (k Keeper) Label(t store.Thing) (Label, error) {
	labels, err := k.Labels(t)
	if err != nil {
		return Label{}, err
	}
	return labels[0], nil
}

// Labels is Label for many things at once.
func (k Keeper) Labels(things ...store.Thing) ([]Label, error) {
	l, err := k.newLabeller()
	if err != nil {
		return nil, err
	}

	labels := make([]Label, len(things))
	for i, t := range things {
		labels[i], err = l.label(t)
		if err != nil {
			return nil, err
		}
	}
	return labels, nil
}

// labeller reads each list at most once, and only if it is needed. Its lists have what is in the trash too.
type labeller struct {
	workspace   *store.Store
	catalogue   *store.Catalogue
	figures     func() (map[string]store.Entry, error)
	runs        func() ([]experiment.Run, error)
	respondents func() (results.Names, error)
	whoIs       map[answers.Respondent]string
}

func (k Keeper) newLabeller() (*labeller, error) {
	c, err := k.workspace.Catalogue()
	if err != nil {
		return nil, err
	}

	figures := func() (map[string]store.Entry, error) {
		entries, err := k.workspace.AllEntries()
		byID := make(map[string]store.Entry, len(entries))
		for _, e := range entries {
			byID[e.ID()] = e
		}
		return byID, err
	}
	return &labeller{
		workspace:   k.workspace,
		catalogue:   c,
		figures:     sync.OnceValues(figures),
		runs:        sync.OnceValues(func() ([]experiment.Run, error) { return experiment.AllRuns(k.workspace) }),
		respondents: sync.OnceValues(func() (results.Names, error) { return results.LoadNames(k.workspace) }),
		whoIs:       map[answers.Respondent]string{},
	}, nil
}

func (l *labeller) label(t store.Thing) (Label, error) {
	switch t.Kind {
	case store.SetKind:
		return l.set(t.ID)
	case store.FigureKind:
		return l.figure(t.ID)
	case store.RunKind:
		return l.run(t.ID)
	case store.AnswerKind:
		a, err := l.workspace.Answer(t.ID)
		if err != nil {
			return Label{}, missing(t.Kind, t.ID)
		}
		played, err := l.played(a)
		return played.Label, err
	}
	return Label{}, fmt.Errorf("a %q is no set, figure, run or answer", t.Kind)
}

func missing(kind store.Kind, name string) error {
	lists := map[store.Kind]string{
		store.SetKind:    `; "tangram sets" lists them`,
		store.FigureKind: `; write it as SET/NAME`,
		store.RunKind:    `; "tangram runs" lists them`,
		store.AnswerKind: `; "tangram export answers" gives their ids`,
	}
	return fmt.Errorf("the workspace has no %s %.200q%s", kind, name, lists[kind])
}

// plain labels a thing that has no tags but those in the catalogue.
func (l *labeller) plain(t store.Thing, name string) Label {
	return Label{Thing: t, Name: name, Tags: strings.Fields(l.catalogue.Tags(t)), inTrash: l.catalogue.InTrash(t)}
}

// set takes a set to be in use while anything in it is.
func (l *labeller) set(name string) (Label, error) {
	label := l.plain(store.Thing{Kind: store.SetKind, ID: l.catalogue.SetID(name)}, l.catalogue.SetName(name))
	figures, err := l.figures()
	if err != nil {
		return Label{}, err
	}
	questionSets, err := l.workspace.QuestionSets()
	if err != nil {
		return Label{}, err
	}

	isInUse := slices.Contains(questionSets, label.Name)
	for _, e := range figures {
		isInUse = isInUse || e.InSet == label.Name && !e.InTrash
	}
	if isInUse {
		label.inTrash = false
		return label, nil
	}

	trash, err := l.workspace.Trash()
	if err != nil {
		return Label{}, err
	}
	label.inTrash = slices.ContainsFunc(trash, func(t store.Trashed) bool { return t.Thing == label.Thing })
	if !label.inTrash {
		return Label{}, missing(store.SetKind, name)
	}
	return label, nil
}

func (l *labeller) figure(id string) (Label, error) {
	figures, err := l.figures()
	if err != nil {
		return Label{}, err
	}

	e, found := figures[id]
	if !found {
		return Label{}, missing(store.FigureKind, id)
	}
	return Label{Thing: e.Thing(), Name: e.Title, Set: e.InSet, Tags: strings.Fields(e.Tags), inTrash: e.InTrash}, nil
}

func (l *labeller) run(id string) (Label, error) {
	runs, err := l.runs()
	if err != nil {
		return Label{}, err
	}

	i := slices.IndexFunc(runs, func(r experiment.Run) bool { return r.ID == id })
	if i < 0 {
		return Label{}, missing(store.RunKind, id)
	}
	return l.plain(store.Thing{Kind: store.RunKind, ID: id}, runs[i].Name), nil
}

// Played is an answer that was given under no protocol.
type Played struct {
	Label
	// Who and Item are in people's words.
	Who, Item string
	At        time.Time
}

func (l *labeller) played(a store.Answer) (Played, error) {
	if a.Setting != "" {
		return Played{}, fmt.Errorf("the answer %s was given under a protocol, and picking among those would bias the "+
			"results; only free play can be changed, or else the answer's whole run or figure", a.ID)
	}
	who, err := l.who(answers.By(a))
	if err != nil {
		return Played{}, err
	}

	it := task.Item{ID: a.Item, Task: a.Task, Figure: tangram.Figure{Set: a.Set, Name: a.Figure}, Truth: a.Truth}
	it.Figure.RenamedTo = l.catalogue.Title(store.SubjectOf(it))
	title := (&results.Item{Item: it}).Title()

	t := store.Thing{Kind: store.AnswerKind, ID: a.ID}
	name := cmp.Or(l.catalogue.Title(t), who+" on "+title)
	return Played{Label: l.plain(t, name), Who: who, Item: title, At: a.At}, nil
}

func (l *labeller) who(r answers.Respondent) (string, error) {
	names, err := l.respondents()
	if err == nil && l.whoIs[r] == "" {
		l.whoIs[r] = names.Of(r).Name
	}
	return l.whoIs[r], err
}

// FreePlay lists the answers that were given under no protocol and are not in the trash, the newest first.
func (k Keeper) FreePlay() ([]Played, error) {
	stored, err := k.workspace.FreeAnswers()
	if err != nil {
		return nil, err
	}
	l, err := k.newLabeller()
	if err != nil {
		return nil, err
	}

	all := make([]Played, len(stored))
	for i, a := range stored {
		all[i], err = l.played(a)
		if err != nil {
			return nil, err
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Played) int { return b.At.Compare(a.At) })
	return all, nil
}
