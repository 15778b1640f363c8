package experiment

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

// buyOnce buys a reply, unless another program on the workspace gets it first.
func (m *cachedModel) buyOnce(ctx context.Context, r model.Request, keys replyKeys) (model.Reply, error) {
	if err := m.runner.saver.waiting.await(ctx, m.lastKey); err != nil { // so that a crash loses one call at most
		return model.Reply{}, err
	}
	if err := m.runner.ledger.waitWhilePaused(ctx); err != nil { // a paused run should keep no other waiting
		return model.Reply{}, err
	}

	wanted := []string{keys.own}
	if m.mayShare(r) && keys.common != keys.own {
		wanted = append(wanted, keys.common)
	}
	held := &claims{workspace: m.runner.workspace}
	defer held.release()

	for _, key := range wanted {
		if err := held.take(ctx, key); err != nil {
			return model.Reply{}, err
		}
		reply, found, err := m.stored(key)
		if err != nil {
			return model.Reply{}, err
		}
		if found && (key == keys.own || !answers.IsSampled(reply.Temperature)) {
			return m.reuse(reply), nil
		}
	}

	reply, row, err := m.buy(ctx, r, keys)
	if err != nil {
		return model.Reply{}, err
	}
	m.runner.saver.saveReply(row, held.handOver())
	return reply, nil
}

// buy makes a call within the cap, and counts what it took.
// It chooses the key by the temperature that was sent, since a model may reject the one that was asked for.
func (m *cachedModel) buy(ctx context.Context, r model.Request, keys replyKeys) (model.Reply, store.Reply, error) {
	who := m.respondent
	meter := &callMeter{ctx: ctx, budget: m.runner.budget, who: who, forecast: forecastOf(who.model, r)}
	defer meter.close()

	asking, release := meter.untilStopped()
	defer release()

	r.Meter = meter
	reply, err := who.client.Ask(asking, r)
	if err != nil {
		return model.Reply{}, store.Reply{}, err
	}

	paid := billedFor(reply, guessInput(who.model, r), who.model.Price)
	if paid.priced {
		reply.Cost = &paid.Cost
	}
	data, err := json.Marshal(reply)
	if err != nil {
		meter.chargeFor(reply)
		return model.Reply{}, store.Reply{}, err
	}

	m.runner.ledger.countReply(paid, reply.Notes)
	who.sizes.learn(meter.forecast, paid, who.model.Price)
	who.truncations.record(reply)
	if r.Temperature != nil && reply.Temperature == nil {
		who.rejectsTemperature.Store(true)
	}

	reply.Key = keys.own
	if !answers.IsSampled(reply.Temperature) {
		reply.Key = keys.common
	}
	row := store.Reply{Key: reply.Key, Run: m.runner.ID, Tokens: paid.Tokens, Cost: paid.Cost, Data: data}
	if m.runner.budget.cap.isSet() {
		row.Settles = meter.id
	}
	return reply, row, nil
}

// claims keep other programs from buying the replies under some keys. A program that is killed loses them at once.
type claims struct {
	workspace *store.Store
	releases  []func()
}

func (c *claims) take(ctx context.Context, key string) error {
	for {
		release, free := c.workspace.ClaimBriefly("reply-" + key)
		if free {
			c.releases = append(c.releases, release)
			return nil
		}

		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

func (c *claims) release() {
	for _, release := range slices.Backward(c.releases) {
		release()
	}
	c.releases = nil
}

// handOver leaves the release to the caller.
func (c *claims) handOver() (release func()) {
	handed := *c
	c.releases = nil
	return handed.release
}
