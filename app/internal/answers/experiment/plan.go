package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// maxAnswers bounds a run, so that a slip in a grid is refused before it fills the memory.
const maxAnswers = 5_000_000

// Summary is what is stored of a run.
type Summary struct {
	Name    string        `json:"name"`
	Assumes []string      `json:"assumes,omitempty"`
	Metric  refine.Metric `json:"metric,omitempty"`
	// Text is the experiment as YAML, from which the run can be resumed.
	Text string `json:"experiment"`
	// Settings are the ids of its conditions, in the grid's order.
	Settings []string `json:"settings"`
	// Notes say what the sets left out.
	Notes []string `json:"notes,omitempty"`
}

// Remarks returns what was left out and what was assumed.
func (s Summary) Remarks() []string {
	remarks := slices.Clone(s.Notes)
	for _, assumption := range s.Assumes {
		remarks = append(remarks, "Assumed: "+assumption)
	}
	return remarks
}

// Run is a stored run.
type Run struct {
	store.Run
	Summary
}

// Runs returns a workspace's runs, the last started first.
func Runs(s *store.Store) ([]Run, error) {
	stored, err := s.Runs()
	runs := make([]Run, len(stored))
	for i, r := range stored {
		runs[i].Run, err = r, cmp.Or(err, json.Unmarshal(r.Data, &runs[i].Summary))
	}
	return runs, err
}

// Find returns the last started run that has this name, or whose id starts with it.
func Find(s *store.Store, name string) (Run, error) {
	runs, err := Runs(s)
	if i := slices.IndexFunc(runs, func(r Run) bool { return r.Name == name || len(name) >= 4 && strings.HasPrefix(r.ID, name) }); i >= 0 {
		return runs[i], err
	}
	return Run{}, cmp.Or(err, fmt.Errorf("the workspace has no run %q; \"tangram runs\" lists them", name))
}

// Plan is an experiment with its items drawn.
type Plan struct {
	ID string
	Summary
	experiment *Experiment
	workspace  *store.Store
	config     workspace.Settings
	cells      []cell
	// pools has the figures that each set's examples come from.
	pools map[string][]tangram.Figure
}

// cell is one condition on one selection of items.
type cell struct {
	model   workspace.Model
	setting answers.Setting
	id      string
	items   []task.Item
}

// job is one answer to get.
type job struct {
	*cell
	item   task.Item
	repeat int
	answer string
}

// Plan draws the experiment's items from a workspace. It stores nothing and contacts no server.
func (e *Experiment) Plan(db *store.Store) (*Plan, error) {
	config, err := workspace.LoadSettings(db.Dir())
	if err = cmp.Or(err, e.Validate()); err != nil {
		return nil, err
	}
	p := &Plan{experiment: e, workspace: db, config: config, pools: map[string][]tangram.Figure{}}
	p.Summary = Summary{Name: e.Name, Assumes: e.Assumes, Metric: e.Metric, Text: e.Text()}
	picker, planned := newPicker(db, e), map[string]bool{}
	for _, g := range e.grids() {
		for _, s := range selections(g) {
			items, err := picker.pick(s)
			if err != nil {
				return nil, err
			}
			if err := p.addCells(g, s, items, planned); err != nil {
				return nil, err
			}
		}
	}
	if p.Notes = picker.notes; len(p.cells) == 0 {
		return nil, fmt.Errorf("there is nothing to ask: %s", cmp.Or(strings.Join(p.Notes, " "), "these baselines do not answer questions."))
	}
	if p.size() > maxAnswers {
		return nil, fmt.Errorf("the run has %d answers, and the limit is %d; split it, or set a limit", p.size(), maxAnswers)
	}
	p.ID = answers.Digest(append(slices.Sorted(maps.Keys(planned)), e.Name, fmt.Sprint(e.Limit, e.Seed, p.repeats()))...)[:12]
	if g := e.grids()[0]; p.Name == "" {
		p.Name = andMore(g.Model[0].Name, len(e.Respondents())) + " on " + andMore(string(g.Task[0]), len(g.Task))
	}
	return p, nil
}

func andMore(first string, n int) string {
	if n == 1 {
		return first
	}
	return fmt.Sprintf("%s and %d more", first, n-1)
}

