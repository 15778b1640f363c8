package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// WatchEvery is how often the front ends ask for the status.
const WatchEvery = 2 * time.Second

// Serving is what a workspace remembers of how a study was served, so that any program can watch it.
type Serving struct {
	StudyID      string
	Address      Address
	Platform     Platform
	SingleUse    bool
	Pilot        bool
	Participants int
	AbandonAfter time.Duration
	Devices      []string
}

func servingsKey(studyName string) string { return "web.servings." + studyName }

// servingsOf returns the last of each version's pilots, and of its real participants. The latest comes first.
func servingsOf(workspace *store.Store, studyName string) ([]Serving, error) {
	return store.State[[]Serving](workspace, servingsKey(studyName))
}

func (s *Server) rememberServing() error {
	o, name := s.options, s.study.Protocol.Name
	servings, err := servingsOf(s.workspace, name)
	if err != nil {
		return err
	}

	isReplaced := func(old Serving) bool { return old.StudyID == s.study.ID && old.Pilot == o.Pilot }
	servings = slices.Insert(slices.DeleteFunc(servings, isReplaced), 0, Serving{
		StudyID:      s.study.ID,
		Address:      s.address,
		Platform:     o.Platform,
		SingleUse:    o.SingleUse,
		Pilot:        o.Pilot,
		Participants: o.Participants,
		AbandonAfter: o.AbandonAfter,
		Devices:      o.Devices,
	})
	return store.SetState(s.workspace, servingsKey(name), servings)
}

// LastServing returns how any version of a study was last served from the workspace, if one ever was.
func LastServing(workspace *store.Store, studyName string) (Serving, bool, error) {
	servings, err := servingsOf(workspace, studyName)
	if len(servings) == 0 {
		return Serving{}, false, err
	}
	return servings[0], true, err
}

// Page is the link without a platform's blanks.
func (s Serving) Page() string {
	page, _, _ := strings.Cut(s.Address.Link, "?")
	return page
}

func servingLock(studyName string) string { return "serve-" + studyName }

// claimServing tries more than once, since a program that watches takes the lock for an instant.
func claimServing(workspace *store.Store, studyName string) (release func(), isFree bool) {
	const tries, pause = 5, 20 * time.Millisecond
	for range tries {
		release, isFree = workspace.Claim(servingLock(studyName))
		if isFree {
			break
		}
		time.Sleep(pause)
	}
	return release, isFree
}

// isServed asks the lock, which a killed server lets go of too.
func isServed(workspace *store.Store, studyName string) bool {
	release, isFree := workspace.Claim(servingLock(studyName))
	release()
	return !isFree
}

// Working counts those whom closing the server would hold up. It serves pilots and earlier versions too.
func (s *Server) Working() (int, error) {
	visits, err := s.workspace.Visits(s.study.Protocol.Name)
	working := 0
	for _, v := range visits {
		if standingOf(v, s.abandonedBefore()) == study.StandingWorking {
			working++
		}
	}
	return working, err
}

// Audience says whom to watch.
type Audience int

// The audiences.
const (
	// LastServed are the pilots if the study was last served as a pilot, and otherwise the real participants.
	LastServed Audience = iota
	Pilots
	RealParticipants
)

// Live is a study's status under the options that it was served with.
type Live struct {
	Status
	Pilots bool `json:"pilots"`
	// Listening says whether a server admits these people now, and Link is where, if it does.
	Listening bool   `json:"listening"`
	Link      string `json:"link,omitempty"`
	// Serving is empty if the study was never served to these people from this workspace.
	Serving Serving `json:"-"`
}

// Watch reads how a study stands, whichever program serves it.
func Watch(workspace *store.Store, s *study.Study, who Audience, now time.Time) (Live, error) {
	servings, err := servingsOf(workspace, s.Protocol.Name)
	if err != nil {
		return Live{}, err
	}
	pool, err := s.Pool(workspace)
	if err != nil {
		return Live{}, err
	}

	live := Live{Pilots: who == Pilots}
	fits := func(each Serving) bool {
		return pool.Has(each.StudyID) && (who == LastServed || each.Pilot == live.Pilots)
	}
	if i := slices.IndexFunc(servings, fits); i >= 0 {
		live.Serving = servings[i]
		live.Pilots = live.Serving.Pilot
		live.Listening = i == 0 && isServed(workspace, s.Protocol.Name)
	}
	if live.Listening {
		live.Link = live.Serving.Address.Link
	}

	o := Options{Pilot: live.Pilots, Participants: live.Serving.Participants, AbandonAfter: live.Serving.AbandonAfter}
	live.Status, err = StatusOf(workspace, s, o, now)
	return live, err
}

// IsFilled reports whether all of a cell's planned places have been finished.
func (c CellStatus) IsFilled() bool { return c.Planned > 0 && c.Finished >= c.Planned }

// CellsFilled counts the cells that are filled, and those that have planned places.
func CellsFilled(cells []CellStatus) (filled, planned int) {
	for _, c := range cells {
		if c.Planned > 0 {
			planned++
		}
		if c.IsFilled() {
			filled++
		}
	}
	return filled, planned
}

// Headline is such as "shapes v1: 12 finished of 200 planned".
func (l Live) Headline() string {
	title := l.Study
	if l.Pilots {
		title += ", pilots"
	}
	if l.Planned == 0 {
		return fmt.Sprintf("%s: %d finished, with no planned size", title, l.Finished)
	}
	return fmt.Sprintf("%s: %d finished of %d planned", title, l.Finished, l.Planned)
}
