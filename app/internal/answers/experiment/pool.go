package experiment

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// shippedPool is the digest of the built-in figures as release 1 shipped them. Settings leave it out, so that they
// have the ids that they had there. It must stay as it is even if the built-in set changes.
const shippedPool = "ddaa85cb"

// poolKey holds the shots, since a small set is filled up only when they call for it. A set that was named for its
// examples is never filled up, and has none.
type poolKey struct {
	Set   string `json:"set"`
	Shots int    `json:"shots"`
}

// pool is the figures that a run's examples are drawn from. It is stored with the run, since adding one figure to it
// would change nearly every item's examples.
type pool struct {
	poolKey
	FigureIDs []string `json:"figures"`
	// Digest covers the figures' order and pieces.
	Digest string `json:"digest"`
	// Note says why the pool is not the one that was used before it.
	Note string `json:"note,omitempty"`

	figures []tangram.Figure
}

func newPool(key poolKey, figures []tangram.Figure) pool {
	const digestLength = 8

	ids := make([]string, len(figures))
	editions := make([]string, len(figures))
	for i, f := range figures {
		ids[i] = f.ID()
		editions[i] = task.Item{ID: f.ID(), Truth: f.Pieces}.Edition()
	}
	return pool{poolKey: key, FigureIDs: ids, Digest: answers.Digest(editions...)[:digestLength], figures: figures}
}

func (p pool) isShipped() bool { return p.Digest == shippedPool }

// name is the pool as a setting has it.
func (p pool) name() string {
	if p.isShipped() {
		return ""
	}
	return p.Set + "#" + p.Digest
}

func findPool(pools []pool, key poolKey) (found pool, ok bool) {
	i := slices.IndexFunc(pools, func(p pool) bool { return p.poolKey == key })
	if i < 0 {
		return pool{}, false
	}
	return pools[i], true
}

func (p *Plan) poolKeyOf(c *combination) (poolKey, error) {
	named := c.setting.ExampleSet
	if named == "" {
		return poolKey{Set: c.items[0].Figure.Holder(), Shots: c.setting.Shots}, nil
	}

	key := poolKey{Set: named}
	if _, isChecked := findPool(p.pools, key); isChecked {
		return key, nil
	}
	usable, _, err := p.workspace.Figures(named)
	if err != nil {
		return poolKey{}, err
	}
	if len(usable) == 0 {
		problem := fmt.Sprintf("the workspace has no usable figures in a set %q", named)
		return poolKey{}, p.experiment.places.Fault("example_set", problem)
	}
	return key, nil
}

// checkExamples refuses a narrowed pool that would give an item fewer examples than its row claims.
func (p *Plan) checkExamples(c *combination) error {
	if c.setting.ExampleSet == "" && !c.setting.SamePiece {
		return nil
	}

	for _, item := range c.items {
		if n := len(c.examples(item)); n < c.setting.Shots {
			problem := fmt.Sprintf("each example is from another figure, and only %d can serve %s", n, item.ID)
			return p.experiment.places.Fault("shots", problem)
		}
	}
	return nil
}

// poolChooser gives a run the pools that it, or else the last run on the same set, has used.
type poolChooser struct {
	workspace *store.Store
	history   history
	// inShards keeps other runs from having a say, since the other shards' workspaces may not have those runs.
	inShards bool
	// notes say where a pool is not simply the set as it stands.
	notes []string
}

func (c *poolChooser) choose(key poolKey) (pool, error) {
	figures, err := items.Pool(c.workspace, key.Set, key.Shots)
	if err != nil {
		return pool{}, err
	}
	current := newPool(key, figures)

	chosen, err := c.chooseBeside(current)
	if err != nil {
		return pool{}, err
	}

	c.note(chosen.Note)
	if chosen.Digest != current.Digest {
		c.note(fmt.Sprintf("The set %s has gained figures since its examples were first drawn. "+
			"They still come from the same %d figures, so that answers stay comparable.", key.Set, len(chosen.figures)))
	}
	if c.history.begunByRelease1 && !chosen.isShipped() {
		c.note(fmt.Sprintf("This run was begun by a release that did not record the figures of its examples. "+
			"Any new answer gets examples from the set %s as it stands.", key.Set))
	}
	return chosen, nil
}

// chooseBeside returns an earlier pool that still holds, or else the current one.
func (c *poolChooser) chooseBeside(current pool) (pool, error) {
	if c.history.begunByRelease1 {
		return current, nil
	}
	own, resumes := findPool(c.history.ownPools, current.poolKey)
	if !resumes {
		return c.following(current)
	}

	restored, holds, err := c.restore(own)
	if err != nil {
		return pool{}, err
	}
	if holds {
		restored.Note = own.Note
		return restored, nil
	}

	replacement, err := c.following(current)
	replacement.Note = redrawnNote(current.Set)
	return replacement, err
}

// following returns the pool of the last run on the set, if that holds and may be used, or else the current one.
func (c *poolChooser) following(current pool) (pool, error) {
	last, found := findPool(c.history.otherPools, current.poolKey)
	if !found || last.Digest == current.Digest || current.isShipped() {
		return current, nil
	}

	restored, holds, err := c.restore(last)
	switch {
	case err != nil:
		return pool{}, err
	case !holds:
		current.Note = redrawnNote(current.Set)
	case c.inShards:
		current.Note = fmt.Sprintf("So that all shards agree, examples come from the set %s as it stands. "+
			"An earlier run had other examples, since the set has gained figures.", current.Set)
	default:
		return restored, nil
	}
	return current, nil
}

func redrawnNote(set string) string {
	return fmt.Sprintf("A figure that the examples for the set %s came from was corrected or is no longer usable, "+
		"so they were drawn again. Answers with the earlier examples are a row of their own.", set)
}

// restore reads a stored pool's figures, and reports whether all are still usable and unchanged.
func (c *poolChooser) restore(stored pool) (restored pool, holds bool, err error) {
	usable := map[string]tangram.Figure{}
	for _, set := range []string{stored.Set, items.Builtin} {
		figures, _, err := c.workspace.Figures(set)
		if err != nil {
			return pool{}, false, err
		}
		for _, f := range figures {
			usable[f.ID()] = f
		}
	}

	var figures []tangram.Figure
	for _, id := range stored.FigureIDs {
		if f, ok := usable[id]; ok {
			figures = append(figures, f)
		}
	}
	restored = newPool(stored.poolKey, figures)
	return restored, restored.Digest == stored.Digest, nil
}

func (c *poolChooser) note(text string) {
	if text != "" && !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}
