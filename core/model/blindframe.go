package model

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Every figure is centred in a frame from 0.5 to 9.5, and touches it on two opposite sides. Where its pieces meet
// corner to corner on 45° steps, each corner lies a + b·√½ sizes from those sides, for small whole a and b. Few
// angles and sizes put a given centroid's corners at such distances, which is how the numbers give them away.
const (
	frameMargin = 0.5
	frameSide   = tangram.Side - 2*frameMargin

	// slack is what the prompt's four decimals can add up to across the frame, in canvas units.
	slack = 3.3e-4
)

// distance is a length in sizes, and the odds that finding it gives against a length that fits nothing.
type distance struct{ sizes, odds float64 }

// distances is in rising order.
type distances []distance

// fromSide has the distances from a side of the frame to the nearest corner of a piece. Short sums are commoner.
var fromSide = sync.OnceValue(func() distances {
	return latticeDistances(0, 1, func(a, b int) float64 { return 1000 * fading(a, b, 0.6) })
})

// fromMiddle has those from the canvas's middle, on the axis where the figure is only centred.
var fromMiddle = sync.OnceValue(func() distances {
	return latticeDistances(-10, 0.5, func(a, b int) float64 { return 200 * fading(a, b, 0.8) })
})

func fading(a, b int, factor float64) float64 {
	return math.Pow(factor, math.Abs(float64(a))+math.Abs(float64(b)))
}

// latticeDistances returns unit·(a + b·√½) for a and b from the least to 10.
func latticeDistances(least int, unit float64, odds func(a, b int) float64) distances {
	const most = 10

	var all distances
	for a := least; a <= most; a++ {
		for b := least; b <= most; b++ {
			all = append(all, distance{sizes: unit * (float64(a) + float64(b)/math.Sqrt2), odds: odds(a, b)})
		}
	}
	slices.SortFunc(all, func(a, b distance) int { return cmp.Compare(a.sizes, b.sizes) })
	return all
}

// oddsOf returns the odds of a length in canvas units, or 0 if it is none of the distances.
func (d distances) oddsOf(length, size float64) float64 {
	i, _ := slices.BinarySearchFunc(d, (length-slack)/size, func(known distance, sizes float64) int {
		return cmp.Compare(known.sizes, sizes)
	})
	if i == len(d) || d[i].sizes > (length+slack)/size {
		return 0
	}
	return d[i].odds
}

// frameOdds says how much likelier a pose is than one that lies anywhere in the frame.
func frameOdds(p tangram.Piece) float64 {
	box := geom.Bounds(p.Polygon())
	alongX := axisOdds(box.Min.X, box.Max.X, p.Size)
	alongY := axisOdds(box.Min.Y, box.Max.Y, p.Size)
	return insideOdds(p) * alongX * alongY
}

func axisOdds(low, high, size float64) float64 {
	before := fromSide().oddsOf(low-frameMargin, size)
	after := fromSide().oddsOf(frameMargin+frameSide-high, size)
	centred := fromMiddle().oddsOf(low-tangram.Side/2, size) + fromMiddle().oddsOf(high-tangram.Side/2, size)
	return (1+before)*(1+after) + centred/2
}

// insideOdds is not 0 outside the frame, where a varied item may lie.
func insideOdds(p tangram.Piece) float64 {
	box := geom.Bounds(p.Polygon())
	switch {
	case tangram.Canvas().Grow(10*slack - frameMargin).Contains(box):
		return 1
	case tangram.Canvas().Contains(box):
		return 1e-3
	default:
		return 1e-6
	}
}

// sizeRange is the sizes within half a width of its middle.
type sizeRange struct {
	middle, width float64
	// linesUp is set if they put the piece at one of the distances from a side of the frame.
	linesUp bool
}

// sizeRanges returns the narrow ranges that line up, and even ones that cover all likely sizes.
func sizeRanges(p tangram.Piece) []sizeRange {
	const smallest, largest, steps = 0.8, 3.3, 50

	var ranges []sizeRange
	for i := range steps {
		const width = (largest - smallest) / steps
		ranges = append(ranges, sizeRange{middle: smallest + width*float64(i), width: width})
	}

	reach := geom.Bounds(tangram.Piece{Kind: p.Kind, Angle: p.Angle, Flip: p.Flip, Size: 1}.Polygon())
	sides := []struct{ gap, reach float64 }{
		{p.Pos.X - frameMargin, -reach.Min.X},
		{p.Pos.Y - frameMargin, -reach.Min.Y},
		{frameMargin + frameSide - p.Pos.X, reach.Max.X},
		{frameMargin + frameSide - p.Pos.Y, reach.Max.Y},
	}
	for _, side := range sides {
		for _, d := range fromSide() {
			sizes := side.reach + d.sizes
			if size := side.gap / sizes; size > smallest && size < largest {
				ranges = append(ranges, sizeRange{middle: size, width: 2 * slack / sizes, linesUp: true})
			}
		}
	}
	return ranges
}
