// Package assign pairs two lists for the best total, by the Hungarian method.
package assign

import (
	"math"
	"slices"
)

// Cost ranks a pairing: by the highest total IoU, and then by the least total distance.
type Cost struct {
	loss     int64 // negative IoU in units of 1e-11, so that rounding error cannot break a tie
	distance float64
}

// NewCost returns the cost of one pair.
func NewCost(iou, distance float64) Cost { return Cost{-int64(math.Round(iou * 1e11)), distance} }

func (a Cost) plus(b Cost) Cost  { return Cost{a.loss + b.loss, a.distance + b.distance} }
func (a Cost) minus(b Cost) Cost { return Cost{a.loss - b.loss, a.distance - b.distance} }
func (a Cost) less(b Cost) bool {
	return a.loss < b.loss || a.loss == b.loss && a.distance < b.distance
}

// Best returns the column for each row, or -1 for rows that are left over.
func Best(rows, columns int, cost func(row, column int) Cost) []int {
	n := max(rows, columns)
	s := solver{
		n:           n,
		costs:       make([]Cost, n*n),
		rowPrice:    make([]Cost, n),
		columnPrice: make([]Cost, n+1),
		rowOf:       slices.Repeat([]int{none}, n+1),
	}
	for r := range rows {
		for c := range columns {
			s.costs[r*n+c] = cost(r, c)
		}
	}

	for r := range n {
		s.add(r)
	}

	best := slices.Repeat([]int{none}, rows)
	for c, r := range s.rowOf[:columns] {
		if r < rows {
			best[r] = c
		}
	}
	return best
}

// none stands for no row, or no column.
const none = -1

// solver works on an n by n matrix, padded with zeros. Column n is where each new row starts.
type solver struct {
	n                            int
	costs, rowPrice, columnPrice []Cost
	rowOf                        []int // the row that has each column
}

// add gives row a column, along the cheapest chain of reassignments.
func (s *solver) add(row int) {
	n := s.n
	never := Cost{loss: math.MaxInt64 / 2}
	slack := make([]Cost, n+1)
	for c := range slack {
		slack[c] = never
	}
	cameFrom := make([]int, n+1)
	reached := make([]bool, n+1)

	// Reach one more column at a time, the cheapest, until it is a free one.
	at := n
	s.rowOf[at] = row
	for s.rowOf[at] != none {
		reached[at] = true
		r := s.rowOf[at]
		step, next := never, 0
		for c := range n {
			if reached[c] {
				continue
			}
			if reduced := s.costs[r*n+c].minus(s.rowPrice[r]).minus(s.columnPrice[c]); reduced.less(slack[c]) {
				slack[c], cameFrom[c] = reduced, at
			}
			if slack[c].less(step) {
				step, next = slack[c], c
			}
		}

		for c := range slack {
			if reached[c] {
				s.rowPrice[s.rowOf[c]] = s.rowPrice[s.rowOf[c]].plus(step)
				s.columnPrice[c] = s.columnPrice[c].minus(step)
			} else {
				slack[c] = slack[c].minus(step)
			}
		}
		at = next
	}

	// Each row on the way there moves up by one column.
	for at != n {
		s.rowOf[at] = s.rowOf[cameFrom[at]]
		at = cameFrom[at]
	}
}
