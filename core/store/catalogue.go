package store

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"tangram-workbench/core/task"
)

// Kind is a kind of Thing.
type Kind string

// The kinds.
const (
	SetKind    Kind = "set"
	FigureKind Kind = "figure"
	RunKind    Kind = "run"
	AnswerKind Kind = "answer"
	// pictureKind is all the questions about one picture. They go to the trash only with their set.
	pictureKind Kind = "picture"
)

// Thing is what can be renamed, tagged and removed. Its ID never changes: a set's is its first name, and a figure's
// is "set/name" as it was imported. A set may be given by any of its names.
type Thing struct {
	Kind Kind   `json:"kind"`
	ID   string `json:"id"`
}

// SubjectOf returns what an item is about: its figure, or a question's picture.
func SubjectOf(it task.Item) Thing {
	if it.Task.IsQuiz() {
		return Thing{pictureKind, it.Figure.ID()}
	}
	return Thing{FigureKind, it.Figure.ID()}
}

func (t Thing) isMemberOfSet() bool { return t.Kind == FigureKind || t.Kind == pictureKind }

// key parts the id of a figure or a picture.
func (t Thing) key() figureKey {
	set, name, _ := strings.Cut(t.ID, "/")
	return figureKey{set, name}
}

// record is one thing's marks. The lists end with the value that stands.
type record struct {
	names, moves        []dated
	tags, state, filing dated
}

func (r *record) take(m mark) {
	switch m.field {
	case nameField:
		r.names = append(r.names, m.dated)
	case setField:
		r.moves = append(r.moves, m.dated)
	case tagsField:
		r.tags = m.dated
	case stateField:
		r.state = m.dated
	case filingField:
		r.filing = m.dated
	}
}

func lastOf(history []dated) dated {
	if len(history) == 0 {
		return dated{}
	}
	return history[len(history)-1]
}

// arrival is when a member last came into its set by a move, an import or a restore, or 0 if no mark says.
func (r record) arrival() int64 { return max(r.state.at, lastOf(r.moves).at) }

// Catalogue has the names, sets and tags that things have now, and knows what is in the trash. It does not change.
type Catalogue struct {
	records map[Thing]record
	// setIDs has a renamed set's id under each name that it has had, and setNames its present name under its id.
	setIDs, setNames map[string]string
	// origins has, for a set, the other sets from which figures have ever been moved into it.
	origins map[string][]string
	// refiled is set if any figure has been renamed or moved.
	refiled bool
	// latest is the time of the last mark, and lastMove that of the last move. Moves after movesUntil do not count.
	latest, lastMove, movesUntil int64
}

// catalogueCache keeps a catalogue for as long as the marks have their stamp.
type catalogueCache struct {
	mu    sync.Mutex
	stamp string
	kept  *Catalogue
}

// Catalogue returns the catalogue as it stands.
func (s *Store) Catalogue() (*Catalogue, error) {
	stamp, err := one[string](s.db, `SELECT `+stampOfMarks)
	if err != nil {
		return nil, err
	}

	cache := s.catalogue
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.kept == nil || cache.stamp != stamp {
		read, err := readCatalogue(s.db)
		if err != nil {
			return nil, err
		}
		cache.kept = read
		cache.stamp = stamp
	}

	c := *cache.kept
	c.movesUntil = s.movesUntil
	return &c, nil
}

// AsFiledAt returns a view of the workspace in which each figure is in the set that held it at a time. Names and the
// trash are as they stand. The view needs no closing.
func (s *Store) AsFiledAt(at time.Time) *Store {
	view := *s
	view.movesUntil = at.UnixMilli()
	return &view
}

func readCatalogue(q queryer) (*Catalogue, error) {
	c := &Catalogue{
		records:    map[Thing]record{},
		setIDs:     map[string]string{},
		setNames:   map[string]string{},
		origins:    map[string][]string{},
		movesUntil: math.MaxInt64,
	}

	var setNames []mark
	for m, err := range marksIn(q) {
		if err != nil {
			return nil, err
		}
		c.take(m)
		if m.Kind == SetKind && m.field == nameField {
			setNames = append(setNames, m)
		}
	}
	return c, c.nameSets(q, setNames)
}

func (c *Catalogue) take(m mark) {
	r := c.records[m.Thing]
	r.take(m)
	c.records[m.Thing] = r

	c.latest = max(c.latest, m.at)
	if m.Kind == FigureKind && m.field.keepsHistory() {
		c.refiled = true
	}
	if m.field != setField {
		return
	}
	c.lastMove = max(c.lastMove, m.at)
	if origin := m.key().set; !slices.Contains(c.origins[m.value], origin) {
		c.origins[m.value] = append(c.origins[m.value], origin)
	}
}

