package ui

import (
	"context"
	"sync"
	"time"

	"tangram-workbench/app/internal/guard"
)

// Saver writes to the workspace in order, off the UI thread. A write that
// fails stays at the head of the queue and is tried again, so nothing is dropped.
type Saver struct {
	mu      sync.Mutex
	queue   []func() error
	failure error
	drained chan struct{} // closed while the queue is empty
	wake    chan struct{}
	changed func()
}

// NewSaver starts a saver that runs until ctx ends. It calls changed, from
// any goroutine, whenever State may have changed.
func NewSaver(ctx context.Context, changed func()) *Saver {
	s := &Saver{drained: make(chan struct{}), wake: make(chan struct{}, 1), changed: changed}
	close(s.drained)
	go s.run(ctx)
	return s
}

// Save queues a write, which must not share changing data with its caller. It is safe for concurrent use.
func (s *Saver) Save(write func() error) {
	s.mu.Lock()
	if len(s.queue) == 0 {
		s.drained = make(chan struct{})
	}
	s.queue = append(s.queue, write)
	s.mu.Unlock()
	s.changed()
	s.poke()
}

func (s *Saver) poke() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// State returns how many writes are waiting, and why the first of them last failed.
func (s *Saver) State() (waiting int, failure error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue), s.failure
}

// Flush waits a moment for the queue to empty, and reports whether it did.
func (s *Saver) Flush() bool {
	s.poke()
	s.mu.Lock()
	drained := s.drained
	s.mu.Unlock()
	select {
	case <-drained:
		return true
	case <-time.After(1500 * time.Millisecond):
		return false
	}
}

func (s *Saver) run(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if s.drain() != nil {
			retry = time.After(2 * time.Second)
		}
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-retry:
		}
	}
}

func (s *Saver) drain() error {
	for {
		s.mu.Lock()
		queue := s.queue
		s.mu.Unlock()
		if len(queue) == 0 {
			return nil
		}
		err := guard.Do(queue[0])
		s.mu.Lock()
		if s.failure = err; err == nil {
			if s.queue = s.queue[1:]; len(s.queue) == 0 {
				close(s.drained)
			}
		}
		s.mu.Unlock()
		if s.changed(); err != nil {
			return err
		}
	}
}
