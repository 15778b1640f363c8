package store

import (
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"time"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/tangram"
)

// secondPassTables is part of the migration to format 3.
const secondPassTables = `
CREATE TABLE passes (id TEXT PRIMARY KEY, at INTEGER NOT NULL, finished INTEGER NOT NULL, data TEXT NOT NULL);

CREATE TABLE pass_figures (
	pass     TEXT NOT NULL REFERENCES passes ON DELETE CASCADE,
	place    INTEGER NOT NULL,
	set_name TEXT NOT NULL,
	name     TEXT NOT NULL,
	start    TEXT NOT NULL,   -- JSON, as are the next two
	source   TEXT NOT NULL,
	first    TEXT NOT NULL,
	PRIMARY KEY (pass, place)
);
CREATE INDEX pass_figures_by_figure ON pass_figures (set_name, name);

-- No row is ever changed, so a merge takes the union, and a figure's latest row of each kind stands.
CREATE TABLE pass_opinions (
	pass    TEXT NOT NULL,
	place   INTEGER NOT NULL,
	at      INTEGER NOT NULL,
	settles INTEGER NOT NULL, -- 0 for the second annotator's blind work, 1 for the choice between the two versions
	data    TEXT NOT NULL,    -- JSON
	PRIMARY KEY (pass, place, at, settles, data),
	FOREIGN KEY (pass, place) REFERENCES pass_figures ON DELETE CASCADE
) WITHOUT ROWID;
`

// Pass is a second annotator's blind pass over a sample of a set's figures.
type Pass struct {
	ID        string `json:"-"`
	Set       string `json:"set"`
	Annotator string `json:"annotator"`
	// Size figures were drawn from Population with Seed.
	Seed       uint64    `json:"seed"`
	Size       int       `json:"size"`
	Population int       `json:"population"`
	At         time.Time `json:"-"`
	// Finished passes take no further blind work.
	Finished bool `json:"-"`
}

// Opinion is what somebody made of a figure.
type Opinion struct {
	Author    string          `json:"author"`
	Action    string          `json:"action"`
	Status    Status          `json:"status"`
	Automatic bool            `json:"automatic,omitempty"`
	Note      string          `json:"note,omitempty"`
	Pieces    []tangram.Piece `json:"pieces"`
}

// PassFigure is a figure of a pass. It holds copies, so nothing that later happens to the figure changes it.
type PassFigure struct {
	// Place counts from 0 in the sample.
	Place     int
	Set, Name string
	// Start is the automatic fit, on the canvas of the First opinion.
	Start fit.Figure
	First Opinion
	// Second has each step of the second annotator, and Settlements each choice between the versions, oldest first.
	Second, Settlements []Opinion
}

// AddPass stores a pass with its sample.
func (s *Store) AddPass(p Pass, sample []PassFigure) error {
	return s.write(func(tx *sql.Tx) error { return newWriter(tx).addPass(p, sample) })
}

// addPass leaves out the figures that this workspace lacks, such as those that it has erased.
func (w writer) addPass(p Pass, sample []PassFigure) error {
	err := w.exec(`INSERT INTO passes VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET finished = max(finished, ?3)`,
		p.ID, p.At.UnixMilli(), p.Finished, asJSON(&p))
	if err != nil {
		return err
	}

	for _, f := range sample {
		err := w.exec(`INSERT OR IGNORE INTO pass_figures
			SELECT ?1, ?2, set_name, name, ?5, ?6, ?7 FROM figures WHERE set_name = ?3 AND name = ?4`,
			p.ID, f.Place, f.Set, f.Name, asJSON(&f.Start.Pieces), asJSON(&f.Start.Source), asJSON(&f.First))
		if err != nil {
			return err
		}
	}
	return nil
}

// Passes returns every pass, the newest first.
func (s *Store) Passes() ([]Pass, error) {
	scan := func(rows *sql.Rows, p *Pass) error {
		return rows.Scan(&p.ID, (*millis)(&p.At), &p.Finished, asJSON(p))
	}
	return all(each(s.db, scan, `SELECT id, at, finished, data FROM passes ORDER BY at DESC, id`))
}

// PassFigures returns the sample of a pass in its order, with all the work on it.
func (s *Store) PassFigures(pass string) ([]PassFigure, error) {
	scan := func(rows *sql.Rows, f *PassFigure) error {
		return rows.Scan(&f.Place, &f.Set, &f.Name, asJSON(&f.Start.Pieces), asJSON(&f.Start.Source), asJSON(&f.First))
	}
	const query = `SELECT place, set_name, name, start, source, first FROM pass_figures WHERE pass = ? ORDER BY place`
	sample, err := all(each(s.db, scan, query, pass))
	if err != nil {
		return nil, err
	}

	byPlace := map[int]*PassFigure{}
	for i := range sample {
		byPlace[sample[i].Place] = &sample[i]
	}
	err = forEach(opinionsIn(s.db, pass), func(row opinionRow) error {
		f := byPlace[row.place]
		switch {
		case f == nil: // another program merged it in between the two queries
		case row.settles:
			f.Settlements = append(f.Settlements, row.Opinion)
		default:
			f.Second = append(f.Second, row.Opinion)
		}
		return nil
	})
	return sample, err
}