// nameSets gives each name to the set that had it first. Only a merge can make two sets want one, and the later
// then gets "~2" or the like after it.
func (c *Catalogue) nameSets(q queryer, names []mark) error {
	for _, m := range names {
		c.setIDs[m.ID] = m.ID
	}

	slices.SortStableFunc(names, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	for _, m := range names {
		name := m.value
		for n := 2; ; n++ {
			owner, err := c.ownerOf(q, name)
			if err != nil {
				return err
			}
			if owner == "" || owner == m.ID {
				break
			}
			name = fmt.Sprintf("%s~%d", m.value, n)
		}
		c.setIDs[name] = m.ID
		c.setNames[m.ID] = name
	}
	return nil
}

// ownerOf returns the id of the set that has or had a name, in the trash or not, or "" if the name is free.
func (c *Catalogue) ownerOf(q queryer, name string) (string, error) {
	if id, known := c.setIDs[name]; known {
		return id, nil
	}

	hasRows, err := one[bool](q, `SELECT EXISTS (SELECT 1 FROM figures WHERE set_name = ?1)
		OR EXISTS (SELECT 1 FROM questions WHERE set_name = ?1)`, name)
	if err != nil {
		return "", err
	}
	if hasRows || len(c.origins[name]) > 0 {
		return name, nil
	}
	return "", nil
}

// SetID returns the id of the set that has or had a name. Any other name is returned as it is.
func (c *Catalogue) SetID(name string) string { return cmp.Or(c.setIDs[name], name) }

// SetName returns the present name of the set that has or had a name.
func (c *Catalogue) SetName(name string) string { return cmp.Or(c.setNames[c.SetID(name)], name) }

// identified returns a set under its id, and any other thing as it is.
func (c *Catalogue) identified(t Thing) Thing {
	if t.Kind == SetKind {
		t.ID = c.SetID(t.ID)
	}
	return t
}

// Title returns the name that a thing was last given, or "" if it was never renamed.
func (c *Catalogue) Title(t Thing) string { return lastOf(c.records[c.identified(t)].names).value }

// Titles returns all the names that a thing has been given, the last at the end.
func (c *Catalogue) Titles(t Thing) []string {
	var titles []string
	for _, name := range c.records[c.identified(t)].names {
		titles = append(titles, name.value)
	}
	return titles
}

// Tags returns the words, parted by spaces, that a thing was last tagged with. An Entry has a figure's own too.
func (c *Catalogue) Tags(t Thing) string { return c.records[c.identified(t)].tags.value }

// Holder returns the id of the set that holds a figure or a picture.
func (c *Catalogue) Holder(t Thing) string {
	for _, move := range slices.Backward(c.records[t].moves) {
		if move.at <= c.movesUntil {
			return move.value
		}
	}
	return t.key().set
}

// FilingOf returns the time for AsFiledAt that shows the sets as a run first met them, and whether any figure has been
// moved since.
func (c *Catalogue) FilingOf(run string) (at time.Time, hasChanged bool) {
	filing := c.records[Thing{RunKind, run}].filing.at
	return time.UnixMilli(filing), filing < c.lastMove
}

// InTrash reports whether a thing has been removed, by itself or with its set. It does not follow an answer to its run
// or figure, and a set that is in the trash may have gained new members since.
func (c *Catalogue) InTrash(t Thing) bool {
	_, isRemoved := c.removalOf(c.identified(t))
	return isRemoved
}

// HasTakenAway reports whether anything is removed or has been moved, so that results may be gone from their places.
func (c *Catalogue) HasTakenAway() bool {
	for _, r := range c.records {
		if r.state.value == removed || len(r.moves) > 0 {
			return true
		}
	}
	return false
}

// removal says what was removed to put a thing in the trash, and when.
type removal struct {
	of Thing
	at int64
}

func (c *Catalogue) removalOf(t Thing) (removal, bool) {
	r := c.records[t]
	if r.state.value == removed {
		return removal{of: t, at: r.state.at}, true
	}
	if !t.isMemberOfSet() {
		return removal{}, false
	}

	set := Thing{SetKind, cmp.Or(lastOf(r.moves).value, t.key().set)}
	if ofSet := c.records[set].state; ofSet.value == removed && ofSet.at > r.arrival() {
		return removal{of: set, at: ofSet.at}, true
	}
	return removal{of: set, at: r.state.at}, r.state.value == erasedWithSet
}

// removedOfKind returns the ids of the runs or the answers that have been removed, whether or not they are erased.
func (c *Catalogue) removedOfKind(kind Kind) []string {
	ids := []string{}
	for t, r := range c.records {
		if t.Kind == kind && r.state.value == removed {
			ids = append(ids, t.ID)
		}
	}
	slices.Sort(ids)
	return ids
}
