package results

import (
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// nameLabRows says "lab" in the rows of the pools that also have people from the web. Other studies need not say it.
func (s *Set) nameLabRows() {
	hasWeb := map[string]bool{}
	for _, row := range s.Rows {
		if row.Group != nil && row.Group.Mode == study.Web {
			hasWeb[row.poolID] = true
		}
	}
	for _, row := range s.Rows {
		if row.Group != nil && row.Group.Mode == "" && hasWeb[row.poolID] {
			row.Group.Mode = study.Lab
		}
	}
}

// noteWebConduct adds what only someone who came by link has.
func (p *Participant) noteWebConduct(now time.Time) {
	p.raiseFlags()
	for _, t := range p.Finished {
		t.Answer.ByLink = true
	}

	// The server's clock may be ahead of this one.
	idle := now.Sub(p.At.Add(recordedTimes(p.Record).length)).Abs()
	p.IsWorking = !p.IsOver() && idle < study.UsualPatience
}

// IsPending reports whether the participant does not count yet, and is still at their trials.
func (p *Participant) IsPending() bool {
	return p.IsWorking && !p.Complete() && p.Excluded != "" && p.Ruling != study.Exclude
}

// CanResume reports whether the session can go on in the window. One that began by link goes on only by link.
func (p *Participant) CanResume() bool { return !p.IsOver() && !p.CameByLink() }

// Everyone returns the people of the lab and then those of the web.
func (r *Roster) Everyone() []*Participant {
	if r.Web == nil {
		return r.People
	}
	return slices.Concat(r.People, r.Web.People)
}

// CheckBothModes reports why there is no lab and web to pool.
func (r *Roster) CheckBothModes() error {
	isReal := func(p *Participant) bool { return !p.Pilot }
	switch {
	case r.Web == nil || !slices.ContainsFunc(r.Web.People, isReal):
		return fmt.Errorf("%s has no participants from the web to pool with the lab's", r.Pool.Title())
	case !slices.ContainsFunc(r.People, isReal):
		return fmt.Errorf("%s has no participants from the lab to pool with the web's", r.Pool.Title())
	}
	return nil
}

// ChooseModes records the choice to count the lab and the web together, or apart again.
func (r *Roster) ChooseModes(workspace *store.Store, together bool, by study.Signature) error {
	if together {
		if err := r.CheckBothModes(); err != nil {
			return err
		}
	}
	return r.Pool.ChooseModes(workspace, together, by)
}
