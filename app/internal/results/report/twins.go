package report

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// isTwin reports whether a row was given the tries or the board that a study's people had in one condition.
func isTwin(r *results.Row, people *results.Group) bool {
	s := r.Setting
	if !isUnaided(r) {
		return false
	}

	switch study.Condition(people.Condition) {
	case study.Numeric, study.Answering:
		return isOneReply(r)
	case study.Feedback:
		return s.Moves == 0 && s.Loops == people.Tries && s.Feedback == ""
	case study.Apart:
		return s.Moves > 0 && s.View == task.ApartView
	case study.Overlay:
		return s.Moves > 0 && s.View != task.ApartView
	}
	return false
}

// isUnaided reports whether a row is known to have seen the image and to have given its answers itself.
func isUnaided(r *results.Row) bool {
	s := r.Setting
	isKnown := s.Respondent.IsRemote() || s.Moves > 0
	return isKnown && !s.NoImage && !s.Search && !s.Polish && s.Samples <= 1
}

func isOneReply(r *results.Row) bool {
	return isUnaided(r) && r.Setting.Loops == 1 && r.Setting.Moves == 0
}

// inAnyFrame returns a setting without its frame, and without the rules' words for that frame and its form.
func inAnyFrame(s answers.Setting) answers.Setting {
	const mark = "{{conventions}}"

	conventions := task.Template{Rules: mark}.In(s.Terms).Rules
	s.Template.Rules = strings.ReplaceAll(s.Template.Rules, conventions, mark)
	s.Frame = ""
	return s
}

// withAnyReasoning is inAnyFrame without the reasoning too.
func withAnyReasoning(s answers.Setting) answers.Setting {
	s = inAnyFrame(s)
	s.Reasoning = ""
	return s
}

// asOneReply returns a setting less all that its rounds or its board bring, and in any frame.
func asOneReply(s answers.Setting) answers.Setting {
	s = inAnyFrame(s)
	s.Loops = 1
	s.Threshold = 0
	s.Lambda = 0
	s.KeepByIoU = false
	s.Metric = ""
	s.Moves = 0
	s.View = ""
	s.Extras.Tools = ""
	s.Template = task.Template{Rules: s.Template.Rules, Example: s.Template.Example, Task: s.Template.Task}
	return s
}

// isOneReplyOf reports whether a setting of one reply differs from a twin's only in the frame and in what the twin's
// condition brings.
func isOneReplyOf(single, twin answers.Setting) bool {
	single = asOneReply(single)
	if twin.Moves > 0 { // an agent has none of what words or checks a written answer
		single.Template.Task = ""
		single.Structured = false
		single.Retries = 0
	}
	return single.ID() == asOneReply(twin).ID()
}

// frameSeries is rows whose settings differ only in the frame.
type frameSeries []*results.Row

func seriesAmong(rows []*results.Row) []frameSeries {
	var all []frameSeries
	for _, rows := range groupedBy(rows, func(r *results.Row) string { return inAnyFrame(r.Setting).ID() }) {
		all = append(all, rows)
	}
	return all
}

// inEveryFrame returns a row with those that differ from it only in the frame.
func (b *builder) inEveryFrame(r *results.Row) frameSeries {
	id := inAnyFrame(r.Setting).ID()
	return where(b.rows, func(other *results.Row) bool { return inAnyFrame(other.Setting).ID() == id })
}

func (s frameSeries) setting() answers.Setting { return s[0].Setting }

// in returns the row that was asked in a frame, or nil.
func (s frameSeries) in(frame task.Frame) *results.Row {
	i := slices.IndexFunc(s, func(r *results.Row) bool { return frameOf(r) == frame })
	if i < 0 {
		return nil
	}
	return s[i]
}

func frameOf(r *results.Row) task.Frame { return cmp.Or(r.Setting.Frame, task.CanvasFrame) }

// answeredByAll returns the items on which each of some rows has a result.
func answeredByAll(rows ...*results.Row) itemSet {
	shared := itemsOf(rows[0].Answers())
	for _, r := range rows[1:] {
		shared = shared.sharedWith(itemsOf(r.Answers()))
	}
	return shared
}

// rowsWithResultsOn returns the rows that have a result on any of some items.
func rowsWithResultsOn(rows []*results.Row, items itemSet) []*results.Row {
	return where(rows, func(r *results.Row) bool { return len(itemsOf(onItems(r.Answers(), items))) > 0 })
}
