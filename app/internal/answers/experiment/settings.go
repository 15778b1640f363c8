package experiment

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
)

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
		if err := p.checkExamples(c); err != nil {
			return err
		}

		if !p.begunByRelease1 {
			c.complete(examples)
		}
		if !slices.Contains(p.Settings, c.settingID) {
			p.Settings = append(p.Settings, c.settingID)
		}
	}

	p.Notes = append(p.Notes, chooser.notes...)
	return nil
}

func (c *combination) complete(examples pool) {
	if c.setting.Respondent.IsRemote() && answers.IsSampled(c.setting.Temperature) {
		c.setting.Seed = c.selection.seed
	}
	if c.setting.Shots > 0 {
		c.setting.ExamplePool = examples.name()
	}
	c.settingID = c.setting.ID()
}

// poolOf returns an empty pool for a combination without examples.
func (p *Plan) poolOf(c *combination, chooser *poolChooser) (pool, error) {
	if c.setting.Shots == 0 {
		return pool{}, nil
	}

	key, err := p.poolKeyOf(c)
	if err != nil {
		return pool{}, err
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