func (p *Plan) addCells(g Grid, s selection, items []task.Item, planned map[string]bool) error {
	for _, m := range g.Model {
		m = p.config.Fill(m)
		for _, o := range p.experiment.options(g) {
			c := cell{model: m, setting: p.experiment.condition(m, o, s.task), items: items}
			c.id = c.setting.ID()
			if key := fmt.Sprint(c.id, s); len(items) > 0 && c.setting.Respondent.CanAnswer(s.task) && !planned[key] {
				planned[key], p.cells = true, append(p.cells, c)
				if !slices.Contains(p.Settings, c.id) {
					p.Settings = append(p.Settings, c.id)
				}
				if err := p.loadPool(items[0].Figure.Set, c.setting.Shots); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (p *Plan) loadPool(set string, shots int) (err error) {
	if shots == 0 || len(p.pools[poolKey(set, shots)]) > 0 {
		return nil
	}
	pool, err := items.Pool(p.workspace, set, shots)
	if p.pools[poolKey(set, shots)] = pool; err == nil && len(pool) <= shots {
		err = p.experiment.places.Fault("shots", fmt.Sprintf("each example is from another figure, and there are only %d", len(pool)-1))
	}
	return err
}

// poolKey holds the shots, since a small set is filled up only when they call for it.
func poolKey(set string, shots int) string { return set + "/" + strconv.Itoa(shots) }

func (p *Plan) examples(j job) []task.Item {
	return refine.Examples(j.item, p.pools[poolKey(j.item.Figure.Set, j.setting.Shots)], j.setting.Options)
}

func (p *Plan) repeats() int { return max(1, p.experiment.Repeats) }

// repeatsOf is 1 for a baseline that always answers the same.
func (p *Plan) repeatsOf(c *cell) int {
	if r := c.setting.Respondent; r.IsBaseline() && !r.IsRandomBaseline() {
		return 1
	}
	return p.repeats()
}

func (p *Plan) size() (answers int) {
	for i, c := range p.cells {
		answers += len(c.items) * p.repeatsOf(&p.cells[i])
	}
	return answers
}

// respondents returns the cells of each model, in the grid's order.
func (p *Plan) respondents() (groups [][]*cell) {
	for i, c := range p.cells {
		at := slices.IndexFunc(groups, func(g []*cell) bool {
			return g[0].model.Name == c.model.Name && g[0].model.BaseURL == c.model.BaseURL && g[0].setting.Upstream == c.setting.Upstream && g[0].setting.Context == c.setting.Context
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], &p.cells[i])
	}
	return groups
}

// jobs yields one model's answers an item at a time, so that a run that stops early has whole rows to compare.
// Selections may overlap, and an answer is yielded once.
func (p *Plan) jobs(cells []*cell) iter.Seq[job] {
	return func(yield func(job) bool) {
		seen := map[string]bool{}
		for i, more := 0, true; more; i++ {
			more = false
			for _, c := range cells {
				for repeat := 0; i < len(c.items) && repeat < p.repeatsOf(c); repeat++ {
					j := job{c, c.items[i], repeat, answers.ID(c.id, c.items[i], repeat)}
					if more = true; !seen[j.answer] && !yield(j) {
						return
					}
					seen[j.answer] = true
				}
			}
		}
	}
}

// save stores the run with all that it calls for, whichever shard this is.
func (p *Plan) save(at time.Time) error {
	conditions, answers := map[string]json.RawMessage{}, make([]string, 0, p.size())
	for _, cells := range p.respondents() {
		for _, c := range cells {
			conditions[c.id] = c.setting.JSON()
		}
		for j := range p.jobs(cells) {
			answers = append(answers, j.answer)
		}
	}
	data, err := json.Marshal(p.Summary)
	if err != nil {
		return err
	}
	return p.workspace.SaveRun(store.Run{ID: p.ID, At: at, Data: data}, conditions, answers)
}

// Shard is one of N equal parts of a run. I may count from 0 or from 1. The zero value is the whole.
type Shard struct{ I, N int }

// ParseShard reads "i/n".
func ParseShard(text string) (s Shard, err error) {
	i, n, _ := strings.Cut(text, "/")
	s.I, err = strconv.Atoi(i)
	if s.N, _ = strconv.Atoi(n); err != nil || s.N < 1 || s.I < 0 || s.I > s.N {
		return s, fmt.Errorf("%q is no shard: write i/n, such as 2/8", text)
	}
	s.I %= s.N
	return s, nil
}

// has goes by the item, so that conditions that share requests stay on one machine.
func (s Shard) has(it task.Item) bool {
	return s.N <= 1 || task.Random(it.ID, 0).IntN(s.N) == s.I
}
