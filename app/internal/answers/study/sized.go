package study

import (
	"context"
	"fmt"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// drawSizedLists draws as many balanced lists as the planned participants can answer equally often.
func (d *sampler) drawSizedLists() error {
	p := d.protocol
	shared, err := d.drawPracticeAndChecks(figureSet{})
	if err != nil {
		return err
	}

	inCondition := (p.Participants + len(p.Conditions) - 1) / len(p.Conditions)
	most := min(inCondition, mostLists)
	pools, err := d.loadPools(shared, most)
	if err != nil {
		return err
	}
	for b, block := range p.Blocks {
		most = min(most, len(pools[b].candidates)/p.countOfBlocksLike(block))
	}

	lists, err := d.mostThatFit(pools, max(1, most))
	if err != nil {
		return err
	}
	if even := evenCount(inCondition, len(lists)); even < len(lists) {
		lists, err = d.mostThatFit(pools, even)
	}
	if err != nil {
		return err
	}

	d.study.Lists = lists
	p.Lists = len(lists)
	return d.addPictures()
}

// evenCount returns the largest number of lists that so many people divide into. If that would give up more than
// half of the lists, it returns them all, and some items get one answer more than others.
func evenCount(people, most int) int {
	for lists := most; 2*lists >= most; lists-- {
		if people%lists == 0 {
			return lists
		}
	}
	return most
}

// countOfBlocksLike adds up the trials of the blocks that draw from the same items.
func (p *Protocol) countOfBlocksLike(block Block) int {
	var count int
	for _, b := range p.Blocks {
		if b.Task == block.Task && b.Set == block.Set && b.Category == block.Category {
			count += b.Count
		}
	}
	return count
}

// mostThatFit tries ever fewer lists, since the blocks may compete for figures.
func (d *sampler) mostThatFit(pools []pool, most int) ([][][]Item, error) {
	for count := most; ; count-- {
		lists, short := balance(d.protocol.Blocks, pools, count, d.random)
		switch {
		case lists != nil:
			return lists, nil
		case count > 1:
		case d.protocol.Blocks[short].Task.IsQuiz():
			const problem = "nobody may meet a picture twice, and the set's %d such questions are too few"
			return nil, d.protocol.places.Fault(fmt.Sprint("blocks.", short),
				fmt.Sprintf(problem, len(pools[short].candidates)))
		default:
			return nil, d.tooFewFigures(fmt.Sprint("blocks.", short, ".count"))
		}
	}
}

func (d *sampler) addPictures() error {
	for _, it := range d.study.Items() {
		if !it.isQuestion() || d.study.Pictures[it.Quiz.Picture] != nil {
			continue
		}
		if err := d.addPicture(it.Quiz.Picture); err != nil {
			return err
		}
	}
	return nil
}

// ratedFigure is a figure with the solver's rating of it.
type ratedFigure struct {
	tangram.Figure
	fingerprint string
	difficulty  solver.Difficulty
}

// loadPools returns what each block may draw from, for at most so many lists.
func (d *sampler) loadPools(shared figureSet, lists int) ([]pool, error) {
	figures, err := d.rateFigures(shared, lists)
	if err != nil {
		return nil, err
	}

	numbers := newNumbering()
	pools := make([]pool, len(d.protocol.Blocks))
	for b, block := range d.protocol.Blocks {
		pools[b].numbers = numbers
		if !block.Task.IsQuiz() {
			pools[b].addPlacements(block.Task, figures)
			continue
		}

		questions, err := d.questionsOf(block)
		if err != nil {
			return nil, err
		}
		pools[b].addQuestions(questions)
	}
	return pools, nil
}

// rateFigures takes a sample of a large set, since a rating is a search. It has a figure for each item of a task,
// up to a number beyond which more hardly narrow an interval.
func (d *sampler) rateFigures(shared figureSet, lists int) ([]ratedFigure, error) {
	const plenty = 200
	var inList, ofTask int
	for _, b := range d.protocol.Blocks {
		if !b.Task.IsQuiz() {
			inList += b.Count
			ofTask = max(ofTask, lists*d.protocol.countOfBlocksLike(b))
		}
	}
	wanted := max(2*inList, min(ofTask, plenty))

	var figures []ratedFigure
	for _, i := range d.random.Perm(len(d.figures)) {
		entry := d.figures[i]
		if len(figures) == wanted || shared[entry.Fingerprint] {
			continue
		}
		current, err := d.workspace.Current(entry.Set, entry.Name)
		if err != nil {
			return nil, err
		}
		figures = append(figures, ratedFigure{current.Truth(), entry.Fingerprint, d.protocol.Difficulty})
	}

	err := guard.Parallel(context.Background(), len(figures), func(i int) error {
		if figures[i].difficulty == "" {
			figures[i].difficulty = solver.TilingsOf(figures[i].Pieces).Difficulty()
		}
		return nil
	})
	return figures, err
}

func (p *pool) addPlacements(t task.Task, figures []ratedFigure) {
	for _, figure := range figures {
		for _, it := range t.Items(figure.Figure) {
			var kinds []string
			for _, piece := range it.Truth {
				kinds = append(kinds, piece.Kind.String())
			}
			if t == task.Full {
				kinds = nil
			}
			p.add(frozenPlacement(it), figure.fingerprint, kinds, string(figure.difficulty))
		}
	}
}

func (p *pool) addQuestions(questions []store.Question) {
	for _, q := range questions {
		it := freezeQuestion(q)
		p.add(it, it.Figure, nil, "category "+q.Category)
	}
}
