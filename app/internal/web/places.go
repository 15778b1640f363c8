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

// Standing says what has become of someone who came by link.
type Standing string

// The standings. Only the first two hold a place.
const (
	Working  Standing = "working"
	Finished Standing = "finished"
	// DroppedOut have done nothing for too long. They may still come back, and finish.
	DroppedOut  Standing = "dropped_out"
	ScreenedOut Standing = "screened_out"
	// Excluded is by the experimenter's own ruling. The protocol's rules reopen no place.
	Excluded Standing = "excluded"
)

func standingOf(v store.Visit, abandonedBefore time.Time) Standing {
	switch {
	case v.Ruling == study.Exclude:
		return Excluded
	case v.State == store.VisitFinished:
		return Finished
	case v.State == store.VisitScreenedOut:
		return ScreenedOut
	case v.SeenAt.Before(abandonedBefore):
		return DroppedOut
	}
	return Working
}

func (s Standing) holdsPlace() bool { return s == Working || s == Finished }

// openPlace returns the lowest number that nobody holds. Numbers go through the design's cells in turn,
// so this keeps them balanced.
func openPlace(visits []store.Visit, places int, abandonedBefore time.Time) (number int, isOpen bool) {
	held := map[int]bool{}
	holders := 0
	for _, v := range visits {
		if standingOf(v, abandonedBefore).holdsPlace() {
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
