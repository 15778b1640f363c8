package compare

import (
	"fmt"
	"slices"
	"sort"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Track is an answer through time.
type Track struct {
	*results.Answer
	Detail   results.Detail
	Standing results.Standing
	// Frames end with the answer itself. Each respondent's time runs from 0 to 1, whether it is rounds or seconds.
	Frames []Frame
}

// Frame is a state that an answer really had. Nothing is drawn between two.
type Frame struct {
	At float64
	// Label is empty for the answer itself.
	Label  string
	Pieces []tangram.Piece
	IoU    float64
}

// isBlankAnswer tells an answer without pieces from a board that is still empty on the way to one.
func (f Frame) isBlankAnswer() bool { return len(f.Pieces) == 0 && f.Label == "" }

func newTrack(set *results.Set, a *results.Answer) (*Track, error) {
	detail, err := set.Detail(a)
	if err != nil {
		return nil, err
	}
	return &Track{Answer: a, Detail: detail, Standing: a.Standing(), Frames: framesOf(a, detail)}, nil
}

func framesOf(a *results.Answer, detail results.Detail) []Frame {
	frames := gestureFrames(detail.Frames)
	if len(detail.Steps) > 1 && a.Item.Kind().OnBoard() {
		frames = append(frames, stepFrames(detail.Steps)...)
	}

	final := Frame{Pieces: a.Pieces}
	if len(frames) > 0 {
		final.At = 1
	}
	frames = append(frames, final)

	for i, f := range frames {
		frames[i].IoU = score.IoU(a.Item.Truth, f.Pieces)
	}
	return frames
}

// gestureFrames places a person's boards by the clock. The last comes just before 1, which is the answer's own.
func gestureFrames(boards []answers.Frame) []Frame {
	if len(boards) == 0 {
		return nil
	}

	duration := max(boards[len(boards)-1].Seconds, 1e-3)
	var frames []Frame
	for _, board := range boards {
		frames = append(frames, Frame{
			At:     0.99 * board.Seconds / duration,
			Label:  fmt.Sprintf("after %.1f s", board.Seconds),
			Pieces: board.Pieces,
		})
	}
	return frames
}

// stepFrames spaces the steps of a refinement evenly.
func stepFrames(steps []refine.Step) []Frame {
	var frames []Frame
	for i, step := range steps {
		label := string(step.Stage)
		if step.Stage == refine.ByModel {
			label = fmt.Sprint("round ", step.Round)
		}
		frames = append(frames, Frame{At: float64(i) / float64(len(steps)), Label: label, Pieces: step.Pieces})
	}
	return frames
}

// Name is the respondent's label.
func (t *Track) Name() string { return t.By.Label }

// FrameAt returns the state at a time.
func (t *Track) FrameAt(at float64) Frame {
	next := sort.Search(len(t.Frames), func(i int) bool { return t.Frames[i].At > at })
	return t.Frames[max(0, next-1)]
}

// HasTimeline reports whether there is anything to play.
func (c *Comparison) HasTimeline() bool {
	return slices.ContainsFunc(c.Tracks, func(t *Track) bool { return len(t.Frames) > 1 })
}

// changeTimes returns the times at which anything changes, in order, with 1 last.
func (c *Comparison) changeTimes() []float64 {
	times := []float64{1}
	for _, t := range c.Tracks {
		for _, f := range t.Frames[:len(t.Frames)-1] {
			times = append(times, f.At)
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}

// NextChange returns the time of the first change after a time, or else 1.
func (c *Comparison) NextChange(after float64) float64 {
	times := c.changeTimes()
	i, isChange := slices.BinarySearch(times, after)
	if isChange {
		i++
	}
	return times[min(i, len(times)-1)]
}

// PreviousChange returns the time of the last change before a time, or else that of the first.
func (c *Comparison) PreviousChange(before float64) float64 {
	times := c.changeTimes()
	i, _ := slices.BinarySearch(times, before)
	return times[max(i-1, 0)]
}
