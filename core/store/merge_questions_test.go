package store_test

import (
	"slices"
	"testing"
	"time"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func questionAbout(name, picture, right string) store.Question {
	quiz := task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"w", "x", "y", "z"}, Right: right}
	quiz.Image = []byte(picture)
	quiz.Picture = store.PictureID(quiz.Image)
	return store.Question{Set: "set", Name: name, Quiz: quiz}
}

func withQuestions(t *testing.T, questions ...store.Question) *store.Store {
	s := open(t, t.TempDir())
	must(s.AddQuestions(questions))
	return s
}

// questionsIn lists each question's name, picture and right answer.
func questionsIn(s *store.Store) (all []string) {
	for _, q := range must(s.Questions("")) {
		all = append(all, q.Name+" "+string(must(s.Picture(q.Picture)))+" "+q.Right)
	}
	return all
}

func wantQuestions(t *testing.T, s *store.Store, want ...string) {
	t.Helper()
	if got := questionsIn(s); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func rule(t *testing.T, s *store.Store, right string, minute time.Duration) {
	q := must(s.Questions(""))[0]
	q.Right = right
	check(t, s.Rule(q, "ann", noon.Add(minute*time.Minute)))
}

func TestAnotherPictureUnderATakenNameIsRenamedOnce(t *testing.T) {
	a := withQuestions(t, questionAbout("1.png/q", "cat", "A"))
	b := withQuestions(t, questionAbout("1.png/q", "dog", "B"), questionAbout("1.png/r", "dog", "B"))
	rule(t, b, "C", 1)

	merged := must(a.Merge(b.Dir(), "ann", noon))
	first := store.Renamed{From: "set/1.png/choice/q", To: "set/1.png~2/choice/q"}
	if len(merged.Renamed) != 2 || merged.Renamed[0] != first || len(merged.Conflicts) > 0 {
		t.Errorf("got %+v", merged)
	}

	back := must(b.Merge(a.Dir(), "bob", noon))
	again := must(a.Merge(b.Dir(), "ann", noon))
	if back.Questions != 1 || again.Questions != 0 || len(again.Renamed)+len(again.Conflicts) > 0 {
		t.Errorf("merging back gave %+v, and again %+v", back, again)
	}
	wantQuestions(t, a, "1.png/q cat A", "1.png~2/q dog C", "1.png~2/r dog B")
	wantQuestions(t, b, "1.png/q dog C", "1.png/r dog B", "1.png~2/q cat A")
}

func TestAddingAChangedQuestionLeavesTheOldOne(t *testing.T) {
	s := withQuestions(t, questionAbout("1.png/q", "cat", "A"))
	for _, wantAdded := range []int{1, 0} {
		if added := must(s.AddQuestions([]store.Question{questionAbout("1.png/q", "dog", "B")})); added != wantAdded {
			t.Errorf("added %d, want %d", added, wantAdded)
		}
		wantQuestions(t, s, "1.png/q cat A", "1.png~2/q dog B")
	}
}

func TestTwoRightAnswersAreAConflictUnlessOneCorrectsTheOther(t *testing.T) {
	for _, c := range []struct {
		name, theirLabel, ourRuling, theirRuling, stands string
		conflicts                                        int
	}{
		{name: "the files differ", theirLabel: "B", stands: "A", conflicts: 1},
		{name: "they corrected it", theirLabel: "A", theirRuling: "B", stands: "B"},
		{name: "we corrected it", theirLabel: "A", ourRuling: "B", stands: "B"},
		{name: "both did", theirLabel: "A", ourRuling: "B", theirRuling: "C", stands: "C", conflicts: 1},
	} {
		a := withQuestions(t, questionAbout("1.png/q", "cat", "A"))
		b := withQuestions(t, questionAbout("1.png/q", "cat", c.theirLabel))
		if c.ourRuling != "" {
			rule(t, a, c.ourRuling, 1)
		}
		if c.theirRuling != "" {
			rule(t, b, c.theirRuling, 2)
		}

		if merged := must(a.Merge(b.Dir(), "ann", noon)); len(merged.Conflicts) != c.conflicts {
			t.Errorf("%s: got %+v", c.name, merged)
		}
		wantQuestions(t, a, "1.png/q cat "+c.stands)
	}
}
