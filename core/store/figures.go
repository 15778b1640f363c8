package store

import (
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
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
	// Set and Name make the figure's id, and never change.
	Set, Name string
	// InSet and Title are the set that holds the figure now, and what it is called now.
	InSet, Title string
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
	// InTrash is set only in AllEntries.
	InTrash bool
}

// Thing returns the figure as one to rename, tag, move or remove.
func (e Entry) Thing() Thing { return Thing{FigureKind, e.ID()} }

// ID returns "set/name".
func (e Entry) ID() string { return tangram.Figure{Set: e.Set, Name: e.Name}.ID() }

// AwaitsReview reports whether the figure has a flag that nobody has cleared.
func (e Entry) AwaitsReview() bool {
	return e.Status == Flagged || e.Status == Unreviewed && len(e.Flags) > 0
}

// Usable reports whether the figure belongs in a data set: it is neither rejected nor awaiting review.
func (e Entry) Usable() bool { return e.Status != Rejected && !e.AwaitsReview() }

// ByHand reports whether the figure is placed by hand over a picture. Its WorstFit then means nothing.
func (e Entry) ByHand() bool {
	return slices.ContainsFunc(e.Flags, func(f fit.Flag) bool { return f.Kind() == "hand" })
}

// After returns the entry as it will be once a revision of its figure is stored.
func (e Entry) After(r Revision) Entry {
	report := r.Check()
	e.Revision = r.Number
	e.Status = r.Status
	e.Automatic = r.Automatic
	e.WorstFit = report.Worst()
	e.Flags = report.Flags
	e.Fingerprint = fingerprint(r.Pieces)
	return e
}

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

// figureRow is what the table of figures holds besides the summary of the newest revision.
type figureRow struct {
	set, name, tags, origin string
	// digest is that of the pieces that were last imported.
	digest string
}

// saveFigureRow leaves a new figure's summary empty, for addRevision to fill in.
func saveFigureRow(tx *sql.Tx, f figureRow) error {
	_, err := tx.Exec(`INSERT INTO figures VALUES (?1, ?2, ?3, ?4, ?5, 0, '', 0, 0, '', '')
		ON CONFLICT DO UPDATE SET tags = ?3, digest = ?5`, f.set, f.name, f.tags, f.origin, f.digest)
	return err
}

// flagLines keeps a figure's flags as text, one a line.
type flagLines []fit.Flag

func (f flagLines) Value() (driver.Value, error) {
	var text strings.Builder
	for _, flag := range f {
		text.WriteString(string(flag) + "\n")
	}
	return text.String(), nil
}

func (f *flagLines) Scan(cell any) error {
	text, _ := cell.(string)
	for line := range strings.Lines(text) {
		*f = append(*f, fit.Flag(strings.TrimSpace(line)))
	}
	return nil
}

// History returns all the revisions of a figure, the oldest first.
func (s *Store) History(set, name string) ([]Revision, error) { return historyOf(s.db, set, name) }

func historyOf(q queryer, set, name string) ([]Revision, error) {
	var source fit.Source // a revision without a source of its own has that of the one before
	scan := func(rows *sql.Rows, r *Revision) error {
		var own *fit.Source
		err := rows.Scan(&r.Set, &r.Name, &r.Number, &r.Action, &r.Author, (*millis)(&r.At),
			&r.Status, &r.Automatic, &r.Note, asJSON(&r.Pieces), asJSON(&own))
		if err != nil {
			return err
		}

		if own != nil {
			source = *own
		}
		r.Source = source
		return nil
	}

	history, err := all(each(q, scan, `
		SELECT set_name, name, number, action, author, at, status, automatic, note, pieces, source
		FROM revisions WHERE set_name = ? AND name = ? ORDER BY number`, set, name))
	if err != nil {
		return nil, err
	}
	if len(history) == 0 {
		return nil, fmt.Errorf("figure %s/%s is %w", set, name, errNotFound)
	}
	return history, nil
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
	return s.revise(revisions, func(Revision) *fit.Source { return nil })
}

// ReviseWithSource is Revise for a change that moves the source too, which it stores.
func (s *Store) ReviseWithSource(revisions ...Revision) error {
	return s.revise(revisions, func(r Revision) *fit.Source { return &r.Source })
}

func (s *Store) revise(revisions []Revision, sourceToStore func(Revision) *fit.Source) error {
	return s.write(func(tx *sql.Tx) error {
		for _, r := range revisions {
			if err := addRevision(tx, r, r.Check(), sourceToStore(r)); err != nil {
				return fmt.Errorf("figure %s/%s: %w", r.Set, r.Name, err)
			}
		}
		return nil
	})
}

// addRevision gives a revision the next number of its figure. A nil source stands for that of the revision before.
func addRevision(tx *sql.Tx, r Revision, report fit.Report, source *fit.Source) error {
	for _, p := range r.Pieces {
		if err := p.Validate(); err != nil {
			return err
		}
	}

	number, err := one[int](tx, `UPDATE figures
		SET revision = revision + 1, status = ?, automatic = ?, worst_fit = ?, flags = ?, fingerprint = ?
		WHERE set_name = ? AND name = ? RETURNING revision`,
		r.Status, r.Automatic, report.Worst(), flagLines(report.Flags), fingerprint(r.Pieces), r.Set, r.Name)
	if err != nil {
		return err
	}

	_, err = tx.Exec(`INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.Set, r.Name, number, r.Action, r.Author, r.At.UnixMilli(),
		r.Status, r.Automatic, r.Note, asJSON(&r.Pieces), asJSON(source))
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
