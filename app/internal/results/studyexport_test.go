package results_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// sitter takes a real session by a clock that the test moves.
type sitter struct {
	*testing.T
	db      *store.Store
	study   *study.Study
	session *study.Session
	who     store.Participant
	clock   time.Time
}

var laptop = study.Setup{System: "linux", Pointer: "mouse", Width: 1366, Height: 768, Scale: 1}

// sit consents after 7 s, and leaves the page with the code after 3 s more.
func sit(t *testing.T, db *store.Store, s *study.Study, number int) *sitter {
	p := &sitter{T: t, db: db, study: s, clock: noon}
	p.session = s.NewSession(number, false, p.now, p.write)
	p.after(7, study.Act{Kind: study.ActAgree, Setup: &laptop})
	p.goOn(3)
	return p
}

func (p *sitter) now() time.Time { return p.clock }

func (p *sitter) write(who store.Participant, first int, events []study.Event) {
	p.who = who
	check(p.T, study.Save(p.db, who, first, events))
}

func (p *sitter) after(seconds int, act study.Act) {
	p.Helper()
	p.clock = p.clock.Add(time.Duration(seconds) * time.Second)
	act.Page = p.session.PageID()
	check(p.T, p.session.Do(act))
}

func (p *sitter) goOn(seconds int) { p.after(seconds, study.Act{Kind: study.ActContinue}) }

func (p *sitter) reply(seconds int, replies ...string) {
	p.after(seconds, study.Act{Kind: study.ActReply, Replies: replies})
}

// crash comes back after so many seconds, perhaps on another computer.
func (p *sitter) crash(seconds int, on study.Setup) {
	p.clock = p.clock.Add(time.Duration(seconds) * time.Second)
	p.session = study.Resume(must(p.study.Record(p.db, p.who)), p.now, p.write)
	p.after(2, study.Act{Kind: study.ActContinue, Setup: &on})
}

// learn takes 3 s over the lesson on dragging, and 1 s before the trial is shown.
func (p *sitter) learn() {
	board := p.session.Page().Board.Start
	board[0].InTray = false
	p.after(1, study.Act{Kind: study.ActGesture, Action: "move", Board: board})
	p.after(1, study.Act{Kind: study.ActGesture, Action: edit.Undo, Board: board})
	board[0].Pos = geom.Pt(4, 6.5)
	p.after(1, study.Act{Kind: study.ActGesture, Action: "move", Board: board})
	p.show()
}

func (p *sitter) show() {
	p.goOn(1)
	p.after(0, study.Act{Kind: study.ActShow, CanvasPixels: 500, Scale: 1})
}

// try takes 4 s to put the square at x and hand it in.
func (p *sitter) try(x float64) {
	board := edit.NewBoard(squareAt(x))
	p.after(3, study.Act{Kind: study.ActGesture, Action: "move", Board: board})
	p.after(1, study.Act{Kind: study.ActSubmit, Board: board})
}

// exported is the folder of an export.
type exported string

func export(t *testing.T, db *store.Store, s *study.Study) exported {
	t.Helper()
	dir := t.TempDir()
	check(t, results.ExportStudy(db, s, files.Output{Path: dir}, false))
	return exported(dir)
}

func (e exported) path(name string) string { return filepath.Join(string(e), name) }

func (e exported) text(name string) string { return string(must(os.ReadFile(e.path(name)))) }

func (e exported) rows(name string) []record { return csvFile(e.path(name)) }

func (e exported) says(t *testing.T, name string, phrases ...string) {
	t.Helper()
	text := e.text(name)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%s lacks %q", name, phrase)
		}
	}
	if t.Failed() {
		t.Fatal(text)
	}
}

const wholeSession = `conditions: [feedback]
aids: {zoom: true}
display: {offset: 1, card_check: true}
questions:
  - {id: a-b, text: "Degrees <b>|</b>", type: number, min: -50}
  - {id: a_b, text: Hand, options: [left, "*right*"]}
comprehension: {tries: 2, questions: [{id: a_b_2, text: Aim, options: [fast, exact], answer: exact}]}
questions_after: [{id: hard, text: Hard, type: likert, points: 7, options: [easy, hard]}]
`

