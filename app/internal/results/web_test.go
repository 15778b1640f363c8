package results_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

// visitor takes a real session as a browser would, and is stored as the server stores them.
type visitor struct {
	*testing.T
	db      *store.Store
	study   *study.Study
	session *study.Remote
	name    string
	clock   time.Time
	page    study.PageID
	ms      float64
}

var firefox = study.Setup{System: "Windows", Pointer: "mouse or trackpad", Browser: "Firefox", Scale: 1}

// prolificID is long and odd enough to be searched for in any file.
func prolificID(name string) string { return "5f3a9c7e1b" + name + "d24680" }

// arrive consents, and comes to the instructions.
func arrive(
	t *testing.T, db *store.Store, s *study.Study, name string, number int, on study.Setup, at time.Time,
) *visitor {
	v := &visitor{T: t, db: db, study: s, name: name, clock: at}
	v.session = s.NewRemote(number, false, name, func() time.Time { return v.clock })
	v.do(study.Act{Kind: study.ActAgree, Setup: &on})
	v.do(study.Act{Kind: study.ActContinue})
	return v
}

// do takes a second.
func (v *visitor) do(act study.Act) {
	v.Helper()
	if act.Page = v.session.PageID(); act.Page != v.page {
		v.page, v.ms = act.Page, 0
	}
	if act.Kind != study.ActShow {
		v.ms += 1000
		v.clock = v.clock.Add(time.Second)
	}
	check(v.T, v.session.Take([]study.TimedAct{{Act: act, MS: v.ms}}))

	who, name := v.session.Who(), v.study.Protocol.Name
	first, events := v.session.Unsaved()
	must(v.db.SaveVisits([]store.VisitChange{{
		Visit:  store.Visit{Participant: who, StudyName: name, Token: v.name, Code: v.name},
		First:  first,
		Events: must(study.Rows(events)),
		Platform: &store.PlatformID{
			Participant: who.ID, StudyName: name, Platform: "prolific",
			Person: prolificID(v.name), Session: "session" + prolificID(v.name),
		},
	}}))
}

func (v *visitor) show() {
	v.do(study.Act{Kind: study.ActContinue})
	v.do(study.Act{Kind: study.ActShow, CanvasPixels: 500, Scale: 1})
}

// learn goes from the instructions to the first trial.
func (v *visitor) learn() *visitor {
	v.do(study.Act{Kind: study.ActContinue})
	board := v.session.Page().Board.Start
	board[0].InTray = false
	v.do(study.Act{Kind: study.ActGesture, Action: "move", Board: board})
	v.do(study.Act{Kind: study.ActGesture, Action: edit.Undo, Board: board})
	board[0].Pos = geom.Pt(4, 6.5)
	v.do(study.Act{Kind: study.ActGesture, Action: "move", Board: board})
	v.show()
	return v
}

// hand is how a piece is moved.
type hand struct {
	input          string
	moves, samples int
}

var dragging = hand{"mouse", 80, 8}

func (v *visitor) place(x float64, by hand) *visitor {
	board := edit.NewBoard(squareAt(x))
	for range by.samples {
		v.do(study.Act{Kind: study.ActSample, Piece: 1, Pose: board[0]})
	}
	v.do(study.Act{Kind: study.ActGesture, Action: "move", Board: board, Input: by.input, PointerMoves: by.moves})
	v.do(study.Act{Kind: study.ActSubmit, Board: board})
	return v
}

func (v *visitor) rule(ruling string) {
	who := v.session.Who()
	who.Ruling, who.Reason, who.RuledAt = ruling, "looked", noon
	check(v.T, v.db.SaveParticipant(who, 0))
}

// labAndWeb has two in the lab with a mean IoU of 0.8, and three on the web with 0.2, of whom two have number 1.
func labAndWeb(t *testing.T) (*store.Store, *study.Study) {
	db := newWorkspace(t)
	s := squareStudy(t, db, "")
	enrol(t, db, s, store.Participant{ID: "a", Number: 1}, shifted(0))
	enrol(t, db, s, store.Participant{ID: "b", Number: 2}, shifted(0.5))
	arrive(t, db, s, "ann", 1, firefox, noon).learn().place(5.5, dragging)
	arrive(t, db, s, "bob", 1, firefox, noon).learn().place(8, dragging)
	arrive(t, db, s, "cat", 3, firefox, noon).learn().place(8, hand{"mouse", 2, 1})
	return db, s
}

