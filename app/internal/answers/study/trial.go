package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/assets"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

const (
	// doubleClick is how long after one click the next may be a part of it.
	doubleClick = 600 * time.Millisecond
	// grace is how long after a trial's limit a front end may still hand in the gesture that was in progress.
	grace = 2 * time.Second
)

// runningTrial is the state of the trial on show.
type runningTrial struct {
	attempt Attempt
	// sheet is what has been typed.
	sheet sheet
	// guardedUntil is the end of the moment in which a click cannot end the trial.
	// noSubmitUntil is the same for Submit alone, after it has been pressed and the trial has gone on.
	guardedUntil, noSubmitUntil time.Time
	// shown is set once the clock runs, and zero is when it read 0.
	shown bool
	zero  time.Time
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// boardRules lock the fields that the task gives. A typed piece is off the board until its numbers can be read.
func (t Trial) boardRules() boardRules {
	asked := t.Task.Asked()
	return boardRules{start: t.Start, free: asked, tray: asked.Has(tangram.Pos) || t.Condition == Numeric}
}

// openTrial turns to the first trial that has not ended. One that was interrupted comes back as it was left.
func (s *Session) openTrial() {
	number := s.record.Done() + 1
	s.trial = runningTrial{attempt: s.record.Attempt(number)}
	if s.trial.attempt.Condition == Numeric {
		s.trial.sheet = sheetOf(s.trial.attempt)
	}

	// The last click may have been where this trial's buttons are: those of the trial before, or a question's options.
	if s.page.Kind != ReadyPage || s.trial.attempt.isQuestion() {
		s.trial.guardedUntil = s.now().Add(doubleClick)
	}
	s.turnTo(PageID{Kind: TrialPage, Trial: number})
	s.remark = s.describeLastTry()
}

func (s *Session) guardSubmit() { s.trial.noSubmitUntil = s.now().Add(doubleClick) }

func (s *Session) elapsed() time.Duration { return s.now().Sub(s.trial.zero) }

// TimeLeft returns the time until the trial on show must end, and false if no clock is running towards a limit.
func (s *Session) TimeLeft() (time.Duration, bool) {
	if !s.trial.shown || s.trial.attempt.Limit == 0 {
		return 0, false
	}
	return seconds(s.trial.attempt.Limit) - s.elapsed(), true
}

func (s *Session) doInTrial(act Act) error {
	if err := s.checkInTrial(act); err != nil {
		return err
	}
	if s.isTooLateFor(act.Kind) {
		s.end(score.Timeout)
		return ErrTimeUp
	}

	switch act.Kind {
	case ActShow:
		s.show(act)
	case ActGrab:
		s.stamp(Event{Kind: Grabbed, Piece: act.Piece, Pose: &act.Pose})
	case ActSample:
		s.stamp(Event{Kind: Sampled, Piece: act.Piece, Pose: &act.Pose})
	case ActGesture:
		board := slices.Clone(act.Board)
		s.stampAndFlush(Event{Kind: act.Action, Board: board, Input: act.Input, PointerMoves: act.PointerMoves})
	case ActView:
		s.stamp(Event{Kind: Viewed, View: &act.View})
	case ActType:
		s.typed(act)
	case ActLoseFocus:
		s.stampAndFlush(Event{Kind: Blurred})
	case ActGainFocus:
		s.stampAndFlush(Event{Kind: Focused})
	case ActTick:
		s.tick()
	default:
		return s.handIn(act)
	}
	return nil
}

// handsIn reports whether an act may end a trial.
func (k ActKind) handsIn() bool {
	return k == ActSubmit || k == ActAnswer || k == ActKeep || k == ActGiveUp
}

func (s *Session) handIn(act Act) error {
	switch act.Kind {
	case ActSubmit:
		return s.submit(act.Board)
	case ActAnswer:
		s.stamp(Event{Kind: Submitted, Text: s.storedAnswer(act.Answer)})
		s.end(score.Answered)
	case ActKeep:
		s.end(score.Answered)
	case ActGiveUp:
		s.end(score.GaveUp)
	}
	return nil
}

func (s *Session) canKeep() bool {
	return s.trial.attempt.Submissions > 0 && !s.record.Study.IsRelease1()
}

// typed stores the board that the fields now make, so that it counts if the time runs out.
func (s *Session) typed(act Act) {
	s.trial.sheet.set(act.Piece, act.Field, act.Text)
	s.clearFaultAt(act)
	e := Event{Kind: Typed, Piece: act.Piece, Key: string(act.Field), Text: act.Text, Pasted: act.Pasted}
	e.Board = s.trial.sheet.board()
	s.stampAndFlush(e)
}

// checkInTrial reports an act that the trial on show cannot take.
func (s *Session) checkInTrial(act Act) error {
	switch {
	case act.Kind == ActShow && s.trial.shown:
		return errors.New("the trial is on show already")
	case act.Kind == ActShow:
		return checkDisplay(act.CanvasPixels, act.Scale)
	case !s.trial.shown:
		return errors.New("the trial has not been shown yet")
	case act.Kind == ActLoseFocus || act.Kind == ActGainFocus || act.Kind == ActTick:
		return nil
	}

	if err := s.checkWork(act); err != nil {
		return err
	}
	isGuarded := act.Kind.handsIn() && !s.now().After(s.trial.guardedUntil)
	if isGuarded || act.Kind == ActSubmit && !s.now().After(s.trial.noSubmitUntil) {
		return ErrTooSoon
	}
	return nil
}

// checkWork reports an act that is no way to work on the trial's item.
func (s *Session) checkWork(act Act) error {
	t := s.trial.attempt.Trial
	switch {
	case act.Kind == ActGiveUp, act.Kind == ActKeep && s.canKeep():
		return nil
	case t.isQuestion() && act.Kind == ActAnswer:
		return checkAnswer(s.quizOnShow(), act.Answer)
	case t.isQuestion():
		return fmt.Errorf("%.40q cannot be done in a question", act.Kind)
	case t.Condition == Numeric && act.Kind == ActType:
		return s.trial.sheet.check(act)
	case t.Condition == Numeric && act.Kind == ActSubmit && act.Board == nil:
		return nil
	case act.Kind == ActView && s.record.Study.AidsIn(t).Zoom:
		return act.View.check()
	}
	return t.checkPieces(act)
}

func (t Trial) checkPieces(act Act) error {
	switch act.Kind {
	case ActGrab, ActSample:
		return t.boardRules().checkPiece(act.Piece, act.Pose)
	case ActGesture:
		return t.boardRules().checkGesture(act)
	case ActSubmit:
		return t.boardRules().checkBoard(act.Board)
	default:
		return fmt.Errorf("%.40q cannot be done in this trial", act.Kind)
	}
}

func (s *Session) isTooLateFor(kind ActKind) bool {
	left, limited := s.TimeLeft()
	switch {
	case !limited || kind == ActTick:
		return false
	case kind.handsIn():
		return left < 0
	default:
		return left < -grace
	}
}

// show starts the clock. After an interruption it goes on from the trial's last event.
func (s *Session) show(act Act) {
	e := Event{Kind: Shown, Text: assets.Version, CanvasPixels: math.Round(act.CanvasPixels), Scale: act.Scale}
	e.At = s.at()
	e.Offset = s.offsetIn(s.trial.attempt.Trial)
	if len(s.trial.attempt.Events) > 0 {
		e.Kind = Resumed
	}

	s.trial.shown = true
	s.trial.zero = s.now().Add(-seconds(s.trial.attempt.Seconds))
	s.stampAndFlush(e)
}

func (s *Session) tick() {
	if left, limited := s.TimeLeft(); limited && left <= 0 {
		s.end(score.Timeout)
	}
}

// submit hands in a board, or for nil what has been typed. It ends the trial unless feedback allows another try.
func (s *Session) submit(board edit.Board) error {
	if board == nil {
		if err := s.checkTyped(); err != nil {
			return err
		}
		board = s.trial.sheet.board()
	}
	if remark, isUnfinished := s.whatIsMissing(board); isUnfinished {
		return s.refuse(remark, Fault{})
	}

	// The last try is written together with the end, so that a crash between them cannot give another.
	s.stamp(Event{Kind: Submitted, Board: slices.Clone(board)})
	attempt, rules := &s.trial.attempt, s.protocol().Feedback
	iou := attempt.SubmittedIoUs[attempt.Submissions-1]
	if attempt.Condition != Feedback || attempt.Submissions >= rules.Submissions || iou >= rules.Threshold {
		s.end(score.Answered)
		return nil
	}

	s.flush()
	s.guardSubmit()
	s.remark = s.describeLastTry()
	return nil
}

func (s *Session) checkTyped() error {
	if problem, at := s.trial.sheet.firstFault(); problem != "" {
		return s.refuse(s.words.Say(problem), at)
	}
	if at, isOff := s.trial.sheet.query(); isOff {
		s.guardSubmit() // a double click must not answer the query
		return s.refuse(s.words.Say("trial.off_canvas"), at)
	}
	return nil
}

// whatIsMissing tells the participant why a board is no answer yet.
func (s *Session) whatIsMissing(board edit.Board) (remark string, isUnfinished bool) {
	var inTray []string
	for _, slot := range board {
		if slot.InTray {
			inTray = append(inTray, pieceName(s.words, slot.Kind))
		}
	}

	attempt := &s.trial.attempt
	switch {
	case len(inTray) > 0:
		return s.words.Say("trial.in_tray", texts.Word("pieces", s.words.List(inTray))), true
	case len(attempt.Gestures) == 0:
		return s.words.Say("trial.untouched"), true
	case s.canKeep() && slices.Equal(board, attempt.lastSubmitted):
		return s.words.Paragraph(s.describeLastTry(), s.words.Say("trial.unchanged")), true
	}
	return "", false
}

func (s *Session) describeLastTry() string {
	ious := s.trial.attempt.SubmittedIoUs
	if len(ious) == 0 {
		return ""
	}
	try, tries := texts.Number("try", len(ious)), texts.Number("tries", s.protocol().Feedback.Submissions)
	return s.words.Say("trial.scored", try, tries, texts.Word("score", score.Decimals(ious[len(ious)-1])))
}

func (s *Session) end(outcome score.Outcome) {
	s.stamp(Event{Kind: Ended, Text: string(outcome)})
	s.lastResult = s.describeResult(s.trial.attempt)
	s.trial = runningTrial{}
	s.nextTrial()
}

// stamp gives an event its trial and time, and keeps it until the next flush.
// So a grab and its path are stored together with the gesture that ends them.
func (s *Session) stamp(e Event) {
	e.Trial = s.page.Trial
	e.MS = s.msSince(s.trial.zero)
	s.add(e)
	s.trial.attempt.replay(e)
}

// stampAndFlush is stamp for an event that is to be stored at once.
func (s *Session) stampAndFlush(e Event) {
	s.stamp(e)
	s.flush()
}
