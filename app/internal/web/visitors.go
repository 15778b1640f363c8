package web

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// visitor is a participant whom the server has in memory. All of it can be read again from the workspace.
type visitor struct {
	sync.Mutex
	study *study.Study
	visit store.Visit
	// session is nil until it is needed, and after a write has failed.
	session  *study.Remote
	requests *rate.Limiter
	// heard is the time of the last request. It belongs to the lock of visitors.
	heard time.Time
}

func newVisitor(s *study.Study, visit store.Visit) *visitor {
	return &visitor{study: s, visit: visit, requests: rate.NewLimiter(60, 300)}
}

// change gathers what is to be stored of the visitor now.
func (v *visitor) change(now time.Time) (store.VisitChange, error) {
	first, events := v.session.Unsaved()
	rows, err := study.Rows(events)
	if len(events) > 0 {
		v.visit.SeenAt = now
	}
	v.visit.TrialsDone, v.visit.State = v.session.Progress()
	return store.VisitChange{Visit: v.visit, First: first, Events: rows}, err
}

// visitors holds at most one visitor for each participant.
type visitors struct {
	mutex sync.Mutex
	byID  map[string]*visitor
	// idOf is by the hash of a token. It may be out of date, so a visitor's own token decides.
	idOf map[string]string
}

func newVisitors() *visitors {
	return &visitors{byID: map[string]*visitor{}, idOf: map[string]string{}}
}

// add returns the visitor that is held for the participant, which is this one unless there was another.
func (all *visitors) add(v *visitor) *visitor {
	all.mutex.Lock()
	defer all.mutex.Unlock()

	all.idOf[v.visit.Token] = v.visit.ID
	if held, ok := all.byID[v.visit.ID]; ok {
		held.heard = v.heard
		return held
	}
	all.byID[v.visit.ID] = v
	return v
}

func (all *visitors) touch(tokenHash string, now time.Time) (*visitor, bool) {
	all.mutex.Lock()
	defer all.mutex.Unlock()

	v, ok := all.byID[all.idOf[tokenHash]]
	if ok {
		v.heard = now
	}
	return v, ok
}

func (all *visitors) forget(id string) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	delete(all.byID, id)
}

// forgetBefore lets go of those who have not been heard since then, and returns when anyone was last heard.
func (all *visitors) forgetBefore(then time.Time) (lastHeard time.Time) {
	all.mutex.Lock()
	defer all.mutex.Unlock()

	for id, v := range all.byID {
		if v.heard.After(lastHeard) {
			lastHeard = v.heard
		}
		if v.heard.Before(then) {
			delete(all.byID, id)
		}
	}
	for token, id := range all.idOf {
		if all.byID[id] == nil {
			delete(all.idOf, token)
		}
	}
	return lastHeard
}
