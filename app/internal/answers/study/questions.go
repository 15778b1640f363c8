package study

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"tangram-workbench/core/store"
)

// drawQuestions returns a list's items for a block of questions. The list meets no picture twice.
func (d *sampler) drawQuestions(block Block, list int, met figureSet, blockPath string) ([]Item, error) {
	all, err := d.questionsOf(block)
	if err != nil {
		return nil, err
	}

	// The order is drawn even if the block names its items, since every later draw follows from this one.
	order := d.random.Perm(len(all))
	if block.Items != nil {
		order = d.indexesOf(block.Items[list*block.Count:(list+1)*block.Count], all)
	}

	var drawn []Item
	for _, i := range order {
		if i < 0 || len(drawn) == block.Count {
			break
		}
		it := freezeQuestion(all[i])
		if d.taken[it.ID] || met[it.Figure] {
			continue
		}

		if err := d.addPicture(it.Quiz.Picture); err != nil {
			return nil, err
		}
		d.taken[it.ID] = true
		met[it.Figure] = true
		drawn = append(drawn, it)
	}

	if len(drawn) < block.Count {
		const problem = "nobody may meet a picture twice, and the set's %d such questions are too few " +
			"or lack one that is named"
		return nil, d.protocol.places.Fault(blockPath, fmt.Sprintf(problem, len(all)))
	}
	return drawn, nil
}

// questionsOf returns the questions that a block may draw from.
func (d *sampler) questionsOf(block Block) ([]store.Question, error) {
	all, err := d.workspace.Questions(cmp.Or(block.Set, d.protocol.Set))
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(q store.Question) bool {
		inCategory := strings.HasPrefix(strings.ToLower(q.Category), strings.ToLower(block.Category))
		return q.Dropped || q.Task() != block.Task || !inCategory
	}), nil
}

// indexesOf returns where each item is among the questions, or -1.
func (d *sampler) indexesOf(ids []string, questions []store.Question) []int {
	indexes := make([]int, len(ids))
	for i, name := range ids {
		id := d.names.ItemID(name)
		indexes[i] = slices.IndexFunc(questions, func(q store.Question) bool { return q.Item().ID == id })
	}
	return indexes
}

func freezeQuestion(q store.Question) Item {
	it := q.Item()
	return Item{
		ID:        it.ID,
		Task:      it.Task,
		Figure:    it.Figure.ID(),
		Revision:  1,
		Quiz:      it.Quiz,
		ImageHash: fmt.Sprintf("%.16s", q.Picture),
	}
}

func (d *sampler) addPicture(id string) error {
	picture, err := d.workspace.Picture(id)
	if err != nil {
		return err
	}

	if d.study.Pictures == nil {
		d.study.Pictures = map[string][]byte{}
	}
	d.study.Pictures[id] = picture
	return nil
}

// keepQuestions gives a workspace the study's questions that it lacks, as when the study came in a pack.
func (s *Study) keepQuestions(workspace *store.Store) error {
	if s.Pictures == nil {
		return nil
	}

	stored, err := workspace.AllQuestions()
	if err != nil {
		return err
	}
	held := map[string]bool{}
	for _, q := range stored {
		held[store.QuestionKey(q.Item())] = true
	}

	var missing []store.Question
	for _, it := range s.Items() {
		if !it.isQuestion() || held[store.QuestionKey(it.TaskItem())] {
			continue
		}
		picture := it.figure()
		q := store.Question{Set: picture.Set, Name: picture.Name + "/" + path.Base(it.ID), Quiz: *it.Quiz}
		q.Image = s.Pictures[q.Picture]
		missing = append(missing, q)
	}

	_, err = workspace.AddQuestions(missing)
	return err
}
