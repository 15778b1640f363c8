package study

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// Phase says what a trial is for. Only Main trials are results.
type Phase string

// The phases.
const (
	Practice Phase = "practice"
	Check    Phase = "check"
	Main     Phase = "main"
)

// Trial is one item as a participant meets it.
type Trial struct {
	Item
	Phase     Phase
	Condition Condition
	// Block and List count from 1 in the protocol's order; Block is 0 outside the main phase.
	Block, List int
	// Limit is in seconds, or 0 for none.
	Limit float64
	Start edit.Board
}

// latinRow returns a row of Williams's balanced Latin square, in which each
// entry follows each other equally often. An odd n needs 2n rows.
func latinRow(n, row int) []int {
	row %= latinRows(n)
	order := make([]int, n)
	for i := range order {
		if order[i] = (row + (i+1)/2) % n; i%2 == 0 {
			order[i] = (row + n - i/2) % n
		}
	}
	if row >= n {
		slices.Reverse(order)
	}
	return order
}

func latinRows(n int) int { return n + n*(n%2)*min(n-1, 1) }

// Plan returns a participant's trials, which follow from the study and the number alone.
// Consecutive numbers go through the conditions, then the lists, then the orders of the blocks.
func (s *Study) Plan(number int) []Trial {
	p, k := s.Protocol, number-1
	c, cells := len(p.Conditions), len(p.Conditions)*p.Lists
	list, random := k/c%p.Lists, rand.New(rand.NewPCG(p.Seed, uint64(number)))
	blockOrder := latinRow(len(p.Blocks), k/cells+k%cells*max(1, latinRows(len(p.Blocks))/cells))
	conditions, parts := []int{k % c}, 1
	if p.Design == "within" {
		conditions, parts = latinRow(c, k), c
	}
	var main, practice []Trial
	for _, condition := range conditions {
		for _, b := range blockOrder {
			// Within participants, the parts of a block take turns in each condition.
			items := s.Lists[list][b]
			size, part := len(items)/parts, (condition+k+k/cells)%parts
			for _, i := range random.Perm(size) {
				main = append(main, Trial{Item: items[part*size+i], Phase: Main, Condition: p.Conditions[condition], Block: b + 1, Limit: *cmp.Or(p.Blocks[b].TimeLimit, &p.TimeLimit)})
			}
		}
	}
	for i, it := range slices.Backward(s.Checks) {
		main = slices.Insert(main, (i+1)*len(main)/(len(s.Checks)+1), Trial{Item: it, Phase: Check, Condition: Overlay, Limit: p.TimeLimit})
	}
	for i, it := range s.Practice {
		practice = append(practice, Trial{Item: it, Phase: Practice, Condition: p.Conditions[conditions[i%len(conditions)]]})
	}
	trials := append(practice, main...)
	for i := range trials {
		trials[i].List, trials[i].Start = list+1, start(trials[i].Item, random)
		if trials[i].Quiz != nil {
			trials[i].Condition = Answering
		}
	}
	return trials
}

// start draws each asked-for field from a continuous range, without looking at its true value.
func start(it Item, random *rand.Rand) edit.Board {
	asked, board := it.Task.Asked(), edit.NewBoard(it.Posed().Given())
	for i, slot := range board {
		drawn := tangram.Piece{
			Pos: tangram.Canvas().Centre(), Angle: 360 * random.Float64(), Size: 0.8 + 2.4*random.Float64(),
			Flip: random.IntN(2) == 1 && slot.Kind == tangram.Parallelogram,
		}
		board[i] = edit.Slot{Piece: slot.With(asked, drawn), InTray: asked.Has(tangram.Pos)}
	}
	return board
}
