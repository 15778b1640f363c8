package results

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// The origins of a study's trials. They are never mixed in one export.
const (
	originStudy     = "study"
	originPilot     = "pilot"
	originRehearsal = "rehearsal"
)

func originOf(p store.Participant) string {
	if p.Pilot {
		return originPilot
	}
	return originStudy
}

// ExportStudy writes a study's tables and their codebook to a folder, for its real participants or else its pilots.
func ExportStudy(workspace *store.Store, s *study.Study, dir string, pilots bool) error {
	l, err := newLoader(workspace)
	if err != nil {
		return err
	}
	l.frozenLabels = true

	e := studyExport{study: s, origin: originOf(store.Participant{Pilot: pilots})}
	for p, err := range l.participantsOf(s) {
		if err != nil {
			return err
		}
		if p.Pilot == pilots {
			e.people = append(e.people, personRow{p, e.origin})
		}
	}
	return e.write(dir)
}

// ExportRehearsal writes the same files for scripted participants, and marks every row as a script's.
func ExportRehearsal(s *study.Study, records []study.Record, dir string) error {
	var l loader
	e := studyExport{study: s, origin: originRehearsal}
	for i := range records {
		e.people = append(e.people, personRow{l.participant(&records[i]), e.origin})
	}
	return e.write(dir)
}

type studyExport struct {
	study  *study.Study
	origin string
	people []personRow
}

func (e studyExport) write(dir string) error {
	if err := e.prepare(dir); err != nil {
		return err
	}

	people := personColumns(e.study.Protocol)
	if err := writeStudyTable(filepath.Join(dir, "participants.csv"), people, rowsOf(e.people)); err != nil {
		return err
	}
	if err := writeStudyTable(filepath.Join(dir, "trials.csv"), trialColumns, e.trialRows); err != nil {
		return err
	}
	if err := writeStudyTable(filepath.Join(dir, "events.csv"), eventColumns, e.eventRows); err != nil {
		return err
	}

	protocol := strings.ReplaceAll(strings.TrimSpace(e.study.Text), "\n", "\n    ")
	codebook := strings.Join([]string{
		e.heading(),
		"## participants.csv\n", people.codebook(),
		"## trials.csv\n", trialsNote, trialColumns.codebook(),
		"## events.csv\n", eventColumns.codebook(),
		"## Protocol\n", "    " + protocol + "\n",
	}, "\n")
	return writeFile(filepath.Join(dir, "codebook.md"), []byte(codebook))
}

const trialsNote = "A trial's answer is its best submission, or else the board as it was left. " +
	"A question is judged by its right answer when the study was frozen; reports use any later correction.\n"

// heading starts the codebook, and is how a later export knows the folder for its own. Its words must not change.
func (e studyExport) heading() string {
	return fmt.Sprintf("# Codebook for %s\n\nThe origin of every row is `%s`. "+
		"For results, keep the trials whose phase is main and that are not excluded. An empty cell has no value.\n",
		e.study.Title(), e.origin)
}

// prepare makes the folder, and lets an export replace only an earlier one of the same study and origin.
func (e studyExport) prepare(dir string) error {
	earlier, _ := os.ReadFile(filepath.Join(dir, "codebook.md")) // there may be none
	isOurs := strings.HasPrefix(string(earlier), e.heading())
	if _, err := os.Stat(filepath.Join(dir, "trials.csv")); err == nil && !isOurs {
		return fmt.Errorf("%s holds other data; choose a new folder", dir)
	}
	return os.MkdirAll(dir, 0o750)
}

func (e studyExport) trialRows(yield func(trialRow, error) bool) {
	for _, p := range e.people {
		for _, t := range p.Finished {
			if !yield(trialRow{Scores: scoresOf(t.Answer, score.DefaultDilate), who: p, trial: t.Attempt}, nil) {
				return
			}
		}
	}
}

func (e studyExport) eventRows(yield func(eventRow, error) bool) {
	for _, p := range e.people {
		for seq, event := range p.Events {
			for _, line := range linesOf(event, p.Trials) {
				if !yield(eventRow{who: p, seq: seq, event: line}, nil) {
					return
				}
			}
		}
	}
}

// linesOf splits an event that holds the whole board into one for each piece. Showing a trial holds its start.
func linesOf(event study.Event, trials []study.Trial) []study.Event {
	board := event.Board
	if event.Kind == study.Shown {
		board = trials[event.Trial-1].Start
	}
	if len(board) == 0 {
		return []study.Event{event}
	}

	lines := make([]study.Event, len(board))
	for i := range board {
		lines[i] = event
		lines[i].Piece = i + 1
		lines[i].Pose = &board[i]
	}
	return lines
}

// writeStudyTable adds a byte-order mark only where Excel needs one,
// since R would read it into the first column's name.
func writeStudyTable[R any](path string, columns table[R], rows iter.Seq2[R, error]) error {
	var content bytes.Buffer
	if err := columns.writeCSV(&content, studyCells, rows); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	data := content.Bytes()
	if bytes.ContainsFunc(data, func(r rune) bool { return r > unicode.MaxASCII }) {
		data = append([]byte(files.ByteOrderMark), data...)
	}
	return writeFile(path, data)
}

func writeFile(path string, data []byte) error {
	return files.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