func wantRows(t *testing.T, set *results.Set, want map[string]float64) {
	t.Helper()
	if len(set.Rows) != len(want) {
		t.Errorf("there are %d rows, want %v", len(set.Rows), want)
	}
	for _, row := range set.Rows {
		var sum float64
		for _, a := range row.Answers() {
			sum += a.Value
		}
		near(t, row.Label, sum/float64(len(row.Answers())), want[row.Label])
	}
}

func TestLabAndWebAreApartUnlessPooled(t *testing.T) {
	db, s := labAndWeb(t)
	apart := map[string]float64{"People (squares v1, overlay, lab)": 0.8, "People (squares v1, overlay, web)": 0.2}
	wantRows(t, load(t, db), apart)
	if key := load(t, db).Rows[0].Key; key != s.ID+" overlay" {
		t.Errorf("the lab's key became %q", key)
	}

	cells := results.Summarize(must(results.LoadParticipants(db, s)))
	near(t, "the summary of the "+string(cells[0].Mode), *cells[0].MeanIoU, 0.8)
	near(t, "the summary of the "+string(cells[1].Mode), *cells[1].MeanIoU, 0.2)
	export(t, db, s).says(t, "methods.md",
		"| overlay, lab | 2 | 1 | 2 | 0 | 0.800", "| overlay, web | 3 | 1 | 3 | 0 | 0.200",
		"| Step | All in the lab | All on the web | All |", "| Analysed | 2 | 3 | 5 |", "Prolific (n = 3)",
		"Firefox (n = 3)", "grace of 15 s", "3 participants on the web, 1 had a sign", "1 participant got the number")

	modes := map[string]int{}
	for _, line := range exportCSV(t, db) {
		modes[line["mode"]+" "+line["browser"]]++
	}
	if !maps.Equal(modes, map[string]int{"lab ": 2, "web Firefox": 3}) {
		t.Errorf("the answers are from %v", modes)
	}

	by := study.Signature{Author: "ann", Reason: "as planned", At: noon}
	check(t, must(results.LoadRoster(db, s)).ChooseModes(db, true, by))
	merged := newWorkspace(t)
	must(merged.Merge(db.Dir(), "bob", noon))
	wantRows(t, load(t, merged), map[string]float64{"People (squares v1, overlay, lab+web pooled)": 0.44})
	export(t, merged, s).says(t, "methods.md", "| overlay, lab+web pooled | 5 | 1 | 5 | 0 | 0.440",
		"pools 2 participants from the lab with 3", "Lab and web pooled by ann on 2026-03-01: as planned")

	check(t, must(results.LoadRoster(merged, s)).ChooseModes(merged, false, by))
	must(db.Merge(merged.Dir(), "ann", noon))
	wantRows(t, load(t, db), apart)
}

func TestPoolingVersionsAndPoolingModesAreTwoChoices(t *testing.T) {
	db := newWorkspace(t)
	first, second := squareStudy(t, db, ""), squareStudy(t, db, "debrief: thanks\n")
	enrol(t, db, first, store.Participant{ID: "a", Number: 1}, shifted(0))
	arrive(t, db, second, "ann", 1, firefox, noon).learn().place(5.5, dragging)
	by := study.Signature{Author: "ann", Reason: "words", At: noon}
	if must(results.LoadRoster(db, first)).ChooseModes(db, true, by) == nil {
		t.Error("a study with nobody from the web was pooled")
	}

	check(t, study.Join(db, []*study.Study{first, second}, by))
	const pooled = "People (squares v1+v2 pooled, overlay, "
	wantRows(t, load(t, db), map[string]float64{pooled + "lab)": 1, pooled + "web)": 0.6})
	check(t, must(results.LoadRoster(db, first)).ChooseModes(db, true, by))
	wantRows(t, load(t, db), map[string]float64{pooled + "lab+web pooled)": 0.8})

	check(t, study.Separate(db, []*study.Study{second}, by))
	wantRows(t, load(t, db), map[string]float64{
		"People (squares v1, overlay)": 1, "People (squares v2, overlay, web)": 0.6,
	})
}

