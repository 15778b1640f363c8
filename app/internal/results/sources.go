package results

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

const allResults = "All results"

// Load reads what a report is made of: a run's results, as LoadRuns does, or for a nil run all that the workspace has
// on the current edition of figures that are not rejected, without the trash. Answers to dropped questions are left
// out of both.
func Load(ctx context.Context, workspace *store.Store, run *experiment.Run) (*Set, error) {
	if run != nil {
		return LoadRuns(ctx, workspace, []experiment.Run{*run})
	}

	l, s, err := loadWorkspace(ctx, workspace, nil)
	if err != nil {
		return nil, err
	}
	if err := s.keepCurrent(l.editions); err != nil {
		return nil, err
	}
	return s, l.finish(ctx, s)
}

// LoadEveryEdition reads all of a workspace's results, to look at one by one. No mean should be taken over them.
// It alone uses the cache.
func LoadEveryEdition(ctx context.Context, workspace *store.Store) (*Set, error) {
	batches, err := workspace.Batches()
	if err != nil {
		batches = nil // the answers may be readable though their stamps are not
	}
	return loadEveryEdition(ctx, workspace, batches)
}

func loadEveryEdition(ctx context.Context, workspace *store.Store, batches []store.Batch) (*Set, error) {
	l, s, err := loadWorkspace(ctx, workspace, batches)
	if err != nil {
		return nil, err
	}
	s.hasEveryEdition = true
	return s, l.finish(ctx, s)
}

// loadWorkspace does without the cache if it is given no batches.
func loadWorkspace(ctx context.Context, workspace *store.Store, batches []store.Batch) (*loader, *Set, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, nil, err
	}
	runs, err := experiment.Runs(workspace)
	if err != nil {
		return nil, nil, err
	}

	s := newSet(allResults, workspace)
	s.isWholeWorkspace = true
	l.addRuns(s, runs)
	l.warnOfUnusedSeeds(s, runs, runs)
	stored, err := l.storedInBatches(ctx, s, batches)
	if err != nil {
		return nil, nil, err
	}
	s.addAll(stored)
	if err := l.addStudies(ctx, s, l.everyParticipant(), func(*Item) bool { return true }); err != nil {
		return nil, nil, err
	}

	if err := l.loadTrash(); err != nil {
		return nil, nil, err
	}
	l.leaveOutTrash(s)
	return l, s, nil
}

// LoadRuns reads the answers of some runs, the last started first, with people's on the same items.
// They keep the editions that they were given. An earlier run joins only if it can share a table with the later ones.
func LoadRuns(ctx context.Context, workspace *store.Store, runs []experiment.Run) (*Set, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}

	everyRun, err := experiment.Runs(workspace)
	if err != nil {
		return nil, err
	}

	filedAt, _ := l.catalogue.FilingOf(runs[0].ID)
	if err := l.fileAsAt(filedAt); err != nil {
		return nil, err
	}

	s := newSet(runs[0].Name, workspace)
	s.Metric = metricOf(runs[0].Summary)
	joined, stored, err := l.join(ctx, s, runs)
	if err != nil {
		return nil, err
	}
	l.addRuns(s, joined)
	l.warnOfUnusedSeeds(s, joined, everyRun)
	s.addAll(stored)
	s.dropUnusedItems()

	isAsked := func(it *Item) bool { return s.Item(it.Edition) != nil }
	if err := l.addStudies(ctx, s, l.everyParticipant(), isAsked); err != nil {
		return nil, err
	}
	s.warnOfChanges()
	l.noteTrash(s)
	return s, l.finish(ctx, s)
}

// join returns the runs that agree on the metric and on each item's edition, and their answers, each once.
func (l *loader) join(ctx context.Context, s *Set, runs []experiment.Run) ([]experiment.Run, []*Answer, error) {
	var joined []experiment.Run
	var all []*Answer
	editionOf := map[string]string{}
	taken := map[string]bool{}
	hasOtherEdition := func(a *Answer) bool {
		edition, known := editionOf[a.Item.ID]
		return known && edition != a.Item.Edition
	}

	for _, run := range runs {
		if metricOf(run.Summary) != s.Metric {
			s.warn("The run %s has this name too, but another metric. Report on it by its id.", run.ID)
			continue
		}
		own, err := l.stored(ctx, s, run.ID)
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(own, hasOtherEdition) {
			s.warn("The run %s has this name too, but other editions of the items. Report on it by its id.", run.ID)
			continue
		}

		joined = append(joined, run)
		for _, a := range own {
			editionOf[a.Item.ID] = a.Item.Edition
			if !taken[a.ID] {
				taken[a.ID] = true
				all = append(all, a)
			}
		}
	}

	if len(joined) > 1 {
		s.note("This joins the %d runs that are called %s: %s.", len(joined), s.Title, idsOf(joined))
	}
	return joined, all, nil
}

func metricOf(run experiment.Summary) refine.Metric { return cmp.Or(run.Metric, refine.Exact) }

func idsOf(runs []experiment.Run) string {
	ids := make([]string, len(runs))
	for i, run := range runs {
		ids[i] = run.ID
	}
	return strings.Join(ids, ", ")
}

// LoadStudy reads the results of a study's pool on the editions that it froze, with every other answer to those under
// a protocol.
func LoadStudy(ctx context.Context, workspace *store.Store, frozen *study.Study) (*Set, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}

	if err := l.fileAsFrozen(l.poolOf(frozen)); err != nil {
		return nil, err
	}
	if err := l.loadTrash(); err != nil {
		return nil, err
	}

	s := newSet(l.poolOf(frozen).Title(), workspace)
	if err := l.addStudies(ctx, s, l.participantsOf(frozen), func(*Item) bool { return true }); err != nil {
		return nil, err
	}
	stored, err := l.stored(ctx, s, "")
	if err != nil {
		return nil, err
	}

	isAside := func(a *Answer) bool { return a.By.FreePlay || l.removed[a.ID] || len(a.Item.Answers) == 0 }
	s.addAll(slices.DeleteFunc(stored, isAside))
	s.dropUnusedItems()
	s.warnOfChanges()
	clear(l.leftOut) // it has counted the whole workspace's
	return s, l.finish(ctx, s)
}
