package experiment

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"tangram-workbench/core/store"
)

const (
	queueLength = 256
	// largestCommit is the most replies and answers that wait for more to join them.
	largestCommit = 512
	// longestRetrying is how long a commit is tried again after an error that may pass, such as another program's lock.
	longestRetrying = 5 * time.Minute
	retryPause      = time.Second
)

// committer stores replies and answers, all or none.
type committer interface {
	Commit(replies []store.Reply, answers []store.Whole) error
}

// saver stores what the workers hand it, in order. All that has queued up during
// one commit goes into the next, so a slow disk makes the commits larger and not the run slower.
type saver struct {
	workspace committer
	ledger    *ledger
	stopWork  func()
	queue     chan write
	waiting   waitingReplies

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

// startSaver calls stopWork if it gives up on a commit, so that nothing more is paid for.
// Once the context has ended it still saves, but waits out no error.
func startSaver(ctx context.Context, workspace committer, l *ledger, stopWork func()) *saver {
	s := &saver{
		workspace: workspace,
		ledger:    l,
		stopWork:  stopWork,
		queue:     make(chan write, queueLength),
		waiting:   waitingReplies{byKey: map[string]waitingReply{}},
		drained:   make(chan struct{}),
	}
	go s.drain(ctx)
	return s
}

// saveReply calls release once the reply is stored, or is given up.
func (s *saver) saveReply(r store.Reply, release func()) {
	s.waiting.add(r, release)
	s.queue <- write{reply: &r}
}

func (s *saver) saveAnswer(a store.Whole) { s.queue <- write{answer: &a} }

func (s *saver) drain(ctx context.Context) {
	defer close(s.drained)

	for w := range s.queue {
		if w.reply != nil {
			s.replies = append(s.replies, *w.reply)
		} else {
			s.answers = append(s.answers, *w.answer)
		}

		moreMayJoin := len(s.queue) > 0 && s.unsaved() < largestCommit
		if moreMayJoin || s.stopCause != nil { // after a stop, close makes the last try
			continue
		}

		if err := s.commitWithRetries(ctx); err != nil {
			s.stopCause = err
			continue
		}
		s.pauseForOtherPrograms()
	}
}

func (s *saver) unsaved() int { return len(s.replies) + len(s.answers) }

// commitWithRetries waits out an error that may pass, and lets no call start meanwhile. If it fails, it stops the work.
func (s *saver) commitWithRetries(ctx context.Context) error {
	defer s.ledger.setStalled(false) // after the work is stopped, so that no call starts in between

	err := retryWrite(ctx, func() error {
		err := s.commit()
		s.ledger.setStalled(err != nil)
		return err
	})
	if err != nil {
		s.stopWork()
	}
	return err
}

// retryWrite tries a write again while its error may pass, until the context ends or longestRetrying has passed.
func retryWrite(ctx context.Context, write func() error) error {
	deadline := time.Now().Add(longestRetrying)
	for {
		err := write()
		if !store.Transient(err) || ctx.Err() != nil || !time.Now().Before(deadline) {
			return err
		}
		time.Sleep(retryPause)
	}
}

// commit stores all that is unsaved. If it fails, that stays for the next commit.
func (s *saver) commit() error {
	if s.unsaved() == 0 {
		return nil
	}
	if err := s.workspace.Commit(s.replies, s.answers); err != nil {
		return err
	}

	for _, r := range s.replies {
		s.waiting.remove(r.Key)
	}
	s.ledger.countAnswers(s.answers)
	s.replies = s.replies[:0]
	s.answers = s.answers[:0]
	return nil
}

// pauseForOtherPrograms lets them write to the workspace too. The fuller the queue, the shorter the pause.
func (s *saver) pauseForOtherPrograms() {
	const busyQueue, perFreePlace = 64, 100 * time.Microsecond

	freePlaces := max(0, busyQueue-len(s.queue))
	time.Sleep(time.Duration(freePlaces) * perFreePlace)
}

// close stores what is left. It reports what is lost, and a failed commit that left answers untried, even if
// the last try succeeded.
func (s *saver) close() error {
	close(s.queue)
	<-s.drained
	defer s.waiting.removeAll()

	if err := s.commit(); err != nil {
		if !store.Transient(err) {
			s.rescueReplies()
		}
		return fmt.Errorf("%d replies and %d answers could not be saved: %w", len(s.replies), len(s.answers), err)
	}

	if s.stopCause != nil && s.ledger.snapshot().untried() > 0 {
		return fmt.Errorf("the run stopped early because a write failed; "+
			"all that it got is saved, so start it again to go on: %w", s.stopCause)
	}
	return nil
}

// rescueReplies stores the replies alone, in case it is an answer that the workspace refuses.
// They are what was paid for, and the answers can be made from them again.
func (s *saver) rescueReplies() {
	if err := s.workspace.Commit(s.replies, nil); err == nil {
		s.replies = nil
	}
}

// waitingReplies holds each reply until it can be read from the workspace.
type waitingReplies struct {
	mu    sync.Mutex
	byKey map[string]waitingReply
}

type waitingReply struct {
	data    json.RawMessage
	release func()
	// gone is closed when the reply waits no more.
	gone chan struct{}
}

func (w *waitingReplies) add(r store.Reply, release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, taken := w.byKey[r.Key]; taken { // the first write to a key stands
		release()
		return
	}
	w.byKey[r.Key] = waitingReply{data: r.Data, release: release, gone: make(chan struct{})}
}

// get returns nil if no reply waits under the key.
func (w *waitingReplies) get(key string) json.RawMessage {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.byKey[key].data
}

// await returns once no reply waits under the key.
func (w *waitingReplies) await(ctx context.Context, key string) error {
	w.mu.Lock()
	reply, waits := w.byKey[key]
	w.mu.Unlock()

	if waits {
		select {
		case <-ctx.Done():
		case <-reply.gone:
		}
	}
	return ctx.Err()
}

func (w *waitingReplies) remove(key string) {
	w.mu.Lock()
	reply, waits := w.byKey[key]
	delete(w.byKey, key)
	w.mu.Unlock()

	if waits {
		reply.release()
		close(reply.gone)
	}
}

// removeAll is for when nothing more is added.
func (w *waitingReplies) removeAll() {
	for key := range w.byKey {
		w.remove(key)
	}
}
