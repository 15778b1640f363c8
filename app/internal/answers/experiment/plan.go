package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// maxAnswers bounds a run, so that a slip in a grid is refused before it fills the memory.
const maxAnswers = 5_000_000

// Plan is an experiment with its items drawn.
type Plan struct {
	ID string
	Summary

	experiment   *Experiment
	workspace    *store.Store
	userSettings workspace.Settings
	versions     versions
	combinations []*combination
	// planned has the key of each combination.
	planned map[string]bool
	// pools are those that the combinations' examples come from.
	pools           []pool
	begunByRelease1 bool
}

// combination is one point of the grid: a model under one setting, on one selection of items.
type combination struct {
	model     workspace.Model
	setting   answers.Setting
	settingID string
	selection selection
	items     []task.Item
	repeats   int
	// pool has the figures that examples come from.
	pool []tangram.Figure
}

func (c *combination) examples(item task.Item) []task.Item {
	return refine.Examples(item, c.pool, c.setting.Options)
}

// key tells combinations apart, before their settings are completed. Runs' ids are digests of keys, so a new axis must
// add nothing while at its default.
func (c *combination) key() string {
	s := c.selection
	return fmt.Sprintf("%s{%s %s %s %s %s}", c.settingID, s.set, s.piece, s.difficulty, s.vary, s.task)
}

// Plan draws the experiment's items from a workspace. It stores nothing and contacts no server.
func (e *Experiment) Plan(s *store.Store) (*Plan, error) { return e.PlanFor(s, Shard{}) }

// PlanFor is Plan for a run of which a workspace may do only a shard. All workspaces with the same figures then plan
// the same settings, whatever else they have run.
func (e *Experiment) PlanFor(s *store.Store, shard Shard) (*Plan, error) {
	if err := e.Validate(); err != nil {
		return nil, err
	}
	readings, refusal, err := e.readings(s)
	if err != nil {
		return nil, err
	}
	if refusal == nil {
		return e.planOn(s, shard, readings[0])
	}

	p, err := e.planAsBegun(s, shard, readings)
	if p == nil {
		return nil, cmp.Or(err, refusal)
	}
	p.noteVersions()
	return p, nil
}

func (e *Experiment) planOn(s *store.Store, shard Shard, studies versions) (*Plan, error) {
	userSettings, err := workspace.LoadSettings(s.Dir())
	if err != nil {
		return nil, err
	}

	p := &Plan{
		Summary:      Summary{Name: e.Name, Assumes: e.Assumes, Metric: e.Metric, Text: e.Text()},
		experiment:   e,
		workspace:    s,
		userSettings: userSettings,
		versions:     studies,
		planned:      map[string]bool{},
	}
	if err := p.expandGrids(); err != nil {
		return nil, err
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}

	p.ID = p.runID()
	if p.Name == "" {
		p.Name = e.defaultName()
	}
	if err := p.completeSettings(shard); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) expandGrids() error {
	sampler := newSampler(p.experiment, p.workspace, p.versions)
	for _, g := range p.experiment.grids() {
		for _, sel := range g.selections() {
			drawn, err := sampler.draw(sel)
			if err != nil {
				return err
			}
			p.addCombinations(g, sel, drawn)
		}
	}

	p.Notes = sampler.notes
	return nil
}

// addCombinations adds each of a grid's models under each of its options, for one selection.
func (p *Plan) addCombinations(g Grid, sel selection, drawn []task.Item) {
	if len(drawn) == 0 {
		return
	}

	for _, named := range g.Model {
		m := p.userSettings.Fill(named)
		if !answers.Respondent(m.Name).CanAnswer(sel.task) {
			continue
		}
		for _, o := range p.experiment.options(g) {
			setting := p.experiment.setting(m, o, sel.task)
			p.add(&combination{
				model:     m,
				setting:   setting,
				settingID: setting.ID(),
				selection: sel,
				items:     drawn,
				repeats:   p.experiment.repeatsOf(setting.Respondent),
			})
		}
	}
}

