package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// Runner gets a plan's answers. Pause, Stop and Progress may be called from any goroutine while it runs.
type Runner struct {
	*Plan
	shard       Shard
	respondents []*respondent
	// judges are those that the settings name.
	judges map[answers.Respondent]*respondent
	// baselines has the baselines for each selection's items.
	baselines map[selection]*answers.Baselines
	// finished has the ids of the answers that had a result at this start.
	finished map[string]bool
	ledger   *ledger
	saver    *saver
	budget   *budget
	// limits has the limits on output of each respondent's stored settings.
	limits map[answers.Respondent][]earlierLimit
	// fetching locks the keys of the replies that are being fetched.
	fetching   keyLocks
	oldSamples *oldSamples
}

// Run gets every answer that has no result yet. A call that fails is counted in the Progress and is
// no error; an error says why some were not tried. Whatever ends it, each reply received is stored,
// or else the error says how many were not.
func (r *Runner) Run(ctx context.Context) error {
	release, err := r.claim()
	if err != nil {
		return err
	}
	defer release()

	if err := retryWrite(ctx, func() error { return r.save(time.Now(), r.shard) }); err != nil {
		return err
	}
	if err := r.loadProgress(); err != nil {
		return err
	}
	if err := r.loadLimits(); err != nil {
		return err
	}

	account := r.workspace.OpenAccount(r.ID)
	defer account.Close()
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	r.saver = startSaver(working, r.workspace, r.ledger, stopWork)
	r.budget = newBudget(r.experiment.Cap, account, r.ledger, stopWork)
	r.ledger.startClock()
	r.askAll(working)

	// This error stands alone, since callers take a cancellation to mean that all is saved.
	if err := r.saver.close(); err != nil {
		return err
	}
	if err := r.budget.failed(); err != nil {
		return fmt.Errorf("the run stopped because what it spends could not be written down: %w", err)
	}

	spending, err := SpendingOf(r.workspace, r.ID) // with what other shards have spent meanwhile
	if err != nil {
		return err
	}
	r.ledger.setSpending(spending)
	return errors.Join(r.interruption(ctx), r.stopReasons())
}

// interruption is nil unless the run was cancelled or told to stop.
func (r *Runner) interruption(ctx context.Context) error {
	return cmp.Or(ctx.Err(), r.ledger.stopping.Err())
}

// loadProgress finds what has been answered and spent, by this program or another.
func (r *Runner) loadProgress() error {
	for _, setting := range r.Settings {
		for id, err := range r.workspace.Finished(setting) {
			if err != nil {
				return err
			}
			r.finished[id] = true
		}
	}

	r.forgetOtherFits()

	spending, err := SpendingOf(r.workspace, r.ID)
	if err != nil {
		return err
	}

	p := Progress{Spending: spending}
	for _, who := range r.respondents {
		for j := range r.inShard(who) {
			p.Total++
			if r.finished[j.answerID] {
				p.Earlier++
			}
		}
	}
	p.Done = p.Earlier
	r.ledger.reset(p)
	return nil
}

// forgetOtherFits has a fitted baseline answer all its items again if it lacks any,
// since what it has stored was fitted on other items.
func (r *Runner) forgetOtherFits() {
	for _, who := range r.respondents {
		if !answers.Respondent(who.model.Name).IsFitted() {
			continue
		}
		jobs := slices.Collect(r.inShard(who))
		if slices.ContainsFunc(jobs, func(j job) bool { return !r.finished[j.answerID] }) {
			for _, j := range jobs {
				delete(r.finished, j.answerID)
			}
		}
	}
}

// inShard yields a respondent's answers in this shard.
func (r *Runner) inShard(who *respondent) iter.Seq[job] {
	return func(yield func(job) bool) {
		for j := range jobsOf(who.combinations) {
			if r.shard.has(j.item) && !yield(j) {
				return
			}
		}
	}
}

// pending yields those of them that have no result yet.
func (r *Runner) pending(who *respondent) iter.Seq[job] {
	return func(yield func(job) bool) {
		for j := range r.inShard(who) {
			if !r.finished[j.answerID] && !yield(j) {
				return
			}
		}
	}
}