// sitThrough stores someone who finishes after a crash, someone who is screened out, and someone who leaves.
func sitThrough(t *testing.T, db *store.Store, s *study.Study) {
	p := sit(t, db, s, 1)
	p.after(5, study.Act{Kind: study.ActCard, CardPixels: 428})
	p.reply(10, "-3", "*right*")
	p.goOn(20)
	p.reply(6, "fast")
	p.goOn(8)
	p.reply(2, "exact")
	p.learn()
	p.after(0, study.Act{Kind: study.ActView, View: study.View{Zoom: 2, Centre: geom.Pt(4, 6)}})
	p.try(6)
	p.crash(600, laptop)
	p.show()
	p.try(5.5)
	p.try(7)
	p.after(1, study.Act{Kind: study.ActKeep})
	p.goOn(0) // from the last score
	p.reply(9, "6")

	p = sit(t, db, s, 2)
	p.goOn(1)
	p.reply(1, "", "")
	for range 2 {
		p.goOn(1)
		p.reply(1, "fast")
	}
	p.who.Ruling, p.who.Reason, p.who.RuledAt = study.Include, "a friend", noon
	check(t, db.SaveParticipant(p.who, 0))

	sit(t, db, s, 3)
}

func TestAnExportTellsTheWholeSession(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, wholeSession)
	sitThrough(t, db, frozen)
	out := export(t, db, frozen)

	people := out.rows("participants.csv")
	expect(t, people[0], record{
		"status": "finished", "conditions": "feedback", "list": "1", "language": "en",
		"started": "2026-03-01T12:00:07Z", "ended": "2026-03-01T12:11:30Z",
		"session_s": "683", "active_s": "81", "interruptions": "1",
		"page_consent_s": "7", "page_instructions_s": "28", "page_lesson_s": "3", "page_trial_s": "13",
		"page_questions_after_s": "9", "comprehension_tries": "2", "comprehension_passed": "TRUE",
		"system": "linux", "pointer": "mouse", "display_width_px": "1366",
		"q_a_b": "-3", "q_a_b_3": "*right*", "q_a_b_2": "exact", "q_hard": "6",
	})
	near(t, "a pixel", people[0].number("mm_per_px"), 0.2)
	expect(t, people[1], record{
		"status": "screened_out", "excluded": "TRUE", "exclusion_reason": "screened out by the comprehension check",
		"ruling": "include: a friend", "comprehension_passed": "FALSE",
		"session_s": "9", "mm_per_px": "", "page_trial_s": "",
	})
	expect(t, people[2], record{"status": "dropped_out", "session_s": "3", "comprehension_tries": ""})

	trial := out.rows("trials.csv")[0]
	expect(t, trial, record{
		"score_shown": "TRUE", "moves": "3", "path_length": "2", "zoom_allowed": "TRUE", "most_zoom": "2",
		"submitted_ious": "[0.3333333333333333,0.6,0]",
	})
	near(t, "the canvas", trial.number("canvas_mm"), 100)
	near(t, "the offset", trial.number("offset")*trial.number("offset"), 1)
	if !strings.Contains(trial["truth"], `"pos":[5,5]`) {
		t.Errorf("the truth is %s", trial["truth"])
	}

	firstOf := map[string]record{}
	for _, e := range out.rows("events.csv") {
		if key := e["event"] + " " + e["detail"]; firstOf[key] == nil {
			firstOf[key] = e
		}
		out.says(t, "codebook.md", " "+e["event"])
	}
	expect(t, firstOf["page consent"], record{"time": "2026-03-01T12:00:00.000Z", "ms": "7000"})
	expect(t, firstOf["view "], record{"zoom": "2", "view_x": "4", "view_y": "6"})
	expect(t, firstOf["card "], record{"card_px": "428"})
	expect(t, firstOf["setup "], record{"pointer": "mouse", "display_height_px": "768"})
	expect(t, firstOf["question a_b_2"], record{"text": "fast"})

	out.says(t, "codebook.md", `Degrees &lt;b>\|&lt;/b> (id a-b; number; at least -50)`,
		`from 1 to 7, with 1 = "easy", 7 = "hard"`)
}

