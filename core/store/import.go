package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"tangram-workbench/core/fit"
)

// ImportAction is the action of a revision that an import made.
const ImportAction = "import"

// Incoming is a figure to import.
type Incoming struct {
	Name string
	// Origin says where it came from, such as its file's absolute path.
	Origin string
	Tags   []string
	fit.Figure
}

// Effect is what importing a figure did.
type Effect string

// The effects.
const (
	Added Effect = "added"
	// Unchanged means that the same figure was imported before.
	Unchanged Effect = "unchanged"
	// Updated means that the file has changed, and its new fit is a new revision.
	Updated Effect = "updated"
	// Kept means that the file has changed, but a person's work on the figure stands.
	Kept Effect = "kept"
)

// Receipt reports on one imported figure.
type Receipt struct {
	// Name is the one in the workspace. It ends in "~2", "~3" and so on if another file's figure has the plain one.
	Name   string
	Effect Effect
	Flags  []fit.Flag
	// SameAs is the id of another figure with the same pieces, if there is one.
	SameAs string
}

// CheckSet reports why a name cannot be a set's.
func CheckSet(name string) error {
	if strings.TrimSpace(name) == "" || strings.ContainsAny(name, "/\n") {
		return fmt.Errorf("%q cannot name a set: it must be one line, not empty, without a slash", name)
	}
	return nil
}

// Import puts figures into a set, all or none. It adds no duplicates and never
// overwrites a person's correction or review.
func (s *Store) Import(set string, figures []Incoming, author string, at time.Time) ([]Receipt, error) {
	if err := CheckSet(set); err != nil {
		return nil, err
	}
	receipts := make([]Receipt, len(figures))
	err := s.write(func(tx *sql.Tx) (err error) {
		for i, f := range figures {
			r := Revision{Set: set, Action: ImportAction, Author: author, At: at, Status: Unreviewed, Figure: f.Figure}
			if receipts[i], err = importOne(tx, r, f); err != nil {
				return fmt.Errorf("figure %s: %w", f.Name, err)
			}
		}
		return nil
	})
	return receipts, err
}

func importOne(tx *sql.Tx, r Revision, f Incoming) (Receipt, error) {
	content, err := json.Marshal(f.Pieces)
	if err != nil {
		return Receipt{}, err
	}
	sum, report := digest(content), f.Check()
	receipt, err := findPlace(tx, r.Set, f, sum)
	if receipt.Flags = report.Flags; err != nil || receipt.Effect == Unchanged || receipt.Effect == Kept {
		return receipt, err
	}
	r.Name = receipt.Name
	if _, err := tx.Exec(`INSERT INTO figures VALUES (?1, ?2, ?3, ?4, ?5, 0, '', 0, 0, '', '')
		ON CONFLICT DO UPDATE SET tags = ?3, digest = ?5`, r.Set, r.Name, strings.Join(f.Tags, " "), f.Origin, sum); err != nil {
		return receipt, err
	}
	err = tx.QueryRow(`SELECT coalesce(min(set_name || '/' || name), '') FROM figures
		WHERE fingerprint = ? AND fingerprint != '' AND NOT (set_name = ? AND name = ?)`, fingerprint(f.Pieces), r.Set, r.Name).Scan(&receipt.SameAs)
	if err != nil {
		return receipt, err
	}
	return receipt, addRevision(tx, r, report, &f.Source)
}

// findPlace returns the name for a figure and what importing it there will do.
func findPlace(tx *sql.Tx, set string, f Incoming, sum string) (Receipt, error) {
	for n, name := 2, f.Name; ; n, name = n+1, fmt.Sprintf("%s~%d", f.Name, n) {
		var origin, held, shape string
		var worked bool
		err := tx.QueryRow(`SELECT origin, digest, fingerprint,
				EXISTS (SELECT 1 FROM revisions WHERE set_name = ?1 AND name = ?2 AND action != ?3 AND NOT automatic)
			FROM figures WHERE set_name = ?1 AND name = ?2`, set, name, ImportAction).Scan(&origin, &held, &shape, &worked)
		switch sameFile := origin == f.Origin; {
		case errors.Is(err, sql.ErrNoRows):
			return Receipt{Name: name, Effect: Added}, nil
		case err != nil:
			return Receipt{}, err
		case len(f.Pieces) == 0: // a new, empty figure never stands for an old one
		case held == sum, !sameFile && shape == fingerprint(f.Pieces):
			return Receipt{Name: name, Effect: Unchanged}, nil
		case sameFile && worked:
			return Receipt{Name: name, Effect: Kept}, nil
		case sameFile:
			return Receipt{Name: name, Effect: Updated}, nil
		}
	}
}
