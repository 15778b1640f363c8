package study

import (
	"errors"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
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
	// Start is nil for a question.
	Start edit.Board
}

// Aids is the help that is on in a trial.
type Aids struct {
	Snapping bool    `json:"snapping"`
	Scores   bool    `json:"scores"`
	Zoom     bool    `json:"zoom"`
	Step     float64 `json:"step"`
}

// AidsIn returns a trial's aids. Typed answers have no board to help on, and practice always ends with its score.
func (s *Study) AidsIn(t Trial) Aids {
	chosen := s.Protocol.Aids
	aids := Aids{Scores: chosen.ShowScores || t.Phase == Practice}
	if t.Condition.IsDragged() {
		aids.Snapping = chosen.Snapping
		aids.Step = chosen.RotationStep
		aids.Zoom = chosen.Zoom || s.IsRelease1()
	}
	return aids
}

// NextNumber returns the lowest number of a range that nobody has, so a withdrawn person's list is dealt again.
// Pilots are numbered apart from the others.
func NextNumber(enrolled []store.Participant, pilot bool, first, last int) (int, error) {
	used := map[int]bool{}
	for _, p := range enrolled {
		if p.Pilot == pilot {
			used[p.Number] = true
		}
	}

	for number := max(first, 1); number <= last; number++ {
		if !used[number] {
			return number, nil
		}
	}
	return 0, errors.New("every number of this range is used; widen it")
}

// Plan deals the trials of a new participant, which follow from the study and the number alone.
// They are stored when the participant consents, so a change here touches nobody who has enrolled.
func (s *Study) Plan(number int) []Trial {
	at := s.Protocol.assign(number)
	if s.IsRelease1() {
		at = s.Protocol.assignAsRelease1(number)
	}
	random := rand.New(rand.NewPCG(s.Protocol.Seed, uint64(number)))

	main := s.mainTrials(at, random)
	trials := append(s.practiceTrials(at), s.withChecks(main, at)...)
	for i := range trials {
		t := &trials[i]
		t.List = at.list + 1
		if t.isQuestion() {
			t.Condition = Answering
		} else {
			t.Start = startBoard(t.Item, random)
		}
	}
	return trials
}

// assignment is a participant's place in the design. Its numbers are indexes into the protocol's lists.
type assignment struct {
	list int
	// conditions and blocks are in the order in which they are met.
	conditions, blocks []int
	// rotation decides, within participants, which part of a block falls to which condition.
	rotation int
}

// assign sends consecutive numbers through the conditions, and then the lists. The people of each condition
// go through the orders of the blocks at the same time, so these are even however early the study stops.
func (p *Protocol) assign(number int) assignment {
	index := number - 1
	conditions, orders := len(p.Conditions), latinRows(len(p.Blocks))
	inCondition := index / conditions
	at := assignment{list: inCondition % p.Lists}

	// Two cycles that run together repeat their pairs after their least common multiple. One then skips a step,
	// so that in the end every list meets every order.
	if p.Design != withinParticipants {
		at.conditions = []int{index % conditions}
		at.blocks = orderAt(len(p.Blocks), inCondition+inCondition/lcm(p.Lists, orders))
		return at
	}

	run := conditions * p.Lists
	bothOrders := lcm(orders, latinRows(conditions))
	blockRow := index + index/lcm(run, bothOrders)
	conditionRow := blockRow + index/bothOrders
	at.blocks = orderAt(len(p.Blocks), blockRow)
	at.conditions = orderAt(conditions, conditionRow)
	at.rotation = conditionRow + index/run
	return at
}

// orderAt goes through the rows of the Latin square so that any n steps in a row start with n different entries.
func orderAt(n, step int) []int {
	row := step % latinRows(n)
	if row < n {
		return latinRow(n, row)
	}
	lastOfFirstRow := (n + 1) / 2 // a mirrored row starts with what its original ends with
	return latinRow(n, n+(row-lastOfFirstRow)%n)
}