func TestTheWebsNumbersAreNotTheLabs(t *testing.T) {
	db, s := labAndWeb(t)
	arrive(t, db, s, "gone", 4, firefox, noon).learn()
	arrive(t, db, s, "busy", 4, firefox, time.Now().Add(-5*time.Minute)).learn()

	roster := must(results.LoadRoster(db, s))
	if next := must(roster.Next(false, 1, 9)).Number; next != 3 {
		t.Errorf("the lab's next is %d", next)
	}
	if place, isVacant := roster.Vacancy(1, 9); isVacant {
		t.Errorf("the lab is offered %v", place)
	}
	shared := must(results.FindSharedNumbers(db, []string{s.ID}))
	if len(shared) > 0 || slices.ContainsFunc(roster.Everyone(), roster.SharesNumber) {
		t.Errorf("numbers are shared: %v", shared)
	}
	if slices.ContainsFunc(roster.Web.People, (*results.Participant).CanResume) {
		t.Error("someone who came by link can be resumed")
	}

	if got := roster.Web.Standings(); got != (results.Standings{Filled: 3, DroppedOut: 1, Working: 1}) {
		t.Errorf("the web stands at %+v", got)
	}
	if got := load(t, db).Rows[1].Group.Headcount(); got != "participants: 3 counted, 1 excluded, 1 still working" {
		t.Errorf("the web's row has %s", got)
	}
	out := export(t, db, s)
	expect(t, rowOf(out, "participants.csv", "busy"), record{"status": "working"})
	expect(t, rowOf(out, "participants.csv", "gone"), record{"status": "dropped_out"})
	out.says(t, "methods.md", "5 finished, 1 had yet to finish and 1 dropped out", "was written | 0 | 1 | 1 |")
}

func rowOf(out exported, file, name string) record {
	rows := out.rows(file)
	return rows[slices.IndexFunc(rows, func(r record) bool { return r["participant"] == study.IDOf(name) })]
}

func TestOnlyAMouseThatJumpsHasNoPath(t *testing.T) {
	db := newWorkspace(t)
	s := squareStudy(t, db, "")
	hands := map[string]hand{
		"drags": dragging, "clicks": {"mouse", 40, 1}, "keys": {"keys", 0, 0}, "finger": {"touch", 0, 1},
		"pen": {"pen", 1, 1}, "sampled": {"mouse", 0, 6}, "jumps": {"mouse", 5, 1},
	}
	for name, by := range hands {
		arrive(t, db, s, name, 1, firefox, noon).learn().place(5, by)
	}
	sit(t, db, s, 1)

	out := export(t, db, s)
	for name := range hands {
		want := record{
			"mode": "web", "browser": "Firefox", "excluded": "FALSE", "flag_driven": "FALSE", "flag_pasted": "FALSE",
			"flag_no_pointer_path": strings.ToUpper(fmt.Sprint(name == "jumps")),
		}
		expect(t, rowOf(out, "participants.csv", name), want)
		expect(t, rowOf(out, "trials.csv", name), want)
	}
	people := out.rows("participants.csv")
	inLab := people[slices.IndexFunc(people, func(r record) bool { return r["mode"] == "lab" })]
	expect(t, inLab, record{"browser": "", "flag_no_pointer_path": "", "flag_driven": "", "flag_pasted": ""})

	isClick := func(r record) bool {
		return r["event"] == "move" && r["input"] == "mouse" && r["pointer_moves"] == "40"
	}
	if !slices.ContainsFunc(out.rows("events.csv"), isClick) {
		t.Error("events.csv lacks the input and its moves")
	}
}

