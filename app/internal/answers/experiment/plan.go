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
	// planned has each combination, by its key and its sampling.
	planned map[string]*combination
	// pools are those that the combinations' examples come from.
	pools           []pool
	begunByRelease1 bool
}

// combination is one point of the grid: a model under one setting, on one selection of items.
type combination struct {
	model     workspace.Model
	judge     workspace.Model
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
	if e.awaitsStudy() {
		return e.planOnOnlyStudy(s, shard)
	}

	choices, refusal, err := e.versionChoices(s)
	if err != nil {
		return nil, err
	}
	if refusal == nil {
		return e.planOn(s, shard, choices[0])
	}

	p, err := e.planAsBegun(s, shard, choices)
	if err != nil {
		return nil, err
	}
	if p == nil {
		return nil, refusal
	}
	p.noteVersions()
	return p, nil
}

func (e *Experiment) planOn(s *store.Store, shard Shard, studies versions) (*Plan, error) {
	p, err := e.drawAsBegun(s, studies)
	if err != nil {
		return nil, err
	}
	if err := p.completeSettings(shard); err != nil {
		return nil, err
	}
	return p, nil
}

// draw returns a plan with its items, id and name, whose settings are not yet complete.
func (e *Experiment) draw(s *store.Store, studies versions, stored []store.Run) (*Plan, error) {
	userSettings, err := workspace.LoadSettings(s.Dir())
	if err != nil {
		return nil, err
	}

	p := &Plan{
		Summary:      Summary{Name: e.Name, Assumes: e.Assumes, Metric: e.metric(), Text: e.Text()},
		experiment:   e,
		workspace:    s,
		userSettings: userSettings,
		versions:     studies,
		planned:      map[string]*combination{},
	}
	if err := p.expandGrids(); err != nil {
		return nil, err
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}

	p.ID = p.runID(e.Name)
	if p.Name == "" {
		p.Name = p.defaultName()
	}
	if err := p.followRename(stored); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) expandGrids() error {
	catalogue, err := p.workspace.Catalogue()
	if err != nil {
		return err
	}

	sampler := newSampler(p.experiment, p.workspace, p.versions)
	for _, g := range p.experiment.grids() {
		for _, point := range p.pointsOf(g) {
			point = point.withSetIDs(catalogue)
			drawn, err := sampler.draw(point.selection)
			if err != nil {
				return err
			}
			if len(drawn) == 0 || !answers.Respondent(point.model.Name).CanAnswer(point.selection.task) {
				continue
			}

			point.model = p.userSettings.Fill(point.model)
			p.add(point, drawn)
		}
	}

	p.Notes = append(sampler.notes, p.Notes...)
	return nil
}

// pointsOf takes from a study what its grid leaves to it: the tasks if none is named, and how each twin is asked.
func (p *Plan) pointsOf(g Grid) []point {
	var points []point
	for _, set := range g.Set {
		ofSet := g
		ofSet.Set = Axis[string]{set}
		frozen := p.versions[set]
		if frozen == nil {
			points = append(points, ofSet.points()...)
			continue
		}

		if len(g.Task) == 0 {
			ofSet.Task = tasksOf(frozen)
		}
		ofSet.Twin = conditionsMeant(g.Twin, frozen.Protocol)
		for _, point := range ofSet.points() {
			points = append(points, point.asTwinIn(frozen.Protocol))
		}
	}
	return points
}

// add plans a point, unless it is planned already, as when two differ only in options without effect.
func (p *Plan) add(point point, drawn []task.Item) {
	setting := p.withJudgesExtras(point.setting(), point.judge)
	c := &combination{
		model:     point.model,
		judge:     point.judge,
		setting:   setting,
		settingID: setting.ID(),
		selection: point.selection,
		items:     drawn,
		repeats:   point.selection.repeatsOf(setting.Respondent),
	}

	key := c.key() + c.selection.text()
	if p.planned[key] == nil {
		p.planned[key] = c
		p.combinations = append(p.combinations, c)
	}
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
func (p *Plan) runID(name string) string {
	const length = 12

	samplings := map[sampling]bool{}
	var keys []string
	for _, c := range p.combinations {
		samplings[c.selection.sampling] = true
		keys = append(keys, c.key())
	}

	// Release 1 had one sampling for a whole run, and named it once.
	parts := append(slices.Sorted(slices.Values(keys)), name, p.combinations[0].selection.text())
	if len(samplings) > 1 {
		parts = append(slices.Sorted(maps.Keys(p.planned)), name)
	}
	return answers.Digest(parts...)[:length]
}

// repeatsOf is 1 for a baseline that always answers the same.
func (s sampling) repeatsOf(r answers.Respondent) int {
	if r.IsBaseline() && !r.IsRandomBaseline() {
		return 1
	}
	return s.repeats
}

// defaultName is such as "ollama:llava and 2 more on single-pos".
func (p *Plan) defaultName() string {
	first := p.experiment.grids()[0]
	subject := first.Set[0]
	if len(first.Task) > 0 {
		subject = firstAndCount(first.Task)
	}
	return firstAndCount(p.experiment.Respondents()) + " on " + subject
}

func firstAndCount[Name ~string](names []Name) string {
	if len(names) == 1 {
		return string(names[0])
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}
