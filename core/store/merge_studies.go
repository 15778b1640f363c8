package store

import "database/sql"

// withdrawals erases from our workspace everyone who has withdrawn in theirs.
func (m *merger) withdrawals() error {
	return forEach(withdrawalsIn(m.other.db), func(w withdrawal) error {
		m.erased = true
		return withdraw(m.tx, w)
	})
}

func (m *merger) declines() error {
	return forEach(declinesIn(m.other.db), func(d decline) error { return addDecline(m.tx, d) })
}

func (m *merger) poolings() error {
	return forEach(poolingsIn(m.other.db), func(p Pooling) error { return addPooling(m.tx, p) })
}

// studies takes their studies and participants, and counts the participants who are new.
func (m *merger) studies() error {
	const count = `SELECT count(*) FROM participants`
	before, err := one[int](m.tx, count)
	if err != nil {
		return err
	}

	studies, err := m.other.Studies()
	if err != nil {
		return err
	}
	for _, study := range studies {
		if err := m.study(study); err != nil {
			return err
		}
	}

	if err := m.visits(); err != nil {
		return err
	}
	ids := platformIDsIn(m.other.db, "")
	if err := forEach(ids, func(id PlatformID) error { return addPlatformID(m.tx, id) }); err != nil {
		return err
	}

	after, err := one[int](m.tx, count)
	if err != nil {
		return err
	}
	m.Participants = after - before
	return nil
}

func (m *merger) study(study Study) error {
	if err := addStudy(m.tx, study); err != nil {
		return err
	}

	participants, err := m.other.Participants(study.ID)
	if err != nil {
		return err
	}
	if len(participants) > 0 {
		m.Studies = append(m.Studies, study.ID)
	}

	for _, p := range participants {
		m.TheirParticipants = append(m.TheirParticipants, p.ID)
		events, err := m.other.ParticipantEvents(p.ID)
		if err != nil {
			return err
		}
		had, err := one[int](m.tx, `SELECT count(*) FROM study_events WHERE participant = ?`, p.ID)
		if err != nil {
			return err
		}
		if had > 0 && len(events) > had {
			m.WentOn++
		}

		if err := saveParticipant(m.tx, p, 0, events); err != nil {
			return err
		}
	}
	return nil
}

// visits takes how far each of those who came by link has got, and nothing by which they could go on here.
// A visit that this workspace serves itself is left as it is.
func (m *merger) visits() error {
	scan := func(rows *sql.Rows, v *Visit) error {
		return rows.Scan(&v.ID, &v.StudyName, (*millis)(&v.SeenAt), &v.TrialsDone, &v.State)
	}
	theirs := each(m.other.db, scan, `SELECT participant, study_name, seen_at, trials_done, state FROM visits`)
	return forEach(theirs, func(v Visit) error {
		return m.exec(`INSERT INTO visits SELECT id, ?2, id, id, '', 0, 0, ?3, ?4, ?5 FROM participants WHERE id = ?1
			ON CONFLICT (participant) DO UPDATE SET seen_at = ?3, trials_done = ?4, state = ?5
			WHERE token = participant AND ?3 >= seen_at`, v.ID, v.StudyName, v.SeenAt.UnixMilli(), v.TrialsDone, v.State)
	})
}
