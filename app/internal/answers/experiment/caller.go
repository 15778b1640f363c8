package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"

	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// caller makes the calls of one answer, through the cache.
type caller struct {
	*Runner
	lane   *lane
	repeat int
	// asked holds the digest of each request so far. A loop or a retry can send the same
	// words twice, and must then get a new reply.
	asked []string
	first task.Prompt
}

func (c *caller) as(l *lane) *caller { return &caller{Runner: c.Runner, lane: l, repeat: c.repeat} }

// key is a digest of all that is sent, of where it goes, of the repeat, and of how often this answer has sent it.
func (c *caller) key(r model.Request) string {
	optional := func(v *float64) string {
		if v == nil {
			return ""
		}
		return fmt.Sprint(*v)
	}
	m, h := c.lane.model, sha256.New()
	fmt.Fprintf(h, "%q %q %q %d %q %q %d %d %t %d\n", m.Name, serverOf(m), m.Upstream, m.Context,
		optional(r.Temperature), optional(r.TopP), r.TopK, r.MaxTokens, r.Structured, c.repeat)
	if r.Structured { // the schema follows from these
		fmt.Fprintln(h, r.Question.Task.Format(r.Question.Given))
	}
	for _, part := range r.Prompt {
		fmt.Fprintf(h, "%d %d %s", len(part.Text), len(part.Image), part.Text)
		h.Write(part.Image)
	}
	digest, times := hex.EncodeToString(h.Sum(nil)[:16]), 0
	for _, earlier := range c.asked {
		if earlier == digest {
			times++
		}
	}
	c.asked = append(c.asked, digest)
	return digest + "-" + strconv.Itoa(times)
}

// Ask implements model.Model. Of the answers that need one reply at the same time, one calls and the rest wait.
func (c *caller) Ask(ctx context.Context, r model.Request) (model.Reply, error) {
	if c.first == nil {
		c.first = r.Prompt
	}
	key := c.key(r)
	for {
		mine := &flight{landed: make(chan struct{})}
		held, taken := c.saver.flights.LoadOrStore(key, mine)
		if !taken {
			return c.fly(ctx, key, mine, r)
		}
		f := held.(*flight)
		if <-f.landed; f.reply != nil {
			return c.reused(*f.reply), nil
		}
	}
}

// flight is a reply that is on its way, or on its way to the disk.
type flight struct {
	landed chan struct{}
	reply  *model.Reply
}

func (c *caller) fly(ctx context.Context, key string, f *flight, r model.Request) (reply model.Reply, err error) {
	queued := false
	defer func() {
		if !queued {
			c.saver.flights.Delete(key)
		}
		close(f.landed)
	}()
	data, err := c.workspace.Reply(key)
	if err != nil {
		return reply, err
	} else if data != nil {
		err = json.Unmarshal(data, &reply)
		return c.reused(reply), err
	}
	paid := store.Reply{Key: key, Run: c.ID}
	if reply, err = c.pay(ctx, r, &paid); err != nil {
		return reply, err
	}
	if paid.Data, err = json.Marshal(reply); err == nil {
		f.reply, queued = &reply, true
		c.saver.queue <- write{reply: &paid}
	}
	return reply, err
}

func (c *caller) pay(ctx context.Context, r model.Request, paid *store.Reply) (reply model.Reply, err error) {
	if err := c.ledger.admit(ctx); err != nil {
		return reply, err
	}
	defer func() { c.ledger.settle(*paid, reply, err == nil) }()
	if reply, err = c.lane.asker.Ask(ctx, r); err != nil {
		return reply, err
	}
	input, output := reply.InputTokens, reply.OutputTokens
	if input+output == 0 { // a cap must hold even if the server counts nothing
		input, output = model.Tokens(c.lane.provider(), r.Prompt), len(reply.Text)/3
	}
	if price := c.lane.model.Price; reply.Cost == nil && price != nil {
		reply.Cost = new(price.Of(input, output))
	}
	paid.Tokens, paid.Cost = input+output, *cmp.Or(reply.Cost, new(0.0))
	return reply, nil
}

func (c *caller) reused(reply model.Reply) model.Reply {
	c.ledger.update(func(l *ledger) { l.Reused++ })
	return reply
}
