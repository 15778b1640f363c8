// Package decks keeps a workspace's decks of slides, reads what they show, and writes them as PDF, HTML or a bundle.
package decks

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// A slide's source is the path of a bundle, or one of these.
const (
	Workspace = "This workspace"
	Sample    = "Recorded sample"
)

// longestName is in letters.
const longestName = 80

// Entry is a slide with the source that its answers are in. The workspace stores it in this form.
type Entry struct {
	Source string `json:"source"`
	results.Slide
}

// Deck is a named list of slides.
type Deck struct {
	ID, Name string
	Entries  []Entry
	// Removed takes the deck out of the workspace's list. Saving it without brings it back.
	Removed bool
}

// New returns an empty deck. Its name gets a number if another deck has it.
func New(wanted string, others []Deck) Deck {
	name := wanted
	for n := 2; indexOfName(others, name) >= 0; n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return Deck{ID: uuid.NewString(), Name: name}
}

// EntriesOf returns slides that all have one source.
func EntriesOf(source string, slides []results.Slide) []Entry {
	var entries []Entry
	for _, slide := range slides {
		entries = append(entries, Entry{Source: source, Slide: slide})
	}
	return entries
}

// All returns the workspace's decks, oldest first.
func All(workspace *store.Store) ([]Deck, error) {
	stored, err := workspace.Decks()
	if err != nil {
		return nil, err
	}

	var all []Deck
	for _, s := range stored {
		if s.Removed {
			continue
		}
		d := Deck{ID: s.ID, Name: s.Name}
		if err := json.Unmarshal(s.Slides, &d.Entries); err != nil {
			return nil, fmt.Errorf("the deck %q is damaged: %w", s.Name, err)
		}
		all = append(all, d)
	}
	return all, nil
}

// Save stores the deck, and leaves the workspace's others alone.
func (d Deck) Save(workspace *store.Store) error {
	slides, err := json.Marshal(append([]Entry{}, d.Entries...))
	if err != nil {
		return err
	}
	return workspace.SaveDeck(store.Deck{ID: d.ID, Name: d.Name, Slides: slides, Removed: d.Removed})
}

// CheckName reports why the deck cannot have a name.
func (d Deck) CheckName(name string, all []Deck) error {
	holder := indexOfName(all, name)
	switch {
	case name == "":
		return errors.New("a deck needs a name")
	case utf8.RuneCountInString(name) > longestName:
		return fmt.Errorf("a deck's name can have up to %d letters", longestName)
	case holder >= 0 && all[holder].ID != d.ID:
		return fmt.Errorf("there is a deck named %q already", all[holder].Name)
	}
	return nil
}

// Named returns the workspace's deck of a name, in either case. Without a name it returns the only one.
func Named(workspace *store.Store, name string) (Deck, error) {
	all, err := All(workspace)
	if err != nil {
		return Deck{}, err
	}

	found := indexOfName(all, name)
	switch {
	case found >= 0:
		return all[found], nil
	case len(all) == 0:
		return Deck{}, errors.New("the workspace has no deck: make one on the Compare screen, or give a file with --from")
	case name != "":
		return Deck{}, fmt.Errorf("there is no deck named %q: the workspace has %s", name, quotedNames(all))
	case len(all) > 1:
		return Deck{}, fmt.Errorf("name one of the workspace's decks: %s", quotedNames(all))
	}
	return all[0], nil
}

func indexOfName(all []Deck, name string) int {
	return slices.IndexFunc(all, func(d Deck) bool { return strings.EqualFold(d.Name, name) })
}

func quotedNames(all []Deck) string {
	var names []string
	for _, d := range all {
		names = append(names, fmt.Sprintf("%q", d.Name))
	}
	return strings.Join(names, ", ")
}
