package experiment

import (
	"fmt"
	"slices"
	"sync"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// A model is stopped once mostTruncated of the last recentReplies that it was paid for were cut off.
const mostTruncated, recentReplies = 10, 40

// truncations watches the replies that a model is paid for. It is safe for concurrent use.
type truncations struct {
	mu      sync.Mutex
	replies int
	// cutOff has the numbers of the recent replies that were truncated.
	cutOff []int
	// among is how many recent replies there were when too many were truncated, or 0.
	among int
	// settled is set once it is decided whether that stops the model.
	settled sync.Once
}

func (t *truncations) record(reply model.Reply) {
	t.mu.Lock()
	defer t.mu.Unlock()

	t.replies++
	if reply.Stopped != score.Truncated || t.among > 0 {
		return
	}
	t.cutOff = append(t.cutOff, t.replies)
	t.cutOff = slices.DeleteFunc(t.cutOff, func(n int) bool { return n <= t.replies-recentReplies })
	if len(t.cutOff) >= mostTruncated {
		t.among = min(t.replies, recentReplies)
	}
}

func (t *truncations) tooManyAmong() (replies int, tooMany bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.among, t.among > 0
}

// stopIfTruncated stops a model once in a run. Whoever resumes after the advice has chosen to go on.
func (r *Runner) stopIfTruncated(who *respondent) {
	among, tooMany := who.truncations.tooManyAmong()
	if !tooMany {
		return
	}

	who.truncations.settled.Do(func() {
		key := fmt.Sprintf("truncated %s %d/%d %s", r.ID, r.shard.I, max(r.shard.N, 1), who.model.Name)
		advised, err := store.State[bool](r.workspace, key)
		if err == nil && advised {
			return
		}

		_ = store.SetState(r.workspace, key, true) // at worst, the next start stops again further on
		who.stop(fmt.Errorf("%s is stopped because %d of its last %d replies were cut off at the limit on output. "+
			"Raise max_tokens (--reply-tokens) or lower reasoning; a higher limit buys only the truncated replies "+
			"again. To go on with this limit, start the same run again", who.model.Name, mostTruncated, among))
	})
}
