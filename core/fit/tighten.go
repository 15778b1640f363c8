package fit

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const (
	nearAngle    = 3.0  // degrees from a 45° relation at which it is made exact
	uprightAngle = 0.25 // degrees: a family within half of this of the axes is turned onto them
	nearContact  = 0.05 // canvas units: gaps up to this wide are closed where that is possible
	leastGap     = 0.02 // no gap is left between touching and this
	touchingGap  = 1e-7
	// maxStray is how far, as a share of the size, an optional contact may push a piece from where it was.
	maxStray = 0.012
	// maxStrayToSettle is the same for the contacts that must be made or opened.
	maxStrayToSettle = 0.05
)

// Tighten returns the nearest exact tangram: one size, angles within 3° of a
// 45° relation made exact, near contacts closed, and no overlap. It reports
// false, with its best try, if it finds none.
func Tighten(pieces []tangram.Piece) ([]tangram.Piece, bool) {
	if len(pieces) == 0 {
		return nil, false
	}

	l := newLayout(withExactAngles(withOneSize(pieces), nearAngle))
	l.separate()
	l.closeContacts()
	l.settleGaps()

	tight := l.pieces()
	for i, p := range tight {
		tight[i] = p.Rounded(10)
	}
	return tight, Exact(tight)
}

// Exact reports whether the pieces are as Tighten leaves them.
func Exact(pieces []tangram.Piece) bool {
	region := tangram.Region(pieces)
	for i, p := range pieces {
		for j, q := range pieces[:i] {
			turn := math.Abs(geom.Wrap(p.Angle-q.Angle, 45))
			askew := turn > 1e-6 && turn <= nearAngle
			width := gap(region[i], region[j])
			hairline := width > 1e-6 && width < leastGap
			if math.Abs(p.Size-q.Size) > 1e-9 || askew || hairline {
				return false
			}
		}
	}
	return len(pieces) > 0 && tangram.Overlap(pieces) < 1e-6
}

func withOneSize(pieces []tangram.Piece) []tangram.Piece {
	var area, unit float64
	for _, p := range pieces {
		area += p.Area()
		unit += p.Kind.Area()
	}

	out := slices.Clone(pieces)
	for i := range out {
		out[i].Size = math.Sqrt(area / unit)
	}
	return out
}

// withExactAngles gives each family of pieces, linked by near-45° relations,
// its mean direction, and the canvas's own direction if that is as good.
func withExactAngles(pieces []tangram.Piece, near float64) []tangram.Piece {
	taken := make([]bool, len(pieces))
	for first := range pieces {
		if taken[first] {
			continue
		}
		family := takeFamily(pieces, first, taken, near)

		var sum, weight float64
		for _, i := range family {
			p := pieces[i]
			sum += p.Area() * geom.Wrap(p.Angle-pieces[first].Angle, 45)
			weight += p.Area()
		}
		mean := pieces[first].Angle + sum/weight
		if math.Abs(geom.Wrap(mean, 45)) < uprightAngle/2 {
			mean = 0
		}

		for _, i := range family {
			pieces[i].Angle -= geom.Wrap(pieces[i].Angle-mean, 45)
		}
	}
	return pieces
}

// takeFamily returns the pieces that a chain of near-45° relations links to the first, and marks them as taken.
func takeFamily(pieces []tangram.Piece, first int, taken []bool, near float64) []int {
	taken[first] = true
	family := []int{first}
	for k := 0; k < len(family); k++ {
		p := pieces[family[k]]
		for j, q := range pieces {
			if !taken[j] && math.Abs(geom.Wrap(p.Angle-q.Angle, 45)) <= near+uprightAngle {
				taken[j] = true
				family = append(family, j)
			}
		}
	}
	return family
}

// separate keeps every pair on either side of the edge that parts them best.
func (l *layout) separate() {
	for _, p := range l.pairs {
		l.rules = append(l.rules, p.atLeast(p.facing(l.start)[0], 0))
	}
	l.try(math.Inf(1))
}

// closeContacts joins corners that nearly meet and edges that nearly touch,
// the closest first, as far as the earlier ones allow.
func (l *layout) closeContacts() {
	type contact struct {
		width float64
		rules []rule
	}

	var contacts []contact
	for _, p := range l.pairs {
		offset := p.offset(l.start)
		if e := p.facing(l.start)[0]; e.Dist(offset) < nearContact || p.blocked.Contains(offset) {
			contacts = append(contacts, contact{e.Dist(offset) - nearContact, p.touchingAlong(e)})
		}
		for _, corner := range p.meetings {
			if d := corner.Dist(offset); d < nearContact {
				contacts = append(contacts, contact{d, p.pinnedAt(corner)})
			}
		}
	}

	slices.SortStableFunc(contacts, func(a, b contact) int { return cmp.Compare(a.width, b.width) })
	for _, c := range contacts {
		l.try(maxStray, c.rules...)
	}
}

// settleGaps closes each hairline gap that is left, or else opens it until it is a real one.
func (l *layout) settleGaps() {
	for range len(l.pairs) {
		at := slices.IndexFunc(l.pairs, func(p pair) bool {
			g := p.blocked.Dist(p.offset(l.now))
			return g > touchingGap && g < leastGap
		})
		if at < 0 {
			return
		}
		if !l.settleGap(l.pairs[at]) {
			return
		}
	}
}

func (l *layout) settleGap(p pair) bool {
	edges := p.facing(l.now)
	for i := range 2 {
		if l.try(maxStrayToSettle, p.touchingAlong(edges[i])...) {
			return true
		}
	}
	return l.try(maxStrayToSettle, p.atLeast(edges[0], leastGap+1e-4))
}
