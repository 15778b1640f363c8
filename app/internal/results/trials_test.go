package results_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// squareStudy freezes a study whose one main trial is to place squareAt(5), with more lines of protocol.
func squareStudy(t *testing.T, db *store.Store, more string) *study.Study {
	t.Helper()
	// The other squares are for practice and checks. They differ in shape as figures, so they are no twins.
	squares := []store.Incoming{{Name: "main", Figure: fit.Figure{Pieces: squareAt(5)}}}
	for i := range 3 {
		apart := append(squareAt(2), squareAt(5.5+float64(i))...)
		apart[1].Kind = tangram.SmallTriangle
		squares = append(squares, store.Incoming{Name: fmt.Sprint("other", i), Figure: fit.Figure{Pieces: apart}})
	}
	must(db.Import("squares", squares, "tester", noon))

	const protocol = "name: squares\nconsent: ok\nset: squares\n" +
		"blocks: [{task: single-pos, items: [squares/main/single-pos/1]}]\n"
	return freeze(t, db, protocol+more)
}

func freeze(t *testing.T, db *store.Store, protocol string) *study.Study {
	t.Helper()
	frozen, err := study.Freeze(db, protocol)
	check(t, err)
	check(t, frozen.Keep(db, noon))
	return frozen
}

func moved(pieces []tangram.Piece, by float64) []tangram.Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].Pos.X += by
	}
	return pieces
}

// script gives the events of a trial after it is shown.
type script func(study.Trial) []study.Event

func submission(t study.Trial, shift float64) study.Event {
	return study.Event{Kind: study.Submitted, MS: 4000, Board: edit.NewBoard(moved(t.Truth, shift))}
}

func ending(outcome score.Outcome) study.Event {
	return study.Event{Kind: study.Ended, MS: 4000, Text: string(outcome)}
}

// shifted submits the truth moved by each distance in turn, and ends after four seconds.
func shifted(shifts ...float64) script {
	return func(t study.Trial) []study.Event {
		var events []study.Event
		for _, shift := range shifts {
			events = append(events, submission(t, shift))
		}
		return append(events, ending(score.Answered))
	}
}

// enrol stores a participant who follows a script in every trial.
func enrol(t *testing.T, db *store.Store, s *study.Study, who store.Participant, act script) {
	t.Helper()
	who.Study, who.At = s.ID, noon
	check(t, db.SaveParticipant(who, 0, must(json.Marshal(study.Event{Kind: study.Consented}))))

	var rows []json.RawMessage
	for i, trial := range must(s.Record(db, who)).Trials {
		for _, e := range append([]study.Event{{Kind: study.Shown}}, act(trial)...) {
			e.Trial = i + 1
			rows = append(rows, must(json.Marshal(e)))
		}
	}
	check(t, db.SaveParticipant(who, 1, rows...))
}

func unfinished(study.Trial) []study.Event { return nil }

func TestWhatATrialCounts(t *testing.T) {
	leftAt := func(shift float64, outcome score.Outcome) script {
		return func(t study.Trial) []study.Event {
			return []study.Event{{Kind: "move", Board: edit.NewBoard(moved(t.Truth, shift))}, ending(outcome)}
		}
	}
	cases := []struct {
		name string
		act  script
		want float64
	}{
		{"the best submission", shifted(1, 0.5, 1.5), 0.6},
		{"the board as it was left", leftAt(1, score.Timeout), 1.0 / 3},
		{"a submission over a later board", func(t study.Trial) []study.Event {
			return append([]study.Event{submission(t, 1)}, leftAt(0, score.GaveUp)(t)...)
		}, 1.0 / 3},
		{"0 if untouched", func(study.Trial) []study.Event { return []study.Event{ending(score.GaveUp)} }, 0},
	}

	db := newWorkspace(t)
	frozen := squareStudy(t, db, "conditions: [feedback]\n")
	for i, c := range cases {
		enrol(t, db, frozen, store.Participant{ID: fmt.Sprint("p", i), Number: i + 1}, c.act)
	}
	set := load(t, db)
	for i, c := range cases {
		near(t, c.name, set.Answers[i].Value, c.want)
	}

	cell := results.Summarize(must(results.LoadParticipants(db, frozen)))[0]
	near(t, "the summary's mean", *cell.MeanIoU, (0.6+2.0/3)/4)
	if cell.Participants != 4 || cell.Trials != 4 || cell.ShareSolved != 0 || cell.MedianSeconds != 4 {
		t.Errorf("the summary is %+v", cell)
	}
}

