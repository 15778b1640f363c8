package experiment

import (
	"fmt"
	"time"

	"tangram-workbench/core/store"
)

const (
	queueLength = 256
	// largestCommit is the most replies and answers that wait for more to join them.
	largestCommit = 512
)

// saver stores what the workers hand it, in order. All that has queued up during
// one commit goes into the next, so a slow disk makes the commits larger and not the run slower.
type saver struct {
	workspace *store.Store
	ledger    *ledger
	stopWork  func()
	queue     chan write
	// pending holds each reply until it can be read from the workspace.
	pending pendingReplies

	// The fields below belong to the saver's goroutine until it closes drained.
	drained chan struct{}
	replies []store.Reply
	answers []store.Whole
	// stopCause is the failed commit for which the work was stopped.
	stopCause error
}

// write is a reply or an answer to store.
type write struct {
	reply  *store.Reply
	answer *store.Whole
}

// startSaver calls stopWork if the workspace cannot be written, so that nothing more is paid for.
func startSaver(workspace *store.Store, l *ledger, stopWork func()) *saver {
	s := &saver{
		workspace: workspace,
		ledger:    l,
		stopWork:  stopWork,
		queue:     make(chan write, queueLength),
		pending:   pendingReplies{byKey: map[string]*pendingReply{}},
		drained:   make(chan struct{}),
	}
	go s.drain()
	return s
}

func (s *saver) saveReply(r store.Reply) { s.queue <- write{reply: &r} }

func (s *saver) saveAnswer(a store.Whole) { s.queue <- write{answer: &a} }

func (s *saver) drain() {
	defer close(s.drained)

	for w := range s.queue {
		if w.reply != nil {
			s.replies = append(s.replies, *w.reply)
		} else {
			s.answers = append(s.answers, *w.answer)
		}
		if len(s.queue) > 0 && s.unsaved() < largestCommit {
			continue
		}

		if err := s.commit(); err != nil {
			s.stopCause = err
			s.stopWork()
			continue
		}
		s.yieldLock()
	}
}

func (s *saver) unsaved() int { return len(s.replies) + len(s.answers) }

// commit stores all that is unsaved. If it fails, that stays for the next commit.
func (s *saver) commit() error {
	if s.unsaved() == 0 {
		return nil
	}
	if err := s.workspace.Commit(s.replies, s.answers); err != nil {
		return err
	}

	for _, r := range s.replies {
		s.pending.release(r.Key)
	}
	s.ledger.countAnswers(s.answers)
	s.replies = s.replies[:0]
	s.answers = s.answers[:0]
	return nil
}

// yieldLock lets another program take its turn at the workspace. The fuller the queue, the shorter the turn.
func (s *saver) yieldLock() {
	const busyQueue, perFreePlace = 64, 100 * time.Microsecond

	freePlaces := max(0, busyQueue-len(s.queue))
	time.Sleep(time.Duration(freePlaces) * perFreePlace)
}

// close stores what is left. It reports what is lost, and a failed commit that left answers untried, even if
// a later one succeeded.
func (s *saver) close() error {
	close(s.queue)
	<-s.drained

	if err := s.commit(); err != nil {
		return fmt.Errorf("%d replies and %d answers could not be saved: %w", len(s.replies), len(s.answers), err)
	}
	if s.stopCause != nil && s.ledger.snapshot().untried() > 0 {
		return fmt.Errorf("the run stopped early because a write failed; "+
			"all that it got is saved, so start it again to go on: %w", s.stopCause)
	}
	return nil
}
