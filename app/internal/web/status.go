package web

import (
	"cmp"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// Status is how recruiting by link stands. It reads no events and judges no trial, so it is cheap to ask for often.
// Who counts by the protocol's rules of exclusion is for results.Roster to say.
type Status struct {
	Study string `json:"study"`
	// Planned is 0 if the study has no set number.
	Planned int `json:"planned"`
	// Arrived counts those who answered the consent, either way, and is the sum of the rest.
	Arrived     int `json:"arrived"`
	Declined    int `json:"declined"`
	Withdrew    int `json:"withdrew"`
	Working     int `json:"working"`
	Finished    int `json:"finished"`
	DroppedOut  int `json:"dropped_out"`
	ScreenedOut int `json:"screened_out"`
	Excluded    int `json:"excluded"`

	Cells  []CellStatus   `json:"cells"`
	People []PersonStatus `json:"people"`
}

// CellStatus counts a condition's places on one list. Within participants, the condition is the first.
type CellStatus struct {
	Condition study.Condition `json:"condition"`
	List      int             `json:"list"`
	Planned   int             `json:"planned"`
	Working   int             `json:"working"`
	Finished  int             `json:"finished"`
}

// PersonStatus is how far one participant has come.
type PersonStatus struct {
	ID         string          `json:"participant"`
	Number     int             `json:"number"`
	Condition  study.Condition `json:"condition"`
	List       int             `json:"list"`
	Standing   study.Standing  `json:"standing"`
	TrialsDone int             `json:"trials_done"`
	Trials     int             `json:"trials"`
	Started    time.Time       `json:"started"`
	LastSeen   time.Time       `json:"last_seen"`
}

// StatusOf reads the status of a study from its workspace, whichever program serves it.
// Those who declined or withdrew include any in the lab, since nothing is kept of them but the count.
func StatusOf(workspace *store.Store, s *study.Study, o Options, now time.Time) (Status, error) {
	visits, err := visitsOf(workspace, s, o.Pilot)
	if err != nil {
		return Status{}, err
	}
	pool, err := s.Pool(workspace)
	if err != nil {
		return Status{}, err
	}
	tally, err := pool.Tally(workspace, o.Pilot)
	if err != nil {
		return Status{}, err
	}

	status := Status{Study: pool.Title(), Declined: tally.Declined, Withdrew: tally.Withdrew, People: []PersonStatus{}}
	status.Arrived = len(visits) + tally.Declined + tally.Withdrew
	if planned := cmp.Or(o.Participants, s.Protocol.Participants); planned < study.MaxRehearsed {
		status.Planned = planned
	}
	for number := 1; number <= status.Planned; number++ {
		status.cellOf(placeOf(s, number)).Planned++
	}

	abandonedBefore := now.Add(-cmp.Or(o.AbandonAfter, DefaultAbandonAfter))
	for _, v := range visits {
		p := placeOf(s, v.Number)
		p.ID = v.ID
		p.Standing = standingOf(v, abandonedBefore)
		p.TrialsDone = v.TrialsDone
		p.Started = v.At
		p.LastSeen = v.SeenAt
		status.add(p)
	}
	return status, nil
}

func placeOf(s *study.Study, number int) PersonStatus {
	dealt := &study.Record{Trials: s.Plan(number)}
	cell := results.CellOf(dealt)
	return PersonStatus{Number: number, Condition: cell.Condition, List: cell.List, Trials: len(dealt.Trials)}
}

// cellOf adds the cell if it is new. The pointer is good until the next call.
func (s *Status) cellOf(p PersonStatus) *CellStatus {
	i := slices.IndexFunc(s.Cells, func(c CellStatus) bool { return c.Condition == p.Condition && c.List == p.List })
	if i < 0 {
		i = len(s.Cells)
		s.Cells = append(s.Cells, CellStatus{Condition: p.Condition, List: p.List})
	}
	return &s.Cells[i]
}

func (s *Status) add(p PersonStatus) {
	s.People = append(s.People, p)
	cell := s.cellOf(p)

	switch p.Standing {
	case study.StandingWorking:
		s.Working++
		cell.Working++
	case study.StandingFinished:
		s.Finished++
		cell.Finished++
	case study.StandingDroppedOut:
		s.DroppedOut++
	case study.StandingScreenedOut:
		s.ScreenedOut++
	case study.StandingExcluded:
		s.Excluded++
	}
}
