package results_test

import (
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// withPicture returns a workspace whose question "1.png/q" shows a picture, and that question's item.
func withPicture(t *testing.T, picture, right string) (*store.Store, task.Item) {
	quiz := threeOptions
	quiz.Right = right
	quiz.Image = []byte(picture)
	quiz.Picture = store.PictureID(quiz.Image)

	db := newWorkspace(t)
	return db, addQuestion(db, "1.png/q", quiz).Item()
}

func TestMergedAnswersKeepTheirQuestionShufflesAndRun(t *testing.T) {
	ours, _ := withPicture(t, "cat", "A")
	theirs, dog := withPicture(t, "dog", "B")
	setting := answers.SingleReply("compat:m").ID()

	var plan []string
	for seed := range uint64(8) {
		shuffled, _ := task.Variation{Change: task.Shuffled, Seed: seed}.Of(dog)
		reply(t, theirs, "compat:m", shuffled, model.Reply{Text: shuffled.Quiz.Right})
		plan = append(plan, answers.ID(setting, shuffled, 0))
	}
	check(t, theirs.SaveRun(store.Run{ID: "run", At: noon, Data: []byte("{}")}, nil, plan))

	added := must(ours.Merge(theirs.Dir(), "ann", noon)).Answers
	again := must(ours.Merge(theirs.Dir(), "ann", noon)).Answers
	back := must(theirs.Merge(ours.Dir(), "bob", noon)).Answers
	if run := must(ours.Runs())[0]; added != 8 || again+back != 0 || run.Planned != 8 || run.Done != 8 {
		t.Errorf("added %d, again %d and back %d; the run is %+v", added, again, back, run)
	}

	finder := items.NewFinder(ours)
	for a, err := range ours.Answers() {
		check(t, err)
		if a.Figure != "1.png~2" || a.ID != answers.ID(setting, must(finder.ByID(a.Item)), 0) {
			t.Errorf("a run would ask %s again", a.Item)
		}
	}
	for _, line := range exportCSV(t, ours) {
		expect(t, line, record{"correct": "true"})
	}
}

func TestAnAnswerFiledUnderAnotherQuestionIsNotJudgedUntilItsOwnArrives(t *testing.T) {
	ours, _ := withPicture(t, "cat", "A")
	theirs, dog := withPicture(t, "dog", "B")
	reply(t, theirs, "compat:m", dog, model.Reply{Text: "A"})
	reply(t, ours, "compat:m", dog, model.Reply{Text: "A"}) // as release 1 merged it

	expect(t, exportCSV(t, ours)[0], record{"correct": ""})
	if n := len(load(t, ours).Answers); n != 0 {
		t.Errorf("%d answers are judged against the wrong picture", n)
	}

	// Passing it on does not make it an answer to the cat.
	third, _ := withPicture(t, "fox", "A")
	must(third.Merge(ours.Dir(), "ann", noon))
	expect(t, exportCSV(t, third)[0], record{"correct": ""})

	must(ours.Merge(theirs.Dir(), "ann", noon))
	lines := exportCSV(t, ours)
	expect(t, lines[0], record{"item": "made/1.png~2/choice/q", "correct": "false", "replies": `["A"]`})
	if len(lines) != 1 {
		t.Errorf("the answer is there %d times", len(lines))
	}
}

func TestAMergedStudyIsJudgedByItsOwnQuestion(t *testing.T) {
	ours, cat := withPicture(t, "cat", "A")
	theirs, dog := withPicture(t, "dog", "B")
	if it, _ := must(items.LoadLabels(ours)).Apply(dog); it.Quiz.Right != "B" || it.Edition() == cat.Edition() {
		t.Errorf("a frozen question became its namesake: %+v", it.Quiz)
	}

	frozen := freeze(t, theirs, "name: quiz\nconsent: ok\nblocks: [{task: choice, set: made, count: 1}]\n")
	enrol(t, theirs, frozen, store.Participant{ID: "p1", Number: 1}, func(study.Trial) []study.Event {
		return []study.Event{{Kind: study.Submitted, Text: "A"}, ending(score.Answered)}
	})
	must(ours.Merge(theirs.Dir(), "ann", noon))
	expect(t, exportCSV(t, ours)[0], record{"item": "made/1.png~2/choice/q", "correct": "false"})
}
