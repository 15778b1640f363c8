package items

import (
	"strings"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Names finds figures and items by what they and their sets are called, or once were.
type Names struct {
	catalogue *store.Catalogue
	byID      map[string]store.Entry
	// byTitle and byFormerTitle have the figures under their set's present name, a slash, and a name of their own.
	byTitle, byFormerTitle map[string]store.Entry
}

// LoadNames reads the names of the figures that are not in the trash.
func LoadNames(s *store.Store) (Names, error) {
	c, err := s.Catalogue()
	if err != nil {
		return Names{}, err
	}
	entries, err := s.Entries("")
	if err != nil {
		return Names{}, err
	}
	return NamesOf(c, entries), nil
}

// NamesOf returns the names of some figures.
func NamesOf(c *store.Catalogue, entries []store.Entry) Names {
	n := Names{
		catalogue:     c,
		byID:          make(map[string]store.Entry, len(entries)),
		byTitle:       make(map[string]store.Entry, len(entries)),
		byFormerTitle: map[string]store.Entry{},
	}
	for _, e := range entries {
		n.byID[e.ID()] = e
		n.byTitle[e.InSet+"/"+e.Title] = e
		for _, title := range append(c.Titles(e.Thing()), e.Name) {
			if title != e.Title {
				n.byFormerTitle[e.InSet+"/"+title] = e
			}
		}
	}
	return n
}

// Figure finds a figure by "set/name". A present name goes before an id, and that before a former name.
func (n Names) Figure(name string) (store.Entry, bool) {
	set, title, _ := strings.Cut(name, "/")
	inSet := n.catalogue.SetName(set) + "/" + title
	if e, found := n.byTitle[inSet]; found {
		return e, true
	}
	if e, found := n.byID[n.catalogue.SetID(set)+"/"+title]; found {
		return e, true
	}
	e, found := n.byFormerTitle[inSet]
	return e, found
}

// ItemID returns the id of an item that may be written with other names of its set and figure.
// An id stays as it is, whatever has been given its name since.
func (n Names) ItemID(name string) string {
	parts := strings.SplitN(name, "/", 3)
	if len(parts) < 3 {
		return name
	}
	set, figure, rest := parts[0], parts[1], parts[2]

	_, isID := n.byID[set+"/"+figure]
	taskName, _, _ := strings.Cut(rest, "/")
	if e, found := n.Figure(set + "/" + figure); found && !isID && !task.Task(taskName).IsQuiz() {
		return e.ID() + "/" + rest
	}
	return n.catalogue.SetID(set) + "/" + figure + "/" + rest
}

// setsOf returns the sets that may hold the item with an id: its figure's, and the one that the id starts with.
func (n Names) setsOf(id string) []string {
	set, rest, _ := strings.Cut(id, "/")
	figure, _, _ := strings.Cut(rest, "/")
	if e, found := n.byID[set+"/"+figure]; found && e.InSet != n.catalogue.SetName(set) {
		return []string{e.InSet, set}
	}
	return []string{set}
}
