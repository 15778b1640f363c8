package experiment

import (
	"context"
	"encoding/json"
	"sync"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// cachedModel makes the calls of one answer. It pays only for a reply that the workspace does not have.
// Items share a reply only at temperature 0; settings share any reply to the same item, repeat and seed.
type cachedModel struct {
	runner     *Runner
	respondent *respondent
	job        job
	// timesSent counts this answer's requests by their digests. A loop or a retry can send the same
	// words twice, and must then get a new reply.
	timesSent map[string]int
	// firstPrompt is that of the first request that got a reply, or else of the first that failed.
	firstPrompt task.Prompt
	// lastKey is that of the latest reply.
	lastKey string
}

func (r *Runner) cached(who *respondent, j job) *cachedModel {
	return &cachedModel{runner: r, respondent: who, job: j, timesSent: map[string]int{}}
}

// Ask implements model.Model.
func (m *cachedModel) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := m.fetch(ctx, request)
	if m.lastKey == "" && (err == nil || m.firstPrompt == nil) {
		m.firstPrompt = request.Prompt
	}
	if err != nil {
		return model.Reply{}, err
	}

	m.lastKey = reply.Key
	return reply, nil
}

func (m *cachedModel) fetch(ctx context.Context, request model.Request) (model.Reply, error) {
	digest := requestDigest(m.respondent.model, request, m.job.repeat)
	timesSent := m.timesSent[digest]
	m.timesSent[digest]++
	keys := keysOf(m.job, digest, timesSent)

	// The own key is always held first, so two answers never wait for each other.
	return m.withKeyLocked(keys.own, func() (model.Reply, error) {
		reply, found, err := m.stored(keys.own)
		if err != nil {
			return model.Reply{}, err
		}
		if found {
			return m.reuse(reply), nil
		}
		return m.withoutOwnReply(ctx, request, keys, timesSent)
	})
}

// withKeyLocked lets one answer at a time fetch the reply under a key, so that the others find it and need not pay.
func (m *cachedModel) withKeyLocked(key string, fetch func() (model.Reply, error)) (model.Reply, error) {
	unlock := m.runner.fetching.lock(key)
	defer unlock()
	return fetch()
}

func (m *cachedModel) withoutOwnReply(
	ctx context.Context, r model.Request, keys replyKeys, timesSent int,
) (model.Reply, error) {
	if isAskedAgain(m.job.item) {
		return m.earlierOrNew(ctx, r, keys.ownOnly(), timesSent)
	}

	fetch := func() (model.Reply, error) { return m.commonOrNew(ctx, r, keys, timesSent) }
	if !m.mayShare(r) {
		return fetch() // waiting for another item's call would gain nothing
	}
	return m.withKeyLocked(keys.common, fetch)
}

// mayShare reports whether a new reply to the request is likely to be one that other items may have too.
func (m *cachedModel) mayShare(r model.Request) bool {
	return !answers.IsSampled(r.Temperature) && !m.respondent.rejectsTemperature.Load()
}

// commonOrNew returns the reply under the common key if this item may have it, and otherwise gets one.
func (m *cachedModel) commonOrNew(
	ctx context.Context, r model.Request, keys replyKeys, timesSent int,
) (model.Reply, error) {
	reply, found, err := m.stored(keys.common)
	if err != nil {
		return model.Reply{}, err
	}
	if !found {
		return m.earlierOrNew(ctx, r, keys, timesSent)
	}

	granted, err := m.mayHaveCommon(ctx, r, keys, reply)
	if err != nil {
		return model.Reply{}, err
	}
	if granted {
		return m.reuse(reply), nil
	}
	return m.earlierOrNew(ctx, r, keys.ownOnly(), timesSent)
}

func (m *cachedModel) mayHaveCommon(
	ctx context.Context, r model.Request, keys replyKeys, reply model.Reply,
) (bool, error) {
	if !answers.IsSampled(reply.Temperature) {
		return true, nil
	}
	return m.runner.oldSamples.claim(ctx, m.job, r, keys, reply)
}

// earlierOrNew buys a reply only if no complete one was bought under a lower limit on output.
func (m *cachedModel) earlierOrNew(
	ctx context.Context, r model.Request, keys replyKeys, timesSent int,
) (model.Reply, error) {
	reply, found, err := m.underLowerLimit(ctx, r, timesSent)
	if err != nil {
		return model.Reply{}, err
	}
	if found {
		return m.reuse(reply), nil
	}
	return m.buyOnce(ctx, r, keys)
}

// stored returns the reply under a key, also one that still waits to be saved.
func (m *cachedModel) stored(key string) (reply model.Reply, found bool, err error) {
	data := m.runner.saver.waiting.get(key)
	if data == nil {
		data, err = m.runner.workspace.Reply(key)
	}
	if err != nil || data == nil {
		return model.Reply{}, false, err
	}

	if err := json.Unmarshal(data, &reply); err != nil {
		return model.Reply{}, false, err
	}
	reply.Key = key
	return reply, true, nil
}

func (m *cachedModel) reuse(reply model.Reply) model.Reply {
	m.runner.ledger.countReuse()
	return reply
}

// keyLocks has a lock for each key that is in use.
type keyLocks struct {
	mu sync.Mutex
	// held has, for each key that is locked, a channel that is closed when it is unlocked.
	held map[string]chan struct{}
}

func (l *keyLocks) lock(key string) (unlock func()) {
	for {
		released, mine := l.tryLock(key)
		if mine {
			return func() { l.unlock(key) }
		}
		<-released
	}
}

func (l *keyLocks) tryLock(key string) (released <-chan struct{}, mine bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if other, taken := l.held[key]; taken {
		return other, false
	}

	l.held[key] = make(chan struct{})
	return nil, true
}

func (l *keyLocks) unlock(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.held[key])
	delete(l.held, key)
}
