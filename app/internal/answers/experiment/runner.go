package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// ErrCapped is the error of a run that has spent what it may.
var ErrCapped = errors.New("the cap is reached; raise it and start the run again to go on")

// giveUpAfter is how many answers of a model may fail in a row before the rest are left for later.
const giveUpAfter = 25

// Runner gets a plan's answers. Its methods are safe for concurrent use.
type Runner struct {
	*Plan
	shard     Shard
	lanes     []*lane
	judge     *lane
	baselines *answers.Baselines
	finished  map[string]bool
	ledger    *ledger
	saver     *saver
}

// lane is one model, with all that it is to be asked.
type lane struct {
	model  workspace.Model
	limits Limits
	asker  model.Model // nil for a baseline
	cells  []*cell

	mu       sync.Mutex
	failures int // in a row
	stopped  error
}

func (l *lane) provider() model.Provider {
	provider, _ := model.Split(l.model.Name)
	return provider
}

// Prepare connects the plan's models, finds what is done already, and asks OpenRouter, if it is used, for its prices.
func (p *Plan) Prepare(ctx context.Context, keys *workspace.Keys, shard Shard) (*Runner, error) {
	paces := map[model.Provider]*rate.Limiter{}
	return p.prepare(shard, func(m workspace.Model) (*lane, error) { return p.connect(ctx, keys, m, paces) })
}

// Estimate returns the estimates without a run, and so needs no key. With one, OpenRouter's prices are known.
func (p *Plan) Estimate(ctx context.Context, keys *workspace.Keys, shard Shard) ([]Estimate, error) {
	r, err := p.prepare(shard, func(m workspace.Model) (*lane, error) {
		if asker, err := model.New(m.Name, keys.Connection(p.config, m)); err == nil && m.Price == nil {
			m.Price = model.ListedPrice(ctx, asker)
		}
		return &lane{model: m}, nil
	})
	if err != nil {
		return nil, err
	}
	return r.Estimates(), nil
}

func (p *Plan) prepare(shard Shard, connect func(workspace.Model) (*lane, error)) (*Runner, error) {
	r := &Runner{Plan: p, shard: shard, baselines: answers.NewBaselines(p.workspace), finished: map[string]bool{}}
	for _, cells := range p.respondents() {
		l, err := connect(cells[0].model)
		if err != nil {
			return nil, err
		}
		l.cells, r.lanes = cells, append(r.lanes, l)
	}
	var err error
	if slices.ContainsFunc(p.cells, func(c cell) bool { return c.setting.Judge != "" }) {
		if r.judge, err = connect(p.config.Fill(p.experiment.Judge)); err != nil {
			return nil, err
		}
	}
	r.ledger = &ledger{capCost: p.experiment.Cap.Cost, capTokens: p.experiment.Cap.Tokens, changed: make(chan struct{})}
	return r, r.count()
}

func (p *Plan) connect(ctx context.Context, keys *workspace.Keys, m workspace.Model, paces map[model.Provider]*rate.Limiter) (_ *lane, err error) {
	l := &lane{model: m}
	provider := l.provider()
	l.limits = p.experiment.Providers[provider]
	usual := map[model.Provider]int{model.Baseline: runtime.GOMAXPROCS(0), model.Ollama: 1}
	if l.limits.Concurrency = cmp.Or(l.limits.Concurrency, usual[provider], 4); provider == model.Baseline {
		return l, nil
	}
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	c := keys.Connection(p.config, m)
	c.Retries, c.Backoff, c.Timeout = *cmp.Or(l.limits.Retries, new(5)), seconds(l.limits.Backoff), cmp.Or(seconds(l.limits.Timeout), c.Timeout)
	if l.limits.PerMinute > 0 {
		paces[provider] = cmp.Or(paces[provider], rate.NewLimiter(rate.Limit(l.limits.PerMinute/60), 1))
		c.Pace = paces[provider].Wait
	}
	if l.asker, err = model.New(m.Name, c); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	if l.model.Price == nil {
		l.model.Price = model.ListedPrice(ctx, l.asker)
	}
	if limit := p.experiment.Cap; limit.Cost > 0 && limit.Tokens == 0 && l.model.Price == nil && provider != model.OpenRouter {
		return nil, fmt.Errorf("the price of %s is not known, so a cap on cost would never stop it; give its price, or a cap on tokens", m.Name)
	}
	return l, nil
}

// count finds what has been answered and spent, by this program or another.
func (r *Runner) count() (err error) {
	for _, setting := range r.Settings {
		for id, err := range r.workspace.Finished(setting) {
			if err != nil {
				return err
			}
			r.finished[id] = true
		}
	}
	var p Progress
	for _, l := range r.lanes {
		for j := range r.jobs(l.cells) {
			if r.shard.has(j.item) {
				if p.Total++; r.finished[j.answer] {
					p.Earlier++
				}
			}
		}
	}
	p.Done = p.Earlier
	p.Calls, p.Tokens, p.Cost, err = r.workspace.Spent(r.ID)
	r.ledger.update(func(l *ledger) { l.Progress = p })
	return err
}