func TestRulesOfExclusion(t *testing.T) {
	wrongIn := func(phase study.Phase) script {
		return func(t study.Trial) []study.Event {
			if t.Phase == phase {
				return shifted(2)(t)
			}
			return shifted(0)(t)
		}
	}
	blurring := func(t study.Trial) []study.Event {
		return append([]study.Event{{Kind: study.Blurred}}, shifted(0)(t)...)
	}
	hasty := func(t study.Trial) []study.Event {
		events := shifted(0)(t)
		for i := range events {
			events[i].MS = 1999
		}
		return events
	}

	db := newWorkspace(t)
	frozen := squareStudy(t, db, "practice: {task: single-pos, count: 1, pass_iou: 0.5}\n"+
		"attention: {count: 1, pass_iou: 0.5}\n"+
		"exclude: {failed_practice: true, failed_checks: 1, focus_losses: 3, median_seconds_under: 2}\n")
	for i, c := range []struct {
		act            script
		ruling, reason string
		want           string
	}{
		{act: wrongIn(study.Main), want: ""},
		{act: wrongIn(study.Practice), want: "failed the practice"},
		{act: wrongIn(study.Check), want: "failed an attention check"},
		{act: blurring, want: "left the window 3 times"},
		{act: hasty, want: "too fast"},
		{act: shifted(2), want: "failed the practice; failed an attention check"},
		{act: hasty, ruling: study.Include, reason: "an expert", want: ""},
		{act: shifted(0), ruling: study.Exclude, reason: "asleep", want: "asleep"},
	} {
		who := store.Participant{ID: fmt.Sprint("p", i), Number: i + 1, Ruling: c.ruling, Reason: c.reason}
		enrol(t, db, frozen, who, c.act)
		if got := must(results.LoadParticipant(db, frozen, who)).Excluded; got != c.want {
			t.Errorf("participant %d is excluded for %q, want %q", i, got, c.want)
		}
	}

	// Only the main trials of the two who count are results.
	if set, lines := load(t, db), exportJSON(t, db); len(set.Answers) != 2 || len(lines) != 2 {
		t.Errorf("there are %d answers, and %d are exported", len(set.Answers), len(lines))
	}
}

func TestPilotsAreNotCountedAndAGroupWithNobodyLeftIsNamed(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "conditions: [overlay, apart]\n")
	enrol(t, db, frozen, store.Participant{ID: "counts", Number: 1}, shifted(0.5))
	enrol(t, db, frozen, store.Participant{ID: "ruled", Number: 2, Ruling: study.Exclude, Reason: "asleep"}, shifted(0))
	enrol(t, db, frozen, store.Participant{ID: "left", Number: 3}, unfinished)
	enrol(t, db, frozen, store.Participant{ID: "pilot", Number: 1, Pilot: true}, shifted(0))

	set := load(t, db)
	if len(set.Rows) != 1 || len(set.Answers) != 1 || set.Answers[0].Respondent() != "person:counts" {
		t.Fatalf("the rows are %q, with %d answers", labels(set), len(set.Answers))
	}
	want := results.Group{Study: "squares v1", Condition: "overlay", Counted: 1, Excluded: 1}
	if got := *set.Rows[0].Group; got != want {
		t.Errorf("the group is %+v", got)
	}
	if len(set.AllExcluded) != 1 || set.AllExcluded[0].Condition != "apart" {
		t.Errorf("the groups without a row are %+v", set.AllExcluded)
	}
}

func TestARunTakesPeopleOnlyOnItsOwnItems(t *testing.T) {
	db := newWorkspace(t)
	enrol(t, db, squareStudy(t, db, ""), store.Participant{ID: "p1", Number: 1}, shifted(0.5))
	reply(t, db, "compat:m", squareItem("unplanned"), replyAt(5))
	reply(t, db, "compat:m", squareItem("elsewhere"), replyAt(5))
	shared := load(t, db).Answers[2].Item.Item
	reply(t, db, "compat:m", shared, replyAt(5))
	stored := load(t, db).Answers

	for _, c := range []struct {
		planned *results.Answer
		want    int
	}{{stored[1], 1}, {stored[2], 2}} {
		run := experiment.Run{Run: store.Run{ID: c.planned.ID, At: noon, Data: []byte("{}")}}
		check(t, db.SaveRun(run.Run, nil, []string{c.planned.ID, "still to come"}))
		run = must(experiment.Find(db, run.ID))
		if set := must(results.Load(t.Context(), db, &run)); len(set.Answers) != c.want || set.Unfinished != 1 {
			t.Errorf("a run on %s has %d answers, and lacks %d", c.planned.Item.ID, len(set.Answers), set.Unfinished)
		}
	}
}

func TestAVariedTrialIsOutdatedOnlyOnceItsFigureChanges(t *testing.T) {
	db := newWorkspace(t)
	enrol(t, db, squareStudy(t, db, "vary: free\n"), store.Participant{ID: "p1", Number: 1}, shifted(0))
	expect(t, exportJSON(t, db)[0], record{"outdated": "false"})

	figure := must(db.Current("squares", "main"))
	figure.Pieces = squareAt(5.5)
	figure.Pieces[0].Angle = 10
	check(t, db.Revise(figure))
	expect(t, exportJSON(t, db)[0], record{"outdated": "true"})
}

func TestATrialOfRelease1IsTimedByTheTrialsBeforeIt(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "practice: {task: single-pos, count: 1}\n")
	enrol(t, db, frozen, store.Participant{ID: "p1", Number: 1}, shifted(0))

	line := exportJSON(t, db)[0]
	expect(t, line, record{"time_estimated": "true", "run": `"squares v1"`, "setting": `"overlay condition"`})
	want := noon.Add(time.Duration(line.number("seconds") * float64(time.Second))) // the practice took as long
	if got := must(time.Parse(`"`+time.RFC3339+`"`, line["time"])); !got.After(noon) || !got.Equal(want) {
		t.Errorf("its time is %v, want %v", got, want)
	}
}

