package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"iter"
	"time"
)

// write makes a change in one transaction. The change must return at its first error: after a full disk SQLite may
// have ended the transaction, and any further statement would then be stored by itself.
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

func (w writer) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := w.statements[query]; ok {
		return statement, nil
	}

	statement, err := w.tx.Prepare(query) // the transaction closes it
	if err != nil {
		return nil, err
	}
	w.statements[query] = statement
	return statement, nil
}

func (w writer) exec(query string, args ...any) error {
	statement, err := w.prepare(query)
	if err != nil {
		return err
	}
	_, err = statement.Exec(args...)
	return err
}

// queryer is a database or a transaction.
type queryer interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// one returns the value of a query that gives one row of one column.
func one[T any](q queryer, query string, args ...any) (T, error) {
	var value T
	err := q.QueryRow(query, args...).Scan(&value)
	return value, explained(err)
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
			if err := scan(rows, &row); err != nil {
				yield(row, err)
				return
			}
			if !yield(row, nil) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(none, explained(err))
		}
	}
}

// all collects rows into a list.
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

// firstRow returns errNotFound, after the name of what was looked for, if there is no row.
func firstRow[T any](what string, rows iter.Seq2[T, error]) (T, error) {
	for row, err := range rows {
		return row, err
	}

	var none T
	return none, fmt.Errorf("%s is %w", what, errNotFound)
}

// forEach hands rows to a function, and stops at the first error of either.
func forEach[T any](rows iter.Seq2[T, error], use func(T) error) error {
	for row, err := range rows {
		if err != nil {
			return err
		}
		if err := use(row); err != nil {
			return err
		}
	}
	return nil
}

func scanText(rows *sql.Rows, text *string) error { return rows.Scan(text) }

// jsonColumn keeps a value as JSON text. NULL leaves the value as it is.
type jsonColumn[T any] struct{ value *T }

func asJSON[T any](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	if c.value == nil {
		return nil, nil
	}
	data, err := json.Marshal(c.value)
	return string(data), err
}

func (c jsonColumn[T]) Scan(cell any) error {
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
