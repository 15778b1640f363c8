package browsertest

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const wholeStudy = `
consent: We record your moves.
consent_ticks: [I am 18 or older.]
questions:
  - {id: age, text: Your age, type: number, min: 18, max: 120, required: true}
  - {id: hand, text: Your hand, options: [left, right]}
questions_after:
  - {id: effort, text: How hard was it, type: likert, points: 7, options: [easy, hard]}
  - {id: notes, text: Anything else}
conditions: [overlay, apart, feedback, numeric]
design: within
display: {offset: 1, card_check: true}
blocks: [{task: single-pos, count: 4}, {task: choice, count: 4}]
`

const completionCode = "DONE4711"

// slipped returns where a piece has an IoU of 1/3 with itself if it has four corners, and of 1/7 if it has three:
// half of an edge away. It goes towards the middle of the canvas.
func slipped(p tangram.Piece) (geom.Point, float64) {
	corners := p.Polygon()
	shift := corners[1].Sub(corners[0]).Mul(0.5)
	if shift.Dot(tangram.Canvas().Centre().Sub(p.Pos)) < 0 {
		shift = shift.Mul(-1)
	}
	if len(corners) == 3 {
		return p.Pos.Add(shift), 1.0 / 7
	}
	return p.Pos.Add(shift), 1.0 / 3
}

// result is what a trial's row must say.
type result struct {
	cells row
	ious  []float64
}

func TestAWholeStudySurvivesAReloadASpellOfflineAndAKill(t *testing.T) {
	s := serve(t, wholeStudy, "--complete", completionCode)
	b := s.visit(laptop)
	b.onPage = func() {
		if shown := strings.Contains(b.text(), completionCode); shown != b.isOn("finished") {
			t.Errorf("on %s, the completion code is shown: %v", b.page(), shown)
		}
	}

	b.use("consent.agree")
	b.awaitText(b.words.Say("consent.unticked"))
	b.click("label", "I am 18 or older.")
	b.reach("questions")
	b.fill("#question-age", "33")
	b.click("label", "left")

	var results []result
	for trial := 1; trial <= 8; trial++ {
		b.reachTrial(trial)
		results = append(results, answer(b, trial))
	}

	b.reach("questions_after")
	b.click(`[value="6"]`, "")
	b.fill("textarea", "No.")
	b.press("continue")
	b.awaitPage("finished")

	s.kill() // all must be on disk by now
	s.export("participants.csv")[0].mustHave(t,
		row{"status": "finished", "q_age": "33", "q_hand": "left", "q_effort": "6", "q_notes": "No."})
	checkTrials(t, s.export("trials.csv"), results)
}

// answer does a trial, with a mishap in each condition that has a board.
func answer(b *tab, trial int) result {
	a := b.server.attempt(trial)
	want := result{cells: row{"condition": string(a.Condition), "outcome": "answered", "interrupted": "FALSE"}}
	if a.Condition == study.Answering {
		chosen := a.Quiz.Answers()[trial%2]
		b.turnPage(func() { b.click(".answers button", chosen) })
		want.cells["said"] = chosen
		want.cells["correct"] = strings.ToUpper(strconv.FormatBool(chosen == a.Quiz.Right))
		return want
	}

	truth := a.Truth[0].Pos
	beside, iou := slipped(a.Truth[0])
	want.cells["interrupted"] = "TRUE"
	switch a.Condition {
	case study.Overlay:
		reloadAndUndo(b, trial, truth, beside)
		want.ious = []float64{1}
	case study.Apart:
		placeOffline(b, trial, beside)
		want.ious = []float64{iou}
	case study.Feedback:
		tryAgainAcrossAKill(b, trial, beside, truth)
		want.ious = []float64{iou, 1}
	default:
		b.typeNumber(1, "x", beside.X)
		b.typeNumber(1, "y", beside.Y)
		want.ious = []float64{iou}
		want.cells["interrupted"] = "FALSE"
	}

	b.press("submit")
	want.cells["submissions"] = strconv.Itoa(len(want.ious))
	return want
}

func reloadAndUndo(b *tab, trial int, first, second geom.Point) {
	b.place(first)
	b.move(first, second)
	b.reload()
	b.awaitPage("welcome_back")
	b.reachTrial(trial)
	b.use("undo")
	b.server.awaitGestures(trial, 3)
}

func placeOffline(b *tab, trial int, at geom.Point) {
	v := b.board()
	b.setOffline(true)
	b.drag(v.tray(0, 1), v.at(at))
	b.awaitText(b.words.Say("web.offline"))
	b.server.awaitGestures(trial, 0)

	b.setOffline(false)
	b.awaitPage("welcome_back")
	b.server.awaitGestures(trial, 1)
	b.reachTrial(trial)
}

func tryAgainAcrossAKill(b *tab, trial int, first, second geom.Point) {
	b.place(first)
	b.await("a score", func() bool {
		b.use("submit")
		b.awaitAnswers()
		return b.server.attempt(trial).Submissions > 0
	})
	b.awaitText("Try 1 of 6 scored")

	b.server.kill()
	b.move(first, second)
	b.await("a kept gesture", func() bool { return slices.Contains(b.unacknowledged(), "gesture") })
	b.server.restart()
	b.server.awaitGestures(trial, 2)
	b.reachTrial(trial) // by "Welcome back", if the server was slow to start
}

func checkTrials(t *testing.T, rows []row, results []result) {
	if len(rows) != len(results) {
		t.Fatalf("%d trials are exported", len(rows))
	}

	var conditions []string
	for i, want := range results {
		conditions = append(conditions, rows[i]["condition"])
		rows[i].mustHave(t, want.cells)
		if want.ious == nil {
			continue
		}

		var got []float64
		cells := fmt.Sprintf("[%s,%s]", rows[i]["iou"], strings.Trim(rows[i]["submitted_ious"], "[]"))
		check(t, json.Unmarshal([]byte(cells), &got))
		isNear := func(a, b float64) bool { return math.Abs(a-b) < 0.005 }
		if !slices.EqualFunc(got, append([]float64{slices.Max(want.ious)}, want.ious...), isNear) {
			t.Errorf("trial %d has the IoU %g of %v, want the best of %v", i+1, got[0], got[1:], want.ious)
		}
	}

	slices.Sort(conditions)
	if got := strings.Join(slices.Compact(conditions), " "); got != "apart feedback numeric overlay question" {
		t.Errorf("the conditions are %s", got)
	}
}
