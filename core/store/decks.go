package store

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Deck is a named list of slides, whose form the store does not know.
type Deck struct {
	ID, Name string
	Slides   json.RawMessage
	// Removed decks are kept, so that a merge does not bring them back.
	Removed bool
}

// Decks returns every deck, oldest first.
func (s *Store) Decks() ([]Deck, error) { return decksIn(s.db) }

func decksIn(q queryer) ([]Deck, error) {
	scan := func(rows *sql.Rows, d *Deck) error { return rows.Scan(&d.ID, &d.Name, asJSON(&d.Slides), &d.Removed) }
	return all(each(q, scan, `SELECT id, name, slides, removed FROM decks ORDER BY rowid`))
}

// SaveDeck stores a deck, in place of any with its id.
func (s *Store) SaveDeck(d Deck) error {
	return s.write(func(tx *sql.Tx) error { return newWriter(tx).saveDeck(d) })
}

func (w writer) saveDeck(d Deck) error {
	return w.exec(`INSERT INTO decks VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET name = ?2, slides = ?3, removed = ?4`, d.ID, d.Name, asJSON(&d.Slides), d.Removed)
}

// decks takes each of theirs whose slides we do not have, as a deck of its own. None of ours is changed.
func (m *merger) decks() error {
	ours, err := decksIn(m.tx)
	if err != nil {
		return err
	}
	theirs, err := m.other.Decks()
	if err != nil {
		return err
	}

	for _, d := range theirs {
		// An id made of the slides knows the deck again after it has been edited here.
		d.ID = fmt.Sprintf("%x", sha256.Sum256(d.Slides))
		isSame := func(own Deck) bool { return own.ID == d.ID || bytes.Equal(own.Slides, d.Slides) }
		if d.Removed || slices.ContainsFunc(ours, isSame) {
			continue
		}

		d.Name = freeDeckName(ours, d.Name)
		if err := m.saveDeck(d); err != nil {
			return err
		}
		ours = append(ours, d)
		m.Decks++
	}
	return nil
}

func freeDeckName(decks []Deck, wanted string) string {
	name := wanted
	hasName := func(d Deck) bool { return !d.Removed && strings.EqualFold(d.Name, name) }
	for n := 2; slices.ContainsFunc(decks, hasName); n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return name
}
