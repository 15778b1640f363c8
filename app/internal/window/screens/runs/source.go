package runs

import (
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// What is on show has a key, which the workspace stores:
// a run's id, a study's with results.StudyPrefix, or one of these.
const (
	editorKey     = ""
	allResultsKey = "all"
	sampleKey     = "sample"
)

// source is an entry of the list: all results, a run, a study, or the sample.
type source struct {
	key string
	// run and study are nil unless it is one.
	run   *experiment.Run
	study *study.Study
}

func sourcesOf(runs []experiment.Run, studies []*study.Study) []source {
	sources := []source{{key: allResultsKey}}
	for i := range runs {
		sources = append(sources, source{key: runs[i].ID, run: &runs[i]})
	}
	for _, frozen := range slices.Backward(studies) {
		sources = append(sources, source{key: results.StudyPrefix + frozen.ID, study: frozen})
	}
	return append(sources, source{key: sampleKey})
}

func (s source) describe() (name, detail string) {
	switch s.key {
	case allResultsKey:
		return "All results", "runs, studies and predictions"
	case sampleKey:
		return "Recorded sample", "a small open model, run for real"
	}

	if s.study != nil {
		return s.study.Title(), "a study, on the items that it froze"
	}

	detail = fmt.Sprintf("%d of %d, %s", s.run.Done, s.run.Planned, s.run.At.Local().Format("2 Jan 15:04"))
	if s.run.Failed > 0 {
		detail = fmt.Sprintf("%d failed, %s", s.run.Failed, detail)
	}
	return s.run.Name, detail
}

func (s source) canResume() bool { return s.run != nil && s.run.Done < s.run.Planned }

// read returns the source's answers. The zero source has all the workspace's.
func (s source) read(ctx context.Context, workspace *store.Store) (*results.Set, error) {
	if s.key == sampleKey {
		return results.SampleIn(ctx, workspace)
	}
	if s.study != nil {
		return results.LoadStudy(ctx, workspace, s.study)
	}
	return results.Load(ctx, workspace, s.run)
}
