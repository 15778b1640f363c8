package experiment

import (
	"encoding/json"
	"iter"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// job is one answer to get.
type job struct {
	*combination
	item     task.Item
	repeat   int
	answerID string
}

// byModel groups the combinations that one connection can serve, in the grid's order.
func (p *Plan) byModel() [][]*combination {
	var groups [][]*combination
	for _, c := range p.combinations {
		i := slices.IndexFunc(groups, func(group []*combination) bool { return group[0].sameConnection(c) })
		if i < 0 {
			groups = append(groups, []*combination{c})
		} else {
			groups[i] = append(groups[i], c)
		}
	}
	return groups
}

func (c *combination) sameConnection(other *combination) bool {
	return c.model.Name == other.model.Name &&
		c.model.BaseURL == other.model.BaseURL &&
		c.setting.Upstream == other.setting.Upstream &&
		c.setting.Context == other.setting.Context &&
		c.model.KeyEnv == other.model.KeyEnv &&
		c.model.Extras == other.model.Extras
}

// withJudgesExtras returns a setting with its judge's own settings, if it has a judge.
func (p *Plan) withJudgesExtras(s answers.Setting, judge workspace.Model) answers.Setting {
	if s.Judge != "" {
		s.JudgeExtras = p.userSettings.Fill(judge).Extras
		s.JudgeExtras.Tools = ""
	}
	return s
}

// settingsWithOwnModels adds the plan's models to the user's, since who gets a shared key depends on them all.
func (p *Plan) settingsWithOwnModels() workspace.Settings {
	s := p.userSettings
	s.Models = slices.Clone(s.Models)
	for _, c := range p.combinations {
		s.Models = append(s.Models, c.model, p.userSettings.Fill(c.judge))
	}
	return s
}

// jobsOf yields one model's answers an item at a time, so that a run that stops early has whole rows to compare.
// Selections may overlap, and an answer is yielded once.
func jobsOf(combinations []*combination) iter.Seq[job] {
	mostItems := 0
	for _, c := range combinations {
		mostItems = max(mostItems, len(c.items))
	}

	return func(yield func(job) bool) {
		seen := map[string]bool{}
		for position := range mostItems {
			for _, j := range jobsAt(position, combinations) {
				if seen[j.answerID] {
					continue
				}
				seen[j.answerID] = true
				if !yield(j) {
					return
				}
			}
		}
	}
}

// jobsAt returns every repeat of the item that each combination has at a position.
func jobsAt(position int, combinations []*combination) []job {
	var jobs []job
	for _, c := range combinations {
		if position >= len(c.items) {
			continue
		}
		item := c.items[position]
		for repeat := range c.repeats {
			id := answers.ID(c.settingID, item, repeat)
			jobs = append(jobs, job{combination: c, item: item, repeat: repeat, answerID: id})
		}
	}
	return jobs
}

// save stores the run with all that it calls for, whichever shard this is.
func (p *Plan) save(at time.Time, shard Shard) error {
	earlier, err := loadHistory(p.workspace, p.ID)
	if err != nil {
		return err
	}

	kept := record{Summary: p.Summary, FullSettings: !p.begunByRelease1, Pools: p.pools, Begun: earlier.begun}
	kept.InShards = shard.N > 1
	if kept.Begun.IsZero() {
		kept.Begun = at
	}
	data, err := json.Marshal(kept)
	if err != nil {
		return err
	}

	settings := map[string]json.RawMessage{}
	for _, c := range p.combinations {
		settings[c.settingID] = c.setting.JSON()
	}

	answerIDs := make([]string, 0, p.size())
	for _, combinations := range p.byModel() {
		for j := range jobsOf(combinations) {
			answerIDs = append(answerIDs, j.answerID)
		}
	}
	return p.workspace.SaveRun(store.Run{ID: p.ID, At: at, Data: data}, settings, answerIDs)
}
