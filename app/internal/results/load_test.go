package results_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

func labels(s *results.Set) []string {
	var all []string
	for _, r := range s.Rows {
		all = append(all, r.Label)
	}
	return all
}

func TestRowsAreNamedByWhatTellsThemApart(t *testing.T) {
	db, item := newWorkspace(t), squareItem("a")
	step := refine.Read(item, replyAt(5), refine.Options{})
	for _, s := range []answers.Setting{
		{Respondent: "baseline:solver", Options: refine.Options{Loops: 1}},
		{Respondent: "baseline:centre", Options: refine.Options{Loops: 1, Search: true}},
		{Respondent: "baseline:centre", Options: refine.Options{Loops: 1}},
		{Respondent: "compat:a", Options: refine.Options{Loops: 1, Temperature: new(0.0)}},
		{Respondent: "compat:a", Options: refine.Options{Loops: 1, Temperature: new(0.5)}},
		{Respondent: "compat:b", Options: refine.Options{Loops: 1, Shots: 3, Temperature: new(0.5)}},
	} {
		commit(t, db, s, item, nil, step)
	}
	attempt := answers.New(item, answers.Person("tester"), store.FreePlay, noon)
	check(t, answers.SaveGesture(db, attempt, edit.Gesture{Action: "move", Board: edit.NewBoard(squareAt(6))}, noon))

	want := []string{
		"person:tester (free play)",
		"compat:a (temp. 0)", "compat:a (temp. 0.5)", "compat:b (3 shots)",
		"baseline:centre", "baseline:solver", "baseline:centre (search)",
	}
	if got := labels(load(t, db)); !slices.Equal(got, want) {
		t.Errorf("the rows are %q, want %q", got, want)
	}
}

func TestUsageAddsUpTheCallsThatWereMade(t *testing.T) {
	db, item := newWorkspace(t), squareItem("a")
	call := func(x float64, cost *float64) refine.Step {
		r := replyAt(x)
		r.InputTokens, r.OutputTokens, r.Cost = 100, 10, cost
		step := refine.Read(item, r, refine.Options{})
		step.Milliseconds = 1500
		return step
	}
	for _, by := range []answers.Respondent{"compat:m", answers.Pasted("m")} {
		setting := answers.Setting{Respondent: by, Options: refine.Options{Loops: 2}}
		commit(t, db, setting, item, nil, call(5.5, new(0.25)), call(6, nil))
	}

	set := load(t, db)
	called, pasted := set.Answers[0], set.Answers[1]
	want := results.Usage{Calls: 2, Input: 200, Output: 20, Cost: 0.25, Unpriced: 1, Seconds: 3}
	if called.Usage != want || pasted.Usage != (results.Usage{}) {
		t.Errorf("the calls took %+v, and the pasted replies %+v", called.Usage, pasted.Usage)
	}
	near(t, "the better round's IoU", called.Value, 0.6)
	if detail := must(set.Detail(called)); called.Steps[0].Reply != nil || detail.Steps[1].Reply.Text != replyAt(6).Text {
		t.Error("the replies must stay out of the set, and be in the answer's detail")
	}
}

func TestAnAnswerJustGivenIsJudgedAsItWillBeOnceStored(t *testing.T) {
	db, item := newWorkspace(t), squareItem("a")
	steps := []refine.Step{refine.Read(item, replyAt(6), refine.Options{})}
	stored := answers.Conclude(answers.New(item, "compat:m", store.FreePlay, noon), steps, nil)

	set, own, err := results.LoadItem(t.Context(), db, item)
	check(t, err)
	fresh := must(set.AddFreePlay(own, stored, results.Detail{Steps: steps}))
	check(t, answers.SaveSteps(db, stored, noon, steps...))

	later := load(t, db).Answers[0]
	near(t, "its IoU", fresh.Value, 1.0/3)
	if fresh.Judgement != later.Judgement || fresh.By.Key != later.By.Key || fresh.By.Label != later.By.Label {
		t.Errorf("it was %+v by %+v, and is %+v by %+v", fresh.Judgement, fresh.By, later.Judgement, later.By)
	}
}

// fourAnswers have IoUs of 1, 0.6, 0.6 and 0, beside a failed call.
func fourAnswers(t *testing.T) *store.Store {
	db := newWorkspace(t)
	for i, x := range []float64{5, 5.5, 4.5, 8} {
		reply(t, db, "compat:m", squareItem(string(rune('a'+i))), replyAt(x))
	}
	commit(t, db, answers.SingleReply("compat:m"), squareItem("e"), errors.New("no server"))
	return db
}

func TestStandingCountsHalfOfTheTiesAndNoFailedCall(t *testing.T) {
	set := load(t, fourAnswers(t))
	for i, percentile := range []float64{87.5, 50, 50, 12.5} {
		got := set.Answers[i].Standing()
		near(t, "the percentile", got.Percentile, percentile)
		near(t, "the mean", got.Mean, 0.55)
		near(t, "n", float64(got.N), 4)
	}
}

func TestBaselinesFillOnlyTheGapsUnderAProtocol(t *testing.T) {
	db := newWorkspace(t)
	reply(t, db, "compat:m", squareItem("a"), replyAt(6))
	reply(t, db, "baseline:random", squareItem("a"), replyAt(5.5))
	reply(t, db, "compat:m", addQuestion(db, "picture/1", threeOptions).Item(), model.Reply{Text: "B"})
	check(t, db.SaveAnswer(answers.New(squareItem("played"), answers.Person("tester"), store.FreePlay, noon)))

	set := load(t, db)
	must(set.AddBaselines(t.Context(), ignore))
	values := map[string][]float64{}
	for _, a := range set.Answers {
		values[a.By.Label] = append(values[a.By.Label], a.Value)
	}

	// All take the square, and only random and constant take the question.
	for label, want := range map[string]int{"centre": 1, "random": 2, "constant": 2, "moments": 1, "solver": 1} {
		if got := len(values["baseline:"+label]); got != want {
			t.Fatalf("%s has %d answers, want %d", label, got, want)
		}
	}
	near(t, "the centre's IoU", values["baseline:centre"][0], 1)
	near(t, "the stored random answer's IoU", values["baseline:random"][0], 0.6)
}

func TestCancellingTheBaselinesLeavesTheSetAsItWas(t *testing.T) {
	db := fourAnswers(t)
	set := load(t, db)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()

	_, err := set.AddBaselines(cancelled, ignore)
	if !errors.Is(err, context.Canceled) || len(set.Rows) != 1 || len(set.Answers) != 5 {
		t.Errorf("got %v, with the rows %q", err, labels(set))
	}
}

func written(t *testing.T, b *results.Bundle) *bytes.Buffer {
	var file bytes.Buffer
	check(t, b.Write(&file))
	return &file
}

func TestABundleGivesTheSameAnswersElsewhere(t *testing.T) {
	db := fourAnswers(t)
	quiz := threeOptions
	quiz.Image = []byte("a picture")
	quiz.Picture = store.PictureID(quiz.Image)
	reply(t, db, "compat:m", addQuestion(db, "picture/1", quiz).Item(), model.Reply{Text: "B"})
	enrol(t, db, squareStudy(t, db, ""), store.Participant{ID: "p1", Number: 1}, shifted(1))

	home := load(t, db)
	away, _, err := results.ReadBundle(t.Context(), written(t, must(home.Bundle(t.Context(), ignore))))
	check(t, err)
	if len(away.Answers) != len(home.Answers) || len(away.Rows) != 8 || !slices.Equal(labels(away), labels(home)) {
		t.Fatalf("it has %d answers, by %q", len(away.Answers), labels(away))
	}

	for _, a := range home.Answers {
		there := away.Item(a.Item.Edition).Answers
		b := there[slices.IndexFunc(there, func(b *results.Answer) bool { return b.By.Key == a.By.Key })]
		sameDetail := bytes.Equal(must(json.Marshal(must(home.Detail(a)))), must(json.Marshal(must(away.Detail(b)))))
		if a.ID != b.ID || a.Judgement != b.Judgement || a.Usage != b.Usage || !sameDetail {
			t.Errorf("%s was %+v, and is %+v", a.Item.ID, a, b)
		}
	}
	if got := must(away.Picture(quiz.Picture)); string(got) != "a picture" {
		t.Errorf("the picture is %q", got)
	}
}

func TestADecksAnswerKeepsTheStandingThatItHadAtHome(t *testing.T) {
	home := load(t, fourAnswers(t))
	worst := home.Answers[3]
	deck := results.NewBundle("Deck")
	for range 2 {
		deck.AddSlide(home, results.Slide{Item: worst.Item.Edition}, []*results.Answer{worst})
	}

	away, slides, err := results.ReadBundle(t.Context(), written(t, deck))
	check(t, err)
	if len(slides) != 2 || len(away.Answers) != 1 || away.Answers[0].Standing() != worst.Standing() {
		t.Errorf("%d slides share %d answers, the first at %+v", len(slides), len(away.Answers), away.Answers[0].Standing())
	}
}

func TestADamagedBundleIsRefusedWithItsCause(t *testing.T) {
	file := written(t, must(load(t, fourAnswers(t)).Bundle(t.Context(), ignore))).Bytes()
	content := string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file))))))
	changed := func(old, replacement string) []byte {
		var out bytes.Buffer
		zipped := gzip.NewWriter(&out)
		must(io.WriteString(zipped, strings.Replace(content, old, replacement, 1)))
		check(t, zipped.Close())
		return out.Bytes()
	}

	for want, data := range map[string][]byte{
		"cut off or damaged":                 file[:len(file)/2],
		"not a deck":                         []byte(content),
		"newer":                              changed("bundle/1", "bundle/2"),
		"answer 2: its item or respondent":   changed(`"item":1`, `"item":9`),
		"answer 1: its item does not suit":   changed(`"task":"single-pos"`, `"task":"choice"`),
		`answer 1: unknown task "single-up"`: changed(`"task":"single-pos"`, `"task":"single-up"`),
		"size":                               changed(`"size":2`, `"size":-2`),
	} {
		_, _, err := results.ReadBundle(t.Context(), bytes.NewReader(data))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// packed returns a bundle whose JSON has a start, then a middle three million times, and an end.
func packed(t *testing.T, start, middle, end string) *bytes.Buffer {
	var out bytes.Buffer
	zipped := must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
	must(io.WriteString(zipped, `{"format":"tangram-workbench-bundle/1",`+start))
	for range 3000 {
		must(io.WriteString(zipped, strings.Repeat(middle, 1000)))
	}
	must(io.WriteString(zipped, end))
	check(t, zipped.Close())
	return &out
}

func TestASmallBundleCannotUnpackToAGreatMany(t *testing.T) {
	for want, file := range map[string]*bytes.Buffer{
		"answer 1 is empty":                 packed(t, `"answers":[`, "{},", "{}]}"),
		"answer 2 is empty, or there twice": packed(t, `"answers":[`, `{"id":"a"},`, "{}]}"),
		"item 1 is empty":                   packed(t, `"items":[`, "{},", "{}]}"),
		"far more entries":                  packed(t, `"answers":[{"id":"a","steps":[`, "{},", "{}]}]}"),
		"more entries than":                 packed(t, `"slides":[`, "{},", "{}]}"),
	} {
		if _, _, err := results.ReadBundle(t.Context(), file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
