package hub

import (
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// groups gathers the subjects that must share a split: figures with the same silhouette, and questions with the same
// picture or, if they have none, the same words.
func (src *source) groups(ctx context.Context, s *store.Store) ([][]*subject, error) {
	joined := figures.NewGroups(len(src.subjects))
	if err := src.joinSilhouettes(ctx, joined); err != nil {
		return nil, err
	}
	if err := src.joinQuestions(ctx, s, joined); err != nil {
		return nil, err
	}

	byFirst := make([][]*subject, len(src.subjects))
	for i, sub := range src.subjects {
		first := joined.First(i)
		byFirst[first] = append(byFirst[first], sub)
	}
	return slices.DeleteFunc(byFirst, func(group []*subject) bool { return group == nil }), nil
}

func (src *source) joinSilhouettes(ctx context.Context, joined figures.Groups) error {
	pieces := make([][]tangram.Piece, len(src.subjects))
	for i, sub := range src.subjects {
		pieces[i] = sub.pieces
	}

	index, err := figures.IndexSilhouettes(ctx, pieces)
	if err != nil {
		return err
	}
	return index.Join(ctx, joined)
}

func (src *source) joinQuestions(ctx context.Context, s *store.Store, joined figures.Groups) error {
	lastWith := map[string]int{}
	for i, sub := range src.subjects {
		if err := ctx.Err(); err != nil {
			return err
		}

		for _, it := range sub.items {
			marks, err := src.marksOf(s, it)
			if err != nil {
				return err
			}
			for _, mark := range marks {
				if other, isKnown := lastWith[mark]; isKnown {
					joined.Join(other, i)
				}
				lastWith[mark] = i
			}
		}
	}
	return nil
}

// marksOf returns what a question may not share with one of another split. A placement has none.
func (src *source) marksOf(s *store.Store, it task.Item) ([]string, error) {
	q := it.Quiz
	switch {
	case q == nil:
		return nil, nil
	case q.Picture == "":
		options := slices.Sorted(slices.Values(q.Options))
		return []string{fmt.Sprintf("%q %q %q %q", q.Context, q.Text, options, q.Prompt)}, nil
	case !q.Sheet:
		return []string{q.Picture}, nil
	}

	it, err := src.withImage(s, it)
	if err != nil {
		return nil, err
	}
	var marks []string
	for _, picture := range picturesOf(it.Question().Prompt()) {
		marks = append(marks, store.PictureID(picture.Bytes))
	}
	return marks, nil
}
