package refine

import (
	"slices"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// sameShape is the IoU above which an example would give an item's answer away.
const sameShape = 0.98

// Examples draws up to o.Shots solved items of the same task, each from another figure of the pool. The item's own
// figure is left out, and so is any that would show its answer, such as a copy under another name. The examples of a
// varied item are varied too. A quiz has none.
func Examples(item task.Item, pool []tangram.Figure, o Options) []task.Item {
	if o.Shots == 0 || item.Quiz != nil {
		return nil
	}

	name, vary := variationsOf(item.ID)
	if o.FixedExamples {
		name = string(item.Task)
	}

	var examples []task.Item
	// The seed is inverted to keep this draw apart from that of the calls' seeds, which has the same name.
	for _, i := range task.Random(name, ^o.Seed).Perm(len(pool)) {
		if len(examples) == o.Shots {
			break
		}
		figure := pool[i]
		if figure.ID() == item.Figure.ID() || score.IoU(figure.Pieces, item.Figure.Pieces) > sameShape {
			continue
		}

		// Each figure has its own draw, so that leaving one out changes no other.
		items := item.Task.Items(figure)
		for _, k := range task.Random(name+" "+figure.ID(), o.Seed).Perm(len(items)) {
			if o.SamePiece && !slices.Equal(sortedKinds(items[k]), sortedKinds(item)) {
				continue
			}
			example := vary(items[k])
			if score.IoU(example.Truth, item.Truth) <= sameShape {
				examples = append(examples, example)
				break
			}
		}
	}
	return examples
}

func sortedKinds(item task.Item) []tangram.Kind {
	kinds := make([]tangram.Kind, len(item.Truth))
	for i, piece := range item.Truth {
		kinds[i] = piece.Kind
	}
	slices.Sort(kinds)
	return kinds
}

// variationsOf returns the id that an item had before any variation, and a function that varies another item likewise.
// An item that is asked again has the very examples of its original.
func variationsOf(id string) (string, func(task.Item) task.Item) {
	original, last := task.Unvaried(id)
	if last.Change == "" {
		return id, func(it task.Item) task.Item { return it }
	}

	plain, earlier := variationsOf(original)
	if last.Change == task.Again {
		return plain, earlier
	}
	return plain, func(it task.Item) task.Item {
		varied, _ := last.Of(earlier(it)) // what applies to the item applies to its examples
		return varied
	}
}
