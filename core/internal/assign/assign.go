// Package assign pairs two lists for the best total, by the Hungarian method.
package assign

import "math"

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
	s := solver{costs: make([]Cost, n*n), rowPrice: make([]Cost, n), columnPrice: make([]Cost, n+1), rowOf: make([]int, n+1)}
	for r := range rows {
		for c := range columns {
			s.costs[r*n+c] = cost(r, c)
		}
	}
	for c := range s.rowOf {
		s.rowOf[c] = -1
	}
	for r := range n {
		s.add(r, n)
	}
	best := make([]int, rows)
	for c, r := range s.rowOf[:n] {
		if r < rows {
			best[r] = c
			if c >= columns {
				best[r] = -1
			}
		}
	}
	return best
}

// solver works on a square matrix, padded with zeros. Column n is where each new row starts.
type solver struct {
	costs, rowPrice, columnPrice []Cost
	rowOf                        []int
}

// add gives row a column, along the cheapest chain of reassignments.
func (s *solver) add(row, n int) {
	never := Cost{loss: math.MaxInt64 / 2}
	slack, cameFrom, reached := make([]Cost, n+1), make([]int, n+1), make([]bool, n+1)
	for c := range slack {
		slack[c] = never
	}
	at := n
	for s.rowOf[at] = row; s.rowOf[at] >= 0; {
		reached[at] = true
		r, step, next := s.rowOf[at], never, 0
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
	for ; at != n; at = cameFrom[at] {
		s.rowOf[at] = s.rowOf[cameFrom[at]]
	}
}
