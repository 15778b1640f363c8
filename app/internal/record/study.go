package record

import (
	"encoding/json"
	"fmt"

	"tangram-workbench/app/internal/study"
)

// studyRows yields the trials that are results: the main ones of real participants who are not excluded.
func (e exporter) studyRows(yield func(row, error) bool) {
	studies, err := study.Stored(e.Store)
	for i := 0; i < len(studies) && err == nil; i++ {
		var reports []study.Report
		reports, err = studies[i].Reports(e.Store)
		for k := 0; k < len(reports) && err == nil; k++ {
			report := reports[k]
			for _, res := range report.Results {
				if res.Phase == study.Main && report.Counts() && !yield(e.studyRow(report, res)) {
					return
				}
			}
		}
	}
	if err != nil {
		yield(row{}, err)
	}
}

func (e exporter) studyRow(report study.Report, res study.Result) (row, error) {
	r := row{
		ID: fmt.Sprintf("%s/%d", report.ID, res.Number), Item: res.ID, Task: res.Task, Respondent: string(Person) + ":" + report.ID,
		Origin: study.Real, Time: report.At, Revision: res.Revision, Outdated: res.Outdated(e.Store), Outcome: res.Outcome, Repeat: 1,
		Notes: []string{}, Replies: []string{}, Aids: []string{string(res.Condition)},
	}
	item, dropped := e.items.Current(res.Posed())
	e.judge(&r, item, dropped, res.Answer, res.Said)
	aids := report.Study.AidsIn(res.Trial)
	for i, on := range []bool{aids.Snapping, aids.Step > 0, aids.Scores} {
		if on {
			r.Aids = append(r.Aids, []string{"snapping", fmt.Sprintf("%g° steps", aids.Step), "scores"}[i])
		}
	}
	if res.Interrupted {
		r.Notes = append(r.Notes, "interrupted")
	}
	var err error
	r.Condition, err = json.Marshal(struct {
		Protocol  string          `json:"protocol"`
		Condition study.Condition `json:"condition"`
	}{report.Study.Title(), res.Condition})
	return r, err
}
