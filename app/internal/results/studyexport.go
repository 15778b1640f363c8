package results

import (
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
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
func ExportStudy(workspace *store.Store, s *study.Study, out files.Output, pilots bool) error {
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
	return e.write(out)
}

// ExportRehearsal writes the same files for scripted participants, and marks every row as a script's.
func ExportRehearsal(s *study.Study, records []study.Record, out files.Output) error {
	var l loader
	e := studyExport{study: s, origin: originRehearsal}
	for i := range records {
		e.people = append(e.people, personRow{l.participant(&records[i]), e.origin})
	}
	return e.write(out)
}

type studyExport struct {
	study  *study.Study
	origin string
	people []personRow
}

func (e studyExport) write(out files.Output) error {
	// Pilots, a rehearsal or another study are our output too, but no new version of it.
	codebook := files.Text(filepath.Join(out.Path, "codebook.md"))
	isSameStudy := strings.HasPrefix(codebook, e.heading())
	trials := filepath.Join(out.Path, "trials.csv")
	if _, err := os.Stat(trials); err == nil && !isSameStudy && !out.Force {
		return &files.Conflict{Paths: []string{trials}, Reason: "holds other data"}
	}

	isOurs := func(name, path string) bool {
		if files.ChangedAfter(path, "events.csv", "codebook.md") {
			return false
		}
		return isSameStudy && (name == "codebook.md" || strings.HasPrefix(files.Text(path), "participant,origin,"))
	}
	return out.WriteFolder(files.Earlier{IsOurs: isOurs, KeepList: true}, e.fill)
}

// fill adds the codebook first, so that an interrupted export is known for this study's.
func (e studyExport) fill(folder *files.Folder) error {
	people := personColumns(e.study.Protocol)
	if err := folder.Write("codebook.md", []byte(e.codebook(people))); err != nil {
		return err
	}
	if err := writeStudyTable(folder, "participants.csv", people, rowsOf(e.people)); err != nil {
		return err
	}
	if err := writeStudyTable(folder, "trials.csv", trialColumns, e.trialRows); err != nil {
		return err
	}
	return writeStudyTable(folder, "events.csv", eventColumns, e.eventRows)
}

func (e studyExport) codebook(people table[personRow]) string {
	protocol := strings.ReplaceAll(strings.TrimSpace(e.study.Text), "\n", "\n    ")
	return strings.Join([]string{
		e.heading(),
		"## participants.csv\n", people.codebook(),
		"## trials.csv\n", trialsNote, trialColumns.codebook(),
		"## events.csv\n", eventColumns.codebook(),
		"## Protocol\n", "    " + protocol + "\n",
	}, "\n")
}

const trialsNote = "A trial's answer is its best submission, or else the board as it was left. " +
	"A question is judged by its right answer when the study was frozen; reports use any later correction.\n"

// heading starts the codebook, and is how a later export knows the folder for its own. Its words must not change.
func (e studyExport) heading() string {
	return fmt.Sprintf("# Codebook for %s\n\nThe origin of every row is `%s`. "+
		"For results, keep the trials whose phase is main and that are not excluded. An empty cell has no value.\n",
		e.study.Title(), e.origin)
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
func writeStudyTable[R any](folder *files.Folder, name string, columns table[R], rows iter.Seq2[R, error]) error {
	var scan asciiScan
	if err := columns.writeCSV(&scan, studyCells, rows); err != nil && !scan.foundMore {
		return fmt.Errorf("%s: %w", name, err)
	}

	return folder.Fill(name, func(w io.Writer) error {
		if scan.foundMore {
			fmt.Fprint(w, files.ByteOrderMark)
		}
		return columns.writeCSV(w, studyCells, rows)
	})
}

// asciiScan takes text until it goes beyond ASCII. Making a table twice spares holding it in memory.
type asciiScan struct{ foundMore bool }

func (s *asciiScan) Write(p []byte) (int, error) {
	if slices.ContainsFunc(p, func(b byte) bool { return b > unicode.MaxASCII }) {
		s.foundMore = true
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}
