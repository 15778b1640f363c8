package experiment

import (
	"context"
	"encoding/json"
	"sync"

	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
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
	timesSent   map[string]int
	firstPrompt task.Prompt
}

func (r *Runner) cached(who *respondent, j job) *cachedModel {
	return &cachedModel{runner: r, respondent: who, job: j, timesSent: map[string]int{}}
}

// Ask implements model.Model.
func (m *cachedModel) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	if m.firstPrompt == nil {
		m.firstPrompt = request.Prompt
	}
	keys := m.nextKeys(request)

	// The own key is always held first, so two answers never wait for each other.
	return m.holding(keys.own, func() (model.Reply, error) {
		reply, found, err := m.stored(keys.own)
		if err != nil {
			return model.Reply{}, err
		}
		if found {
			return m.reuse(reply), nil
		}
		return m.withoutOwnReply(ctx, request, keys)
	})
}

// nextKeys returns the keys of the reply to a request, and counts the request as sent.
func (m *cachedModel) nextKeys(request model.Request) replyKeys {
	digest := requestDigest(m.respondent.model, request, m.job.repeat)
	keys := keysOf(m.job, digest, m.timesSent[digest])
	m.timesSent[digest]++
	return keys
}

// holding lets one answer at a time fetch the reply under a key, so that the others find it and need not pay.
func (m *cachedModel) holding(key string, fetch func() (model.Reply, error)) (model.Reply, error) {
	unlock := m.runner.fetching.lock(key)
	defer unlock()
	return fetch()
}

func (m *cachedModel) withoutOwnReply(ctx context.Context, r model.Request, keys replyKeys) (model.Reply, error) {
	if isAskedAgain(m.job.item) {
		return m.buyAndSave(ctx, r, keys.ownOnly())
	}

	fetch := func() (model.Reply, error) { return m.commonOrNew(ctx, r, keys) }
	if samples(r.Temperature) || m.respondent.rejectsTemperature.Load() {
		return fetch() // waiting for another item's call would gain nothing
	}
	return m.holding(keys.common, fetch)
}

// commonOrNew returns the reply under the common key if this item may have it, and otherwise buys one.
func (m *cachedModel) commonOrNew(ctx context.Context, r model.Request, keys replyKeys) (model.Reply, error) {
	reply, found, err := m.stored(keys.common)
	if err != nil {
		return model.Reply{}, err
	}
	if !found {
		return m.buyAndSave(ctx, r, keys)
	}
	if !samples(reply.Temperature) {
		return m.reuse(reply), nil
	}

	granted, err := m.runner.oldSamples.claim(ctx, m.job, r, keys, reply)
	if err != nil {
		return model.Reply{}, err
	}
	if granted {
		return m.reuse(reply), nil
	}
	return m.buyAndSave(ctx, r, keys.ownOnly())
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

// buyAndSave chooses the key by the temperature that was sent, since a model may reject the one that was asked for.
func (m *cachedModel) buyAndSave(ctx context.Context, r model.Request, keys replyKeys) (model.Reply, error) {
	reply, paid, err := m.buy(ctx, r)
	if err != nil {
		return model.Reply{}, err
	}
	data, err := json.Marshal(reply)
	if err != nil {
		return model.Reply{}, err
	}
	if r.Temperature != nil && reply.Temperature == nil {
		m.respondent.rejectsTemperature.Store(true)
	}

	reply.Key = keys.own
	if !samples(reply.Temperature) {
		reply.Key = keys.common
	}
	row := store.Reply{Key: reply.Key, Run: m.runner.ID, Tokens: paid.tokens, Cost: paid.cost, Data: data}
	m.runner.saver.saveReply(row)
	return reply, nil
}

// buy makes a call within the cap, and counts what it took.
func (m *cachedModel) buy(ctx context.Context, request model.Request) (model.Reply, spending, error) {
	ledger := m.runner.ledger
	if err := ledger.startCall(ctx); err != nil {
		return model.Reply{}, spending{}, err
	}
	defer ledger.endCall()

	reply, err := m.respondent.client.Ask(ctx, request)
	if err != nil {
		return model.Reply{}, spending{}, err
	}

	input, output := m.tokensOf(request, reply)
	if price := m.respondent.model.Price; reply.Cost == nil && price != nil {
		reply.Cost = new(price.Of(input, output))
	}
	paid := spending{tokens: input + output}
	if reply.Cost != nil {
		paid.cost = *reply.Cost
	}
	ledger.countReply(paid, reply.Notes)
	return reply, paid, nil
}

// tokensOf guesses if the server counts nothing, since a cap must still hold.
func (m *cachedModel) tokensOf(request model.Request, reply model.Reply) (input, output int) {
	const bytesPerToken = 3

	if reply.InputTokens+reply.OutputTokens != 0 {
		return reply.InputTokens, reply.OutputTokens
	}
	return model.Tokens(m.respondent.model.Provider(), request.Prompt), len(reply.Text) / bytesPerToken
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
