package study

import (
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// PageKind says what a page is for.
type PageKind string

// The pages, in the order in which they come. A participant who was interrupted starts at WelcomeBackPage.
const (
	ConsentPage       PageKind = "consent"
	DeclinedPage      PageKind = "declined"
	CodePage          PageKind = "code"
	WelcomeBackPage   PageKind = "welcome_back"
	CardPage          PageKind = "card"
	QuestionsPage     PageKind = "questions"
	InstructionsPage  PageKind = "instructions"
	ComprehensionPage PageKind = "comprehension"
	ScreenedOutPage   PageKind = "screened_out"
	LessonPage        PageKind = "lesson"
	// ReadyPage comes before a trial if there is anything to say. No clock runs on it.
	ReadyPage         PageKind = "ready"
	TrialPage         PageKind = "trial"
	LastQuestionsPage PageKind = "questions_after"
	FinishedPage      PageKind = "finished"
)

// PageID names a page. It is the same after a restart.
type PageID struct {
	Kind PageKind `json:"kind"`
	// Trial counts from 1 on a trial's page and on the one before it, and is 0 elsewhere.
	Trial int `json:"trial"`
	// Try tells apart the pages that come more than once: the instructions, their check, and exercises in typing.
	Try int `json:"try"`
}

// Fault is the place on a page that a remark is about. The zero Fault is no place.
type Fault struct {
	// Row counts from 1 among the page's statements, questions or pieces.
	Row   int   `json:"row"`
	Field Field `json:"field"`
}

// Page is all that a participant is to see, as plain data.
type Page struct {
	ID    PageID `json:"id,omitzero"`
	Title string `json:"title,omitzero"`
	// Text has a paragraph on each line that is not empty.
	Text string `json:"text,omitzero"`
	// Buttons are the ways on from a page of text, the main one first.
	Buttons []Button `json:"buttons,omitzero"`
	// Ticks are the statements of the consent. Questions lack their right answers.
	Ticks     []string   `json:"ticks,omitzero"`
	Questions []Question `json:"questions,omitzero"`
	// Remark is the reply to the last act. Fault is to be marked, and given the keyboard.
	Remark string `json:"remark,omitzero"`
	Fault  Fault  `json:"fault,omitzero"`

	// One of these is set in a lesson or a trial. Quiz lacks its right answer.
	Board *Board     `json:"board,omitzero"`
	Form  *Form      `json:"form,omitzero"`
	Quiz  *task.Quiz `json:"-"`

	// The rest is for trials. Trials is how many the participant has.
	Condition Condition `json:"condition,omitzero"`
	Trials    int       `json:"trials,omitzero"`
	// Warning is how many seconds before the limit the participant is to be warned.
	Warning float64 `json:"warning,omitzero"`
	// CanKeep is set once the trial may be ended with its best try.
	CanKeep bool `json:"canKeep,omitzero"`
	// ImageID names the picture that Session.Image returns.
	ImageID string `json:"-"`
}

// Button sends an act.
type Button struct {
	Label string  `json:"label"`
	Act   ActKind `json:"act"`
}

// Board is the pieces of a page. Start, Free and Gestures restore an edit.Editor, with its undo.
type Board struct {
	Start    edit.Board     `json:"start"`
	Free     tangram.Fields `json:"free"`
	Gestures []edit.Gesture `json:"-"`
	Aids     Aids           `json:"aids"`
	// Offset is how far below the target's canvas this one lies, in canvas units. It may be negative.
	Offset float64 `json:"offset"`
	// Target is the silhouette, for those who drag. Its polygons give the poses away, so it stays in this process.
	Target geom.Region `json:"-"`
}

// PageID returns the id of the page on show.
func (s *Session) PageID() PageID { return s.page }

// Page returns the page on show. Changing it changes nothing in the session.
func (s *Session) Page() Page {
	page := s.content()
	page.ID = s.page
	page.Remark = s.remark
	page.Fault = s.fault
	return page
}

// paragraphs joins those that are not empty.
func paragraphs(all ...string) string {
	trimmed := make([]string, len(all))
	for i, paragraph := range all {
		trimmed[i] = strings.TrimSpace(paragraph)
	}
	return phrase.Join("\n", trimmed...)
}

func (s *Session) textPage(title texts.Key, text string, buttons ...Button) Page {
	return Page{Title: s.words.Say(title), Text: text, Buttons: buttons}
}

func (s *Session) button(label texts.Key, act ActKind) Button { return Button{s.words.Say(label), act} }

func (s *Session) content() Page {
	say := s.words.Say
	switch s.page.Kind {
	case ConsentPage:
		return s.consentPage()
	case DeclinedPage:
		return s.textPage("declined.title", paragraphs(say("declined.text"), s.handBack()))
	case CodePage:
		title := say("code.title", texts.Word("code", s.code))
		return Page{Title: title, Text: say("code.text"), Buttons: []Button{s.button("code.button", ActContinue)}}
	case WelcomeBackPage:
		return s.textPage("welcome.title", say("welcome.text"), s.button("continue", ActContinue))
	case CardPage:
		done, skip := s.button("card.done", ActCard), s.button("card.skip", ActContinue)
		return s.textPage("card.title", say("card.text"), done, skip)
	case QuestionsPage, ComprehensionPage, LastQuestionsPage:
		return s.questionsPage()
	case InstructionsPage:
		return s.instructionsPage()
	case ScreenedOutPage:
		return s.lastPage("screened_out.title", say("screened_out.text"))
	case LessonPage:
		return s.lesson.page(s.words)
	case ReadyPage:
		return s.readyPage()
	case TrialPage:
		return s.trialPage()
	default:
		return s.finishedPage()
	}
}

func (s *Session) consentPage() Page {
	agree, decline := s.button("consent.agree", ActAgree), s.button("consent.decline", ActDecline)
	page := s.textPage("consent.title", s.protocol().Consent, agree, decline)
	page.Ticks = slices.Clone(s.protocol().ConsentTicks)
	return page
}

func (s *Session) questionsPage() Page {
	questions := slices.Clone(s.questionsOnShow())
	for i, q := range questions {
		questions[i].Options = slices.Clone(q.Options)
		questions[i].Answer = ""
	}

	page := s.textPage("questions.title", s.words.Say("questions.optional"), s.button("continue", ActReply))
	page.Questions = questions
	switch {
	case !slices.ContainsFunc(questions, func(q Question) bool { return !q.Required }):
		page.Text = s.words.Say("questions.all_required")
	case slices.ContainsFunc(questions, func(q Question) bool { return q.Required }):
		page.Text = s.words.Say("questions.some_required")
	}

	switch s.page.Kind {
	case ComprehensionPage:
		page.Title = s.words.Say("comprehension.title")
		page.Text = s.words.Say("comprehension.text", texts.Number("tries", s.triesLeft()))
		if s.triesLeft() == 1 {
			page.Text = s.words.Paragraph(page.Text, s.words.Say("comprehension.last_try"))
		}
	case LastQuestionsPage:
		page.Title = s.words.Say("questions.after_title")
	}
	return page
}

func (s *Session) instructionsPage() Page {
	var parts []string
	title := texts.Key("instructions.title")
	if s.page.Try > 0 && !s.record.Has(Understood) {
		title = "comprehension.again"
		parts = append(parts, s.words.Say("comprehension.wrong"))
	}
	parts = append(parts, s.protocol().Instructions)
	if only, ok := s.onlyCondition(); ok {
		parts = append(parts, s.protocol().ConditionInstructions[only])
	}

	trials := s.record.Trials
	if slices.ContainsFunc(trials, func(t Trial) bool { return !t.isQuestion() }) {
		parts = append(parts, s.words.Say("instructions.rules"))
	}
	if slices.ContainsFunc(trials, func(t Trial) bool { return t.Limit > 0 }) {
		parts = append(parts, s.words.Say("instructions.limits"))
	}
	if !s.lesson.isOver() {
		parts = append(parts, s.words.Say("instructions.lesson"))
	}
	return s.textPage(title, paragraphs(parts...), s.button("continue", ActContinue))
}

// onlyCondition returns the participant's viewing condition, if they have just one.
func (s *Session) onlyCondition() (Condition, bool) {
	conditions := s.record.Conditions()
	if len(conditions) != 1 {
		return "", false
	}
	return conditions[0], true
}

// readyPage has no text if there is no result to give, no break is due, and the task stays the same.
func (s *Session) readyPage() Page {
	p := s.protocol()
	done := s.record.Done()
	if s.record.Complete() {
		return s.textPage("result.title", s.lastResult, s.button("continue", ActContinue))
	}

	before, next := s.record.Trials[:done], s.record.Trials[done]
	page := s.textPage("ready.title", "", s.button("start", ActContinue))
	parts := []string{s.lastResult}

	if p.BreakEvery > 0 && done > 0 && done%p.BreakEvery == 0 {
		page.Title = s.words.Say("break.title")
		parts = append(parts, s.words.Say("break.text"))
	}
	if done > 0 && before[done-1].Phase == Practice && next.Phase != Practice {
		parts = append(parts, s.words.Say("practice.over"))
	}

	own := s.instructionsBefore(next, before)
	if done == 0 || own != "" || s.describe(next) != s.describe(before[done-1]) {
		parts = append(parts, own, s.describe(next))
	}
	page.Text = paragraphs(parts...)
	return page
}

// instructionsBefore returns the protocol's words for a condition or a block that starts with this trial.
func (s *Session) instructionsBefore(next Trial, before []Trial) string {
	if next.Phase == Check {
		return ""
	}

	var ofCondition, ofBlock string
	isSameCondition := func(t Trial) bool { return t.Phase == next.Phase && t.Condition == next.Condition }
	if _, toldAlready := s.onlyCondition(); !toldAlready && !slices.ContainsFunc(before, isSameCondition) {
		ofCondition = s.protocol().ConditionInstructions[next.Condition]
	}
	isSameBlock := func(t Trial) bool { return isSameCondition(t) && t.Block == next.Block }
	if next.Block > 0 && !slices.ContainsFunc(before, isSameBlock) {
		ofBlock = s.protocol().Blocks[next.Block-1].Instructions
	}
	return paragraphs(ofCondition, ofBlock)
}

func (s *Session) finishedPage() Page {
	result := s.lastResult
	if len(s.protocol().QuestionsAfter) > 0 {
		result = "" // it was told before them
	}
	return s.lastPage("finished.title", paragraphs(result, s.protocol().Debrief))
}

func (s *Session) lastPage(title texts.Key, text string) Page {
	if s.code != "" {
		text = paragraphs(text, s.words.Say("code.reminder", texts.Word("code", s.code)))
	}
	return s.textPage(title, paragraphs(text, s.handBack()))
}

func (s *Session) handBack() string {
	if s.isRemote {
		return ""
	}
	return s.words.Say("hand_back")
}
