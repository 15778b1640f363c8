package refine

import (
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Examples draws up to o.Shots solved items of the same task, each from another
// figure of the pool. The item's own figure is left out, and so is any that
// would show its answer, such as a copy under another name. The examples of a varied item are varied too.
func Examples(item task.Item, pool []tangram.Figure, o Options) []task.Item {
	const same = 0.98
	if o.Shots == 0 || item.Quiz != nil {
		return nil
	}
	name, variation := task.Unvaried(item.ID)
	if o.FixedExamples {
		name = string(item.Task)
	}
	var examples []task.Item
	for _, i := range task.Random(name, ^o.Seed).Perm(len(pool)) {
		if len(examples) == o.Shots {
			break
		}
		if pool[i].ID() == item.Figure.ID() || score.IoU(pool[i].Pieces, item.Figure.Pieces) > same {
			continue
		}
		// Each figure has its own draw, so that leaving one out changes no other.
		items := item.Task.Items(pool[i])
		for _, k := range task.Random(name+" "+pool[i].ID(), o.Seed).Perm(len(items)) {
			if e, _ := variation.Of(items[k]); score.IoU(e.Truth, item.Truth) <= same {
				examples = append(examples, e)
				break
			}
		}
	}
	return examples
}
