package task

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Change is a way to alter an item that should not make it easier or harder.
type Change string

// The changes. The first three are the papers' stress tests.
const (
	// Rotated turns the item by 30° to 330° about the canvas's centre.
	Rotated Change = "rotated"
	// Mirrored swaps left and right.
	Mirrored Change = "mirrored"
	// Rescaled shrinks the item to between 60% and 85%, towards the canvas's centre.
	Rescaled Change = "rescaled"
	// Jittered turns the item by any angle, scales it by 0.6 to 1.4 and shifts it by up
	// to 1.5 on each axis, so that no constant answer suits a set's usual poses.
	Jittered Change = "jittered"
	// Shuffled is for multiple choice alone, and moves options that are text to other letters.
	Shuffled Change = "shuffled"
	// Free gives the item any turn, any size from 0.75 to 3 that fits and any place on the canvas, whatever it had.
	Free Change = "free"
	// Again changes nothing but the id. It shows how far two answers to one item differ.
	Again Change = "again"
)

// Changes returns the changes.
func Changes() []Change {
	return []Change{Rotated, Mirrored, Rescaled, Jittered, Shuffled, Free, Again}
}

// Variation is a change with the seed that, with an item's id, fixes its amount. The zero value changes nothing.
type Variation struct {
	Change Change `json:"change"`
	Seed   uint64 `json:"seed"`
}

// String returns what an item's id gains after "@", such as "rotated-7".
func (v Variation) String() string {
	if v.Change == "" || v.Change == Mirrored || v.Change == Again {
		return string(v.Change)
	}
	return fmt.Sprintf("%s-%d", v.Change, v.Seed)
}

func (v Variation) variedID(original string) string { return original + "@" + v.String() }

var variedIDPattern = regexp.MustCompile(
	`^(?s:(.*))@(rotated|mirrored|rescaled|jittered|shuffled|free|again)(?:-(\d+))?$`)

// Unvaried parts an item's id into its original's and the variation. The original may be varied itself, as a study's
// items can be.
func Unvaried(id string) (string, Variation) {
	if !strings.Contains(id, "@") {
		return id, Variation{}
	}
	m := variedIDPattern.FindStringSubmatch(id)
	if m == nil {
		return id, Variation{}
	}

	seed, _ := strconv.ParseUint(m[3], 10, 64) // none is 0
	return m[1], Variation{Change(m[2]), seed}
}

// Random returns a source that is the same on every machine for one name and seed.
func Random(name string, seed uint64) *rand.Rand {
	h := fnv.New64a()
	_, _ = h.Write([]byte(name)) // a hash never fails
	return rand.New(rand.NewPCG(h.Sum64(), seed))
}

// Of returns the changed item, unless the change does not apply to it.
func (v Variation) Of(it Item) (Item, bool) {
	if v.Change == "" {
		return it, true
	}
	if v.Change == Again {
		it.ID = v.variedID(it.ID)
		return it, true
	}
	return kindOf(it.Quiz).vary(it, v)
}

// Carry moves any pieces, such as an answer to the original item, as the variation moves that item.
// What would leave the canvas is shifted back, and shrunk if it cannot fit.
func (v Variation) Carry(original Item, pieces []tangram.Piece) []tangram.Piece {
	random := Random(original.ID+"@"+string(v.Change), v.Seed)
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }

	var m move
	switch v.Change {
	case Mirrored: // which takes nothing off the canvas
		return move{mirror: true, scale: 1}.of(pieces)
	case Rotated:
		m = move{turn: between(30, 330), scale: 1}
	case Rescaled:
		m = move{scale: between(0.6, 0.85)}
	case Jittered: // the items' editions depend on the order of these draws
		m.turn = between(0, 360)
		m.scale = between(0.6, 1.4)
		m.shift = geom.Pt(between(-1.5, 1.5), between(-1.5, 1.5))
	case Free:
		return freeMove(original, random).of(pieces)
	default:
		return pieces
	}
	return m.keepingOnCanvas(original.Truth).of(pieces)
}

// A moved item stays canvasMargin inside the canvas's edges, which leaves it canvasRoom on each axis.
const (
	canvasMargin = 0.1
	canvasRoom   = tangram.Side - 2*canvasMargin
)

// move mirrors, turns and scales about the canvas's centre, and then shifts.
type move struct {
	mirror      bool
	turn, scale float64
	shift       geom.Point
}

// keepingOnCanvas returns the move, shrunk and shifted so that it leaves the pieces inside the canvas's margin.
func (m move) keepingOnCanvas(pieces []tangram.Piece) move {
	size := geom.Bounds(tangram.Region(m.of(pieces))...).Size()
	m.scale *= min(1, canvasRoom/max(size.X, size.Y))

	box := geom.Bounds(tangram.Region(m.of(pieces))...)
	inner := tangram.Canvas().Grow(-canvasMargin)
	m.shift = m.shift.Add(inner.Clamp(box.Min).Sub(box.Min))
	m.shift = m.shift.Add(inner.Clamp(box.Max).Sub(box.Max))
	return m
}

func (m move) of(pieces []tangram.Piece) []tangram.Piece {
	centre := tangram.Canvas().Centre()
	moved := make([]tangram.Piece, len(pieces))
	for i, p := range pieces {
		arm := p.Pos.Sub(centre)
		if m.mirror {
			arm.X = -arm.X
			p.Angle = -p.Angle
			p.Flip = !p.Flip
		}

		p.Pos = arm.Rotate(m.turn).Mul(m.scale).Add(centre).Add(m.shift)
		p.Angle += m.turn
		p.Size *= m.scale
		moved[i] = p.Rounded(8) // processors differ in the last digits, and the truth is part of an answer's identity
	}
	return moved
}