func TestTheCardSaysNothingOfAnotherDisplay(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "display: {card_check: true}\n")
	p := sit(t, db, frozen, 1)
	p.after(1, study.Act{Kind: study.ActCard, CardPixels: 428})
	p.crash(5, study.Setup{System: "linux", Width: 1920, Height: 1080, Scale: 1})
	p.goOn(1)
	p.learn()
	p.try(5)

	expect(t, export(t, db, frozen).rows("trials.csv")[0], record{"canvas_mm": "", "offset": "", "score_shown": "FALSE"})
}

func TestTypingANumberIsOneMove(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "conditions: [numeric]\n")
	p := sit(t, db, frozen, 1)
	typeIn := func(field study.Field, texts ...string) {
		for _, text := range texts {
			p.after(1, study.Act{Kind: study.ActType, Piece: 1, Field: field, Text: text})
		}
	}
	p.goOn(1)
	typeIn("x", "7")
	typeIn("y", "3")
	p.after(1, study.Act{Kind: study.ActSubmit})
	p.show()
	typeIn("x", "5", "5.", "5.5")
	typeIn("y", "5")
	p.after(1, study.Act{Kind: study.ActSubmit})

	out := export(t, db, frozen)
	expect(t, out.rows("trials.csv")[0], record{"moves": "2", "gestures": "4", "path_length": "", "most_zoom": ""})
	var typed []string
	for _, e := range out.rows("events.csv") {
		if e["event"] == "type" {
			typed = append(typed, e["typed_piece"]+e["detail"]+"="+e["text"])
		}
	}
	if got := strings.Join(typed, " "); got != "1x=5 1x=5. 1x=5.5 1y=5" {
		t.Errorf("the typing is %s", got)
	}
}

func TestATrialThatFindsAnotherTilingHasNoErrorAgainstTheNearest(t *testing.T) {
	db := newWorkspace(t)
	halves := func(turn float64) []tangram.Piece {
		var pieces []tangram.Piece
		for _, angle := range []float64{turn, turn + 180} {
			pos := geom.Pt(5, 5).Add(geom.Pt(-0.5, -0.5).Rotate(angle))
			pieces = append(pieces, tangram.Piece{Kind: tangram.SmallTriangle, Pos: pos, Angle: angle, Size: 3})
		}
		return pieces
	}
	must(db.Import("halves", []store.Incoming{{Name: "a", Figure: fit.Figure{Pieces: halves(0)}}}, "tester", noon))
	frozen := freeze(t, db, "name: halves\nconsent: ok\nset: halves\nblocks: [{task: two-all, count: 1}]\n")
	enrol(t, db, frozen, store.Participant{ID: "p", Number: 1}, func(study.Trial) []study.Event {
		return []study.Event{{Kind: study.Submitted, Board: edit.NewBoard(halves(90))}, ending(score.Answered)}
	})

	trial := export(t, db, frozen).rows("trials.csv")[0]
	near(t, "the error against the stored tiling", trial.number("pos_error"), 1)
	if !(trial.number("nearest_pos_error") < 1e-3 && trial.number("nearest_angle_error") < 0.1) {
		t.Errorf("the errors are %s and %s", trial["nearest_pos_error"], trial["nearest_angle_error"])
	}
}

func TestOnlyThoseWhoContributeAreCounted(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "exclude: {incomplete: false}\n")
	enrol(t, db, frozen, store.Participant{ID: "a", Number: 1}, shifted(0))
	enrol(t, db, frozen, store.Participant{ID: "b", Number: 2}, shifted(0.5))
	enrol(t, db, frozen, store.Participant{ID: "left", Number: 3}, unfinished)

	if got := load(t, db).Rows[0].Group.Headcount(); got != "participants: 2 counted, 0 excluded" {
		t.Errorf("the row has %s", got)
	}
	export(t, db, frozen).says(t, "methods.md", "without a main trial to analyse | 1 |", "| Analysed | 2 |")
}
