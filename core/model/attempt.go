package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"slices"
	"sync/atomic"
	"time"

	"tangram-workbench/core/task"
)

// attempt is one request and what came of it.
type attempt struct {
	// rejected has the keys of the settings that were left out.
	rejected []string
	sent     Request
	dropped  []optional
	// wentOut is set if the server may have seen the request.
	wentOut bool
	reply   Reply
	err     error
}

// tryOnce makes one try. If the model rejects an optional setting, it asks again without it and says so.
func (m *remote) tryOnce(ctx context.Context, asked Request) (Charge, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()

	r := m.inServiceTerms(asked)
	a := m.negotiate(ctx, r)
	if len(r.Tools) > 0 && refusesTools(a.err) {
		m.takesNoTools.Store(true)
		return Charge{Failed: true}, noTools()
	}
	if a.err != nil {
		return a.failedCharge(), m.explain(ctx, m.Timeout, a.err)
	}

	m.learnRejections(r, a.rejected) // only a call that then works proves the blame right
	return Charge{Reply: m.scrubbed(a.completed(asked))}, nil
}

// inServiceTerms returns the request without what has no effect, and with a level where no number is taken.
func (m *remote) inServiceTerms(r Request) Request {
	if len(r.Question.Given) == 0 { // only pieces have a schema
		r.Structured = false
	}
	if r.Reasoning == DefaultReasoning {
		r.Reasoning = ""
	}
	if m.Extras.takesOnlyLevels(m.service) {
		r.Reasoning = r.Reasoning.level()
	}
	return r
}

func (e Extras) takesOnlyLevels(s service) bool {
	return s.onlyLevels || e.API == ResponsesAPI || e.APIVersion != ""
}

// negotiate returns the first attempt that is not refused for an optional setting. Refusals are not billed.
func (m *remote) negotiate(ctx context.Context, r Request) attempt {
	a := m.send(ctx, r, m.knownRejections(r))
	for {
		if namesNoSetting(a.err) {
			a = m.findHost(ctx, r, a)
		}

		culprit := refusedSetting(a.err, a.sent)
		if culprit == "" || refusesTools(a.err) {
			return a
		}
		a = m.send(ctx, r, append(a.rejected, culprit))
	}
}

// findHost leaves out as few settings as it must for OpenRouter to have a host.
func (m *remote) findHost(ctx context.Context, r Request, refused attempt) attempt {
	var listed []string
	if lister, ok := m.protocol.(parameterLister); ok {
		listed = lister.parameters(ctx)
	}
	if len(r.Tools) > 0 && listed != nil && !slices.Contains(listed, "tools") {
		refused.err = &serverError{message: "its hosts do not support tools"}
		return refused
	}

	for _, set := range settingsToDrop(refused.sent, listed) {
		a := m.send(ctx, r, slices.Concat(refused.rejected, set))
		if !namesNoSetting(a.err) {
			return a
		}
	}
	return refused
}

func (m *remote) send(ctx context.Context, r Request, rejected []string) attempt {
	a := attempt{rejected: rejected}
	a.sent, a.dropped = withoutSettings(r, rejected)

	var wentOut atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { wentOut.Store(true) }})

	start := time.Now()
	a.reply, a.err = m.protocol.ask(ctx, a.sent)
	a.reply.Milliseconds = time.Since(start).Milliseconds()
	a.reply.CachedTokens = max(0, min(a.reply.CachedTokens, a.reply.InputTokens))
	a.reply.OutputTokens = max(a.reply.OutputTokens, a.reply.ThinkingTokens)
	a.wentOut = wentOut.Load()
	return a
}

func (a attempt) failedCharge() Charge {
	counts := Reply{
		InputTokens:    a.reply.InputTokens,
		OutputTokens:   a.reply.OutputTokens,
		ThinkingTokens: a.reply.ThinkingTokens,
		CachedTokens:   a.reply.CachedTokens,
		Cost:           a.reply.Cost,
	}
	isCounted := counts.InputTokens+counts.OutputTokens > 0 || counts.Cost != nil

	refusal, refused := errors.AsType[*serverError](a.err)
	isRefusedUnbilled := refused && !refusal.mayBeBilled()
	isFree := !a.wentOut || isRefusedUnbilled
	return Charge{Reply: counts, Failed: true, Unknown: !isCounted && !isFree}
}

// completed returns the reply with what was really sent.
func (a attempt) completed(asked Request) Reply {
	reply := a.reply
	reply.Thinking = cmp.Or(reply.Thinking, task.Thoughts(reply.Text))
	reply.Temperature = a.sent.Temperature
	reply.TopP = a.sent.TopP
	reply.TopK = a.sent.TopK
	reply.Structured = a.sent.Structured
	reply.Reasoning = a.sent.Reasoning

	for _, o := range a.dropped {
		reply.Rejected = append(reply.Rejected, o.key)
		reply.Notes = append(reply.Notes, "the model rejects "+o.phrase+", so none was sent")
	}
	if reply.Reasoning != "" && reply.Reasoning != asked.Reasoning {
		note := fmt.Sprintf("the service takes no number of tokens for reasoning, so %s was sent", reply.Reasoning)
		reply.Notes = append(reply.Notes, note)
	}
	if reply.Reasoning == NoReasoning && (reply.ThinkingTokens > 0 || reply.Thinking != "") {
		reply.Notes = append(reply.Notes, "the model thought although reasoning was off")
	}
	return reply
}

func (m *remote) scrubbed(reply Reply) Reply {
	for _, text := range []*string{&reply.Text, &reply.Thinking, &reply.Version, &reply.Upstream} {
		*text = m.scrub(*text)
	}
	for i, note := range reply.Notes {
		reply.Notes[i] = m.scrub(note)
	}
	for i, call := range reply.Calls {
		reply.Calls[i] = ToolCall{ID: m.scrub(call.ID), Name: m.scrub(call.Name), Arguments: m.scrub(call.Arguments)}
	}
	if reply.Carried != nil {
		reply.Carried = []byte(m.scrub(string(reply.Carried)))
	}
	return reply
}

func (m *remote) knownRejections(r Request) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Concat(m.service.rejects, m.rejected[combinationOf(r)])
}

func (m *remote) learnRejections(r Request, rejected []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rejected[combinationOf(r)] = slices.Compact(slices.Sorted(slices.Values(rejected)))
}
