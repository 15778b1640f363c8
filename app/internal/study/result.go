package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Result is a trial as its events tell it.
type Result struct {
	Trial
	Number int
	Events []Event
	// Outcome is empty until the trial ends.
	Outcome score.Outcome
	// Answer is the best submission, or else the board as it was left; nil if it is untouched.
	Answer []tangram.Piece
	// Said is the answer to a quiz.
	Said     string
	Score    score.Score
	Gestures []edit.Gesture
	// FirstMove is in seconds, and nil if nothing was touched.
	FirstMove                *float64
	Seconds                  float64
	Submissions, FocusLosses int
	Interrupted              bool
}

// Result replays the events of a trial, which is counted from 1.
func (r *Record) Result(trial int) Result {
	res, best := Result{Trial: r.Trials[trial-1], Number: trial}, -1.0
	for _, e := range r.Events {
		if e.Trial != trial {
			continue
		}
		res.note(e)
		if e.Kind == Submitted && res.Quiz != nil {
			res.Said = e.Text
		} else if e.Kind == Submitted {
			if iou := score.IoU(res.Truth, e.Board.Placed()); iou > best {
				best, res.Answer = iou, e.Board.Placed()
			}
		} else if e.Board != nil {
			if res.Gestures = append(res.Gestures, edit.Gesture{Action: e.Kind, Board: e.Board}); res.Submissions == 0 {
				res.Answer = e.Board.Placed()
			}
		}
	}
	if res.Quiz == nil {
		res.Score = score.Of(res.Truth, res.Answer, score.DefaultDilate)
	}
	return res
}

func (res *Result) note(e Event) {
	res.Events, res.Seconds = append(res.Events, e), e.MS/1000
	if res.FirstMove == nil && (e.Kind == Sampled || e.Board != nil) {
		res.FirstMove = new(res.Seconds)
	}
	switch e.Kind {
	case Submitted:
		res.Submissions++
	case Blurred:
		res.FocusLosses++
	case Resumed:
		res.Interrupted = true
	case Ended:
		res.Outcome = score.Outcome(e.Text)
	}
}

// Frame is the board at a moment of a trial.
type Frame struct {
	Seconds float64         `json:"seconds"`
	Pieces  []tangram.Piece `json:"pieces"`
}

// Frames returns the board at the start and after each change.
func (res *Result) Frames() []Frame {
	board := slices.Clone(res.Start)
	frames := []Frame{{0, board.Placed()}}
	for _, e := range res.Events {
		switch {
		case e.Board != nil:
			board = slices.Clone(e.Board)
		case e.Kind == Sampled:
			board[e.Piece-1] = *e.Pose
		default:
			continue
		}
		frames = append(frames, Frame{e.MS / 1000, board.Placed()})
	}
	return frames
}

// The experimenter's rulings.
const (
	Exclude = "exclude"
	Include = "include"
)

// Report is a participant's finished trials, and whether they count.
type Report struct {
	*Record
	Results []Result
	// Excluded is why the participant does not count, or empty.
	Excluded string
}

// Report applies the protocol's exclusion rules, and then the experimenter's ruling.
func (r *Record) Report() Report {
	report := Report{Record: r}
	for trial := range r.Done() {
		report.Results = append(report.Results, r.Result(trial+1))
	}
	switch r.Ruling {
	case Exclude:
		report.Excluded = r.Reason
	case "":
		report.Excluded = report.brokenRules()
	}
	return report
}

// Counts reports whether the participant enters the results: they are no pilot, and are not excluded.
func (r Report) Counts() bool { return !r.Pilot && r.Excluded == "" }

func (r Report) brokenRules() string {
	p := r.Study.Protocol
	var practice, seconds []float64
	var failedChecks, focusLosses int
	for _, res := range r.Results {
		switch focusLosses += res.FocusLosses; {
		case res.Phase == Practice:
			practice = append(practice, res.Score.IoU)
		case res.Phase == Main:
			seconds = append(seconds, res.Seconds)
		case res.Score.IoU < p.Attention.PassIoU:
			failedChecks++
		}
	}
	var reasons []string
	rule := func(on, broken bool, reason string) {
		if on && broken {
			reasons = append(reasons, reason)
		}
	}
	rule(p.Exclude.Incomplete, len(r.Results) < len(r.Trials), "incomplete")
	rule(p.Exclude.FailedPractice && len(practice) > 0, Mean(practice) < p.Practice.PassIoU, "failed the practice")
	rule(p.Exclude.FailedChecks > 0, failedChecks >= p.Exclude.FailedChecks, "failed an attention check")
	rule(p.Exclude.FocusLosses > 0, focusLosses >= p.Exclude.FocusLosses, fmt.Sprintf("left the window %d times", focusLosses))
	rule(len(seconds) > 0, median(seconds) < p.Exclude.MedianSecondsUnder, "too fast")
	return strings.Join(reasons, "; ")
}

// Mean returns the mean, or 0 of nothing.
func Mean(values []float64) (mean float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Cell sums up the main trials of one task in one condition. A question counts as solved if it is right, and has no IoU.
type Cell struct {
	Task                                task.Task
	Condition                           Condition
	Participants, Trials                int
	MeanIoU, ShareSolved, MedianSeconds float64
}

// Summarize counts only real participants who are not excluded.
func Summarize(reports []Report) (cells []Cell) {
	for _, t := range task.Every() {
		for _, c := range []Condition{Overlay, Apart, Feedback, Numeric, Answering} {
			cell := Cell{Task: t, Condition: c}
			var ious, solved, seconds []float64
			for _, r := range reports {
				before := len(ious)
				for _, res := range r.Results {
					if res.Phase == Main && res.Task == t && res.Condition == c && r.Counts() {
						ious, seconds = append(ious, res.Score.IoU), append(seconds, res.Seconds)
						solved = append(solved, map[bool]float64{true: 1}[res.Score.Solved || res.Correct()])
					}
				}
				cell.Participants += cmp.Compare(len(ious), before)
			}
			if cell.Trials, cell.MeanIoU, cell.ShareSolved, cell.MedianSeconds = len(ious), Mean(ious), Mean(solved), median(seconds); len(ious) > 0 {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// Aids is the help that is on in a trial.
type Aids struct {
	Snapping, Scores bool
	Step             float64
}

// AidsIn returns a trial's aids. Typed answers have no board to help on, and practice always ends with its score.
func (s *Study) AidsIn(t Trial) Aids {
	a := s.Protocol.Aids
	if t.Condition == Numeric || t.Quiz != nil {
		a.Snapping, a.RotationStep = false, 0
	}
	return Aids{a.Snapping, a.ShowScores || t.Phase == Practice, a.RotationStep}
}
