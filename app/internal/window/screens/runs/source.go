package runs

import (
	"context"
	"fmt"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// What is on show has a key, which the workspace stores: a run's id, or one of these.
const (
	editorKey     = ""
	allResultsKey = "all"
	sampleKey     = "sample"
)

// source is an entry of the list: all results, a run, or the sample.
type source struct {
	key string
	run *experiment.Run // nil unless it is one
}

func sourcesOf(runs []experiment.Run) []source {
	sources := []source{{key: allResultsKey}}
	for i := range runs {
		sources = append(sources, source{key: runs[i].ID, run: &runs[i]})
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
		return results.Sample(ctx)
	}
	return results.Load(ctx, workspace, s.run)
}