func TestPastingDrivingAndDelaysAreRecorded(t *testing.T) {
	db := newWorkspace(t)
	s := squareStudy(t, db, "conditions: [numeric]\n")
	driven := firefox
	driven.Driven = true

	v := arrive(t, db, s, "ann", 1, driven, noon)
	typeIn := func(x, y string, pasted bool) {
		v.do(study.Act{Kind: study.ActType, Piece: 1, Field: "x", Text: x, Pasted: pasted})
		v.do(study.Act{Kind: study.ActType, Piece: 1, Field: "y", Text: y})
		v.do(study.Act{Kind: study.ActSubmit})
	}
	v.do(study.Act{Kind: study.ActContinue})
	typeIn("7", "3", false)
	v.show()
	v.clock = v.clock.Add(time.Minute)
	typeIn("5", "5", true)

	out := export(t, db, s)
	want := record{"flag_driven": "TRUE", "flag_pasted": "TRUE", "flag_no_pointer_path": "FALSE", "excluded": "FALSE"}
	expect(t, out.rows("participants.csv")[0], want)
	expect(t, out.rows("trials.csv")[0], want)

	var got []string
	for _, e := range out.rows("events.csv") {
		if e["event"] == "type" || e["event"] == "delayed" {
			got = append(got, e["event"]+" "+e["pasted"])
		}
	}
	if !slices.Equal(got, []string{"delayed ", "type TRUE", "type FALSE"}) {
		t.Errorf("the events are %q", got)
	}
	out.says(t, "methods.md", "and 1 had events that were delayed", "They took part on the web")
}

func TestSomeoneFromTheWebIsReplayedAndExcluded(t *testing.T) {
	db, s := labAndWeb(t)
	v := arrive(t, db, s, "dan", 2, firefox, noon).learn().place(5, dragging)
	frames := must(results.LoadParticipant(db, s, v.session.Who())).Finished[0].Frames()
	if last := frames[len(frames)-1]; len(frames) != 11 || last.Seconds != 10 || last.Pieces[0].Pos.X != 5 {
		t.Errorf("the replay is %v", frames)
	}

	const lab, web = "People (squares v1, overlay, lab)", "People (squares v1, overlay, web)"
	wantRows(t, load(t, db), map[string]float64{lab: 0.8, web: 0.4})
	v.rule(study.Exclude)
	wantRows(t, load(t, db), map[string]float64{lab: 0.8, web: 0.2})
}

// holds reports whether any file in a folder has a text among its bytes.
func holds(dir, text string) bool {
	return slices.ContainsFunc(must(os.ReadDir(dir)), func(e os.DirEntry) bool {
		return !e.IsDir() && bytes.Contains(must(os.ReadFile(filepath.Join(dir, e.Name()))), []byte(text))
	})
}

func TestAPlatformIDTravelsWithAMergeAndGoesWithAWithdrawal(t *testing.T) {
	server, _ := labAndWeb(t)
	desk, laptop := newWorkspace(t), newWorkspace(t)
	must(desk.Merge(server.Dir(), "ann", noon))
	must(laptop.Merge(desk.Dir(), "ann", noon))
	want := func(db *store.Store, name string, isThere bool) {
		t.Helper()
		if holds(db.Dir(), prolificID(name)) != isThere {
			t.Errorf("the files hold the id of %s: %t", name, !isThere)
		}
	}
	got := must(laptop.PlatformIDs("squares"))
	if len(got) != 3 || !slices.Equal(got, must(server.PlatformIDs("squares"))) {
		t.Errorf("the merged ids are %v", got)
	}

	check(t, desk.Withdraw(study.IDOf("ann")))
	want(desk, "ann", false)
	must(desk.Merge(server.Dir(), "ann", noon))
	want(desk, "ann", false)
	want(server, "ann", true)
	must(desk.EraseWithdrawnIn(server.Dir()))
	want(server, "ann", false)

	check(t, server.WithdrawNow(study.IDOf("bob")))
	check(t, server.Scrub())
	must(laptop.Merge(server.Dir(), "ann", noon))
	for _, db := range []*store.Store{server, laptop} {
		want(db, "ann", false)
		want(db, "bob", false)
		want(db, "cat", true)
	}
}
