package housekeeping

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

// Finder finds things by what people call them, as the workspace was when it first looked.
type Finder struct {
	keeper Keeper
	// These are nil until they are needed.
	figuresInUse, figuresInTrash *figureNames
}

type figureNames struct {
	items.Names
	entries []store.Entry
}

// NewFinder returns a finder that has read nothing yet.
func (k Keeper) NewFinder() *Finder { return &Finder{keeper: k} }

// Find returns what a name stands for outside the trash. That is one thing, or all the runs that have the name.
func (f *Finder) Find(kind store.Kind, name string) ([]store.Thing, error) {
	return f.find(kind, name, false)
}

// FindInTrash is Find for what is in the trash.
func (f *Finder) FindInTrash(kind store.Kind, name string) ([]store.Thing, error) {
	return f.find(kind, name, true)
}

func (f *Finder) find(kind store.Kind, name string, inTrash bool) ([]store.Thing, error) {
	found, err := f.matches(kind, name, inTrash)
	if err != nil || len(found) > 0 {
		return found, err
	}

	elsewhere, _ := f.matches(kind, name, !inTrash) // it only improves the error
	switch {
	case len(elsewhere) == 0:
		return nil, missing(kind, name)
	case inTrash:
		return nil, fmt.Errorf("the %s %q is not in the trash", kind, name)
	}
	return nil, fmt.Errorf(`the %s %q is in the trash; "tangram restore" brings it back`, kind, name)
}

func (f *Finder) matches(kind store.Kind, name string, inTrash bool) ([]store.Thing, error) {
	switch kind {
	case store.SetKind:
		return f.set(name, inTrash)
	case store.FigureKind:
		return f.figure(name, inTrash)
	case store.RunKind:
		return f.runs(name, inTrash)
	}
	return f.answer(name, inTrash)
}

func (f *Finder) set(name string, inTrash bool) ([]store.Thing, error) {
	workspace := f.keeper.workspace
	c, err := workspace.Catalogue()
	if err != nil {
		return nil, err
	}
	set := []store.Thing{{Kind: store.SetKind, ID: c.SetID(name)}}

	if inTrash {
		trash, err := workspace.Trash()
		if err != nil || !slices.ContainsFunc(trash, func(t store.Trashed) bool { return t.Thing == set[0] }) {
			return nil, err
		}
		return set, nil
	}

	figures, err := f.figureNames(false)
	if err != nil {
		return nil, err
	}
	questionSets, err := workspace.QuestionSets()
	if err != nil || !slices.Contains(slices.Concat(items.Sets(figures.entries), questionSets), c.SetName(name)) {
		return nil, err
	}
	return set, nil
}

func (f *Finder) figureNames(inTrash bool) (*figureNames, error) {
	if f.figuresInUse == nil {
		if err := f.readFigures(); err != nil {
			return nil, err
		}
	}

	if inTrash {
		return f.figuresInTrash, nil
	}
	return f.figuresInUse, nil
}

func (f *Finder) readFigures() error {
	c, err := f.keeper.workspace.Catalogue()
	if err != nil {
		return err
	}
	entries, err := f.keeper.workspace.AllEntries()
	if err != nil {
		return err
	}

	var inUse, inTrash []store.Entry
	for _, e := range entries {
		if e.InTrash {
			inTrash = append(inTrash, e)
		} else {
			inUse = append(inUse, e)
		}
	}

	f.figuresInUse = &figureNames{Names: items.NamesOf(c, inUse), entries: inUse}
	f.figuresInTrash = &figureNames{Names: items.NamesOf(c, inTrash), entries: inTrash}
	return nil
}

// figure takes "set/name", or a name that only one set has.
func (f *Finder) figure(name string, inTrash bool) ([]store.Thing, error) {
	figures, err := f.figureNames(inTrash)
	if err != nil {
		return nil, err
	}
	if e, found := figures.Figure(name); found {
		return []store.Thing{e.Thing()}, nil
	}

	var found []store.Thing
	var fullNames []string
	for _, set := range items.Sets(figures.entries) {
		if e, isThere := figures.Figure(set + "/" + name); isThere && e.InSet == set {
			found = append(found, e.Thing())
			fullNames = append(fullNames, e.InSet+"/"+e.Title)
		}
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("several sets have a figure called %q; name one of %q", name, fullNames)
	}
	return found, nil
}

func (f *Finder) runs(name string, inTrash bool) ([]store.Thing, error) {
	runs, err := experiment.AllRuns(f.keeper.workspace)
	if err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(r experiment.Run) bool { return r.InTrash != inTrash })
	runs, err = experiment.Matching(runs, name)

	var found []store.Thing
	for _, r := range runs {
		found = append(found, store.Thing{Kind: store.RunKind, ID: r.ID})
	}
	return found, err
}

// answer takes an id, the start of one, or a name.
func (f *Finder) answer(name string, inTrash bool) ([]store.Thing, error) {
	const shortestID = 8 // fewer characters could start an id by chance

	labels, err := f.answerLabels(inTrash)
	if err != nil {
		return nil, err
	}
	var found []store.Thing
	for _, l := range labels {
		if l.Name == name || l.ID == name || len(name) >= shortestID && strings.HasPrefix(l.ID, name) {
			found = append(found, l.Thing)
		}
	}

	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("%q could be any of %d answers; give its id", name, len(found))
	case len(found) == 0:
		return nil, f.checkIsFreePlay(name)
	}
	return found, nil
}

func (f *Finder) answerLabels(inTrash bool) ([]Label, error) {
	var labels []Label
	if !inTrash {
		played, err := f.keeper.FreePlay()
		for _, p := range played {
			labels = append(labels, p.Label)
		}
		return labels, err
	}

	trash, err := f.keeper.Trash()
	for _, t := range trash {
		if t.Kind == store.AnswerKind {
			labels = append(labels, Label{Thing: t.Thing, Name: t.Name})
		}
	}
	return labels, err
}

// checkIsFreePlay says why the answer with an id cannot be changed, if it is a run's or a participant's.
func (f *Finder) checkIsFreePlay(id string) error {
	workspace := f.keeper.workspace
	if _, notStored := workspace.Answer(id); notStored == nil {
		_, err := f.keeper.Label(store.Thing{Kind: store.AnswerKind, ID: id})
		return err
	}

	studies, err := study.Stored(workspace)
	if err != nil {
		return err
	}
	participant, _, _ := strings.Cut(id, "/")
	for _, s := range studies {
		people, err := workspace.Participants(s.ID)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(people, func(p store.Participant) bool { return p.ID == participant }) {
			return fmt.Errorf("%s is a participant's in the study %s, and cannot be changed; "+
				"exclude the participant, or withdraw them if they ask", id, s.Title())
		}
	}
	return nil
}
