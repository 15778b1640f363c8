package web

import (
	"context"
	"errors"

	"tangram-workbench/core/store"
)

// saver stores all the changes that are waiting in one transaction, so that many people share each wait for the disk.
type saver struct {
	workspace *store.Store
	queue     chan pending
	stopped   chan struct{}
}

type pending struct {
	change store.VisitChange
	done   chan error
}

func newSaver(workspace *store.Store) *saver {
	return &saver{workspace: workspace, queue: make(chan pending), stopped: make(chan struct{})}
}

// save returns once the change is on disk. It returns errUnknown if the participant has withdrawn.
func (s *saver) save(change store.VisitChange) error {
	p := pending{change: change, done: make(chan error, 1)}
	select {
	case s.queue <- p:
		return <-p.done
	case <-s.stopped:
		return errors.New("the server is closing")
	}
}

func (s *saver) run(ctx context.Context) {
	defer close(s.stopped)
	for {
		select {
		case first := <-s.queue:
			s.store(s.withOthers(first))
		case <-ctx.Done():
			return
		}
	}
}

func (s *saver) withOthers(first pending) []pending {
	const most = 256
	group := []pending{first}
	for len(group) < most {
		select {
		case next := <-s.queue:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

func (s *saver) store(group []pending) {
	changes := make([]store.VisitChange, len(group))
	for i, p := range group {
		changes[i] = p.change
	}

	withdrawn, err := s.workspace.SaveVisits(changes)
	for i, p := range group {
		if err == nil && withdrawn[i] {
			p.done <- errUnknown
		} else {
			p.done <- err
		}
	}
}
