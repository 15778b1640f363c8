package experiment

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// versions gives the frozen study that each set called study:NAME stands for.
type versions map[string]*study.Study

// versionChoices returns every assignment of frozen studies to the names that the experiment gives.
// If there are several, the refusal says which name is ambiguous.
func (e *Experiment) versionChoices(s *store.Store) (all []versions, refusal, err error) {
	all = []versions{{}}
	for _, set := range e.studySets() {
		found, err := study.Find(s, set)
		matches := []*study.Study{found}
		if ambiguous, ok := errors.AsType[*study.AmbiguousError](err); ok {
			matches = ambiguous.Matches
			refusal = e.places.Fault(e.setKey(), err.Error())
		} else if err != nil {
			return nil, nil, e.places.Fault(e.setKey(), err.Error())
		}

		all = cross(all, matches, func(v *versions, frozen *study.Study) {
			*v = maps.Clone(*v)
			(*v)[set] = frozen
		})
	}
	return all, refusal, nil
}

func (e *Experiment) studySets() []string {
	var sets []string
	for _, g := range e.grids() {
		for _, set := range g.Set {
			if strings.HasPrefix(set, study.Prefix) && !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// setKey is the key by which the experiment names its items.
func (e *Experiment) setKey() string {
	if len(e.Study) > 0 {
		return "study"
	}
	return "set"
}

func setsOfStudies(names []string) []string {
	sets := make([]string, len(names))
	for i, name := range names {
		sets[i] = study.Prefix + name
	}
	return sets
}

func (g Grid) isOfStudies() bool {
	return !slices.ContainsFunc(g.Set, func(set string) bool { return !strings.HasPrefix(set, study.Prefix) })
}

// tasksOf returns the tasks of a study's blocks, each once.
func tasksOf(frozen *study.Study) []task.Task {
	var tasks []task.Task
	for _, block := range frozen.Protocol.Blocks {
		if !slices.Contains(tasks, block.Task) {
			tasks = append(tasks, block.Task)
		}
	}
	return tasks
}

// planAsBegun is for an ambiguous name. A run that was begun before it became so, or by release 1, which took the
// latest version, keeps the items that it has. The plan is nil if there is no such run.
func (e *Experiment) planAsBegun(s *store.Store, shard Shard, choices []versions) (*Plan, error) {
	var best *Plan
	most := 0 // one version's items may be only some of another's
	for _, choice := range slices.Backward(choices) {
		p, err := e.planOn(s, shard, choice)
		if err != nil {
			continue // the run could not have been begun on these versions
		}

		stored, err := p.storedStudyAnswers()
		if err != nil {
			return nil, err
		}
		if stored > most {
			best, most = p, stored
		}
	}
	return best, nil
}

// storedStudyAnswers counts the plan's answers to studies' items if the stored run calls for them all, and is else 0.
func (p *Plan) storedStudyAnswers() (int, error) {
	isOtherSet := func(c *combination) bool { return p.versions[c.selection.set] == nil }

	count := 0
	for j := range jobsOf(slices.DeleteFunc(slices.Clone(p.combinations), isOtherSet)) {
		runs, err := p.workspace.RunsWith(j.answerID)
		if err != nil || !slices.Contains(runs, p.ID) {
			return 0, err
		}
		count++
	}
	return count, nil
}

func (p *Plan) noteVersions() {
	for _, set := range p.experiment.studySets() {
		const note = "This run keeps the items that it began with: for %s, those of %s."
		p.Notes = append(p.Notes, fmt.Sprintf(note, set, p.versions[set].Title()))
	}
}
