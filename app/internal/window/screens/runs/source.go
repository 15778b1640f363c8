package runs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/store"
)

// What is on show has a key, which the workspace stores:
// a run's id, a study's with study.Prefix, or one of these.
const (
	editorKey     = ""
	allResultsKey = "all"
	sampleKey     = "sample"
)

// place says where a run is being worked on.
type place int

const (
	nowhere place = iota
	here
	elsewhere
)

// source is an entry of the list: all results, a run, a study, or the sample.
type source struct {
	key string
	// run and study are nil unless it is one.
	run      *experiment.Run
	study    *study.Study
	underWay place
	// progress is that of a run that is under way here.
	progress experiment.Progress
}

// listing is what the workspace has for the list, at one moment.
type listing struct {
	version string
	runs    []experiment.Run
	studies []*study.Study
	// running has the ids of the runs that any program is working on.
	running []string
}

// reread costs little while nothing has changed. It is safe off the UI thread.
func (l listing) reread(workspace *store.Store) (listing, error) {
	version, err := workspace.Version()
	if err != nil {
		return l, err
	}

	fresh := listing{version: version, runs: l.runs, studies: l.studies}
	if version != l.version {
		fresh.runs, err = experiment.Runs(workspace)
		if err != nil {
			return l, err
		}
		fresh.studies, err = study.Stored(workspace)
		if err != nil {
			return l, err
		}
	}

	for _, run := range fresh.runs {
		if run.Done < run.Planned && workspace.IsRunning(run.ID) {
			fresh.running = append(fresh.running, run.ID)
		}
	}
	return fresh, nil
}

// titleOf returns the name that a run was last given, or "" if it is new or was never renamed.
func (l listing) titleOf(runID string) string {
	if i := slices.IndexFunc(l.runs, func(r experiment.Run) bool { return r.ID == runID }); i >= 0 {
		return l.runs[i].Title
	}
	return ""
}

// sources has this window's job from its start, which is before the workspace has it.
func (l listing) sources(job *runBar) []source {
	runs := slices.Clone(l.runs)
	isTheJob := func(r experiment.Run) bool { return job.isRunning() && r.ID == job.runner.ID }
	if job.isRunning() && !slices.ContainsFunc(runs, isTheJob) {
		begun := experiment.Run{Run: store.Run{ID: job.runner.ID}, Summary: job.runner.Summary, Begun: job.startedAt}
		runs = slices.Insert(runs, 0, begun)
	}
	slices.SortStableFunc(runs, func(a, b experiment.Run) int { return b.Begun.Compare(a.Begun) })

	sources := []source{{key: allResultsKey}}
	for i, run := range runs {
		s := source{key: run.ID, run: &runs[i]}
		switch {
		case isTheJob(run):
			s.underWay = here
			s.setProgress(job.runner.Progress())
		case slices.Contains(l.running, run.ID):
			s.underWay = elsewhere
		}
		sources = append(sources, s)
	}

	for _, frozen := range slices.Backward(l.studies) {
		sources = append(sources, source{key: study.Prefix + frozen.ID, study: frozen})
	}
	return append(sources, source{key: sampleKey})
}

func (s *source) setProgress(p experiment.Progress) {
	s.progress = p
	s.run.Done, s.run.Failed, s.run.Planned = p.Done, p.Failed, p.Total
}

// matches reports whether each word of a search is in the source's name or tags.
func (s source) matches(search string) bool {
	name, _ := s.describe()
	return panels.ParseQuery(search).Matches(name, s.tags())
}

func (s source) describe() (name, detail string) {
	switch {
	case s.key == allResultsKey:
		return "All results", "Runs, studies and predictions"
	case s.key == sampleKey:
		return "Recorded sample", "A small open model, run for real"
	case s.study != nil:
		return s.study.Title(), "A study, on the items that it froze"
	}

	count := fmt.Sprintf("%d of %d", s.run.Done, s.run.Planned)
	if s.run.Failed > 0 {
		count += fmt.Sprintf(", %d failed", s.run.Failed)
	}
	switch {
	case s.progress.Stopping:
		return s.run.Name, "Stopping: " + count
	case s.progress.Paused:
		return s.run.Name, "Paused: " + count
	case s.underWay == here:
		return s.run.Name, "Running: " + count
	case s.underWay == elsewhere:
		return s.run.Name, "Running elsewhere: " + count
	}
	return s.run.Name, count + ", " + s.run.Begun.Local().Format("2 Jan 15:04")
}

// tags returns a run's as they are shown, or "".
func (s source) tags() string {
	if s.run == nil || s.run.Tags == "" {
		return ""
	}
	return "#" + strings.Join(strings.Fields(s.run.Tags), " #")
}

// canStartAgain holds for a finished run too, which then asks the items that have been corrected since.
func (s source) canStartAgain() bool { return s.run != nil && s.underWay == nowhere }

func (s source) canResume() bool { return s.canStartAgain() && s.run.Done < s.run.Planned }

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