func TestATrialIsOutdatedEverywhereOnceItsFigureIsCorrected(t *testing.T) {
	db := newWorkspace(t)
	enrol(t, db, squareStudy(t, db, ""), store.Participant{ID: "p1", Number: 1}, shifted(0.5))
	if load(t, db).Answers[0].Outdated {
		t.Fatal("it is outdated before any correction")
	}

	figure := must(db.Current("squares", "main"))
	figure.Pieces = squareAt(5.5)
	check(t, db.Revise(figure))

	if all := load(t, db); len(all.Answers) > 0 || !strings.Contains(all.Warnings[0], `"study:squares v1"`) {
		t.Errorf("all results have %d answers, and warn %q", len(all.Answers), all.Warnings)
	}
	own := must(results.LoadStudy(t.Context(), db, must(study.Find(db, "squares"))))
	if !strings.Contains(own.Warnings[0], "squares/main") {
		t.Errorf("the study's own results warn %q", own.Warnings)
	}

	a := own.Answers[0]
	near(t, "its IoU with what was shown", a.Value, 0.6)
	expect(t, exportJSON(t, db)[0], record{"outdated": "true", "revision": "1"})
	if !a.Outdated {
		t.Error("the results do not mark it")
	}
}

func TestTheStudyScreenAndTheReportAgreeOnACorrectedQuestion(t *testing.T) {
	db, dir := newWorkspace(t), t.TempDir()
	q := addQuestion(db, "picture/1", threeOptions)
	frozen := freeze(t, db, "name: quiz\nconsent: ok\nblocks: [{task: choice, set: made, count: 1}]\n")
	enrol(t, db, frozen, store.Participant{ID: "p1", Number: 1}, func(study.Trial) []study.Event {
		return []study.Event{{Kind: study.Submitted, Text: "C"}, ending(score.Answered)}
	})
	q.Right = "C"
	check(t, db.Rule(q, "tester", noon))

	cell := results.Summarize(must(results.LoadParticipants(db, frozen)))[0]
	if value := load(t, db).Answers[0].Value; value != 1 || cell.ShareSolved != 1 || cell.MeanIoU != nil {
		t.Errorf("the report has %v, and the summary %+v", value, cell)
	}

	// The study's own table keeps the label that was frozen, as its codebook says.
	check(t, results.ExportStudy(db, frozen, files.Output{Path: dir}, false))
	expect(t, csvFile(filepath.Join(dir, "trials.csv"))[0], record{"right": "B", "correct": "FALSE", "iou": ""})
}

func TestAStudysExport(t *testing.T) {
	db, dir := newWorkspace(t), t.TempDir()
	frozen := squareStudy(t, db, "questions: [{id: say, text: Say}]\n")
	enrol(t, db, frozen, store.Participant{ID: "done", Number: 1}, shifted(0.5))
	enrol(t, db, frozen, store.Participant{ID: "left", Number: 2}, unfinished)
	enrol(t, db, frozen, store.Participant{ID: "pilot", Number: 1, Pilot: true}, shifted(0))
	remark := must(json.Marshal(study.Event{Kind: study.Replied, Key: "say", Text: "=秘"}))
	check(t, db.SaveParticipant(store.Participant{ID: "done", Study: frozen.ID}, 4, remark))

	check(t, results.ExportStudy(db, frozen, files.Output{Path: dir}, false))
	people := csvFile(filepath.Join(dir, "participants.csv"))
	if len(people) != 2 {
		t.Fatalf("the participants are %v", people)
	}
	expect(t, people[0], record{"participant": "done", "origin": "study", "excluded": "FALSE", "q_say": "'=秘"})
	expect(t, people[1], record{"participant": "left", "trials_done": "0", "exclusion_reason": "incomplete"})

	codebook := string(must(os.ReadFile(filepath.Join(dir, "codebook.md"))))
	for name, needsMark := range map[string]bool{"participants.csv": true, "trials.csv": false, "events.csv": false} {
		content := string(must(os.ReadFile(filepath.Join(dir, name))))
		if strings.HasPrefix(content, "\ufeff") != needsMark {
			t.Errorf("%s must have a byte-order mark only if it goes beyond ASCII", name)
		}
		for column := range csvRecords(content)[0] {
			if !strings.Contains(codebook, "| `"+column+"` | ") {
				t.Errorf("the codebook lacks %s of %s", column, name)
			}
		}
	}

	check(t, results.ExportStudy(db, frozen, files.Output{Path: dir}, false))
	out := files.Output{Path: dir}
	rehearsal := study.Rehearsal{Participants: 1}
	if results.ExportStudy(db, frozen, out, true) == nil || results.ExportRehearsal(frozen, rehearsal, out) == nil {
		t.Error("pilots or a rehearsal replaced the real participants")
	}
}
