package study

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// PageKind says what a page is for.
type PageKind string

// The pages, in the order in which they come. A participant who was interrupted starts at WelcomeBackPage.
const (
	ConsentPage      PageKind = "consent"
	DeclinedPage     PageKind = "declined"
	CodePage         PageKind = "code"
	WelcomeBackPage  PageKind = "welcome_back"
	QuestionsPage    PageKind = "questions"
	InstructionsPage PageKind = "instructions"
	LessonPage       PageKind = "lesson"
	// ReadyPage comes before a trial if there is anything to say. No clock runs on it.
	ReadyPage    PageKind = "ready"
	TrialPage    PageKind = "trial"
	FinishedPage PageKind = "finished"
)

// PageID names a page. It is the same after a restart.
type PageID struct {
	Kind PageKind
	// Trial counts from 1 on a trial's page and on the one before it, and is 0 elsewhere.
	Trial int
}

// Page is all that a participant is to see, as plain data.
type Page struct {
	ID    PageID
	Title string
	// Text has a paragraph on each line that is not empty.
	Text string
	// Buttons are the ways on from a page of text, the main one first.
	Buttons   []Button
	Questions []Question

	// Board is set in the lesson and in a trial with pieces, and Quiz, without its right answer, in a question.
	Board *Board
	Quiz  *task.Quiz

	// The rest is for trials. Trials is how many the participant has.
	Condition Condition
	Trials    int
	// Remark is the reply to the last submission.
	Remark string
	// ImageID names the picture that Session.Image returns.
	ImageID string
}

// Button sends an act.
type Button struct {
	Label string
	Act   ActKind
}

// Board is the pieces of a page. Start, Free and Gestures restore an edit.Editor, with its undo.
type Board struct {
	Start    edit.Board
	Free     tangram.Fields
	Gestures []edit.Gesture
	Aids     Aids
	// Prompt is what a model is told, and is only for those who type their answer.
	Prompt string
	// Target is the silhouette, for those who drag. Its polygons give the poses away, so it stays in this process.
	Target geom.Region `json:"-"`
}

// PageID returns the id of the page on show.
func (s *Session) PageID() PageID { return s.page }

// Page returns the page on show. Changing it changes nothing in the session.
func (s *Session) Page() Page {
	page := s.content()
	page.ID = s.page
	return page
}

func textPage(title, text string, buttons ...Button) Page {
	return Page{Title: title, Text: text, Buttons: buttons}
}

func (s *Session) content() Page {
	p := s.protocol()
	switch s.page.Kind {
	case ConsentPage:
		return textPage("Taking part", p.Consent, Button{"I agree", ActAgree}, Button{"I do not agree", ActDecline})
	case DeclinedPage:
		return textPage("That is fine", "Nothing has been stored. Please hand the computer back.")
	case CodePage:
		const text = "Please write it down, or take a picture of it. " +
			"We do not store your name, so this code is the only way to have your data erased later."
		return textPage("Your code is "+s.code, text, Button{"I have the code", ActContinue})
	case WelcomeBackPage:
		const text = "The study was interrupted. It goes on from where you were."
		return textPage("Welcome back", text, Button{"Continue", ActContinue})
	case QuestionsPage:
		return s.questionsPage()
	case InstructionsPage:
		return s.instructionsPage()
	case LessonPage:
		return s.lesson.page()
	case ReadyPage:
		return s.readyPage()
	case TrialPage:
		return s.trialPage()
	default:
		return s.finishedPage()
	}
}

func (s *Session) questionsPage() Page {
	page := textPage("About you", "You may leave any of these empty.", Button{"Continue", ActReply})
	for _, q := range s.protocol().Questions {
		q.Options = slices.Clone(q.Options)
		page.Questions = append(page.Questions, q)
	}
	return page
}

func (s *Session) instructionsPage() Page {
	text := s.protocol().Instructions
	if !s.lesson.isOver() {
		text += "\nFirst, a short lesson on the controls."
	}
	return textPage("What to do", text, Button{"Continue", ActContinue})
}

// readyPage has no text if there is no result to give, no break is due, and the task stays the same.
func (s *Session) readyPage() Page {
	p := s.protocol()
	trials, done := s.record.Trials, s.record.Done()
	page := textPage("Ready?", s.lastResult, Button{"Start", ActContinue})

	if p.BreakEvery > 0 && done > 0 && done%p.BreakEvery == 0 {
		page.Title = "Time for a break"
		page.Text += "\nRest for as long as you like."
	}

	next := p.describe(trials[done])
	if done == 0 || next != p.describe(trials[done-1]) {
		page.Text += "\n" + next
	}
	return page
}

func (s *Session) trialPage() Page {
	t := s.trial.attempt
	page := Page{
		Text:      s.protocol().describe(t.Trial),
		Condition: t.Condition,
		Trials:    len(s.record.Trials),
		Remark:    s.trial.remark,
		ImageID:   t.ImageHash,
	}

	blind := t.TaskItem().Blind()
	if t.isQuestion() {
		page.Quiz = blind.Quiz
		page.Quiz.Options = slices.Clone(page.Quiz.Options)
		return page
	}

	page.Board = &Board{Start: slices.Clone(t.Start), Free: t.Task.Asked(), Aids: s.record.Study.AidsIn(t.Trial)}
	for _, g := range t.Gestures {
		page.Board.Gestures = append(page.Board.Gestures, edit.Gesture{Action: g.Action, Board: slices.Clone(g.Board)})
	}
	if t.Condition.isDragged() {
		page.Board.Target = tangram.Region(t.Truth)
	} else {
		page.Board.Prompt = blind.Text()
	}
	return page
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

func (s *Session) finishedPage() Page {
	text := s.lastResult + "\n" + s.protocol().Debrief
	if s.code != "" {
		text += "\nYour code for having your data erased is " + s.code + "."
	}
	return textPage("Finished", text+"\nPlease hand the computer back.")
}

// describe tells a participant what to do in a trial.
func (p *Protocol) describe(t Trial) string {
	var text string
	switch t.Condition {
	case Answering:
		return "Look at the picture, and answer the question."
	case Overlay:
		text = "Cover the shape exactly."
	case Apart:
		text = "Copy the shape on the left onto the empty square, in the same place."
	case Feedback:
		text = fmt.Sprintf("Copy the shape on the left onto the empty square. You may submit up to %d times. "+
			"Each try is scored from 0 to 1, and the best counts.", p.Feedback.Submissions)
	case Numeric:
		text = "Read the description, look at the picture, and type the numbers."
	}
	if t.Phase == Practice {
		text = "Practice. " + text
	}

	asked := strings.Join(t.Task.Asked().Names(), ", ")
	text += " You set: " + strings.ReplaceAll(asked, "pos", "position") + "."
	if t.Limit > 0 {
		text += fmt.Sprintf(" You have %g seconds.", t.Limit)
	}
	return text
}

// describeResult returns what a participant may know of a trial that has ended, which is often nothing.
func (s *Study) describeResult(a Attempt) string {
	var said []string
	if a.Outcome == score.Timeout {
		said = append(said, "Time was up.")
	}

	showScores := s.AidsIn(a.Trial).Scores
	toldAlready := a.Condition == Feedback && a.Submissions > 0
	switch {
	case showScores && a.isQuestion():
		said = append(said, "The right answer was "+a.Quiz.Right+".")
	case showScores || toldAlready:
		iou := score.Decimals(score.IoU(a.Truth, a.Pieces))
		said = append(said, "Your score was "+iou+", where 1 is a perfect match.")
	}
	return strings.Join(said, " ")
}
