package fit

import (
	"math"

	"tangram-workbench/core/tangram"
)

const (
	roughAngle = 7.0 // degrees, which leaves a turn of 15° alone
	// roughContact is the widest gap or step, as a share of the size, that is taken for a slip of the hand.
	// It is under 1.5 − √2, the least by which the edges of a real tangram commonly differ.
	roughContact = 0.08
	// maxRoughStray is how far, as a share of the size, closing them may push a piece.
	maxRoughStray = 0.15
	roughRounds   = 4
)

// TightenRough is Tighten for pieces that a person has placed by eye. It makes angles within 7° of a 45° relation
// exact, and closes gaps and steps of up to 8% of the size, so it does the same at any scale.
func TightenRough(pieces []tangram.Piece) ([]tangram.Piece, bool) {
	if len(pieces) == 0 {
		return nil, false
	}

	// One round may bring further contacts within reach.
	tight := pieces
	for range roughRounds {
		l := newLayout(withExactAngles(withOneSize(tight), roughAngle))
		l.separate()
		l.closeRoughContacts()
		l.settleGaps()

		tight = l.pieces()
		if !l.hasMoved() {
			break
		}
	}

	for i, p := range tight {
		tight[i] = p.Rounded(10)
	}
	if !Exact(tight) {
		return Tighten(pieces)
	}
	return tight, true
}

func (l *layout) hasMoved() bool {
	for i, at := range l.now {
		if at.Dist(l.start[i]) > touchingGap {
			return true
		}
	}
	return false
}

// roughContactID names a pair's meeting of corners, or with meeting -1 its touching.
type roughContactID struct{ pair, meeting int }

// closeRoughContacts makes the closest contact, and then measures again, since each one evens out some of the error.
func (l *layout) closeRoughContacts() {
	tried := map[roughContactID]bool{}
	for {
		id, found := l.closestContact(tried)
		if !found {
			return
		}
		tried[id] = true

		p := l.pairs[id.pair]
		if id.meeting < 0 {
			l.try(maxRoughStray, p.touchingAlong(p.facing(l.now)[0])...)
		} else {
			l.try(maxRoughStray, p.pinnedAt(p.meetings[id.meeting])...)
		}
	}
}

func (l *layout) closestContact(tried map[roughContactID]bool) (closest roughContactID, found bool) {
	least := math.Inf(1)
	consider := func(id roughContactID, width float64) {
		if width < min(least, roughContact*l.shapes[0].Size) && !tried[id] {
			closest, least, found = id, width, true
		}
	}

	for k, p := range l.pairs {
		offset := p.offset(l.now)
		consider(roughContactID{k, -1}, p.blocked.Dist(offset))
		for m, corner := range p.meetings {
			consider(roughContactID{k, m}, corner.Dist(offset))
		}
	}
	return closest, found
}
