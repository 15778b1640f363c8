package results

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results/methods"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func originOf(p store.Participant) string {
	if p.Pilot {
		return study.OriginPilot
	}
	return study.OriginStudy
}

// ExportStudy writes a study's tables, their codebook and a draft of its methods to a folder, for its real participants
// or else its pilots. They cover every version that the study is pooled with.
func ExportStudy(workspace *store.Store, s *study.Study, out files.Output, pilots bool) error {
	l, err := newLoader(workspace)
	if err != nil {
		return err
	}
	l.frozenLabels = true

	reporter := &loader{labels: l.labels, pools: l.pools}
	e := studyExport{pool: l.poolOf(s), origin: originOf(store.Participant{Pilot: pilots}), reporter: reporter}
	e.tally, err = e.pool.Tally(workspace, pilots)
	if err != nil {
		return err
	}
	e.platformOf, err = platformsOf(workspace, s)
	if err != nil {
		return err
	}

	e.people = func(yield func(*Participant, error) bool) {
		for p, err := range l.participantsOf(s) {
			isWanted := err != nil || p.Pilot == pilots
			if isWanted && !yield(p, err) {
				return
			}
		}
	}
	return e.write(out)
}

func platformsOf(workspace *store.Store, s *study.Study) (map[string]string, error) {
	ids, err := workspace.PlatformIDs(s.Protocol.Name)
	platformOf := map[string]string{}
	for _, id := range ids {
		platformOf[id.Participant] = id.Platform
	}
	return platformOf, err
}

// ExportRehearsal writes the same files for scripted participants, and marks every row as a script's.
func ExportRehearsal(s *study.Study, rehearsal study.Rehearsal, out files.Output) error {
	var l loader
	e := studyExport{pool: l.poolOf(s), origin: study.OriginRehearsal, reporter: &l}
	e.people = func(yield func(*Participant, error) bool) {
		for record := range s.Rehearse(rehearsal) {
			if !yield(l.participant(&record), nil) {
				return
			}
		}
	}
	return e.write(out)
}

type studyExport struct {
	pool   study.Pool
	origin string
	// people come one at a time, since thousands of them do not fit in memory.
	people iter.Seq2[*Participant, error]
	tally  store.Tally
	// platformOf names, by a participant's id, the platform that they came from. No id of a platform is held here.
	platformOf map[string]string
	// reporter judges as a report does.
	reporter *loader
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
	earlier := files.Earlier{IsOurs: isOurs, Stale: []string{newMethodsName}, KeepList: true}
	return out.WriteFolder(earlier, func(folder *files.Folder) error { return e.fill(folder, out.Path) })
}

// fill adds the codebook first, so that an interrupted export is known for this study's.
func (e studyExport) fill(folder *files.Folder, dir string) error {
	columns := personColumns(e.pool.Latest().Protocol)
	if err := folder.Write("codebook.md", []byte(e.codebook(columns))); err != nil {
		return err
	}

	tables := studyTables{people: newSpool(columns), trials: newSpool(trialColumns), events: newSpool(eventColumns)}
	draft := methods.New(e.pool, e.origin, e.tally)
	for p, err := range e.people {
		if err != nil {
			return err
		}
		row := personRow{Participant: p, origin: e.origin, times: timesOf(p.Record)}
		if err := tables.add(row); err != nil {
			return fmt.Errorf("participant %s: %w", p.ID, err)
		}
		draft.Add(e.forMethods(row))
	}
	if err := tables.save(folder); err != nil {
		return err
	}
	return addMethods(folder, dir, draft.Markdown())
}

func (e studyExport) codebook(people table[personRow]) string {
	parts := []string{e.heading()}
	if e.pool.IsPooled() {
		parts = append(parts, poolNote+" "+methods.DescribeHistory(e.pool.History())+"\n")
	}
	if e.pool.JoinsModes() {
		parts = append(parts, modesNote+" "+methods.DescribeHistory(e.pool.ModeHistory())+"\n")
	}
	parts = append(parts,
		"## participants.csv\n", peopleNote, flagsNote, people.codebook(),
		"## trials.csv\n", trialsNote, trialColumns.codebook(),
		"## events.csv\n", eventColumns.codebook(),
		failuresCodebook(),
	)

	for _, s := range e.pool.Versions {
		protocol := strings.ReplaceAll(strings.TrimSpace(s.Text), "\n", "\n    ")
		parts = append(parts, "## Protocol"+phrase.If(e.pool.IsPooled(), " of "+s.Title())+"\n", "    "+protocol+"\n")
	}
	return strings.Join(parts, "\n")
}

const poolNote = "The tables pool versions that differ only in wording, and the column `protocol` tells them apart. " +
	"Questions are described as the latest version words them, but a choice is recorded in its own version's words."

const modesNote = "Reports count the lab and the web together, and the column `mode` tells them apart."

const peopleNote = "The computer is the one on which the participant began. " +
	"A study that was frozen by release 1 records neither the computer nor the times of its pages.\n"

const trialsNote = "A trial's answer is its best submission, or else the board as it was left. " +
	"A question is judged by its right answer when the study was frozen; reports use any later correction.\n"

// heading starts the codebook, and is how a later export knows the folder for its own. Its words must not change.
func (e studyExport) heading() string {
	return fmt.Sprintf("# Codebook for %s\n\nThe origin of every row is `%s`. "+
		"For results, keep the trials whose phase is main and that are not excluded. An empty cell has no value.\n",
		e.pool.Title(), e.origin)
}

// studyTables are the three tables of an export, as they grow.
type studyTables struct {
	people *spool[personRow]
	trials *spool[trialRow]
	events *spool[eventRow]
}

func (t studyTables) add(p personRow) error {
	for _, trial := range p.Finished {
		row := trialRow{Scores: scoresOf(trial.Answer, score.DefaultDilate), who: p, trial: trial.Attempt, flags: trial.Flags}
		if err := t.trials.add(row); err != nil {
			return err
		}
	}

	for seq, event := range p.Events {
		row := eventRow{who: p, seq: seq}
		if event.Kind == study.Typed {
			row.typedPiece = event.Piece
		}
		for _, line := range linesOf(event, p.Trials) {
			row.event = line
			if err := t.events.add(row); err != nil {
				return err
			}
		}
	}
	return t.people.add(p)
}

func (t studyTables) save(folder *files.Folder) error {
	if err := t.people.save(folder, "participants.csv"); err != nil {
		return err
	}
	if err := t.trials.save(folder, "trials.csv"); err != nil {
		return err
	}
	return t.events.save(folder, "events.csv")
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
