package results

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// answerRow is a line of "tangram export answers".
type answerRow struct {
	*Scores
	steps     []refine.Step
	condition json.RawMessage
	// runs are those that call for the answer, the first started first. A study stands for one.
	runs []runName
}

type runName struct{ id, name string }

// ofReplies returns a text from each of the respondent's replies, without a judge's.
func (r answerRow) ofReplies(part func(*model.Reply) string) []string {
	texts := []string{}
	for _, step := range r.steps {
		if step.Reply != nil && step.Stage != refine.ByJudge {
			texts = append(texts, part(step.Reply))
		}
	}
	return texts
}

func (r answerRow) replies() []string {
	return r.ofReplies(func(reply *model.Reply) string { return reply.Text })
}

func (r answerRow) thinkingCell() value {
	traces := r.ofReplies(func(reply *model.Reply) string { return reply.Thinking })
	if !slices.ContainsFunc(traces, func(trace string) bool { return trace != "" }) {
		return absent{}
	}
	return nested(traces)
}

func (r answerRow) firstRun() runName {
	if len(r.runs) == 0 {
		return runName{}
	}
	return r.runs[0]
}

func (r answerRow) runsCell() value {
	ids := make(list, len(r.runs))
	for i, run := range r.runs {
		ids[i] = run.id
	}
	return ids
}

// modeCell is only for the participants of a study.
func (r answerRow) modeCell() value {
	if r.Answer.ByLink {
		return text(study.Web)
	}
	return valueIf(r.Answer.Participant != "", text(study.Lab))
}

// secondsCell is null where no clock ran: for baselines, predictions, pasted replies and a person's free play.
func (r answerRow) secondsCell() value {
	a := r.Answer
	isUntimedLog := a.By.Setting.IsFromLog() && a.Usage.Seconds == 0
	if isUntimedLog || a.Usage.Calls == 0 && a.Moves == 0 && a.Participant == "" {
		return null{}
	}
	return number(a.Usage.Seconds)
}

// settingInWords leaves out a group's head count, which a single line does not know.
func (r *Row) settingInWords() string {
	if r.Group != nil {
		return r.Group.Setting()
	}
	return r.Describe()
}

func (r answerRow) stepsCell() value {
	if len(r.steps) == 0 {
		return absent{}
	}
	return nested(r.steps)
}

// WriteJSON writes every answer as a line of JSON, with the raster IoU at a dilation.
func WriteJSON(w io.Writer, workspace *store.Store, dilate int) error {
	out := bufio.NewWriter(w)
	var line []byte
	for row, err := range answerRows(workspace, dilate) {
		if err != nil {
			return err
		}
		line, err = answerColumns.appendJSON(line[:0], row)
		if err != nil {
			return err
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteCSV writes every answer as a row of CSV. Poses and replies are JSON within their cells.
func WriteCSV(w io.Writer, workspace *store.Store, dilate int) error {
	return answerColumns.writeCSV(w, plainCells, answerRows(workspace, dilate))
}

// answerRows yields the stored answers and then the trials that are results, without those in the trash.
// It holds one at a time, so its memory does not grow with the workspace.
func answerRows(workspace *store.Store, dilate int) iter.Seq2[answerRow, error] {
	return func(yield func(answerRow, error) bool) {
		l, err := newLoader(workspace)
		if err != nil {
			yield(answerRow{}, err)
			return
		}

		if err := l.loadTrash(); err != nil {
			yield(answerRow{}, err)
			return
		}
		runs, err := experiment.Runs(workspace)
		if err != nil {
			yield(answerRow{}, err)
			return
		}

		for stored, err := range workspace.Answers() {
			if err != nil {
				yield(answerRow{}, err)
				return
			}
			if l.leavesOut(stored) {
				continue
			}
			if !yield(l.storedRow(stored, runs, dilate)) {
				return
			}
		}
		l.yieldTrialRows(dilate, yield)
	}
}

func (l *loader) storedRow(stored store.Answer, runs []experiment.Run, dilate int) (answerRow, error) {
	steps, err := answers.Steps(l.workspace, stored)
	if err != nil {
		return answerRow{}, err
	}
	a, err := l.answer(stored, steps)
	if err != nil {
		return answerRow{}, err
	}
	l.tilings.share(a.Item)

	row := answerRow{Scores: scoresOf(a, dilate), steps: steps, condition: stored.Condition}
	if stored.Setting == "" {
		return row, nil
	}
	row.runs, err = l.runsWith(stored, runs)
	if err != nil {
		return answerRow{}, err
	}
	condition, err := l.settings.ConditionOf(stored)
	if err != nil {
		return answerRow{}, err
	}
	row.condition, err = json.Marshal(condition)
	return row, err
}

// runsWith finds an answer's runs. One that its run has replaced, after a correction, has none.
func (l *loader) runsWith(stored store.Answer, runs []experiment.Run) ([]runName, error) {
	ids, err := l.workspace.RunsWith(stored.ID)
	if err != nil {
		return nil, err
	}

	var names []runName
	for _, run := range slices.Backward(runs) {
		if slices.Contains(ids, run.ID) {
			names = append(names, runName{id: run.ID, name: run.Name})
		}
	}
	return names, nil
}

func (l *loader) yieldTrialRows(dilate int, yield func(answerRow, error) bool) {
	for p, err := range l.everyParticipant() {
		if err != nil {
			yield(answerRow{}, err)
			return
		}
		if !p.Counts() {
			continue
		}
		for _, t := range p.MainTrials() {
			if !l.hasItemInTrash(t.Answer.Item) && !yield(trialAnswerRow(p.Study, t, dilate)) {
				return
			}
		}
	}
}

func trialAnswerRow(s *study.Study, t Trial, dilate int) (answerRow, error) {
	condition, err := json.Marshal(struct {
		Protocol  string          `json:"protocol"`
		Condition study.Condition `json:"condition"`
	}{s.Title(), t.Condition})
	runs := []runName{{id: s.ID, name: s.Title()}}
	return answerRow{Scores: scoresOf(t.Answer, dilate), condition: condition, runs: runs}, err
}
