package report

import (
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// The rungs of a ladder. Each differs from the one before it in one thing.
const (
	plainRung     = iota // one reply on the canvas, with the least reasoning
	frameRung            // in the model's native frame
	reasoningRung        // with the twin's reasoning
	twinRung             // with the tries or the board that the people had
	rungCount
)

// ladder leads from a model's plainest answers to the twin of some people's condition.
// Where a step was not run, two rungs have the same row.
type ladder struct {
	people *results.Row
	rungs  [rungCount]*results.Row
	// frames counts those that the native one was chosen from.
	frames int
	// items are those that the people and every rung have, less the figures that chose the frame.
	items itemSet
}

// laddersIn takes the rows of one study's people.
func (b *builder) laddersIn(people []*results.Row) []ladder {
	studyItems := itemsOf(slices.Concat(mapped(people, (*results.Row).Answers)...))

	var ladders []ladder
	for _, r := range people {
		ladders = append(ladders, b.laddersTo(r, studyItems)...)
	}
	return ladders
}

// laddersTo returns one for each twin of some people that has a plainer setting to start from.
func (b *builder) laddersTo(people *results.Row, studyItems itemSet) []ladder {
	rows := rowsWithResultsOn(b.rows, itemsOf(people.Answers()))
	singles := seriesAmong(where(rows, isOneReply))
	twins := seriesAmong(where(rows, func(r *results.Row) bool { return isTwin(r, people.Group) }))

	var ladders []ladder
	for _, twin := range twins {
		isItsStart := func(other frameSeries) bool {
			return other[0] != twin[0] && leastReasoning(other, twins)[0] == twin[0]
		}
		i := slices.IndexFunc(singles, func(s frameSeries) bool { return isOneReplyOf(s.setting(), twin.setting()) })
		if i < 0 || slices.ContainsFunc(twins, isItsStart) {
			continue
		}

		l, found := b.ladderThrough(people, studyItems, leastReasoning(singles[i], singles), singles[i], twin)
		if found {
			ladders = append(ladders, l)
		}
	}
	return ladders
}

// leastReasoning returns the series like s with reasoning off, or else at its default, or else s itself.
func leastReasoning(s frameSeries, among []frameSeries) frameSeries {
	id := withAnyReasoning(s.setting()).ID()
	for _, level := range []model.Reasoning{model.NoReasoning, ""} {
		for _, other := range among {
			if other.setting().Reasoning == level && withAnyReasoning(other.setting()).ID() == id {
				return other
			}
		}
	}
	return s
}

// ladderThrough chooses among the frames in which all three series were asked. Only their single replies have a
// say, and the figures set aside are the whole study's, so that a model has one native frame in all its conditions.
func (b *builder) ladderThrough(
	people *results.Row, studyItems itemSet, plain, reasoned, twin frameSeries,
) (ladder, bool) {
	frames := where(task.Frames(), func(f task.Frame) bool {
		return plain.in(f) != nil && reasoned.in(f) != nil && twin.in(f) != nil
	})
	if len(frames) == 0 {
		return ladder{}, false
	}

	start := plain.in(task.CanvasFrame)
	if start == nil {
		start = plain.in(frames[0])
	}

	native := frames[0]
	aside := figureSet{}
	if len(frames) > 1 {
		asked := askedItems(start.Answers()).sharedWith(studyItems)
		aside = setAside(asked)
		candidates := mapped(frames, func(f task.Frame) []*results.Row { return []*results.Row{plain.in(f), reasoned.in(f)} })
		native = frames[b.bestOf(candidates, asked.where(aside.has))]
	}

	l := ladder{people: people, frames: len(frames)}
	l.rungs = [rungCount]*results.Row{start, plain.in(native), reasoned.in(native), twin.in(native)}
	l.items = answeredByAll(append(l.rungs[:], people)...).where(aside.lacks)

	hasStep := l.rungs[plainRung] != l.rungs[twinRung] || l.frames > 1
	return l, hasStep && len(l.items) > 0
}

// wasTried reports whether the step up to a rung was run. That to the native frame was, even if the canvas won.
func (l ladder) wasTried(rung int) bool {
	return l.rungs[rung] != l.rungs[rung-1] || rung == frameRung && l.frames > 1
}
