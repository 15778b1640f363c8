package refine

import (
	"slices"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Examples draws up to o.Shots solved items of the same task, each from another
// figure of the pool. The item's own figure is left out, and so is any that
// would show its answer, such as a copy under another name.
func Examples(item task.Item, pool []tangram.Figure, o Options) []task.Item {
	const same = 0.98
	source := random(item, ^o.Seed)
	var examples []task.Item
	for _, i := range source.Perm(len(pool)) {
		if len(examples) == o.Shots {
			break
		}
		if pool[i].ID() == item.Figure.ID() || score.IoU(pool[i].Pieces, item.Figure.Pieces) > same {
			continue
		}
		items := slices.DeleteFunc(item.Task.Items(pool[i]), func(e task.Item) bool { return score.IoU(e.Truth, item.Truth) > same })
		if len(items) > 0 {
			examples = append(examples, items[source.IntN(len(items))])
		}
	}
	return examples
}
