package store

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"iter"
	"time"
)

// Visit is the server's account of someone who takes part by link. It is no part of their data.
type Visit struct {
	Participant
	// StudyName is the protocol's, which its versions share.
	StudyName string
	// Token, Code and Entry are hashes of what lets the participant back in: their browser's secret, their
	// withdrawal code, and their own link or platform session if they have one.
	Token, Code, Entry string
	// Tab counts the times that the page was opened, and Batch is the last of that tab's that was stored.
	Tab, Batch int
	SeenAt     time.Time
	TrialsDone int
	State      VisitState
}

// VisitState says whether there is more to do.
type VisitState string

// The states.
const (
	VisitUnfinished  VisitState = "unfinished"
	VisitFinished    VisitState = "finished"
	VisitScreenedOut VisitState = "screened_out"
)

// PlatformID is who a participant is on a recruiting platform. It is kept apart from their data.
type PlatformID struct {
	Participant, StudyName, Platform, Person, Session string
}

// VisitChange is one step of a visit, to be stored whole or not at all.
type VisitChange struct {
	Visit
	// Events are numbered from First. The change that has event 0 adds the visit, with the two fields below.
	First  int
	Events []json.RawMessage
	// Link is the key of the single-use link that is now used, if there is one.
	Link     string
	Platform *PlatformID
}

// SaveVisits stores changes in one transaction. It reports which were passed over, since their participants
// have withdrawn.
func (s *Store) SaveVisits(changes []VisitChange) (withdrawn []bool, err error) {
	withdrawn = make([]bool, len(changes))
	err = s.write(func(tx *sql.Tx) error {
		w := newWriter(tx)
		for i, change := range changes {
			isGone, err := saveVisit(w, change)
			if err != nil {
				return err
			}
			withdrawn[i] = isGone
		}
		return nil
	})
	return withdrawn, err
}

func saveVisit(w writer, c VisitChange) (isGone bool, err error) {
	if c.First == 0 {
		if err := addVisit(w.tx, c); err != nil {
			return false, err
		}
	}

	update, err := w.prepare(`UPDATE visits SET token = ?, tab = ?, batch = ?, seen_at = ?, trials_done = ?, state = ?
		WHERE participant = ?`)
	if err != nil {
		return false, err
	}
	result, err := update.Exec(c.Token, c.Tab, c.Batch, c.SeenAt.UnixMilli(), c.TrialsDone, c.State, c.ID)
	if err != nil {
		return false, err
	}
	if updated, err := result.RowsAffected(); err != nil || updated == 0 {
		return true, err
	}

	for i, event := range c.Events {
		if err := w.exec(`INSERT INTO study_events VALUES (?, ?, ?)`, c.ID, c.First+i, string(event)); err != nil {
			return false, err
		}
	}
	return false, nil
}

// addVisit adds nothing for someone who has withdrawn.
func addVisit(tx *sql.Tx, c VisitChange) error {
	if err := saveParticipant(tx, c.Participant, 0, nil); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO visits SELECT id, ?2, ?3, ?4, ?5, 0, 0, 0, 0, '' FROM participants WHERE id = ?1`,
		c.ID, c.StudyName, c.Token, c.Code, c.Entry)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`UPDATE links SET used = 1 WHERE key = ?`, c.Link); err != nil {
		return err
	}

	if c.Platform == nil {
		return nil
	}
	return addPlatformID(tx, *c.Platform)
}

func addPlatformID(tx *sql.Tx, id PlatformID) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO platform_ids SELECT id, ?2, ?3, ?4, ?5 FROM participants WHERE id = ?1`,
		id.Participant, id.StudyName, id.Platform, id.Person, id.Session)
	return err
}

