package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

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
	remark  string
	// guardedUntil is the end of the moment in which a click cannot end the trial.
	guardedUntil time.Time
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

	// The last click may have been where this trial's buttons are: those of the trial before, or a question's options.
	if s.page.Kind != ReadyPage || s.trial.attempt.isQuestion() {
		s.trial.guardedUntil = s.now().Add(doubleClick)
	}
	s.page = PageID{Kind: TrialPage, Trial: number}
}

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
		s.log(Event{Kind: act.Action, Board: slices.Clone(act.Board)})
	case ActLoseFocus:
		s.log(Event{Kind: Blurred})
	case ActGainFocus:
		s.log(Event{Kind: Focused})
	case ActSubmit:
		return s.submit(act.Board)
	case ActAnswer:
		s.stamp(Event{Kind: Submitted, Text: act.Answer})
		s.end(score.Answered)
	case ActGiveUp:
		s.end(score.GaveUp)
	case ActTick:
		s.tick()
	}
	return nil
}

// checkInTrial reports an act that the trial on show cannot take.
func (s *Session) checkInTrial(act Act) error {
	switch {
	case act.Kind == ActShow && s.trial.shown:
		return errors.New("the trial is on show already")
	case act.Kind == ActShow:
		return checkDisplay(act)
	case !s.trial.shown:
		return errors.New("the trial has not been shown yet")
	}

	t := s.trial.attempt.Trial
	switch act.Kind {
	case ActLoseFocus, ActGainFocus, ActTick:
		return nil
	case ActGiveUp, ActAnswer:
		if !s.now().After(s.trial.guardedUntil) {
			return ErrTooSoon
		}
	}
	return t.checkWork(act)
}

// checkWork reports an act that is no way to work on the trial's item.
func (t Trial) checkWork(act Act) error {
	switch {
	case act.Kind == ActGiveUp:
		return nil
	case t.isQuestion() && act.Kind == ActAnswer:
		return checkAnswer(t.Quiz, act.Answer)
	case t.isQuestion():
		return fmt.Errorf("%.40q cannot be done in a question", act.Kind)
	}

	switch act.Kind {
	case ActGrab, ActSample:
		return t.boardRules().checkPiece(act.Piece, act.Pose)
	case ActGesture:
		return t.boardRules().checkGesture(act)
	case ActSubmit:
		return t.boardRules().checkBoard(act.Board)
	default:
		return fmt.Errorf("%.40q cannot be done in a trial with pieces", act.Kind)
	}
}

func (s *Session) isTooLateFor(kind ActKind) bool {
	left, limited := s.TimeLeft()
	switch {
	case !limited || kind == ActTick:
		return false
	case kind == ActSubmit || kind == ActAnswer || kind == ActGiveUp:
		return left < 0
	default:
		return left < -grace
	}
}

// show starts the clock. After an interruption it goes on from the trial's last event.
func (s *Session) show(act Act) {
	e := Event{Kind: Shown, Text: assets.Version, CanvasPixels: math.Round(act.CanvasPixels), Scale: act.Scale}
	e.At = s.now().UTC().Truncate(time.Millisecond)
	if len(s.trial.attempt.Events) > 0 {
		e.Kind = Resumed
	}

	s.trial.shown = true
	s.trial.zero = s.now().Add(-seconds(s.trial.attempt.Seconds))
	s.log(e)
}

func (s *Session) tick() {
	if left, limited := s.TimeLeft(); limited && left <= 0 {
		s.end(score.Timeout)
	}
}

// submit hands a board in, and ends the trial unless feedback allows another try.
func (s *Session) submit(board edit.Board) error {
	attempt := &s.trial.attempt
	placed := board.Placed()
	if len(placed) < len(board) || len(attempt.Gestures) == 0 {
		s.trial.remark = "Finish your answer first, or give up."
		return ErrUnfinished
	}

	// The last try is written together with the end, so that a crash between them cannot give another.
	s.stamp(Event{Kind: Submitted, Board: slices.Clone(board)})
	iou := score.IoU(attempt.Truth, placed)
	rules := s.protocol().Feedback
	if attempt.Condition != Feedback || attempt.Submissions >= rules.Submissions || iou >= rules.Threshold {
		s.end(score.Answered)
		return nil
	}

	s.flush()
	s.trial.remark = fmt.Sprintf("Try %d of %d scored %s.", attempt.Submissions, rules.Submissions, score.Decimals(iou))
	return nil
}

func (s *Session) end(outcome score.Outcome) {
	s.log(Event{Kind: Ended, Text: string(outcome)})
	s.lastResult = s.record.Study.describeResult(s.trial.attempt)
	s.trial = runningTrial{}
	s.nextTrial()
}

// stamp gives an event its trial and time, to a tenth of a millisecond, and keeps it until the next flush.
// A grab and its path wait so for their gesture.
func (s *Session) stamp(e Event) {
	e.Trial = s.page.Trial
	e.MS = math.Round(s.elapsed().Seconds()*1e4) / 10
	s.add(e)
	s.trial.attempt.replay(e)
}

func (s *Session) log(e Event) {
	s.stamp(e)
	s.flush()
}
