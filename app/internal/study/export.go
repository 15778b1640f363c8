package study

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tangram-workbench/app/internal/safefile"
)

// The origins of exported rows. They are never mixed in one export.
const (
	Real      = "study"
	Pilot     = "pilot"
	Rehearsal = "rehearsal"
)

// Origin returns Pilot or Real.
func Origin(pilot bool) string {
	if pilot {
		return Pilot
	}
	return Real
}

// Export writes the tables and their codebook, for the participants of one origin.
func (s *Study) Export(dir, origin string, records []Record) error {
	var people, trials []row
	for i := range records {
		if records[i].Pilot == (origin == Pilot) {
			r := row{Report: records[i].Report(), origin: origin}
			people = append(people, r)
			for _, r.result = range r.Results {
				trials = append(trials, r)
			}
		}
	}
	book := fmt.Sprintf("# Codebook for %s\n\nThe origin of every row is `%s`. For results, keep the trials whose phase is main and that are not excluded. An empty cell has no value.\n", s.Title(), origin)
	err := prepare(dir, book)
	for _, table := range []struct {
		name    string
		columns []column
		rows    iter.Seq[row]
	}{{"participants.csv", personColumns(s.Protocol), slices.Values(people)}, {"trials.csv", trialColumns, slices.Values(trials)}, {"events.csv", eventColumns, eventRows(people)}} {
		book += "\n## " + table.name + "\n\n| Column | Meaning |\n|---|---|\n"
		for _, c := range table.columns {
			book += fmt.Sprintf("| `%s` | %s |\n", c.name, strings.NewReplacer("|", `\|`, "<", `\<`, "\n", " ").Replace(c.meaning))
		}
		if err == nil {
			err = writeFile(filepath.Join(dir, table.name), encode(table.columns, table.rows))
		}
	}
	if err != nil {
		return err
	}
	book += "\n## Protocol\n\n    " + strings.ReplaceAll(strings.TrimSpace(s.Text), "\n", "\n    ") + "\n"
	return writeFile(filepath.Join(dir, "codebook.md"), []byte(book))
}

// prepare makes the folder, and lets an export replace only an earlier one of the same study and origin.
func prepare(dir, heading string) error {
	earlier, _ := os.ReadFile(filepath.Join(dir, "codebook.md")) // there may be none
	if _, err := os.Stat(filepath.Join(dir, "trials.csv")); err == nil && !strings.HasPrefix(string(earlier), heading) {
		return fmt.Errorf("%s holds other data; choose a new folder", dir)
	}
	return os.MkdirAll(dir, 0o750)
}

func writeFile(path string, data []byte) error {
	return safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// encode adds a byte-order mark only where Excel needs one, since R would read it into the first column's name.
func encode(columns []column, rows iter.Seq[row]) []byte {
	var out bytes.Buffer
	table, cells := csv.NewWriter(&out), make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.name
	}
	_ = table.Write(cells) // memory does not fail
	for r := range rows {
		for i, c := range columns {
			cells[i] = c.cell(r)
		}
		_ = table.Write(cells)
	}
	if table.Flush(); bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > 127 }) {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}

func eventRows(people []row) iter.Seq[row] {
	return func(yield func(row) bool) {
		for _, r := range people {
			for r.seq, r.event = range r.Events {
				board := r.event.Board
				if r.event.Kind == Shown {
					board = r.Trials[r.event.Trial-1].Start
				}
				for i := range max(1, len(board)) {
					if len(board) > 0 {
						r.event.Piece, r.event.Pose = i+1, &board[i]
					}
					if !yield(r) {
						return
					}
				}
			}
		}
	}
}
