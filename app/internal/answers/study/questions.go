package study

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// Answering is the condition of every trial that is a question. It has no board, so the viewing conditions do not apply.
const Answering Condition = "question"

// questions deals a block of questions to a list, which meets no picture twice.
func (d *dealer) questions(s *Study, list, b int, seen met) (drawn []Item, err error) {
	block, path := d.Blocks[b], fmt.Sprint("blocks.", b)
	all, err := d.workspace.Questions(cmp.Or(block.Set, d.Set))
	all = slices.DeleteFunc(all, func(q store.Question) bool {
		return q.Dropped || q.Task() != block.Task || !strings.HasPrefix(strings.ToLower(q.Category), strings.ToLower(block.Category))
	})
	order := d.random.Perm(len(all))
	if block.Items != nil {
		order = nil
		for _, id := range block.Items[list*block.Count : (list+1)*block.Count] {
			order = append(order, slices.IndexFunc(all, func(q store.Question) bool { return q.Item().ID == id }))
		}
	}
	for _, i := range order {
		if i < 0 || len(drawn) == block.Count || err != nil {
			break
		}
		if it := all[i].Item(); !d.dealt[it.ID] && !seen[it.Figure.ID()] {
			d.dealt[it.ID], seen[it.Figure.ID()] = true, true
			drawn, err = append(drawn, Item{ID: it.ID, Task: it.Task, Figure: it.Figure.ID(), Revision: 1, Quiz: it.Quiz, ImageHash: fmt.Sprintf("%.16s", it.Quiz.Picture)}), s.hold(d.workspace, it.Quiz.Picture)
		}
	}
	return drawn, cmp.Or(err, d.Require(len(drawn) == block.Count, path,
		fmt.Sprintf("nobody may meet a picture twice, and the set's %d such questions are too few or lack one that is named", len(all))))
}

func (s *Study) hold(workspace *store.Store, picture string) (err error) {
	if s.Pictures == nil {
		s.Pictures = map[string][]byte{}
	}
	s.Pictures[picture], err = workspace.Picture(picture)
	return err
}

// keepQuestions gives a workspace the study's questions that it lacks, as when the study came in a pack.
func (s *Study) keepQuestions(workspace *store.Store) error {
	if s.Pictures == nil {
		return nil
	}
	held, err := workspace.Questions("")
	var missing []store.Question
	for _, it := range slices.Concat(slices.Concat(s.Lists...)...) {
		if it.Quiz != nil && !slices.ContainsFunc(held, func(q store.Question) bool {
			return strings.HasPrefix(q.Name, it.Posed().Figure.Name) && q.Item().ID == it.ID
		}) {
			f := it.Posed().Figure
			q := store.Question{Set: f.Set, Name: f.Name + "/" + path.Base(it.ID), Quiz: *it.Quiz}
			q.Image = s.Pictures[q.Picture]
			missing = append(missing, q)
		}
	}
	if err == nil {
		_, err = workspace.AddQuestions(missing)
	}
	return err
}

// Say hands in the answer to a question, and ends the trial.
func (s *Session) Say(answer string) {
	s.keep(Event{Kind: Submitted, Text: answer})
	s.End(score.Answered)
}
