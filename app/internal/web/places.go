package web

import (
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// visitsOf returns the pilots, or else the others, who came by link to the study or to a version pooled with it.
func visitsOf(workspace *store.Store, s *study.Study, pilot bool) ([]store.Visit, error) {
	visits, err := workspace.Visits(s.Protocol.Name)
	if err != nil {
		return nil, err
	}

	ids := []string{s.ID}
	if slices.ContainsFunc(visits, func(v store.Visit) bool { return v.Study != s.ID }) {
		pool, err := s.Pool(workspace)
		if err != nil {
			return nil, err
		}
		ids = pool.IDs()
	}
	isOther := func(v store.Visit) bool { return v.Pilot != pilot || !slices.Contains(ids, v.Study) }
	return slices.DeleteFunc(visits, isOther), nil
}

func standingOf(v store.Visit, abandonedBefore time.Time) study.Standing {
	switch {
	case v.Ruling == study.Exclude:
		return study.StandingExcluded
	case v.State == store.VisitFinished:
		return study.StandingFinished
	case v.State == store.VisitScreenedOut:
		return study.StandingScreenedOut
	case v.SeenAt.Before(abandonedBefore):
		return study.StandingDroppedOut
	}
	return study.StandingWorking
}

// holdsPlace goes by the standing alone, so the protocol's rules of exclusion reopen no place.
func holdsPlace(s study.Standing) bool {
	return s == study.StandingWorking || s == study.StandingFinished
}

// openPlace returns the lowest number that nobody holds. Numbers go through the design's cells in turn,
// so this keeps them balanced.
func openPlace(visits []store.Visit, places int, abandonedBefore time.Time) (number int, isOpen bool) {
	held := map[int]bool{}
	holders := 0
	for _, v := range visits {
		if holdsPlace(standingOf(v, abandonedBefore)) {
			held[v.Number] = true
			holders++
		}
	}

	number = 1
	for held[number] {
		number++
	}
	return number, holders < places
}
