// Package store keeps a workspace in SQLite: figures with all their revisions,
// and answers with all their events. A call that writes returns only once the
// data is on disk, and several processes may share one workspace.
package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	fileName      = "workspace.db"
	applicationID = 0x54414e47 // "TANG"
	lockWait      = 15 * time.Second
)

// errNotFound is returned for a figure that the workspace does not have.
var errNotFound = errors.New("not in the workspace")

// Store is an open workspace. It is safe for concurrent use.
type Store struct {
	db  *sql.DB
	dir string
}

// Open opens the workspace in a folder, creating both if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, fmt.Errorf("cannot make the workspace: %w", err)
	}
	s, err := connect(dir)
	if err != nil {
		return nil, err
	}
	if err := s.migrate(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", filepath.Join(s.dir, fileName), explained(err)), s.Close())
	}
	return s, nil
}

func connect(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, fileName)), "/"), RawQuery: fmt.Sprintf(
		"_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=cache_size(-8000)", lockWait.Milliseconds())}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	db.SetMaxIdleConns(16) // opening a connection costs more than most queries
	return &Store{db, dir}, nil
}

// Claim takes a name for this program until release, or until it ends in any way, and reports whether the name was free.
// Where the disk has no locks, every name is.
func (s *Store) Claim(name string) (release func(), free bool) {
	dir := filepath.Join(s.dir, "locks")
	_ = os.MkdirAll(dir, 0o750) // the lock then fails too
	lock := flock.New(filepath.Join(dir, name))
	got, err := lock.TryLock()
	return func() { _ = lock.Unlock() }, got || err != nil
}

// Dir returns the workspace's folder.
func (s *Store) Dir() string { return s.dir }

// Close closes the workspace.
func (s *Store) Close() error { return s.db.Close() }

type queryer interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// version only reads, so a file that is refused is left as it was.
func version(q queryer) (int, error) {
	var v, application, tables int
	err := q.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&v, &application, &tables)
	switch {
	case err != nil:
		return 0, explained(err)
	case application != applicationID && tables > 0:
		return 0, errors.New("this database is not a Tangram Workbench workspace")
	case v > len(migrations):
		return 0, fmt.Errorf("the workspace has format %d, from a newer Tangram Workbench; this one reads up to %d", v, len(migrations))
	}
	return v, nil
}

// check looks for damage before anything is written. A large workspace would take seconds, so its damage is told when it is met.
func (s *Store) check() error {
	const largest = 16 << 20
	verdict := "ok"
	info, err := os.Stat(filepath.Join(s.dir, fileName))
	if err == nil && info.Size() <= largest {
		err = s.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict)
	}
	if verdict != "ok" {
		return errors.New(damaged)
	}
	return err
}

// logged is false for a backup, which SQLite writes without the log that lets programs share a workspace.
func (s *Store) logged() bool {
	var mode string
	return s.db.QueryRow(`PRAGMA journal_mode`).Scan(&mode) == nil && mode == "wal"
}

func (s *Store) migrate() error {
	v, err := version(s.db)
	if err == nil && v > 0 {
		err = s.check()
	}
	if err == nil && v > 0 && v < len(migrations) {
		err = s.copyTo(filepath.Join(s.dir, olderCopy(v)))
	}
	if err != nil || v == len(migrations) && s.logged() {
		return err
	}
	// Changing the journal does not wait for a lock, as all else does.
	for deadline := time.Now().Add(lockWait); ; time.Sleep(20 * time.Millisecond) {
		_, err := s.db.Exec(`PRAGMA journal_mode = WAL`)
		if busy, ok := errors.AsType[*sqlite.Error](err); ok && busy.Code()&0xff == codes.SQLITE_BUSY && time.Now().Before(deadline) {
			continue
		} else if err != nil {
			return err
		}
		break
	}
	return s.write(func(tx *sql.Tx) error {
		v, err := version(tx) // another process may have got here first
		if err == nil {
			_, err = tx.Exec(strings.Join(migrations[v:], "") + fmt.Sprintf("PRAGMA user_version = %d; PRAGMA application_id = %d", len(migrations), applicationID))
		}
		return err
	})
}

func (s *Store) write(change func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return explained(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(tx); err != nil {
		return explained(err)
	}
	return explained(tx.Commit())
}

// writer prepares each statement of a transaction once.
type writer struct {
	tx         *sql.Tx
	statements map[string]*sql.Stmt
}

func newWriter(tx *sql.Tx) writer { return writer{tx, map[string]*sql.Stmt{}} }

func (w writer) prepare(query string) (_ *sql.Stmt, err error) {
	if w.statements[query] == nil {
		w.statements[query], err = w.tx.Prepare(query) // the transaction closes it
	}
	return w.statements[query], err
}

func (w writer) exec(query string, args ...any) error {
	statement, err := w.prepare(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// each yields the rows of a query, and at most one error, last.
func each[T any](q queryer, scan func(*sql.Rows, *T) error, query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		rows, err := q.Query(query, args...)
		if err != nil {
			yield(none, explained(err))
			return
		}
		defer rows.Close()
		for rows.Next() {
			var row T
			if err := scan(rows, &row); !yield(row, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(none, explained(err))
		}
	}
}

func all[T any](rows iter.Seq2[T, error]) ([]T, error) {
	var list []T
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		list = append(list, row)
	}
	return list, nil
}

// column keeps a value as JSON text. NULL leaves the value as it is.
type column[T any] struct{ value *T }

func asJSON[T any](value *T) column[T] { return column[T]{value} }

func (c column[T]) Value() (driver.Value, error) {
	if c.value == nil {
		return nil, nil
	}
	data, err := json.Marshal(c.value)
	return string(data), err
}

func (c column[T]) Scan(cell any) error {
	if text, ok := cell.(string); ok && text != "null" {
		return json.Unmarshal([]byte(text), c.value)
	}
	return nil
}

// millis keeps a time as Unix milliseconds.
type millis time.Time

func (m *millis) Scan(cell any) error {
	n, _ := cell.(int64)
	*m = millis(time.UnixMilli(n).UTC())
	return nil
}

// State returns what SetState stored under the key, or the zero value.
func State[T any](s *Store, key string) (value T, err error) {
	if err = s.db.QueryRow(`SELECT value FROM state WHERE key = ?`, key).Scan(asJSON(&value)); errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return value, err
}

// SetState stores a small value that is no result, such as the item that is open.
func SetState[T any](s *Store, key string, value T) error {
	_, err := s.db.Exec(`INSERT OR REPLACE INTO state VALUES (?, ?)`, key, asJSON(&value))
	return err
}
