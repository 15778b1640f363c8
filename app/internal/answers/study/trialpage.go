package study

import (
	"math/rand/v2"
	"slices"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func (s *Session) trialPage() Page {
	t := s.trial.attempt
	page := Page{
		Text:      s.describe(t.Trial),
		Condition: t.Condition,
		Trials:    len(s.record.Trials),
		Warning:   s.record.Study.warningIn(t.Trial),
		CanKeep:   s.canKeep(),
		ImageID:   t.ImageHash,
	}

	switch t.Condition {
	case Answering:
		page.Quiz = s.quizOnShow()
	case Numeric:
		page.Form = s.formOnShow()
	default:
		page.Board = &Board{
			Start:    slices.Clone(t.Start),
			Free:     t.Task.Asked(),
			Gestures: cloneGestures(t.Gestures),
			Aids:     s.record.Study.AidsIn(t.Trial),
			Offset:   s.offsetIn(t.Trial),
			Target:   tangram.Region(t.Truth),
		}
	}
	return page
}

func cloneGestures(gestures []edit.Gesture) []edit.Gesture {
	var cloned []edit.Gesture
	for _, g := range gestures {
		cloned = append(cloned, edit.Gesture{Action: g.Action, Board: slices.Clone(g.Board)})
	}
	return cloned
}

// warningIn never takes more than half of a trial.
func (s *Study) warningIn(t Trial) float64 {
	if s.IsRelease1() {
		return 0
	}
	return min(s.Protocol.TimeWarning, t.Limit/2)
}

// offsetIn pairs the participants of a condition in turn. A seeded coin gives one of each pair the offset upwards and
// the other downwards, so that any bias cancels out.
func (s *Session) offsetIn(t Trial) float64 {
	const stream = 3 << 32 // apart from the draws that deal the trials, and from a rehearsal's
	p := s.protocol()
	if t.Condition != Apart && t.Condition != Feedback {
		return 0
	}

	turn := s.record.Number - 1
	if p.Design == betweenParticipants {
		turn /= len(p.Conditions)
	}
	coin := rand.New(rand.NewPCG(p.Seed, stream+uint64(turn/2)))
	if coin.IntN(2) == turn%2 {
		return 0 - p.Display.Offset // negating an offset of 0 would give -0
	}
	return p.Display.Offset
}

// Offset is the most that any trial's two canvases lie apart in height, in canvas units.
// A front end leaves room for it in every trial, so that the canvas has one size.
func (s *Session) Offset() float64 { return s.protocol().Display.Offset }

func (s *Session) formOnShow() *Form {
	t := s.trial.attempt.Trial
	form := &Form{Facts: facts(s.words, t), Rows: s.trial.sheet.rows(s.words)}
	if !s.record.Study.IsRelease1() {
		return form
	}

	form.Facts = []string{t.TaskItem().Blind().Text()}
	for i := range form.Rows {
		form.Rows[i].Given = ""
		form.Rows[i].Shape = nil
	}
	return form
}

// quizOnShow has the program's own questions in the study's language. Imported ones are shown as they are.
func (s *Session) quizOnShow() *task.Quiz {
	quiz := s.trial.attempt.TaskItem().Blind().Quiz
	quiz.Options = slices.Clone(quiz.Options)
	text, isOurs := s.words.Question(quiz.Text)
	if !isOurs || s.record.Study.IsRelease1() {
		return quiz
	}

	quiz.Text = text
	if quiz.Form == task.Word {
		for i, option := range quiz.Options {
			quiz.Options[i] = s.words.Option(option)
		}
	}
	return quiz
}

// storedAnswer returns an answer to the question on show in the item's own words.
func (s *Session) storedAnswer(shown string) string {
	if i := slices.Index(s.quizOnShow().Answers(), shown); i >= 0 {
		return s.trial.attempt.Quiz.Answers()[i]
	}
	return shown
}

// Image returns the file that models are shown for the trial on show, or nil if there is none.
// It is no part of the page because a silhouette takes a while to draw.
func (s *Session) Image() []byte {
	if s.page.Kind != TrialPage {
		return nil
	}
	t := s.trial.attempt
	if t.isQuestion() {
		return s.record.Study.Pictures[t.Quiz.Picture]
	}
	return t.silhouette()
}

// describe tells a participant what to do in a trial.
func (s *Session) describe(t Trial) string {
	say := s.words.Say
	if t.isQuestion() {
		return say("trial.question")
	}

	var practice, limit string
	if t.Phase == Practice {
		practice = say("trial.practice")
	}
	if t.Limit > 0 {
		limit = say("trial.limit", texts.Number("seconds", t.Limit))
	}
	if t.Phase == Check && t.Condition == Numeric {
		x, y := hundredths(t.Truth[0].Pos.X), hundredths(t.Truth[0].Pos.Y)
		return s.words.Paragraph(say("trial.numeric_check", texts.Number("x", x), texts.Number("y", y)), limit)
	}

	rules := s.protocol().Feedback
	tries, threshold := texts.Number("tries", rules.Submissions), texts.Number("threshold", rules.Threshold)
	aim := say(texts.Key("trial."+t.Condition), tries, threshold)
	if len(t.Truth) > 1 {
		aim = s.words.Paragraph(aim, say("trial.no_overlap"))
	}

	var fields []string
	for _, name := range t.Task.Asked().Names() {
		fields = append(fields, say(texts.Key("asked."+name)))
	}
	return s.words.Paragraph(practice, aim, say("trial.asked", texts.Word("fields", s.words.List(fields))), limit)
}

// ScoreShown reports whether the participant is told how a finished trial went.
func (s *Study) ScoreShown(a Attempt) bool {
	return s.AidsIn(a.Trial).Scores || a.Condition == Feedback && a.Submissions > 0
}

// describeResult returns what a participant may know of a trial that has ended, which is often nothing.
func (s *Session) describeResult(a Attempt) string {
	var timeUp, result string
	if a.Outcome == score.Timeout {
		timeUp = s.words.Say("result.time_up")
	}

	switch {
	case !s.record.Study.ScoreShown(a):
	case a.isQuestion():
		right := a.Quiz.Right
		if i := slices.Index(a.Quiz.Answers(), right); i >= 0 {
			right = s.quizOnShow().Answers()[i]
		}
		result = s.words.Say("result.right_answer", texts.Word("answer", right))
	default:
		result = s.words.Say("result.score", texts.Word("score", score.Decimals(score.IoU(a.Truth, a.Pieces))))
	}
	return s.words.Paragraph(timeUp, result)
}
