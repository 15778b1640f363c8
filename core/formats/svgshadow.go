package formats

import (
	"maps"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// footprint is enough of a filled mark to know a moved copy of it.
type footprint struct {
	mark           int
	area           float64
	centre         geom.Point
	box            geom.Rect
	rings, corners int
	faint          bool
}

// withoutShadows drops the marks that lie under copies of themselves, all moved by one small step.
func withoutShadows(marks []mark, said *remarks) []mark {
	const maxPrints, maxSteps = 1500, 20
	prints := footprints(marks)
	if len(prints) > maxPrints {
		return marks
	}

	shadows := map[int]bool{}
	covered := map[int]bool{} // by a copy that is moved any way
	steps := 0
	for i, under := range prints {
		for _, over := range prints[i+1:] {
			step := over.centre.Sub(under.centre)
			overlaps := step.Len() < 0.6*math.Sqrt(under.area) // pieces that lie side by side are farther apart
			if !overlaps || shadows[under.mark] || steps == maxSteps || !under.isMovedTo(over, step) {
				continue
			}

			steps++
			if step != (geom.Point{}) {
				covered[under.mark] = true
			}
			for _, shadow := range shadowsAt(prints, step) {
				shadows[shadow.mark] = true
			}
		}
	}
	if len(covered) >= piecesInASet { // each shadow has turned with its piece
		maps.Copy(shadows, covered)
	}
	if len(shadows) == 0 {
		return marks
	}

	said.note("a copy under the figure was taken for its shadow, and left out")
	var kept []mark
	for i, m := range marks {
		if !shadows[i] {
			kept = append(kept, m)
		}
	}
	return kept
}

func footprints(marks []mark) []footprint {
	var prints []footprint
	for i, m := range marks {
		rings := cornersOf(m.rings)
		p := footprint{mark: i, box: geom.Bounds(rings...), rings: len(rings), faint: m.faint}
		for _, r := range rings {
			if area := r.Area(); area > p.area {
				p.area, p.centre, p.corners = area, r.Centroid(), len(r)
			}
		}
		if p.area > 0 && !m.style.hollow() {
			prints = append(prints, p)
		}
	}
	return prints
}

func (p footprint) isMovedTo(q footprint, step geom.Point) bool {
	if p.rings != q.rings || math.Abs(p.area-q.area) > 0.02*p.area {
		return false
	}

	tolerance := 0.01 * math.Sqrt(p.area)
	moved := func(from, to geom.Point) bool { return from.Add(step).Dist(to) < tolerance }
	return moved(p.centre, q.centre) && moved(p.box.Min, q.box.Min) && moved(p.box.Max, q.box.Max)
}

// shadowsAt returns what lies a step from a later copy. One or two solid pieces that
// are drawn twice are no shadow, but a fault to flag.
func shadowsAt(prints []footprint, step geom.Point) []footprint {
	var copies []footprint
	for i, p := range prints {
		if slices.ContainsFunc(prints[i+1:], func(q footprint) bool { return p.isMovedTo(q, step) }) {
			copies = append(copies, p)
		}
	}

	moved := step != geom.Point{}
	likeShadow := func(p footprint) bool { return p.rings > 2 || moved && (p.faint || p.corners > 5) }
	if len(copies) > 2 || slices.ContainsFunc(copies, likeShadow) {
		return copies
	}
	return nil
}
