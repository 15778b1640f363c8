package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// The values of the axis twin that are no condition of a study.
const (
	noTwin   study.Condition = "none"
	eachTwin study.Condition = "each"
)

func (g Grid) hasTwins() bool {
	return slices.ContainsFunc(g.Twin, func(c study.Condition) bool { return c != noTwin && c != "" })
}

// conditionsMeant puts a study's conditions in place of eachTwin.
func conditionsMeant(twins []study.Condition, protocol *study.Protocol) []study.Condition {
	var meant []study.Condition
	for _, twin := range twins {
		if twin == eachTwin {
			meant = append(meant, protocol.Conditions...)
		} else {
			meant = append(meant, twin)
		}
	}
	return meant
}

// asTwinIn gives a point the tries or the board that people have in its twin's condition, whatever its grid says.
func (p point) asTwinIn(protocol *study.Protocol) point {
	switch p.twin {
	case study.Numeric:
		p.Loops = 1
		p.Moves = 0
	case study.Feedback:
		p.Loops = protocol.Feedback.Submissions
		p.Moves = 0
		p.Feedback = refine.IoUFeedback
		p.Metric = refine.Exact
		p.Threshold = protocol.Feedback.Threshold
		p.KeepByIoU = true // as a person's best try counts
	case study.Apart:
		p.Moves = cmp.Or(p.Moves, agent.UsualMoves)
		p.View = task.ApartView
	case study.Overlay:
		p.Moves = cmp.Or(p.Moves, agent.UsualMoves)
		p.View = task.OverlayView
	}
	return p
}

// awaitsStudy reports whether the experiment has twins and names no items, so that the workspace's study is meant.
func (e *Experiment) awaitsStudy() bool {
	written := append([]Grid{e.Grid}, e.Settings...)
	namesSet := func(g Grid) bool { return len(g.Set) > 0 }
	return len(e.Study) == 0 && !slices.ContainsFunc(written, namesSet) && slices.ContainsFunc(written, Grid.hasTwins)
}

// planOnOnlyStudy names the study in the run's text, so that the run can be resumed when there are others.
func (e *Experiment) planOnOnlyStudy(s *store.Store, shard Shard) (*Plan, error) {
	pools, err := study.Pools(s)
	if err != nil {
		return nil, err
	}

	titles := make([]string, len(pools))
	for i, pool := range pools {
		titles[i] = pool.Latest().Title()
	}
	switch len(titles) {
	case 0:
		return nil, errors.New("twins need a study, and the workspace has none: a study is frozen by its first " +
			"participant or pack. Without people, the preset formats and the setting moves still compare a model with itself")
	case 1:
		named := *e
		named.Study = titles
		return named.PlanFor(s, shard)
	}
	return nil, e.places.Fault("study", fmt.Sprintf("name the one to match: %s", strings.Join(titles, ", ")))
}
