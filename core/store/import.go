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
	// Notes are the reader's. They go into the receipt and are not stored.
	Notes []string
	// Original is the file of the picture or drawing that shows the figure, if there is one.
	// It is kept, once for all the figures that share it, and Source.File is set to name it.
	Original []byte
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
	// Set is the first part of the figure's id, which differs from the name of a set that has been renamed.
	Set string
	// Name is the one in the workspace. It ends in "~2", "~3" and so on if another file's figure has the plain
	// one.
	Name   string
	Effect Effect
	Flags  []fit.Flag
	// SameAs is the id of another figure with the same pieces, if there is one.
	SameAs string
	Notes  []string
	// Solved is set if the pieces were found from a silhouette, and not read.
	Solved bool
	// ByHand is set if the pieces wait to be placed over a picture.
	ByHand bool
	// Attached is set if the figure was there without its file, which is now kept.
	Attached bool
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
	err := s.write(func(tx *sql.Tx) error {
		set, err := setID(tx, set) // it may have been renamed
		if err != nil {
			return err
		}

		byName := map[string]*namesakes{}
		w := newWriter(tx)
		var hasher fileHasher
		for i, f := range figures {
			f.Source.File = hasher.sum(f.Original)
			if byName[f.Name] == nil {
				byName[f.Name] = newNamesakes(f.Name)
			}
			if err := byName[f.Name].catchUp(w, set); err != nil {
				return err
			}

			r := Revision{Set: set, Action: ImportAction, Author: author, At: at, Status: Unreviewed, Figure: f.Figure}
			receipt, err := importOne(tx, r, f, byName[f.Name])
			if err != nil {
				return fmt.Errorf("figure %s: %w", f.Name, err)
			}
			receipt.Attached, err = keepOriginal(w, figureKey{set, receipt.Name}, f, receipt.Effect)
			if err != nil {
				return fmt.Errorf("figure %s: %w", f.Name, err)
			}

			receipt.Set = set
			receipt.Notes = f.Notes
			receipt.ByHand = f.Source.ByHand
			receipt.Solved = f.Source.Solved
			receipts[i] = receipt
		}
		return admitFigures(tx, set, receipts, at)
	})
	return receipts, err
}

// importOne stores a figure as the revision r, which lacks only its name.
func importOne(tx *sql.Tx, r Revision, f Incoming, others *namesakes) (Receipt, error) {
	sum, err := f.digest()
	if err != nil {
		return Receipt{}, err
	}

	receipt, err := findPlace(tx, r.Set, f, sum, others)
	if err != nil {
		return Receipt{}, err
	}
	receipt.Effect, err = allowForRereading(tx, figureKey{r.Set, receipt.Name}, f, receipt.Effect)
	if err != nil {
		return Receipt{}, err
	}

	report := f.Check()
	receipt.Flags = report.Flags
	if receipt.Effect == Unchanged || receipt.Effect == Kept {
		return receipt, nil
	}

	r.Name = receipt.Name
	row := figureRow{set: r.Set, name: r.Name, tags: strings.Join(f.Tags, " "), origin: f.Origin, digest: sum}
	if err := saveFigureRow(tx, row); err != nil {
		return Receipt{}, err
	}
	if err := addRevision(tx, r, report, &f.Source); err != nil {
		return Receipt{}, err
	}

	others.noteAt(receipt.Name, sum, fingerprint(f.Pieces))
	if f.Source.ByHand {
		return receipt, nil
	}
	receipt.SameAs, err = twinOf(tx, r)
	return receipt, err
}

// digest is that of the pieces. All figures that are placed by hand start alike, so theirs is their picture's.
func (f Incoming) digest() (string, error) {
	if f.Source.ByHand {
		return digest([]byte(f.Source.File)), nil
	}
	content, err := json.Marshal(f.Pieces)
	return digest(content), err
}

// twinOf returns the id of another figure whose pieces lie in the same places, or "".
func twinOf(tx *sql.Tx, r Revision) (string, error) {
	return one[string](tx, `SELECT coalesce((SELECT set_name || '/' || name FROM figures
		WHERE fingerprint = ? AND fingerprint != '' AND NOT (set_name = ? AND name = ?)
		ORDER BY set_name, name LIMIT 1), '')`,
		fingerprint(r.Pieces), r.Set, r.Name)
}

// findPlace returns the name for a figure, whose pieces have the digest sum, and what importing it there will do.
func findPlace(tx *sql.Tx, set string, f Incoming, sum string, others *namesakes) (Receipt, error) {
	for place := others.firstCandidate(f, sum); ; place++ {
		name := others.nameAt(place)
		effect, err := effectAt(tx, set, name, f, sum)
		if err != nil {
			return Receipt{}, err
		}
		if effect != nameTaken {
			return Receipt{Name: name, Effect: effect}, nil
		}
	}
}

// nameTaken means that the name is another figure's.
const nameTaken Effect = "name taken"

// effectAt returns what importing a figure under a name would do.
func effectAt(tx *sql.Tx, set, name string, f Incoming, sum string) (Effect, error) {
	var held struct {
		origin, digest, fingerprint string
		workedOn                    bool
	}
	row := tx.QueryRow(`SELECT origin, digest, fingerprint,
			EXISTS (SELECT 1 FROM revisions WHERE set_name = ?1 AND name = ?2 AND action != ?3 AND NOT automatic)
		FROM figures WHERE set_name = ?1 AND name = ?2`, set, name, ImportAction)
	err := row.Scan(&held.origin, &held.digest, &held.fingerprint, &held.workedOn)
	if errors.Is(err, sql.ErrNoRows) {
		return Added, nil
	}
	if err != nil {
		return "", err
	}

	sameFile := held.origin == f.Origin
	switch {
	case len(f.Pieces) == 0: // a new, empty figure never stands for an old one
		return nameTaken, nil
	case f.Source.ByHand && held.digest != sum: // nor does a new picture, with its pieces yet to be placed
		return nameTaken, nil
	case held.digest == sum, !sameFile && held.fingerprint == fingerprint(f.Pieces):
		return Unchanged, nil
	case !sameFile:
		return nameTaken, nil
	case held.workedOn:
		return Kept, nil
	default:
		return Updated, nil
	}
}
