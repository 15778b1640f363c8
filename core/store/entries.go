package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"

	"tangram-workbench/core/tangram"
)

const (
	entryColumns = `f.set_name, f.name, f.tags, f.revision, f.status, f.automatic, f.worst_fit, f.flags, f.fingerprint`
	// fromSets picks the figures that were imported into any of a JSON list of sets.
	fromSets = ` WHERE f.set_name IN (SELECT value FROM json_each(?))`
)

// scanEntryWith reads more columns of the caller's choice after entryColumns.
func scanEntryWith(rows *sql.Rows, e *Entry, last sql.Scanner) error {
	return rows.Scan(&e.Set, &e.Name, &e.Tags, &e.Revision, (*string)(&e.Status), &e.Automatic,
		&e.WorstFit, (*flagLines)(&e.Flags), &e.Fingerprint, last)
}

func scanEntry(rows *sql.Rows, e *Entry) error { return scanEntryWith(rows, e, &sql.NullString{}) }

// Entries lists the figures of a set, or of all sets for "", by InSet and Title. It leaves out those in the trash.
func (s *Store) Entries(set string) ([]Entry, error) {
	if set == "" {
		entries, err := s.AllEntries()
		return slices.DeleteFunc(entries, func(e Entry) bool { return e.InTrash }), err
	}

	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	entries, err := all(each(s.db, scanEntry, `SELECT `+entryColumns+`, NULL FROM figures f`+fromSets, c.sourcesOf(set)))
	if err != nil {
		return nil, err
	}
	return c.heldBy(set, entries), nil
}

// AllEntries lists the figures of all sets, with those in the trash.
func (s *Store) AllEntries() ([]Entry, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	entries, err := all(each(s.db, scanEntry, `SELECT `+entryColumns+`, NULL FROM figures f ORDER BY set_name, name`))
	if err != nil {
		return nil, err
	}

	c.fillInAndSort(entries)
	return entries, nil
}

// Figures returns a set's usable figures as they stand, and counts those that are left out as rejected or flagged.
// They are in the order of their ids' names, so that no rename changes a seeded draw.
func (s *Store) Figures(set string) (usable []tangram.Figure, leftOut int, err error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, 0, err
	}

	pieces := map[string][]tangram.Piece{}
	scan := func(rows *sql.Rows, e *Entry) error {
		var own []tangram.Piece
		err := scanEntryWith(rows, e, asJSON(&own))
		pieces[e.ID()] = own
		return err
	}
	entries, err := all(each(s.db, scan, `SELECT `+entryColumns+`, r.pieces FROM figures f
		JOIN revisions r ON (r.set_name, r.name, r.number) = (f.set_name, f.name, f.revision)`+fromSets, c.sourcesOf(set)))
	if err != nil {
		return nil, 0, err
	}

	entries = c.heldBy(set, entries)
	slices.SortFunc(entries, CompareIDs)
	for _, e := range entries {
		if !e.Usable() {
			leftOut++
			continue
		}
		usable = append(usable, e.figure(c.SetID(set), pieces[e.ID()]))
	}
	return usable, leftOut, nil
}

// CompareIDs orders a set's figures in a way that no rename changes.
func CompareIDs(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Set, b.Set))
}

func (e Entry) figure(holder string, pieces []tangram.Piece) tangram.Figure {
	f := tangram.Figure{Set: e.Set, Name: e.Name, Revision: e.Revision, Pieces: pieces}
	if holder != e.Set {
		f.MovedTo = holder
	}
	if e.Title != e.Name {
		f.RenamedTo = e.Title
	}
	return f
}

// sourcesOf returns the ids of the sets into which the figures of a set may have been imported.
func (c *Catalogue) sourcesOf(set string) jsonColumn[[]string] {
	id := c.SetID(set)
	sources := append([]string{id}, c.origins[id]...)
	return asJSON(&sources)
}

// heldBy returns the entries that a set holds outside the trash, filled in and sorted.
func (c *Catalogue) heldBy(set string, entries []Entry) []Entry {
	id := c.SetID(set)
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return c.Holder(e.Thing()) != id || c.InTrash(e.Thing()) })
	c.fillInAndSort(entries)
	return entries
}

// fillInAndSort gives entries their present sets, names and tags, and sorts them.
func (c *Catalogue) fillInAndSort(entries []Entry) {
	for i := range entries {
		e := &entries[i]
		t := e.Thing()
		e.InSet = c.SetName(c.Holder(t))
		e.Title = cmp.Or(c.Title(t), e.Name)
		e.InTrash = c.InTrash(t)
		if tags := c.records[t].tags; tags.at != 0 {
			e.Tags = tags.value
		}
	}

	if c.refiled {
		c.numberNamesakes(entries)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.InSet, b.InSet), cmp.Compare(a.Title, b.Title))
	})
}

// numberNamesakes leaves a name to the figure that has had it longest in its set.
// The others get "~2" or the like after it.
func (c *Catalogue) numberNamesakes(entries []Entry) {
	namesakes := map[nameInSet][]*Entry{}
	for i, e := range entries {
		if !e.InTrash {
			name := nameInSet{e.InSet, e.Title}
			namesakes[name] = append(namesakes[name], &entries[i])
		}
	}

	since := func(e *Entry) int64 {
		r := c.records[e.Thing()]
		return max(r.arrival(), lastOf(r.names).at)
	}
	oldestFirst := func(a, b *Entry) int { return cmp.Or(cmp.Compare(since(a), since(b)), CompareIDs(*a, *b)) }

	for name, rivals := range namesakes {
		slices.SortFunc(rivals, oldestFirst)
		later := rivals[1:]
		for n := 2; len(later) > 0; n++ {
			title := fmt.Sprintf("%s~%d", name.name, n)
			if namesakes[nameInSet{name.set, title}] == nil {
				later[0].Title = title
				later = later[1:]
			}
		}
	}
}

// Notes returns the notes of the figures that have one, by their ids.
func (s *Store) Notes() (map[string]string, error) {
	scan := func(rows *sql.Rows, r *Revision) error { return rows.Scan(&r.Set, &r.Name, &r.Note) }
	const query = `SELECT r.set_name, r.name, r.note FROM revisions r
		JOIN figures f ON (f.set_name, f.name, f.revision) = (r.set_name, r.name, r.number) WHERE r.note != ''`

	notes := map[string]string{}
	err := forEach(each(s.db, scan, query), func(r Revision) error {
		notes[r.Truth().ID()] = r.Note
		return nil
	})
	return notes, err
}