// askAll works at every provider at once, but on one of its models at a time, so a local server need not swap them.
func (r *Runner) askAll(ctx context.Context) {
	byProvider := map[model.Provider][]*respondent{}
	for _, who := range r.respondents {
		provider := who.model.Provider()
		byProvider[provider] = append(byProvider[provider], who)
	}

	var providers sync.WaitGroup
	for _, respondents := range byProvider {
		providers.Go(func() {
			for _, who := range respondents {
				r.askRespondent(ctx, who)
			}
		})
	}
	providers.Wait()
}

func (r *Runner) askRespondent(ctx context.Context, who *respondent) {
	jobs := make(chan job)
	var workers sync.WaitGroup
	for range who.concurrency {
		workers.Go(func() {
			for j := range jobs {
				r.doJob(ctx, who, j)
			}
		})
	}

	for j := range r.pending(who) {
		if r.interruption(ctx) != nil || r.isOver(who) {
			break
		}
		jobs <- j
	}
	close(jobs)
	workers.Wait()
}

// isOver reports whether a respondent is asked no more. A cap of 0 refuses each call, but is there so that every
// answer whose replies are stored is made.
func (r *Runner) isOver(who *respondent) bool {
	onlyStored := r.experiment.Cap.stops(store.Amount{}, false)
	return who.stopped() != nil || (who.isCapped() && !onlyStored)
}

// doJob stores nothing for an answer that was interrupted or met the cap: its replies are in the cache, and
// resuming replays them.
func (r *Runner) doJob(ctx context.Context, who *respondent, j job) {
	if err := r.ledger.waitWhilePaused(ctx); err != nil {
		return
	}
	r.stopIfTruncated(who)
	if r.isOver(who) {
		return
	}

	a := answers.New(j.item, j.setting.Respondent, answers.InRun, time.Now())
	a.ID = j.answerID
	a.Setting = j.settingID
	a.Repeat = j.repeat

	var steps []refine.Step
	failure := guard.Do(func() error {
		var err error
		steps, err = r.ask(ctx, who, j, &a)
		return err
	})
	if failure != nil && r.interruption(ctx) != nil {
		return
	}

	who.record(failure)
	if !errors.Is(failure, ErrCapped) {
		r.saver.saveAnswer(storedForm(a, steps, failure))
	}
}

// ask returns a job's steps, and notes in the answer how a model was asked.
func (r *Runner) ask(ctx context.Context, who *respondent, j job, a *store.Answer) ([]refine.Step, error) {
	if who.isBaseline() {
		return r.baselines[j.selection].Answer(ctx, j.setting, j.item, j.repeat)
	}
	item, err := r.workspace.WithImage(j.item)
	if err != nil {
		return nil, err
	}

	asked := r.cached(who, j)
	inquiry := answers.Inquiry{Item: item, Examples: j.examples(j.item), Model: asked}
	if judge := r.judges[j.setting.Judge]; judge != nil {
		inquiry.Judge = r.cached(judge, j)
	}

	steps, err := j.setting.Method().Ask(ctx, inquiry)
	a.Condition = answers.NewCondition(j.setting, inquiry.Examples, asked.firstPrompt).WithoutSetting()
	return steps, err
}

// storedForm returns an answer as it is stored. If its steps cannot be encoded, it has failed.
func storedForm(a store.Answer, steps []refine.Step, failure error) store.Whole {
	whole, err := answers.WithSteps(answers.Conclude(a, steps, failure), steps)
	if err != nil {
		return store.Whole{Answer: answers.Conclude(a, nil, err)}
	}
	return whole
}

// stopReasons says why respondents were stopped, and names the cap once.
func (r *Runner) stopReasons() error {
	var reasons []error
	for _, who := range r.respondents {
		reasons = append(reasons, who.stopped())
	}
	if slices.ContainsFunc(r.respondents, (*respondent).isCapped) {
		reasons = append(reasons, ErrCapped)
	}
	return errors.Join(reasons...)
}