func lcm(a, b int) int {
	multiple := a
	for multiple%b != 0 {
		multiple += a
	}
	return multiple
}

// assignAsRelease1 moves on through the orders only after a whole run of conditions and lists.
func (p *Protocol) assignAsRelease1(number int) assignment {
	index := number - 1
	cells := len(p.Conditions) * p.Lists
	cell, round := index%cells, index/cells

	// Each cell starts at a row of its own, so that even the first round has several orders.
	stride := max(1, latinRows(len(p.Blocks))/cells)
	at := assignment{
		list:       cell / len(p.Conditions),
		conditions: []int{index % len(p.Conditions)},
		blocks:     latinRow(len(p.Blocks), round+cell*stride),
		rotation:   index + round,
	}
	if p.Design == withinParticipants {
		at.conditions = latinRow(len(p.Conditions), index)
	}
	return at
}

// latinRow returns a row of Williams's balanced Latin square, in which each entry follows each other equally often.
func latinRow(n, row int) []int {
	row %= latinRows(n)
	order := make([]int, n)
	for i := range order {
		if i%2 == 0 {
			order[i] = (row + n - i/2) % n
		} else {
			order[i] = (row + (i+1)/2) % n
		}
	}

	if row >= n {
		slices.Reverse(order)
	}
	return order
}

// latinRows returns the rows of the square. An odd one is balanced only together with its mirror image.
func latinRows(n int) int {
	if n > 1 && n%2 == 1 {
		return 2 * n
	}
	return n
}

func (s *Study) mainTrials(at assignment, random *rand.Rand) []Trial {
	p := s.Protocol
	parts := len(at.conditions)

	var trials []Trial
	for _, condition := range at.conditions {
		part := (condition + at.rotation) % parts
		for _, b := range at.blocks {
			items := s.Lists[at.list][b]
			size := len(items) / parts
			for _, i := range random.Perm(size) {
				trials = append(trials, Trial{
					Item:      items[part*size+i],
					Phase:     Main,
					Condition: p.Conditions[condition],
					Block:     b + 1,
					Limit:     p.LimitOf(p.Blocks[b]),
				})
			}
		}
	}
	return trials
}

// withChecks spreads the attention checks among the trials. Someone who never drags is not taught to for a check.
func (s *Study) withChecks(trials []Trial, assigned assignment) []Trial {
	condition := Overlay
	onlyTypes := len(assigned.conditions) == 1 && s.Protocol.Conditions[assigned.conditions[0]] == Numeric
	if onlyTypes && !s.IsRelease1() {
		condition = Numeric
	}

	for i, it := range slices.Backward(s.Checks) {
		at := (i + 1) * len(trials) / (len(s.Checks) + 1)
		check := Trial{Item: it, Phase: Check, Condition: condition, Limit: s.Protocol.TimeLimit}
		trials = slices.Insert(trials, at, check)
	}
	return trials
}

// practiceTrials go through the participant's conditions in turn, and have no time limit.
func (s *Study) practiceTrials(at assignment) []Trial {
	var trials []Trial
	for i, it := range s.Practice {
		condition := at.conditions[i%len(at.conditions)]
		trials = append(trials, Trial{Item: it, Phase: Practice, Condition: s.Protocol.Conditions[condition]})
	}
	return trials
}

// startBoard draws each asked-for field from a continuous range, without looking at its true value.
func startBoard(it Item, random *rand.Rand) edit.Board {
	asked := it.Task.Asked()
	var board edit.Board
	for _, given := range it.TaskItem().Given() {
		drawn := tangram.Piece{Pos: tangram.Canvas().Centre()}
		drawn.Angle = 360 * random.Float64()
		drawn.Size = 0.8 + 2.4*random.Float64()
		flipped := random.IntN(2) == 1
		drawn.Flip = flipped && given.Kind == tangram.Parallelogram

		board = append(board, edit.Slot{Piece: given.With(asked, drawn), InTray: asked.Has(tangram.Pos)})
	}
	return board
}
