package study_test

import (
	"fmt"
	"math"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/score"
)

const everyPage = head + `consent_ticks: [I agree]
language: es
display: {card_check: true}
design: within
conditions: [overlay, apart, feedback, numeric]
vary: free
questions:
  - {id: age, text: Age, type: number, min: 18, max: 20, whole: true, required: true}
  - {id: part, text: Part, type: number, min: 0.25, max: 0.5}
  - {id: debt, text: Debt, type: number, max: -3}
comprehension: {questions: [{id: aim, text: Aim, options: [a, b, c], answer: b}]}
questions_after: [{id: hard, text: Hard, type: likert, options: [no, very]}, {id: say, text: Say}]
practice: {count: 1}
blocks:
  - {task: full, count: 4}
  - {task: single-size, count: 4, time_limit: 2}
  - {task: two-angle, count: 4}
  - {task: polygons, count: 4}
`

func TestScriptsGoThroughEveryPage(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), everyPage))
	var retries int
	for r := range s.Rehearse(study.Rehearsal{Participants: 24}) {
		retries += r.Count(study.Misunderstood)
		for _, kind := range []string{study.SetUp, study.Measured, study.Understood, study.Briefed, study.Finished} {
			if r.Count(kind) != 1 || r.ID != fmt.Sprintf("script%03d", r.Number) {
				t.Fatalf("%s has %d events of the kind %s", r.ID, r.Count(kind), kind)
			}
		}

		for _, e := range r.Events {
			isTyping := e.Trial > 0 && r.Trials[e.Trial-1].Condition == study.Numeric
			switch {
			case e.Kind == study.Replied && e.Text == "", e.Kind == study.LeftPage && e.MS == 0:
				t.Fatalf("%s gave no reply or took no time: %+v", r.ID, e)
			case isTyping && e.Kind == study.Grabbed, !isTyping && e.Kind == study.Typed:
				t.Fatalf("%s did what the condition has no means for: %+v", r.ID, e)
			}
		}
	}
	if retries == 0 {
		t.Error("no script needed a second try at the comprehension check")
	}
}

func TestScriptsReachTheScoreThatTheyAimFor(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), everyPage))
	for r := range s.Rehearse(study.Rehearsal{Participants: 4, Spread: &study.Spread{Mean: 0.85}}) {
		for i, trial := range r.Trials {
			if trial.Phase != study.Main || trial.Quiz != nil {
				continue
			}
			a := r.Attempt(i + 1)
			if iou := score.IoU(a.Truth, a.Pieces); math.Abs(iou-0.85) > 0.005 {
				t.Errorf("%s in %s scores %.3f, and ends as %s", a.ID, a.Condition, iou, a.Outcome)
			}
		}
	}
}
