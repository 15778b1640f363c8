package store

import (
	"database/sql"
	"errors"
	"slices"
)

// EraseWithdrawnIn erases from another workspace everyone who has withdrawn in this one, as Withdraw does, and
// returns how many it held. Nothing else changes there: an older format stays, so that its release still opens it.
func (s *Store) EraseWithdrawnIn(path string) (erased int, err error) {
	dir := folderOf(path)
	if err := s.checkMergeable(dir); err != nil {
		return 0, err
	}
	other, err := connect(dir)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, other.Close()) }()

	withdrawn, err := all(each(s.db, scanText, `SELECT participant FROM withdrawals`))
	if err != nil || len(withdrawn) == 0 {
		return 0, err
	}

	var known bool
	err = other.write(func(tx *sql.Tx) (err error) {
		erased, known, err = eraseAll(tx, withdrawn)
		return err
	})
	if err != nil || !known {
		return 0, err
	}
	return erased, other.scrub()
}

// eraseAll erases the participants who have withdrawn. It also reports whether the workspace has ever held any of them,
// since an earlier erasure may have left traces.
func eraseAll(tx *sql.Tx, withdrawn []string) (erased int, known bool, err error) {
	const firstWithStudy = 3 // the first format in which a withdrawal names its study
	format, err := formatOf(tx)
	if err != nil {
		return 0, false, err
	}

	held, err := all(each(tx, scanText, `SELECT id FROM participants`))
	if err != nil {
		return 0, false, err
	}
	held = slices.DeleteFunc(held, func(id string) bool { return !slices.Contains(withdrawn, id) })

	for _, id := range held {
		if format >= firstWithStudy {
			err = withdraw(tx, withdrawal{participant: id})
		} else {
			_, err = tx.Exec(`DELETE FROM participants WHERE id = ?1; INSERT OR IGNORE INTO withdrawals VALUES (?1)`, id)
		}
		if err != nil {
			return 0, false, err
		}
	}

	count, err := countWithdrawn(tx, withdrawn)
	return len(held), count > 0, err
}