func (s *Store) visitsWhere(condition, studyName string, values ...any) ([]Visit, error) {
	scan := func(rows *sql.Rows, v *Visit) error {
		return rows.Scan(&v.ID, &v.Study, &v.Number, &v.Pilot, (*millis)(&v.At),
			&v.Ruling, &v.Reason, (*millis)(&v.RuledAt),
			&v.StudyName, &v.Token, &v.Code, &v.Entry, &v.Tab, &v.Batch, (*millis)(&v.SeenAt), &v.TrialsDone, &v.State)
	}
	return all(each(s.db, scan, `SELECT id, study, number, pilot, at, ruling, reason, ruled_at,
			study_name, token, code, entry, tab, batch, seen_at, trials_done, state
		FROM visits JOIN participants ON id = participant WHERE study_name = ?1 AND `+condition+` ORDER BY at, id`,
		append([]any{studyName}, values...)...))
}

// Visits returns those of every version of a study, in the order of their consent.
func (s *Store) Visits(studyName string) ([]Visit, error) { return s.visitsWhere("true", studyName) }

// VisitBy names one of the hashes by which a visit is found.
type VisitBy string

// The hashes, as in Visit.
const (
	ByToken VisitBy = "token"
	ByCode  VisitBy = "code"
	ByEntry VisitBy = "entry"
)

// FindVisit returns the visit to a study that has this hash, if there is one.
func (s *Store) FindVisit(studyName string, by VisitBy, hash string) (Visit, bool, error) {
	if by != ByToken && by != ByCode && by != ByEntry {
		return Visit{}, false, errors.New("a visit is found by its token, code or entry")
	}
	found, err := s.visitsWhere(string(by)+" = ?2 AND ?2 != ''", studyName, hash)
	if len(found) == 0 {
		return Visit{}, false, err
	}
	return found[0], true, nil
}

// platformIDsIn yields those of a study, or for no name all of them.
func platformIDsIn(q queryer, studyName string) iter.Seq2[PlatformID, error] {
	scan := func(rows *sql.Rows, id *PlatformID) error {
		return rows.Scan(&id.Participant, &id.StudyName, &id.Platform, &id.Person, &id.Session)
	}
	return each(q, scan, `SELECT participant, study_name, platform, person, session FROM platform_ids
		WHERE ?1 IN ('', study_name) ORDER BY participant`, studyName)
}

// PlatformIDs returns those of every version of a study.
func (s *Store) PlatformIDs(studyName string) ([]PlatformID, error) {
	return all(platformIDsIn(s.db, studyName))
}

// HasTakenPart reports whether this person of a platform is among a study's participants.
func (s *Store) HasTakenPart(id PlatformID) (bool, error) {
	return one[bool](s.db, `SELECT EXISTS (SELECT 1 FROM platform_ids
		WHERE study_name = ? AND platform = ? AND person = ?)`, id.StudyName, id.Platform, id.Person)
}

// Link is a single-use link to a study.
type Link struct {
	Key  string
	Used bool
}

// Links returns a study's single-use links, the oldest first, after adding new ones up to so many.
func (s *Store) Links(studyName string, atLeast int) ([]Link, error) {
	var links []Link
	err := s.write(func(tx *sql.Tx) (err error) {
		scan := func(rows *sql.Rows, l *Link) error { return rows.Scan(&l.Key, &l.Used) }
		links, err = all(each(tx, scan, `SELECT key, used FROM links WHERE study_name = ? ORDER BY rowid`, studyName))
		if err != nil {
			return err
		}

		for len(links) < atLeast {
			link := Link{Key: rand.Text()}
			if _, err := tx.Exec(`INSERT INTO links VALUES (?, ?, 0)`, link.Key, studyName); err != nil {
				return err
			}
			links = append(links, link)
		}
		return nil
	})
	return links, err
}

// IsLinkOpen reports whether a key is that of one of a study's links that nobody has used.
func (s *Store) IsLinkOpen(studyName, key string) (bool, error) {
	return one[bool](s.db, `SELECT EXISTS (SELECT 1 FROM links WHERE key = ? AND study_name = ? AND NOT used)`,
		key, studyName)
}
