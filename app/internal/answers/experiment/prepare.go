package experiment

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// DefaultRetries is how often a run makes a failed call again.
const DefaultRetries = 5

// Prepare connects the plan's models, asks for the prices that their providers list, and finds what is done already.
func (p *Plan) Prepare(ctx context.Context, keys *workspace.Keys, shard Shard) (*Runner, error) {
	c := connector{plan: p, keys: keys, limiters: map[model.Provider]*rate.Limiter{}}
	return p.newRunner(shard, func(m workspace.Model) (*respondent, error) { return c.connect(ctx, m) })
}

func (p *Plan) newRunner(shard Shard, connect func(workspace.Model) (*respondent, error)) (*Runner, error) {
	r := &Runner{
		Plan:       p,
		shard:      shard,
		baselines:  map[selection]*answers.Baselines{},
		finished:   map[string]bool{},
		ledger:     newLedger(),
		fetching:   keyLocks{held: map[string]chan struct{}{}},
		oldSamples: newOldSamples(p.workspace),
	}

	for _, c := range p.combinations {
		r.baselines[c.selection] = answers.BaselinesFor(c.items)
	}
	for _, combinations := range p.byModel() {
		who, err := connect(combinations[0].model)
		if err != nil {
			return nil, err
		}
		who.combinations = combinations
		r.respondents = append(r.respondents, who)
	}

	if err := r.connectJudges(connect); err != nil {
		return nil, err
	}

	if err := r.loadProgress(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Runner) connectJudges(connect func(workspace.Model) (*respondent, error)) error {
	r.judges = map[answers.Respondent]*respondent{}
	for _, c := range r.combinations {
		if c.setting.Judge == "" || r.judges[c.setting.Judge] != nil {
			continue
		}
		judge, err := connect(r.userSettings.Fill(c.judge))
		if err != nil {
			return err
		}
		r.judges[c.setting.Judge] = judge
	}
	return nil
}

// connector makes a plan's respondents. The models of one provider share its rate limiter.
type connector struct {
	plan     *Plan
	keys     *workspace.Keys
	limiters map[model.Provider]*rate.Limiter
}

func (c connector) connect(ctx context.Context, m workspace.Model) (*respondent, error) {
	if answers.Respondent(m.Name).IsBaseline() {
		return &respondent{model: m, concurrency: runtime.GOMAXPROCS(0)}, nil
	}

	limits := c.plan.experiment.Providers[m.Provider()]
	client, err := model.New(m.Name, c.connection(m, limits))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}

	if m.Price == nil {
		m.Price = model.ListedPrice(ctx, client)
	}
	if err := c.plan.experiment.Cap.checkStops(m); err != nil {
		return nil, err
	}

	concurrency := cmp.Or(limits.Concurrency, m.Provider().Concurrency())
	return &respondent{model: m, client: client, concurrency: concurrency}, nil
}

func (c connector) connection(m workspace.Model, limits Limits) model.Connection {
	connection := c.keys.Connection(c.plan.settingsWithOwnModels(), m)
	connection.Backoff = seconds(limits.Backoff)
	connection.Timeout = cmp.Or(seconds(limits.Timeout), connection.Timeout)

	connection.Retries = DefaultRetries
	if limits.Retries != nil {
		connection.Retries = *limits.Retries
	}
	if limits.PerMinute > 0 {
		connection.Pace = c.limiter(m.Provider(), limits.PerMinute).Wait
	}
	return connection
}

func (c connector) limiter(provider model.Provider, perMinute float64) *rate.Limiter {
	if c.limiters[provider] == nil {
		c.limiters[provider] = rate.NewLimiter(rate.Limit(perMinute/60), 1)
	}
	return c.limiters[provider]
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }
