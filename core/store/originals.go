package store

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"

	"tangram-workbench/core/fit"
)

// originalTables is part of the migration to format 3.
const originalTables = `
-- The pictures and drawings that figures came from. A revision's source says which is its own, and where it lies.
CREATE TABLE originals (id TEXT PRIMARY KEY, data BLOB NOT NULL); -- the id is the data's SHA-256
CREATE TABLE original_uses (
	set_name TEXT NOT NULL,
	name     TEXT NOT NULL,
	original TEXT NOT NULL,
	PRIMARY KEY (set_name, name, original)
) WITHOUT ROWID;
CREATE INDEX original_uses_by_original ON original_uses (original);
`

// Original returns the file that a source names, or nil if the workspace does not keep it.
func (s *Store) Original(source fit.Source) ([]byte, error) {
	data, err := one[[]byte](s.db, `SELECT data FROM originals WHERE id = ?`, source.File)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// fileHasher hashes a file once for a run of figures that share its bytes, as those of a sheet do.
type fileHasher struct {
	last    []byte
	lastSum string
}

func (h *fileHasher) sum(file []byte) string {
	if len(file) == 0 {
		return ""
	}
	if len(file) != len(h.last) || &file[0] != &h.last[0] {
		h.last = file
		h.lastSum = fmt.Sprintf("%x", sha256.Sum256(file))
	}
	return h.lastSum
}

// allowForRereading returns Unchanged for a reviewed figure whose file is the same, and is only read a little
// differently than by an earlier release. Its verdict then stands, even an automatic one.
func allowForRereading(tx *sql.Tx, key figureKey, f Incoming, effect Effect) (Effect, error) {
	fileHasChanged := effect == Updated || effect == Kept
	if !fileHasChanged || f.Source.File == "" || len(f.Source.Region()) == 0 {
		return effect, nil
	}
	history, err := historyOf(tx, key.set, key.name)
	if err != nil {
		return effect, err
	}

	held := history[len(history)-1]
	_, looksTheSame := held.Source.WithFileOf(f.Source)
	mayBeTheSameFile := held.Source.File == "" || held.Source.File == f.Source.File
	reviewed := effect == Kept || held.Status != Unreviewed
	if looksTheSame && mayBeTheSameFile && reviewed {
		return Unchanged, nil
	}
	return effect, nil
}

// keepOriginal keeps the file of a figure that has just been imported. It reports whether that gave a file to
// revisions that had none, and did nothing else.
func keepOriginal(w writer, key figureKey, f Incoming, effect Effect) (attached bool, err error) {
	if f.Source.File == "" {
		return false, nil
	}

	switch effect {
	case Added, Updated:
		// Its new revision names the file already.
	case Unchanged, Kept:
		attached, err = attachFile(w, key, f.Source)
		if err != nil || !attached {
			return false, err
		}
	default:
		return false, nil
	}
	return attached, useOriginal(w, key, f.Source.File, func() ([]byte, error) { return f.Original, nil })
}

// useOriginal notes that a figure needs a file, which is loaded only if it is not kept yet.
func useOriginal(w writer, key figureKey, id string, load func() ([]byte, error)) error {
	kept, err := one[bool](w.tx, `SELECT EXISTS (SELECT 1 FROM originals WHERE id = ?)`, id)
	if err != nil {
		return err
	}

	if !kept {
		data, err := load()
		if err != nil || data == nil {
			return err
		}
		if err := w.exec(`INSERT INTO originals VALUES (?, ?)`, id, data); err != nil {
			return err
		}
	}
	return w.exec(`INSERT OR IGNORE INTO original_uses VALUES (?, ?, ?)`, key.set, key.name, id)
}

// ownSource is the source of a revision that does not take that of the one before.
type ownSource struct {
	number int
	action string
	fit.Source
}

func ownSources(q queryer, key figureKey) ([]ownSource, error) {
	scan := func(rows *sql.Rows, s *ownSource) error { return rows.Scan(&s.number, &s.action, asJSON(&s.Source)) }
	return all(each(q, scan, `SELECT number, action, source FROM revisions
		WHERE set_name = ? AND name = ? AND source IS NOT NULL ORDER BY number`, key.set, key.name))
}

// attachFile gives a source's file to the revisions of a figure that show the same and have none, and reports whether
// there were any. It adds no revision, so corrections, verdicts and the answers that name a revision stay as they are.
func attachFile(w writer, key figureKey, source fit.Source) (attached bool, err error) {
	held, err := ownSources(w.tx, key)
	if err != nil {
		return false, err
	}

	for _, h := range held {
		// Without shapes, nothing says where a later revision has moved the source to.
		placeUnknown := h.action != ImportAction && len(h.Region()) == 0
		if h.File != "" || placeUnknown {
			continue
		}
		withFile, same := h.WithFileOf(source)
		if !same {
			continue
		}

		err := w.exec(`UPDATE revisions SET source = ? WHERE set_name = ? AND name = ? AND number = ?`,
			asJSON(&withFile), key.set, key.name, h.number)
		if err != nil {
			return false, err
		}
		attached = true
	}
	return attached, nil
}

// originals takes the files of the figures that we hold. Their revisions have been merged.
func (m *merger) originals() error {
	scan := func(rows *sql.Rows, key *figureKey) error { return rows.Scan(&key.set, &key.name) }
	return forEach(each(m.other.db, scan, `SELECT DISTINCT set_name, name FROM original_uses`), m.originalsOf)
}

func (m *merger) originalsOf(key figureKey) error {
	theirs, err := ownSources(m.other.db, key)
	if err != nil {
		return err
	}
	for _, source := range theirs {
		if source.File == "" || source.action != ImportAction {
			continue
		}
		if _, err := attachFile(m.writer, key, source.Source); err != nil {
			return err
		}
	}

	ours, err := ownSources(m.tx, key)
	if err != nil {
		return err
	}
	for _, source := range ours {
		if source.File == "" {
			continue
		}
		load := func() ([]byte, error) { return m.other.Original(source.Source) }
		if err := useOriginal(m.writer, key, source.File, load); err != nil {
			return err
		}
	}
	return nil
}

// eraseOriginal forgets the files that a figure came from, unless another figure needs them.
func eraseOriginal(w writer, key figureKey) error {
	err := w.exec(`DELETE FROM originals
		WHERE id IN (SELECT original FROM original_uses WHERE set_name = ?1 AND name = ?2)
		AND NOT EXISTS (SELECT 1 FROM original_uses WHERE original = id AND NOT (set_name = ?1 AND name = ?2))`,
		key.set, key.name)
	if err != nil {
		return err
	}
	return w.exec(`DELETE FROM original_uses WHERE set_name = ? AND name = ?`, key.set, key.name)
}
