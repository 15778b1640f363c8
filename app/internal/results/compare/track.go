package compare

import (
	"fmt"
	"slices"
	"sort"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/transcript"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Track is an answer through time.
type Track struct {
	*results.Answer
	Detail   results.Detail
	Standing results.Standing
	// Frames end with the answer itself. Each respondent's time runs from 0 to 1, whether it is rounds or seconds.
	Frames []Frame

	isAnotherTiling bool
}

// Frame is a state that an answer really had. Nothing is drawn between two.
type Frame struct {
	At float64
	// Label is empty for the answer itself.
	Label  string
	Pieces []tangram.Piece
	IoU    float64
	// Drawn has the shapes of an answer that was given as corners.
	Drawn []geom.Polygon
	// AsIf is set if the numbers fit another frame of coordinates much better than their own.
	AsIf *task.Reframed
}

func newTrack(set *results.Set, a *results.Answer) (*Track, error) {
	detail, err := set.Detail(a)
	if err != nil {
		return nil, err
	}

	t := &Track{Answer: a, Detail: detail, Standing: a.Standing(), Frames: framesOf(a, detail)}
	if a.Solved && a.Item.Kind().OnBoard() {
		_, isStored := a.Item.Nearest(a.Pieces)
		t.isAnotherTiling = !isStored
	}
	return t, nil
}

func framesOf(a *results.Answer, detail results.Detail) []Frame {
	steps := detail.Steps
	frames := gestureFrames(detail.Frames)
	switch {
	case len(steps) == 0 || !a.Item.Kind().OnBoard():
	case steps[0].Move != nil:
		frames = moveFrames(a.Item, steps)
	case len(steps) > 1:
		frames = stepFrames(a, steps)
	}

	final := Frame{Pieces: a.Pieces, Drawn: a.Drawn, AsIf: a.BetterFrame}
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
func stepFrames(a *results.Answer, steps []refine.Step) []Frame {
	frames := make([]Frame, len(steps))
	for i, step := range steps {
		frames[i] = frameOf(a, step)
		frames[i].At = float64(i) / float64(len(steps))
		frames[i].Label = transcript.StepName(step)
	}
	return frames
}

// moveFrames spaces an agent's moves evenly, after the board that it started from, as a person's track has.
func moveFrames(item *results.Item, steps []refine.Step) []Frame {
	board := edit.Start(item.Given(), item.Task.Asked(), item.ID).Placed()
	frames := []Frame{{Label: "before its first move", Pieces: board}}
	for i, step := range steps {
		if len(step.Pieces) > 0 { // a step has none until a call is valid
			board = step.Pieces
		}
		at := float64(i+1) / float64(len(steps)+1)
		frames = append(frames, Frame{At: at, Label: transcript.StepName(step), Pieces: board})
	}
	return frames
}

// frameOf looks for a better frame only for numbers that a model wrote itself.
func frameOf(a *results.Answer, step refine.Step) Frame {
	f := Frame{Pieces: step.Pieces, Drawn: step.Drawn}
	if step.Stage != refine.ByModel || a.By.Role != answers.RoleModel {
		return f
	}

	if other, fits := a.By.Setting.BetterFrame(a.Item.Task, a.Item.Truth, f.Pieces, f.Drawn); fits {
		f.AsIf = &other
	}
	return f
}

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
