package experiment

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"sync"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// cachedModel makes the calls of one answer. It pays only for a reply that the workspace does not have.
type cachedModel struct {
	runner     *Runner
	respondent *respondent
	repeat     int
	// timesSent counts this answer's requests by their digests. A loop or a retry can send the same
	// words twice, and must then get a new reply.
	timesSent   map[string]int
	firstPrompt task.Prompt
}

func (r *Runner) cached(who *respondent, repeat int) *cachedModel {
	return &cachedModel{runner: r, respondent: who, repeat: repeat, timesSent: map[string]int{}}
}

// Ask implements model.Model. Of the answers that need one reply at the same time, one calls and the rest wait.
func (m *cachedModel) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	if m.firstPrompt == nil {
		m.firstPrompt = request.Prompt
	}
	key := m.nextKey(request)

	for {
		pending, mine := m.runner.saver.pending.claim(key)
		if mine {
			return m.fetch(ctx, key, request, pending)
		}

		<-pending.done
		if pending.bought != nil {
			m.runner.ledger.countReuse()
			return *pending.bought, nil
		}
	}
}

// nextKey returns the key of the stored reply to a request, and counts the request as sent.
func (m *cachedModel) nextKey(request model.Request) string {
	digest := requestDigest(m.respondent.model, request, m.repeat)
	key := fmt.Sprintf("%s-%d", digest, m.timesSent[digest])
	m.timesSent[digest]++
	return key
}

// requestDigest covers all that is sent, where it goes, and the repeat. Stored replies are found by it, so a new
// field must add nothing while it is zero.
func requestDigest(to workspace.Model, r model.Request, repeat int) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q %d ", to.Name, serverOf(to), to.Upstream, to.Context)
	fmt.Fprintf(h, "%q %q %d %d ", numberIfSet(r.Temperature), numberIfSet(r.TopP), r.TopK, r.MaxTokens)
	fmt.Fprintf(h, "%t %d\n", r.Structured, repeat)

	if r.Structured { // the schema follows from the task and the given pieces
		fmt.Fprintln(h, r.Question.Task.Format(r.Question.Given))
	}
	for _, part := range r.Prompt {
		fmt.Fprintf(h, "%d %d %s", len(part.Text), len(part.Image), part.Text)
		h.Write(part.Image)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

func numberIfSet(v *float64) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

// fetch reads a reply from the workspace, or else buys it, and then wakes those who wait for it.
func (m *cachedModel) fetch(ctx context.Context, key string, r model.Request, p *pendingReply) (model.Reply, error) {
	saver := m.runner.saver
	defer func() {
		if p.bought == nil { // otherwise the saver releases it, once it is stored
			saver.pending.release(key)
		}
		close(p.done)
	}()

	stored, err := m.runner.workspace.Reply(key)
	if err != nil {
		return model.Reply{}, err
	}
	if stored != nil {
		return m.reuse(key, stored)
	}

	reply, paid, err := m.buy(ctx, r)
	if err != nil {
		return model.Reply{}, err
	}
	data, err := json.Marshal(reply)
	if err != nil {
		return model.Reply{}, err
	}
	reply.Key = key
	p.bought = &reply
	saver.saveReply(store.Reply{Key: key, Run: m.runner.ID, Tokens: paid.tokens, Cost: paid.cost, Data: data})
	return reply, nil
}

func (m *cachedModel) reuse(key string, stored json.RawMessage) (model.Reply, error) {
	var reply model.Reply
	if err := json.Unmarshal(stored, &reply); err != nil {
		return model.Reply{}, err
	}
	reply.Key = key
	m.runner.ledger.countReuse()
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

// pendingReply is a reply that one answer is fetching, or has bought but is not stored yet.
type pendingReply struct {
	done chan struct{}
	// bought may be read once done is closed. It is nil if the call failed or the workspace had the reply.
	bought *model.Reply
}

// pendingReplies has the pending replies by their keys.
type pendingReplies struct {
	mu    sync.Mutex
	byKey map[string]*pendingReply
}

// claim returns the pending reply for a key, and reports whether it is new, and so the caller's to fetch.
func (p *pendingReplies) claim(key string) (reply *pendingReply, mine bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if claimed, ok := p.byKey[key]; ok {
		return claimed, false
	}

	p.byKey[key] = &pendingReply{done: make(chan struct{})}
	return p.byKey[key], true
}

func (p *pendingReplies) release(key string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.byKey, key)
}