type opinionRow struct {
	Opinion
	place   int
	at      time.Time
	settles bool
}

func opinionsIn(q queryer, pass string) iter.Seq2[opinionRow, error] {
	scan := func(rows *sql.Rows, r *opinionRow) error {
		return rows.Scan(&r.place, (*millis)(&r.at), &r.settles, asJSON(&r.Opinion))
	}
	return each(q, scan, `SELECT place, at, settles, data FROM pass_opinions WHERE pass = ? ORDER BY at, data`, pass)
}

// AddSecondOpinion stores a step of the second annotator. A finished pass refuses it, as it would not be blind.
func (s *Store) AddSecondOpinion(pass string, place int, o Opinion, at time.Time) error {
	return s.write(func(tx *sql.Tx) error {
		finished, err := isFinished(tx, pass)
		if err != nil {
			return err
		}
		if finished {
			return errors.New("this second pass is finished, so its opinions can no longer change")
		}
		return addOpinion(tx, pass, opinionRow{Opinion: o, place: place, at: at})
	})
}

// Settle stores a choice between the two versions of a figure, and the revision that carries it out.
func (s *Store) Settle(pass string, place int, r Revision) error {
	return s.write(func(tx *sql.Tx) error {
		finished, err := isFinished(tx, pass)
		if err != nil {
			return err
		}
		if !finished {
			return errors.New("finish the second pass before you settle its conflicts")
		}
		if err := addRevision(tx, r, r.Check(), &r.Source); err != nil {
			return fmt.Errorf("figure %s/%s: %w", r.Set, r.Name, err)
		}

		choice := Opinion{Author: r.Author, Action: r.Action, Status: r.Status, Note: r.Note, Pieces: r.Pieces}
		return addOpinion(tx, pass, opinionRow{Opinion: choice, place: place, at: r.At, settles: true})
	})
}

func isFinished(tx *sql.Tx, pass string) (bool, error) {
	finished, err := one[bool](tx, `SELECT finished FROM passes WHERE id = ?`, pass)
	if errors.Is(err, sql.ErrNoRows) {
		return false, fmt.Errorf("the second pass is %w", errNotFound)
	}
	return finished, err
}

// addOpinion dates the row after all of its figure's, even if another laptop's clock was ahead.
func addOpinion(tx *sql.Tx, pass string, r opinionRow) error {
	if err := tangram.Validate(r.Pieces); err != nil {
		return err
	}

	_, err := tx.Exec(`INSERT INTO pass_opinions SELECT ?1, ?2, max(?3, coalesce(max(at) + 1, 0)), ?4, ?5
		FROM pass_opinions WHERE pass = ?1 AND place = ?2`, pass, r.place, r.at.UnixMilli(), r.settles, asJSON(&r.Opinion))
	return err
}

// FinishPass ends the blind work on a pass, for good.
func (s *Store) FinishPass(pass string) error {
	return s.write(func(tx *sql.Tx) error {
		return newWriter(tx).exec(`UPDATE passes SET finished = 1 WHERE id = ?`, pass)
	})
}

// DiscardPass forgets a pass that holds no work.
func (s *Store) DiscardPass(pass string) error {
	return s.write(func(tx *sql.Tx) error {
		begun, err := one[bool](tx, `SELECT EXISTS (SELECT 1 FROM pass_opinions WHERE pass = ?)`, pass)
		if err != nil {
			return err
		}
		if begun {
			return errors.New("this second pass holds somebody's work, so it is kept")
		}
		return newWriter(tx).exec(`DELETE FROM passes WHERE id = ?`, pass)
	})
}

func (m *merger) secondPasses() error {
	passes, err := m.other.Passes()
	if err != nil {
		return err
	}

	for _, p := range passes {
		if err := m.secondPass(p); err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) secondPass(p Pass) error {
	sample, err := m.other.PassFigures(p.ID)
	if err != nil {
		return err
	}
	if err := m.addPass(p, sample); err != nil {
		return err
	}

	return forEach(opinionsIn(m.other.db, p.ID), func(r opinionRow) error {
		added, err := m.tx.Exec(`INSERT OR IGNORE INTO pass_opinions
			SELECT pass, place, ?3, ?4, ?5 FROM pass_figures WHERE pass = ?1 AND place = ?2`,
			p.ID, r.place, r.at.UnixMilli(), r.settles, asJSON(&r.Opinion))
		if err != nil {
			return err
		}

		rows, err := added.RowsAffected()
		m.PassSteps += int(rows)
		return err
	})
}

// eraseSecondPasses forgets the second opinions on a figure.
func eraseSecondPasses(w writer, figure figureKey) error {
	return w.exec(`DELETE FROM pass_figures WHERE set_name = ? AND name = ?`, figure.set, figure.name)
}
