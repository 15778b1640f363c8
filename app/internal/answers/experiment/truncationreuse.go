package experiment

import (
	"cmp"
	"context"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
)

// earlierLimit is a limit on output under which a respondent has been run. It is 0 if none was given.
type earlierLimit struct {
	tokens int
	// longestReply is known only where no limit was given.
	longestReply int
}

// isBelow reports whether a limit raises this one. One that would have cut a reply does not: keeping the replies that
// fit it and asking again for the others would make it seem to cut fewer than it does.
func (l earlierLimit) isBelow(limit int) bool {
	return limit == 0 || max(l.tokens, l.longestReply) < limit
}

// loadLimits finds the limits on output under which each respondent has been run, the highest first.
// It leaves out the run's own, whose rows are there to be compared and so must not depend on each other.
func (r *Runner) loadLimits() error {
	settings, err := answers.LoadSettings(r.workspace)
	if err != nil {
		return err
	}

	r.limits = map[answers.Respondent][]earlierLimit{}
	for id, s := range settings {
		own := r.limitsOf(s.Respondent)
		if len(own) == 0 || slices.Contains(own, s.MaxTokens) {
			continue
		}

		limit := earlierLimit{tokens: s.MaxTokens}
		if s.MaxTokens == 0 {
			limit.longestReply, err = r.workspace.LongestReply(id)
			if err != nil {
				return err
			}
		}
		r.limits[s.Respondent] = append(r.limits[s.Respondent], limit)
	}

	for who, limits := range r.limits {
		slices.SortFunc(limits, func(a, b earlierLimit) int {
			return cmp.Or(cmp.Compare(b.tokens, a.tokens), cmp.Compare(b.longestReply, a.longestReply))
		})
		r.limits[who] = slices.CompactFunc(limits, func(a, b earlierLimit) bool { return a.tokens == b.tokens })
	}
	return nil
}

func (p *Plan) limitsOf(who answers.Respondent) []int {
	var limits []int
	for _, c := range p.combinations {
		if c.setting.Respondent == who {
			limits = append(limits, c.setting.MaxTokens)
		}
	}
	return limits
}

// underLowerLimit returns a complete reply to the same request under a lower limit on output.
// The keys keep the item, repeat and seed, and how often the answer has sent the request, so no sample is shared.
func (m *cachedModel) underLowerLimit(ctx context.Context, r model.Request, timesSent int) (model.Reply, bool, error) {
	fits := func(reply model.Reply) bool {
		withinLimit := r.MaxTokens == 0 || billedFor(reply, 0, nil).output <= r.MaxTokens
		return reply.Stopped != score.Truncated && withinLimit
	}

	for _, limit := range m.runner.limits[m.job.setting.Respondent] {
		if !limit.isBelow(r.MaxTokens) {
			continue
		}

		earlier := r
		earlier.MaxTokens = limit.tokens
		keys := keysOf(m.job, requestDigest(m.respondent.model, earlier, m.job.repeat), timesSent)
		reply, found, err := m.ownOrCommon(ctx, earlier, keys, fits)
		if found || err != nil {
			return reply, found, err
		}
	}
	return model.Reply{}, false, nil
}

// ownOrCommon returns the stored reply that this answer would get for a request, if it fits.
func (m *cachedModel) ownOrCommon(
	ctx context.Context, r model.Request, keys replyKeys, fits func(model.Reply) bool,
) (model.Reply, bool, error) {
	reply, found, err := m.stored(keys.own)
	if found || err != nil || isAskedAgain(m.job.item) {
		return reply, found && fits(reply), err
	}

	reply, found, err = m.stored(keys.common)
	if !found || !fits(reply) {
		return model.Reply{}, false, err
	}
	granted, err := m.mayHaveCommon(ctx, r, keys, reply)
	return reply, granted, err
}
