package study

import (
	"math/bits"
	"slices"

	"gopkg.in/yaml.v3"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// Release 1 stored no trials, and dealt them again on every read. This file is the only record of which item each
// of its participants saw, so never change what it computes. It repeats deal.go on purpose, and has its own
// defaults, table of tasks and random generator, so that all of those are free to change elsewhere.

// release1Design is the part of a protocol that release 1 dealt by.
type release1Design struct {
	Seed       uint64
	Design     string
	Conditions []string
	TimeLimit  float64 `yaml:"time_limit"`
	Blocks     []struct {
		TimeLimit *float64 `yaml:"time_limit"`
	}
}

// dealAsRelease1 returns the trials that release 1 gave the participant with this number.
func dealAsRelease1(s *Study, number int) ([]DealtTrial, error) {
	design := release1Design{Conditions: []string{"overlay"}}
	if err := yaml.Unmarshal([]byte(s.Text), &design); err != nil {
		return nil, err
	}

	index := number - 1
	list := index / len(design.Conditions) % len(s.Lists)
	conditions := []int{index % len(design.Conditions)}
	if design.Design == "within" {
		conditions = release1LatinRow(len(design.Conditions), index)
	}
	random := &release1Random{high: design.Seed, low: uint64(number)}

	main := design.mainTrials(s.Lists, index, list, conditions, random)
	for i, it := range slices.Backward(s.Checks) {
		at := (i + 1) * len(main) / (len(s.Checks) + 1)
		check := release1Trial{item: it, phase: "check", view: "overlay", limit: design.TimeLimit}
		main = slices.Insert(main, at, check)
	}

	var practice []release1Trial
	for i, it := range s.Practice {
		view := design.Conditions[conditions[i%len(conditions)]]
		practice = append(practice, release1Trial{item: it, phase: "practice", view: view})
	}

	var dealt []DealtTrial
	for _, t := range append(practice, main...) {
		dealt = append(dealt, t.dealt(list, random))
	}
	return dealt, nil
}

type release1Trial struct {
	item        Item
	phase, view string
	block       int
	limit       float64
}

func (d release1Design) mainTrials(
	lists [][][]Item, index, list int, conditions []int, random *release1Random,
) []release1Trial {
	cells := len(d.Conditions) * len(lists)
	cell, round := index%cells, index/cells
	stride := max(1, release1LatinRows(len(d.Blocks))/cells)
	blocks := release1LatinRow(len(d.Blocks), round+cell*stride)

	var trials []release1Trial
	for _, condition := range conditions {
		part := (condition + index + round) % len(conditions)
		for _, b := range blocks {
			t := release1Trial{phase: "main", view: d.Conditions[condition], block: b + 1, limit: d.TimeLimit}
			if own := d.Blocks[b].TimeLimit; own != nil {
				t.limit = *own
			}

			items := lists[list][b]
			size := len(items) / len(conditions)
			for _, i := range random.permutation(size) {
				t.item = items[part*size+i]
				trials = append(trials, t)
			}
		}
	}
	return trials
}

func (t release1Trial) dealt(list int, random *release1Random) DealtTrial {
	dealt := DealtTrial{
		Item:      t.item.ID,
		Phase:     Phase(t.phase),
		Condition: Condition(t.view),
		Block:     t.block,
		List:      list + 1,
		Limit:     t.limit,
	}
	if t.item.Quiz != nil {
		dealt.Condition = "question"
	}

	asked := release1Asked[string(t.item.Task)]
	for _, truth := range t.item.Truth {
		dealt.Start = append(dealt.Start, asked.start(truth, random))
	}
	return dealt
}

type release1Fields struct{ pos, angle, size, flip bool }

var release1Asked = map[string]release1Fields{
	"full":         {pos: true, angle: true, flip: true},
	"single-pos":   {pos: true},
	"single-angle": {angle: true},
	"single-size":  {size: true},
	"single-all":   {pos: true, angle: true, size: true},
	"two-pos":      {pos: true},
	"two-angle":    {angle: true},
	"two-all":      {pos: true, angle: true},
}

// start makes three draws for a piece, whichever fields are asked for.
func (asked release1Fields) start(truth tangram.Piece, random *release1Random) edit.Slot {
	angle := 360 * random.fraction()
	size := 0.8 + 2.4*random.fraction()
	flipped := random.below(2) == 1

	slot := edit.Slot{Piece: truth, InTray: asked.pos}
	if asked.pos {
		slot.Pos.X, slot.Pos.Y = 5, 5
	}
	if asked.angle {
		slot.Angle = angle
	}
	if asked.size {
		slot.Size = size
	}
	if asked.flip {
		slot.Flip = flipped && truth.Kind == tangram.Parallelogram
	}
	return slot
}

func release1LatinRow(n, row int) []int {
	row %= release1LatinRows(n)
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

func release1LatinRows(n int) int {
	if n > 1 && n%2 == 1 {
		return 2 * n
	}
	return n
}

// release1Random is the 128-bit PCG-DXSM generator, drawn from as math/rand/v2 did in Go 1.26.
type release1Random struct{ high, low uint64 }

func (r *release1Random) next() uint64 {
	const (
		multiplierHigh, multiplierLow = 2549297995355413924, 4865540595714422341
		incrementHigh, incrementLow   = 6364136223846793005, 1442695040888963407
		scrambler                     = 0xda942042e4dd58b5
	)
	high, low := bits.Mul64(r.low, multiplierLow)
	high += r.high*multiplierLow + r.low*multiplierHigh
	low, carry := bits.Add64(low, incrementLow, 0)
	high += incrementHigh + carry
	r.high, r.low = high, low

	high ^= high >> 32
	high *= scrambler
	high ^= high >> 48
	return high * (low | 1)
}

// fraction returns a number from 0 up to 1.
func (r *release1Random) fraction() float64 { return float64(r.next()%(1<<53)) / (1 << 53) }

// below returns a whole number from 0 up to n.
func (r *release1Random) below(n uint64) uint64 {
	if bits.OnesCount64(n) == 1 {
		return r.next() % n
	}
	for {
		high, low := bits.Mul64(r.next(), n)
		if low >= -n%n { // the few draws under this would favour some results
			return high
		}
	}
}

func (r *release1Random) permutation(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	for i := n - 1; i > 0; i-- {
		j := r.below(uint64(i + 1))
		order[i], order[j] = order[j], order[i]
	}
	return order
}
