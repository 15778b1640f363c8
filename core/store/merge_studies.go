package store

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
		if err := saveParticipant(m.tx, p, 0, events); err != nil {
			return err
		}
	}
	return nil
}
