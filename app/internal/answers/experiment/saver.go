package experiment

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// write is a reply or an answer to store.
type write struct {
	reply  *store.Reply
	answer *store.Whole
}

// saver stores what the workers hand it, in order. All that has queued up during
// one commit goes into the next, so a slow disk makes the commits larger and not the run slower.
type saver struct {
	queue chan write
	// flights holds a *flight, by its key, until the reply can be read from the workspace.
	flights sync.Map
	done    chan error
}

// startSaver calls stop if the workspace cannot be written, so that nothing more is paid for.
func startSaver(workspace *store.Store, ledger *ledger, stop context.CancelCauseFunc) *saver {
	s := &saver{queue: make(chan write, 256), done: make(chan error, 1)}
	go func() {
		var replies []store.Reply
		var answers []store.Whole
		var err error
		for w := range s.queue {
			if w.reply != nil {
				replies = append(replies, *w.reply)
			} else {
				answers = append(answers, *w.answer)
			}
			if len(s.queue) > 0 && len(replies)+len(answers) < 512 {
				continue
			}
			if err = workspace.Commit(replies, answers); err != nil {
				stop(err) // what was not stored stays, and is tried again with the next
				continue
			}
			s.stored(replies, answers, ledger)
			replies, answers = replies[:0], answers[:0]
			time.Sleep(time.Duration(max(0, 64-len(s.queue))) * 100 * time.Microsecond) // lets another program take its turn at the lock
		}
		if err != nil {
			err = fmt.Errorf("%d replies and %d answers could not be saved: %w", len(replies), len(answers), err)
		}
		s.done <- err
	}()
	return s
}

func (s *saver) stored(replies []store.Reply, answers []store.Whole, book *ledger) {
	for _, r := range replies {
		s.flights.Delete(r.Key)
	}
	book.update(func(l *ledger) {
		for _, a := range answers {
			if a.Outcome != score.Failed {
				l.Done++
			} else {
				l.Failed, l.LastFailure = l.Failed+1, a.Respondent+": "+strings.Join(a.Notes, "; ")
			}
		}
	})
}

func (s *saver) close() error {
	close(s.queue)
	return <-s.done
}