// pending yields what a model has yet to answer in this shard.
func (r *Runner) pending(l *lane) iter.Seq[job] {
	return func(yield func(job) bool) {
		for j := range r.jobs(l.cells) {
			if !r.finished[j.answer] && r.shard.has(j.item) && !yield(j) {
				return
			}
		}
	}
}

// Run gets every answer that has no result yet. A call that fails is counted in the Progress and is
// no error; an error says why some were not tried. Whatever ends it, each reply received is stored.
func (r *Runner) Run(ctx context.Context) error {
	// Two programs would pay for the same answers.
	unlock, alone := r.workspace.Claim(fmt.Sprintf("%s-%d-%d", r.ID, r.shard.I, max(r.shard.N, 1)))
	if !alone {
		return errors.New("this run is going on already, in another window or terminal")
	}
	defer unlock()
	if err := cmp.Or(r.save(time.Now()), r.count()); err != nil {
		return err
	}
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r.saver = startSaver(r.workspace, r.ledger, stop)
	r.ledger.update(func(l *ledger) { l.since = time.Now() })
	byProvider := map[model.Provider][]*lane{}
	for _, l := range r.lanes {
		byProvider[l.provider()] = append(byProvider[l.provider()], l)
	}
	var providers sync.WaitGroup
	for _, lanes := range byProvider {
		providers.Go(func() {
			for _, l := range lanes { // one at a time, so that a local server need not swap them
				r.drive(working, l)
			}
		})
	}
	providers.Wait()
	errs := []error{r.saver.close(), ctx.Err()}
	for _, l := range r.lanes {
		if l.stopped != nil && !slices.Contains(errs, l.stopped) {
			errs = append(errs, l.stopped)
		}
	}
	return errors.Join(errs...)
}

func (r *Runner) drive(ctx context.Context, l *lane) {
	jobs := make(chan job)
	var workers sync.WaitGroup
	for range l.limits.Concurrency {
		workers.Go(func() {
			for j := range jobs {
				r.work(ctx, l, j)
			}
		})
	}
	for j := range r.pending(l) {
		if ctx.Err() != nil || l.halted() != nil {
			break
		}
		jobs <- j
	}
	close(jobs)
	workers.Wait()
}

// work stores nothing for an answer that was interrupted: its replies are in the cache, and resuming replays them.
func (r *Runner) work(ctx context.Context, l *lane, j job) {
	if r.ledger.unpaused(ctx) != nil || l.halted() != nil {
		return
	}
	a := answers.New(j.item, j.setting.Respondent, answers.InRun, time.Now())
	a.ID, a.Setting, a.Repeat = j.answer, j.id, j.repeat
	var steps []refine.Step
	err := guard.Do(func() (err error) {
		steps, err = r.answer(ctx, l, j, &a)
		return err
	})
	if err != nil && ctx.Err() != nil || !l.note(err) {
		return
	}
	whole, err := answers.WithSteps(answers.Conclude(a, steps, err), steps)
	if err != nil {
		whole = store.Whole{Answer: answers.Conclude(a, nil, err)}
	}
	r.saver.queue <- write{answer: &whole}
}

func (r *Runner) answer(ctx context.Context, l *lane, j job, a *store.Answer) (steps []refine.Step, err error) {
	if l.asker == nil {
		return r.baselines.Answer(ctx, j.setting, j.item, j.repeat)
	}
	item, err := r.workspace.WithImage(j.item)
	if err != nil {
		return nil, err
	}
	caller := &caller{Runner: r, lane: l, repeat: j.repeat}
	q := answers.Inquiry{Item: item, Examples: r.examples(j), Model: caller, Judge: caller.as(r.judge)}
	steps, err = j.setting.Method().Ask(ctx, q)
	a.Condition = answers.NewCondition(j.setting, q.Examples, caller.first).WithoutSetting()
	return steps, err
}

func (l *lane) halted() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.stopped
}

// note takes in how an answer ended, and reports whether that is an outcome to store.
func (l *lane) note(err error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	failure, _ := errors.AsType[*model.Failure](err)
	switch l.failures++; {
	case err == nil:
		l.failures = 0
	case errors.Is(err, ErrCapped):
		l.stopped = cmp.Or(l.stopped, ErrCapped)
		return false
	case failure != nil && failure.Fatal:
		l.stopped = cmp.Or(l.stopped, fmt.Errorf("%s is stopped: %w", l.model.Name, err))
	case l.failures >= giveUpAfter:
		l.stopped = cmp.Or(l.stopped, fmt.Errorf("%s is stopped after %d failures in a row: %w", l.model.Name, l.failures, err))
	}
	return true
}
