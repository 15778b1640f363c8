package store

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/tangram"
)

// Status is the verdict of a figure's review.
type Status string

// The statuses.
const (
	Unreviewed Status = "unreviewed"
	Accepted   Status = "accepted"
	Rejected   Status = "rejected"
	// Flagged is a person's own flag: the figure waits for a second look.
	Flagged Status = "flagged"
)

// Entry sums up a figure as it stands.
type Entry struct {
	Set, Name string
	// Tags are words to find the figure by, parted by spaces.
	Tags     string
	Revision int
	Status   Status
	// Automatic marks a figure that was accepted without a person looking at it.
	Automatic bool
	WorstFit  float64
	Flags     []fit.Flag
	// Fingerprint is the same for figures whose pieces lie in the same places.
	Fingerprint string
}

// ID returns "set/name".
func (e Entry) ID() string { return tangram.Figure{Set: e.Set, Name: e.Name}.ID() }

// AwaitsReview reports whether the figure has a flag that nobody has cleared.
func (e Entry) AwaitsReview() bool {
	return e.Status == Flagged || e.Status == Unreviewed && len(e.Flags) > 0
}

// Usable reports whether the figure belongs in a data set: it is neither rejected nor awaiting review.
func (e Entry) Usable() bool { return e.Status != Rejected && !e.AwaitsReview() }

// Revision is a figure after one change. Revision 1 is the automatic fit.
type Revision struct {
	Set, Name string
	Number    int
	// Action names the change, such as "import", "move" or "accept".
	Action, Author string
	At             time.Time
	Status         Status
	Automatic      bool
	Note           string
	fit.Figure
}

// Truth returns the revision as a figure to cut items from.
func (r Revision) Truth() tangram.Figure {
	return tangram.Figure{Set: r.Set, Name: r.Name, Revision: r.Number, Pieces: r.Pieces}
}

// Entries lists the figures of a set, or of all sets for "", by set and name.
func (s *Store) Entries(set string) ([]Entry, error) {
	return all(each(s.db, func(rows *sql.Rows, e *Entry) error {
		var flags string
		err := rows.Scan(&e.Set, &e.Name, &e.Tags, &e.Revision, &e.Status, &e.Automatic, &e.WorstFit, &flags, &e.Fingerprint)
		for flag := range strings.Lines(flags) {
			e.Flags = append(e.Flags, fit.Flag(strings.TrimSpace(flag)))
		}
		return err
	}, `SELECT set_name, name, tags, revision, status, automatic, worst_fit, flags, fingerprint
		FROM figures WHERE ?1 IN ('', set_name) ORDER BY set_name, name`, set))
}

// History returns all the revisions of a figure, the oldest first.
func (s *Store) History(set, name string) ([]Revision, error) { return historyOf(s.db, set, name) }

func historyOf(q queryer, set, name string) ([]Revision, error) {
	var source fit.Source
	history, err := all(each(q, func(rows *sql.Rows, r *Revision) error {
		var own *fit.Source
		err := rows.Scan(&r.Set, &r.Name, &r.Number, &r.Action, &r.Author, (*millis)(&r.At), &r.Status, &r.Automatic, &r.Note, asJSON(&r.Pieces), asJSON(&own))
		if own != nil {
			source = *own
		}
		r.Source = source
		return err
	}, `SELECT set_name, name, number, action, author, at, status, automatic, note, pieces, source
		FROM revisions WHERE set_name = ? AND name = ? ORDER BY number`, set, name))
	if err == nil && len(history) == 0 {
		err = fmt.Errorf("figure %s/%s is %w", set, name, errNotFound)
	}
	return history, err
}

// Current returns a figure's newest revision.
func (s *Store) Current(set, name string) (Revision, error) {
	history, err := s.History(set, name)
	if err != nil {
		return Revision{}, err
	}
	return history[len(history)-1], nil
}

// Revise adds revisions to existing figures, all or none. Each is given the
// next number of its figure. Its source, which only an import changes, is used
// to check it and is not stored again.
func (s *Store) Revise(revisions ...Revision) error {
	return s.write(func(tx *sql.Tx) error {
		for _, r := range revisions {
			if err := addRevision(tx, r, r.Check(), nil); err != nil {
				return fmt.Errorf("figure %s/%s: %w", r.Set, r.Name, err)
			}
		}
		return nil
	})
}

func addRevision(tx *sql.Tx, r Revision, report fit.Report, source *fit.Source) error {
	var flags strings.Builder
	for _, flag := range report.Flags {
		flags.WriteString(string(flag) + "\n")
	}
	for _, p := range r.Pieces {
		if err := p.Validate(); err != nil {
			return err
		}
	}
	err := tx.QueryRow(`UPDATE figures SET revision = revision + 1, status = ?, automatic = ?, worst_fit = ?, flags = ?, fingerprint = ?
		WHERE set_name = ? AND name = ? RETURNING revision`,
		r.Status, r.Automatic, report.Worst(), flags.String(), fingerprint(r.Pieces), r.Set, r.Name).Scan(&r.Number)
	if err == nil {
		_, err = tx.Exec(`INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			r.Set, r.Name, r.Number, r.Action, r.Author, r.At.UnixMilli(), r.Status, r.Automatic, r.Note, asJSON(&r.Pieces), asJSON(source))
	}
	return err
}

// fingerprint hashes the pieces' corners on a grid of 0.05, in any order. The
// grid is offset so that round coordinates do not fall on its lines.
func fingerprint(pieces []tangram.Piece) string {
	if len(pieces) == 0 {
		return ""
	}
	cell := func(v float64) int { return int(math.Floor(v*20 + 0.382)) }
	outlines := make([]string, len(pieces))
	for i, p := range pieces {
		var corners []int
		for _, v := range p.Polygon() {
			corners = append(corners, cell(v.X)<<16+cell(v.Y))
		}
		slices.Sort(corners)
		outlines[i] = fmt.Sprint(corners)
	}
	slices.Sort(outlines)
	return digest([]byte(strings.Join(outlines, "")))
}

func digest(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// Figures returns a set's usable figures as they stand, by name, and counts those that are left out as rejected or flagged.
func (s *Store) Figures(set string) (usable []tangram.Figure, leftOut int, err error) {
	type row struct {
		Entry
		pieces []tangram.Piece
	}
	for r, err := range each(s.db, func(rows *sql.Rows, r *row) error {
		var flags string
		err := rows.Scan(&r.Name, &r.Revision, &r.Status, &flags, asJSON(&r.pieces))
		if flags != "" {
			r.Flags = []fit.Flag{fit.Flag(flags)}
		}
		return err
	}, `SELECT f.name, f.revision, f.status, f.flags, r.pieces FROM figures f
		JOIN revisions r ON (r.set_name, r.name, r.number) = (f.set_name, f.name, f.revision) WHERE f.set_name = ? ORDER BY f.name`, set) {
		if err != nil {
			return nil, 0, err
		}
		if leftOut++; r.Usable() {
			usable, leftOut = append(usable, tangram.Figure{Set: set, Name: r.Name, Revision: r.Revision, Pieces: r.pieces}), leftOut-1
		}
	}
	return usable, leftOut, nil
}
