package results

import (
	"context"
	"slices"
	"unique"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// judgedBatch is all that follows from a stored batch and the scorer alone, in the form that the cache keeps.
// It has nothing of people but the ids of their free play: a study's trials are in no batch.
type judgedBatch struct {
	// Answers point to no item or row. Each has its Extra at the same index.
	Answers  []Answer
	Extras   []answerExtras
	Items    []batchItem
	Settings []string
	LeftOut  map[items.Status]int
}

// answerExtras is what gob cannot write of an answer: what it points to, and its unexported fields.
type answerExtras struct {
	// ReadAfresh is set for free play, of which the batch has only the id. Its help depends on earlier answers.
	ReadAfresh bool
	// Item and Setting are indexes into the batch's.
	Item, Setting int
	Calls         []call
	SentReasoning model.Reasoning
	BeforeSearch  []tangram.Piece
}

type batchItem struct {
	Item    task.Item
	Edition string
}

// storedInBatches is stored for all answers, with the help of the cache. The batches must have been listed before the
// loader was made, or their stamps could vouch for labels that it has not seen.
func (l *loader) storedInBatches(ctx context.Context, s *Set, batches []store.Batch) ([]*Answer, error) {
	if len(batches) == 0 {
		return l.stored(ctx, s, "")
	}

	const atOnce = 16 // enough to keep the cores busy, and few enough to hold little twice
	cache := openCache(l.workspace)

	var all []*Answer
	for some := range slices.Chunk(batches, atOnce) {
		judged := make([]*judgedBatch, len(some))
		err := guard.Parallel(ctx, len(some), func(i int) (err error) {
			judged[i], err = cache.batch(some[i], func() (*judgedBatch, error) { return l.judgeBatch(some[i]) })
			return err
		})
		if err != nil {
			return nil, err
		}

		for _, batch := range judged {
			taken, err := l.takeBatch(s, batch)
			if err != nil {
				return nil, err
			}
			all = append(all, taken...)
		}
	}
	return all, nil
}

// judgeBatch changes nothing in the loader, so several may run at once.
func (l *loader) judgeBatch(stored store.Batch) (*judgedBatch, error) {
	// Without editions, it leaves what has become of the figures to takeBatch.
	own := &loader{settings: l.settings, labels: l.labels, leftOut: map[items.Status]int{}}
	s := newSet("", nil)
	var read []*Answer
	for trail, err := range l.workspace.TrailsIn(stored) {
		if err != nil {
			return nil, err
		}
		if _, isShared := l.settings[trail.Setting]; !isShared || answers.By(trail.Answer).IsPerson() {
			read = append(read, &Answer{ID: trail.ID})
			continue
		}

		a, err := own.answerOfTrail(s, trail)
		if err != nil {
			return nil, err
		}
		if a != nil {
			a.judge()
			read = append(read, a)
		}
	}

	batch := packBatch(read, s.Items)
	batch.LeftOut = own.leftOut
	return batch, nil
}

// packBatch takes an answer without an item for one that is to be read afresh.
func packBatch(read []*Answer, asked []*Item) *judgedBatch {
	batch := &judgedBatch{Answers: make([]Answer, len(read)), Extras: make([]answerExtras, len(read))}
	indexOf := make(map[*Item]int, len(asked))
	for i, it := range asked {
		indexOf[it] = i
		batch.Items = append(batch.Items, batchItem{it.Item, it.Edition})
	}

	for i, a := range read {
		batch.Answers[i] = *a
		if a.Item == nil {
			batch.Extras[i].ReadAfresh = true
			continue
		}

		if !slices.Contains(batch.Settings, a.By.Key) {
			batch.Settings = append(batch.Settings, a.By.Key)
		}
		batch.Extras[i] = answerExtras{
			Item:          indexOf[a.Item],
			Setting:       slices.Index(batch.Settings, a.By.Key),
			Calls:         a.calls,
			SentReasoning: a.sentReasoning,
			BeforeSearch:  a.beforeSearch,
		}
		batch.Answers[i].Item = nil
		batch.Answers[i].By = nil
	}
	return batch
}

// takeBatch returns a batch's answers as stored does.
func (l *loader) takeBatch(s *Set, batch *judgedBatch) ([]*Answer, error) {
	for status, n := range batch.LeftOut {
		l.leftOut[status] += n
	}
	rows := make([]*Row, len(batch.Settings))
	for i, id := range batch.Settings {
		rows[i] = s.sharedRow(settingRow(l.settings[id], id))
	}

	taken := make([]*Answer, 0, len(batch.Answers))
	for i, more := range batch.Extras {
		a := &batch.Answers[i]
		var err error
		if more.ReadAfresh {
			a, err = l.answerWithID(s, a.ID)
		} else {
			a.unpack(s, more, batch.Items[more.Item], rows[more.Setting])
			err = l.editions.markByRevision(a)
		}

		if err != nil {
			return nil, err
		}
		if a != nil {
			taken = append(taken, a)
		}
	}
	return taken, nil
}

func (l *loader) answerWithID(s *Set, id string) (*Answer, error) {
	trail, err := l.workspace.Trail(id)
	if err != nil {
		return nil, err
	}
	return l.answerOfTrail(s, trail)
}

func (a *Answer) unpack(s *Set, more answerExtras, asked batchItem, by *Row) {
	a.Item = s.addEdition(asked.Item, asked.Edition)
	a.By = by
	a.calls = more.Calls
	a.sentReasoning = more.SentReasoning
	a.beforeSearch = more.BeforeSearch
	// An edition rounds its numbers, so the set's truth may differ in the last digits from the one that was judged.
	a.isJudged = slices.Equal(a.Item.Truth, asked.Item.Truth)

	a.Outcome = unique.Make(a.Outcome).Value()
	a.Origin = unique.Make(a.Origin).Value()
	a.Version = unique.Make(a.Version).Value()
}
