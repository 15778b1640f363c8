package solver

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// run is a straight stretch of a contour, with the line that fits it.
type run struct {
	geom.Segment
	at, dir geom.Point
}

// straightened fits a line to each straight stretch of a contour, and sharpens the corners between them.
func straightened(contour geom.Polygon, tolerance float64) geom.Polygon {
	corners := contour.Corners(tolerance)
	var runs []run
	for k, from := range corners {
		to := corners[(k+1)%len(corners)]
		count := (to - from + len(contour)) % len(contour)
		runs = append(runs, fitRun(contour, from, count))
	}

	// A short stretch between two that meet near it is a blunt or rounded corner.
	for _, shorter := range []float64{2, 4, 7} {
		for i := 0; i < len(runs) && len(runs) > 3; i++ {
			before := runs[(i+len(runs)-1)%len(runs)]
			after := runs[(i+1)%len(runs)]
			isShort := runs[i].Len() < shorter*tolerance
			if isShort && runs[i].Dist(before.meets(after, math.Inf(1))) < 6*tolerance {
				runs = slices.Delete(runs, i, i+1)
				i--
			}
		}
	}

	var ring geom.Polygon
	for i, r := range runs {
		ring = append(ring, r.meets(runs[(i+1)%len(runs)], 12*tolerance))
	}
	return ring
}

// fitRun fits a line to a stretch of a contour. It leaves out the ends, which a corner bends.
func fitRun(contour geom.Polygon, from, count int) run {
	r := run{Segment: geom.Segment{A: contour[from], B: contour[(from+count)%len(contour)]}}
	skip := min(count/5, 4)
	for i := skip; i <= count-skip; i++ {
		r.at = r.at.Add(contour[(from+i)%len(contour)].Mul(1 / float64(count-2*skip+1)))
	}

	var doubled geom.Point // the sum of the offsets with their angles doubled
	for i := skip; i <= count-skip; i++ {
		d := contour[(from+i)%len(contour)].Sub(r.at)
		doubled = doubled.Add(geom.Pt(d.X*d.X-d.Y*d.Y, 2*d.X*d.Y))
	}

	r.dir = geom.Pt(1, 0).Rotate(doubled.Angle() / 2)
	if r.dir.Dot(r.Dir()) < 0 {
		r.dir = r.dir.Mul(-1)
	}
	return r
}

// meets returns where two lines cross, or else the gap between their stretches,
// if they run alike or cross beyond reach.
func (r run) meets(next run, reach float64) geom.Point {
	gap := r.B.Add(next.A).Mul(0.5)
	turn := r.dir.Cross(next.dir)
	if math.Abs(turn) < 0.05 {
		if math.IsInf(reach, 1) && (r.dir.Dot(next.dir) < 0 || math.Abs(r.dir.Cross(next.A.Sub(r.at))) > 1) {
			return geom.Pt(reach, reach) // a step, or a slot's end, is no corner to sharpen
		}
		return gap
	}

	cross := r.at.Add(r.dir.Mul(next.at.Sub(r.at).Cross(next.dir) / turn))
	if cross.Dist(gap) <= reach {
		return cross
	}
	return gap
}
