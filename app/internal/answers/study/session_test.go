package study_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

const (
	onePos    = "blocks: [{task: single-pos, count: 1}]\n"
	twoPos    = "blocks: [{task: single-pos, count: 2}]\n"
	ageAndSay = "questions: [{id: age, text: Age, options: [young, old]}, {id: say, text: Say}]\n"
)

func TestThePagesComeInOrder(t *testing.T) {
	const before = "consent code instructions "
	const lesson = before + "lesson lesson lesson "
	for _, c := range []struct{ name, protocol, want string }{
		{"like trials follow at once", twoPos, lesson + "ready trial trial"},
		{"questions", ageAndSay + onePos, "consent code questions instructions lesson lesson lesson ready trial"},
		{"x, y and Submit are typing's lesson", "conditions: [numeric]\n" + twoPos, lesson + "ready trial trial"},
		{"questions have no lesson", "blocks: [{task: choice, count: 2}]", before + "ready trial trial"},
		{"turning and flipping", "blocks: [{task: full, count: 1}]", lesson + "lesson lesson ready trial"},
		{"scores are told", "aids: {show_scores: true}\n" + twoPos, lesson + "ready trial ready trial"},
		{
			"a new task is announced", "blocks: [{task: single-pos, count: 1}, {task: single-size, count: 1}]",
			lesson + "lesson ready trial ready trial",
		},
		{
			"breaks, but none at the end", "break_every: 2\nblocks: [{task: single-pos, count: 4}]",
			lesson + "ready trial trial ready trial trial",
		},
	} {
		p := participantIn(t, c.protocol)
		var pages []string
		for page := p.Page(); page.ID.Kind != study.FinishedPage; page = p.Page() {
			pages = append(pages, string(page.ID.Kind))
			if page.ID.Kind != study.TrialPage {
				p.do(wayOn(page))
				continue
			}
			p.wait(time.Second)
			p.press(study.ActShow, study.ActGiveUp)
		}

		if got := strings.Join(pages, " "); got != c.want || !p.stored.Complete() {
			t.Errorf("%s: the pages are %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhatThePagesSay(t *testing.T) {
	p := participantIn(t, "instructions: Be exact.\ndebrief: Bye.\ntime_limit: 7.5\nbreak_every: 2\n"+
		"practice: {task: single-pos, count: 1}\nconditions: [apart]\n"+twoPos)
	p.mustSee(study.ConsentPage, "Taking part", "ok")
	p.press(study.ActAgree)
	code := strings.TrimPrefix(p.Page().Title, "Your code is ")
	p.press(study.ActContinue)
	p.mustSee(study.InstructionsPage, "Be exact.\n", "on top of each other", "time is up", "a short lesson")
	p.press(study.ActContinue)
	p.mustSee(study.LessonPage, "Lesson 1 of 3. Drag the piece")

	p.toTrial()
	p.mustSee(study.TrialPage, "This is practice. Copy the dark shape", "same place", "You can change: position.\n")
	p.submit(p.shifted(0))
	p.mustSee(study.ReadyPage, "Ready?", "was 1.000, where", "practice is over", "You have 7.5 seconds.")

	p.toTrial()
	p.submit(p.shifted(0))
	if page := p.Page(); page.Title != "Time for a break" || page.Text != "Rest for as long as you like." {
		t.Errorf("after a main trial, which has no score to tell, the page is %+v", page)
	}

	p.toTrial()
	p.submit(p.shifted(0))
	p.mustSee(study.FinishedPage, "Bye.\nYour code for having your data erased is "+code+".\nPlease hand")
	if p.stored.ID != study.IDOf(" "+strings.ToLower(code)) {
		t.Errorf("the code %s does not name the participant %s", code, p.stored.ID)
	}
}

func TestDecliningStoresNothingAndIsFinal(t *testing.T) {
	p := participantIn(t, onePos)
	p.press(study.ActDecline)
	p.mustSee(study.DeclinedPage, "Nothing about you has been stored")

	if p.try(study.Act{Kind: study.ActAgree}) == nil || len(p.stored.Events) > 0 {
		t.Errorf("stored %+v", p.stored.Events)
	}
}

func TestRepliesMustFitTheirQuestions(t *testing.T) {
	p := participantIn(t, ageAndSay+onePos)
	p.press(study.ActAgree, study.ActContinue)
	for want, replies := range map[string][]string{
		"there are 1 replies to 2 questions":             {"old"},
		`"ancient" is not an option of the question age`: {"ancient", ""},
	} {
		if err := p.try(study.Act{Kind: study.ActReply, Replies: replies}); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}

	p.do(study.Act{Kind: study.ActReply, Replies: []string{"", "hello"}})
	p.mustHaveStored("consent question question")
	if e := p.stored.Events[4]; e.Key != "say" || e.Text != "hello" {
		t.Errorf("the reply is %+v", e)
	}
}

func TestTheLessonWaitsForEachGestureAndStoresNone(t *testing.T) {
	p := participantIn(t, "blocks: [{task: single-angle, count: 1}]")
	p.press(study.ActAgree, study.ActContinue, study.ActContinue)
	board := p.Page().Board.Start
	gesture := func(action string) study.Act { return study.Act{Kind: study.ActGesture, Action: action, Board: board} }

	p.do(gesture("rotate"))
	p.mustSee(study.LessonPage, "Lesson 1 of 4")
	p.do(gesture("move"))
	p.do(gesture("rotate"))
	p.mustSee(study.LessonPage, "Lesson 3 of 4")

	board[0].Size = 3
	if p.try(gesture("undo")) == nil || p.try(study.Act{Kind: study.ActContinue}) == nil {
		t.Error("the lesson takes a bad board, or can be skipped")
	}
	board[0].Size = 2
	p.do(gesture("undo"))
	p.do(gesture("move"))
	p.mustSee(study.LessonPage, "Lesson 4 of 4", "cover the dark shape")
	p.do(wayOn(p.Page()))
	p.mustHaveStored("consent briefed")
}

func TestAnActForAnEarlierPageIsRefused(t *testing.T) {
	p := participantIn(t, twoPos)
	p.toTrial()
	late := study.Act{Page: p.PageID(), Kind: study.ActGiveUp}
	p.submit(p.shifted(0))
	p.toTrial()
	p.wait(time.Second)

	if err := p.Do(late); !errors.Is(err, study.ErrWrongPage) || p.stored.Done() != 1 {
		t.Errorf("got %v, with %d trials done", err, p.stored.Done())
	}
}

func TestAPageDoesNotGiveTheAnswerAway(t *testing.T) {
	for _, protocol := range []string{
		"blocks: [{task: two-all, count: 1}]",
		"conditions: [numeric]\nblocks: [{task: two-all, count: 1}]",
		"blocks: [{task: choice, count: 1}]",
	} {
		s := must(study.Freeze(newWorkspace(t), head+protocol))
		truth := s.Lists[0][0][0].Truth
		for i := range truth {
			truth[i].Pos.X += 0.123456789 // digits that nothing else has
		}
		p := newParticipant(t, s, 1)
		p.toTrial()

		trial := p.trial()
		secrets := []string{trial.Figure}
		for _, piece := range trial.Truth {
			secrets = append(secrets, fmt.Sprint(piece.Pos.X), fmt.Sprint(piece.Polygon()[0].X))
		}
		if trial.Quiz != nil {
			secrets = append(secrets, fmt.Sprintf(`"answer":%q`, trial.Quiz.Right))
		}
		page := string(must(json.Marshal(p.Page())))
		if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(page, secret) }) {
			t.Errorf("one of %q is in %s", secrets, page)
		}
	}
}

func TestACrashInTheBriefingRepeatsOnlyWhatWasNotDone(t *testing.T) {
	p := participantIn(t, ageAndSay+onePos)
	resumeAt := func(kind study.PageKind) {
		t.Helper()
		p.crash()
		p.mustSee(study.WelcomeBackPage)
		p.press(study.ActContinue)
		p.mustSee(kind)
	}

	p.press(study.ActAgree)
	resumeAt(study.QuestionsPage)
	p.do(wayOn(p.Page()))
	p.press(study.ActContinue)
	resumeAt(study.InstructionsPage)
	p.toTrial()
	resumeAt(study.ReadyPage)
	p.toTrial()
	p.submit(p.shifted(0))
	resumeAt(study.FinishedPage)

	p.mustHaveStored("consent question question briefed show resume move submit end answered")
	if text := p.Page().Text; strings.Contains(text, "code") {
		t.Errorf("the code is not stored, but the page says %q", text)
	}
}

func TestACrashInATrialKeepsItsBoardClockAndTries(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, head+"conditions: [feedback]\nfeedback: {submissions: 2}\ntime_limit: 30\n"+twoPos))
	p := newParticipant(t, s, 1)
	p.toTrial()
	p.wait(11 * time.Second)
	tried := p.shifted(0.5)
	p.submit(tried)
	p.wait(5 * time.Second)
	p.do(study.Act{Kind: study.ActSample, Piece: 1, Pose: p.shifted(1)[0]}) // its gesture never ends

	check(t, s.Keep(ws, p.clock))
	check(t, study.Save(ws, p.stored.Participant, 0, p.stored.Events))
	p.stored = must(s.Records(ws))[0]
	p.crash()
	p.toTrial()

	gestures := p.Page().Board.Gestures
	left, _ := p.TimeLeft()
	if len(gestures) != 1 || !slices.Equal(gestures[0].Board, tried) || left != 18*time.Second {
		t.Errorf("it comes back with %+v and %v left", gestures, left)
	}
	p.submit(p.shifted(0.7))
	p.mustHaveStored("show move submit resume move submit end answered")
	if a := p.stored.Attempt(1); !a.Interrupted || !slices.Equal(a.Pieces, tried.Placed()) {
		t.Errorf("the attempt is %+v", a)
	}
}