// add skips a combination that is planned already, as when two differ only in options that have no effect.
func (p *Plan) add(c *combination) {
	if p.planned[c.key()] {
		return
	}
	p.planned[c.key()] = true
	p.combinations = append(p.combinations, c)
}

// completeSettings gives each setting the seed of its samples and its pool of examples. The run's id is made before
// this, so it is the one that release 1 gave, and a run that release 1 began keeps its settings as they were.
func (p *Plan) completeSettings(shard Shard) error {
	history, err := loadHistory(p.workspace, p.ID)
	if err != nil {
		return err
	}
	p.begunByRelease1 = history.begunByRelease1
	chooser := &poolChooser{workspace: p.workspace, history: history, inShards: shard.N > 1}

	for _, c := range p.combinations {
		examples, err := p.poolOf(c, chooser)
		if err != nil {
			return err
		}
		c.pool = examples.figures

		if !p.begunByRelease1 {
			c.complete(p.experiment.Seed, examples)
		}
		if !slices.Contains(p.Settings, c.settingID) {
			p.Settings = append(p.Settings, c.settingID)
		}
	}

	p.Notes = append(p.Notes, chooser.notes...)
	return nil
}

func (c *combination) complete(seed uint64, examples pool) {
	if c.setting.Respondent.IsRemote() && samples(c.setting.Temperature) {
		c.setting.Seed = seed
	}
	if c.setting.Shots > 0 {
		c.setting.ExamplePool = examples.name()
	}
	c.settingID = c.setting.ID()
}

// poolOf returns an empty pool for a combination without examples.
func (p *Plan) poolOf(c *combination, chooser *poolChooser) (pool, error) {
	key := poolKey{Set: c.items[0].Figure.Set, Shots: c.setting.Shots}
	if key.Shots == 0 {
		return pool{}, nil
	}
	if chosen, ok := findPool(p.pools, key); ok {
		return chosen, nil
	}

	chosen, err := chooser.choose(key)
	if err != nil {
		return pool{}, err
	}
	if others := len(chosen.figures) - 1; others < key.Shots {
		problem := fmt.Sprintf("each example is from another figure, and there are only %d", others)
		return pool{}, p.experiment.places.Fault("shots", problem)
	}
	p.pools = append(p.pools, chosen)
	return chosen, nil
}

func (p *Plan) checkSize() error {
	size := p.size()
	if size == 0 {
		reason := cmp.Or(strings.Join(p.Notes, " "), "these baselines do not answer questions.")
		return fmt.Errorf("there is nothing to ask: %s", reason)
	}
	if size > maxAnswers {
		return fmt.Errorf("the run has %d answers, and the limit is %d; split it, or set a limit", size, maxAnswers)
	}
	return nil
}

// size counts the answers. One that several selections share is counted for each.
func (p *Plan) size() int {
	size := 0
	for _, c := range p.combinations {
		size += len(c.items) * c.repeats
	}
	return size
}

// runID is the same for the same experiment on every machine, whatever its cap, its limits and the order of its grid.
func (p *Plan) runID() string {
	const length = 12

	e := p.experiment
	parts := slices.Sorted(maps.Keys(p.planned))
	parts = append(parts, e.Name, fmt.Sprintf("%d %d %d", e.Limit, e.Seed, e.repeats()))
	return answers.Digest(parts...)[:length]
}

func (e *Experiment) repeats() int { return max(1, e.Repeats) }

// repeatsOf is 1 for a baseline that always answers the same.
func (e *Experiment) repeatsOf(r answers.Respondent) int {
	if r.IsBaseline() && !r.IsRandomBaseline() {
		return 1
	}
	return e.repeats()
}

// defaultName is such as "ollama:llava and 2 more on single-pos".
func (e *Experiment) defaultName() string {
	return firstAndCount(e.Respondents()) + " on " + firstAndCount(e.grids()[0].Task)
}

func firstAndCount[Name ~string](names []Name) string {
	if len(names) == 1 {
		return string(names[0])
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}
