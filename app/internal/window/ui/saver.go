package ui

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/store"
)

const (
	retryDelay    = 2 * time.Second
	flushPatience = 1500 * time.Millisecond
)

// Saver writes to the workspace in order, off the UI thread. A write that fails for a passing reason, such as a full
// disk, stays at the head of the queue and is tried again. One that can never succeed is given up and reported in
// SaveState, so that it does not hold up those behind it.
type Saver struct {
	mu       sync.Mutex
	queue    []pendingWrite
	retrying error
	lost     []LostWrite
	drained  chan struct{} // closed while the queue is empty

	wake    chan struct{}
	changed func()
}

type pendingWrite struct {
	what  string
	write func() error
}

// LostWrite is a write that was given up.
type LostWrite struct {
	What  string
	Cause error
}

// String says what was not saved, and why.
func (l LostWrite) String() string { return fmt.Sprintf("Could not save %s: %v.", l.What, l.Cause) }

// SaveState is all that is not on disk.
type SaveState struct {
	// Waiting counts the queued writes, and Retrying is why the first of them last failed, or nil.
	Waiting  int
	Retrying error
	// Lost has the writes that were given up, oldest first, until they are acknowledged.
	Lost []LostWrite
}

// NewSaver starts a saver that runs until ctx ends. It calls changed, from
// any goroutine, whenever its SaveState may have changed.
func NewSaver(ctx context.Context, changed func()) *Saver {
	s := &Saver{drained: make(chan struct{}), wake: make(chan struct{}, 1), changed: changed}
	close(s.drained)
	go s.run(ctx)
	return s
}

// Save queues a write, which must not share changing data with its caller. What completes "Could not save ...",
// as in "your answer to cat". It is safe for concurrent use.
func (s *Saver) Save(what string, write func() error) {
	s.mu.Lock()
	if len(s.queue) == 0 {
		s.drained = make(chan struct{})
	}
	s.queue = append(s.queue, pendingWrite{what, write})
	s.mu.Unlock()

	s.changed()
	s.wakeUp()
}

// SaveState returns what is not on disk.
func (s *Saver) SaveState() SaveState {
	s.mu.Lock()
	defer s.mu.Unlock()
	return SaveState{Waiting: len(s.queue), Retrying: s.retrying, Lost: slices.Clone(s.lost)}
}

// AcknowledgeLost forgets the oldest n lost writes, which the user has seen.
func (s *Saver) AcknowledgeLost(n int) {
	s.mu.Lock()
	s.lost = s.lost[min(n, len(s.lost)):]
	s.mu.Unlock()

	s.changed()
}

// Flush waits a moment for the queue to empty, and reports whether it did.
func (s *Saver) Flush() bool {
	s.wakeUp()
	s.mu.Lock()
	drained := s.drained
	s.mu.Unlock()

	select {
	case <-drained:
		return true
	case <-time.After(flushPatience):
		return false
	}
}

func (s *Saver) wakeUp() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Saver) run(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if emptied := s.writeQueued(); !emptied {
			retry = time.After(retryDelay)
		}

		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-retry:
		}
	}
}

// writeQueued stops at a write that must be tried again.
func (s *Saver) writeQueued() (emptied bool) {
	for {
		next, found := s.first()
		if !found {
			return true
		}

		err := guard.Do(next.write)
		if store.Transient(err) {
			s.keepFirst(err)
			s.changed()
			return false
		}
		s.removeFirst(err)
		s.changed()
	}
}

func (s *Saver) first() (next pendingWrite, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		return pendingWrite{}, false
	}
	return s.queue[0], true
}

func (s *Saver) keepFirst(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retrying = cause
}

// removeFirst records a failure before it lets Flush return, so that whoever waited finds it.
func (s *Saver) removeFirst(failure error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	if failure != nil {
		s.lost = append(s.lost, LostWrite{s.queue[0].what, failure})
	}
	s.retrying = nil
	s.queue = s.queue[1:]
	if len(s.queue) == 0 {
		close(s.drained)
	}
}
