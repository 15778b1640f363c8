package solver

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// Trace returns the silhouette of what is dark in an image, in pixels. Its edges are
// found to a fraction of a pixel. Seams up to two pixels wide are closed, and
// specks, lettering and frames are left out, being too small or thin for a piece.
func Trace(img *image.Gray) (Silhouette, error) {
	g := gridOf(img)
	rings := solid(g.closed().contours())
	if len(rings) == 0 {
		return Silhouette{}, errors.New("the picture shows no solid shape")
	}
	corners, extent := 0, geom.Bounds(rings...).Size().Len()
	for i, ring := range rings {
		rings[i] = straightened(ring, max(0.9, extent/700))
		corners += len(rings[i])
	}
	if corners > maxCorners {
		return Silhouette{}, fmt.Errorf("the outline has more than %d corners, which no tangram has", maxCorners)
	}
	rings = slices.DeleteFunc(rings, func(ring geom.Polygon) bool { return len(ring) < 3 })
	s := filled(rings)
	if s.rings, s.pixel = rings, 1; s.area < 16 {
		return s, errors.New("the picture shows no solid shape")
	}
	return s, nil
}

// grid is the part of an image that has any ink, with a blank margin. 255 is all ink.
type grid struct {
	ink    []uint8
	w, h   int
	origin geom.Point
}

const margin = 3

func gridOf(img *image.Gray) grid {
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Rect.Dx()]
		if from := slices.IndexFunc(row, func(v uint8) bool { return v < 200 }); from >= 0 {
			to := len(row)
			for row[to-1] >= 200 {
				to--
			}
			box = box.Union(image.Rect(from-1, y-1, to+1, y+2))
		}
	}
	box = box.Intersect(image.Rectangle{Max: img.Rect.Size()})
	g := grid{w: box.Dx() + 2*margin, h: box.Dy() + 2*margin, origin: geom.Pt(float64(box.Min.X-margin)+0.5, float64(box.Min.Y-margin)+0.5)}
	g.ink = make([]uint8, g.w*g.h)
	for y := range box.Dy() {
		row := g.ink[(y+margin)*g.w+margin:]
		for x, v := range img.Pix[(box.Min.Y+y)*img.Stride+box.Min.X:][:box.Dx()] {
			row[x] = 255 - v
		}
	}
	return g
}

// closed spreads the ink by a pixel and then the paper. A small figure is left as it is.
func (g grid) closed() grid {
	if max(g.w, g.h) < 100 {
		return g
	}
	spare := make([]uint8, len(g.ink))
	for range 2 {
		for i := 1; i+1 < len(spare); i++ {
			spare[i] = max(g.ink[i-1], g.ink[i], g.ink[i+1])
		}
		for i := g.w; i+g.w < len(spare); i++ {
			g.ink[i] = 255 - max(spare[i-g.w], spare[i], spare[i+g.w])
		}
		for x := range g.w { // the first and last rows have no neighbours, and must only change sides
			g.ink[x], g.ink[len(spare)-1-x] = 255-g.ink[x], 255-g.ink[len(spare)-1-x]
		}
	}
	return g
}

// contours follows each border between ink and paper, with the ink on its clockwise side, through the points where they are half and half.
func (g grid) contours() (rings []geom.Polygon) {
	dark := func(i int) bool { return g.ink[i] >= 128 }
	steps, seen := [4]int{1, g.w, -1, -g.w}, make([]bool, len(g.ink))
	for start := g.w; start < len(g.ink)-g.w; start++ {
		if !dark(start) || dark(start-g.w) || seen[start] {
			continue
		}
		var ring geom.Polygon
		for at, heading := start, 0; ring == nil || at != start || heading != 0; {
			out := at + steps[(heading+3)%4]
			share := (float64(g.ink[at]) - 127.5) / (float64(g.ink[at]) - float64(g.ink[out]))
			from, to := geom.Pt(float64(at%g.w), float64(at/g.w)), geom.Pt(float64(out%g.w), float64(out/g.w))
			ring, seen[at] = append(ring, from.Add(to.Sub(from).Mul(share)).Add(g.origin)), seen[at] || heading == 0
			switch {
			case !dark(at + steps[heading]):
				heading = (heading + 1) % 4
			case dark(out + steps[heading]):
				at, heading = out+steps[heading], (heading+3)%4
			default:
				at += steps[heading]
			}
		}
		rings = append(rings, ring)
	}
	return rings
}

// part is a connected patch of ink.
type part struct {
	rings           []geom.Polygon // the outer one first
	area, perimeter float64
}

func perimeter(ring geom.Polygon) (sum float64) {
	for i := range ring {
		sum += ring.Edge(i).Len()
	}
	return sum
}

func (p part) thickness() float64 { return 2 * p.area / p.perimeter }

// partsOf gives each hole to the smallest outer ring around it. A hole too small to be a gap between pieces is filled.
func partsOf(rings []geom.Polygon) (parts []part) {
	areas, largest := make(map[*geom.Point]float64, len(rings)), 0.0
	for _, ring := range rings {
		areas[&ring[0]] = ring.Area()
		largest = max(largest, areas[&ring[0]])
	}
	rings = slices.DeleteFunc(rings, func(ring geom.Polygon) bool { return areas[&ring[0]] < max(6, largest/2500) })
	slices.SortStableFunc(rings, func(a, b geom.Polygon) int { return cmp.Compare(areas[&b[0]], areas[&a[0]]) })
	for _, ring := range rings[:min(len(rings), 400)] {
		if &ring.Clockwise()[0] == &ring[0] {
			parts = append(parts, part{[]geom.Polygon{ring}, ring.Area(), perimeter(ring)})
			continue
		}
		for i, p := range slices.Backward(parts) {
			if p.rings[0].Contains(ring[0]) {
				parts[i] = part{append(p.rings, ring), p.area - ring.Area(), p.perimeter + perimeter(ring)}
				break
			}
		}
	}
	return parts
}

// solid keeps the parts that could hold a piece. The smallest is a sixteenth of a figure, and over
// a third as thick as any part, where thickness is twice the area over the perimeter.
func solid(rings []geom.Polygon) (kept []geom.Polygon) {
	parts := partsOf(rings)
	if len(parts) == 0 {
		return nil
	}
	thickest, area := slices.MaxFunc(parts, func(a, b part) int { return cmp.Compare(a.thickness(), b.thickness()) }).thickness(), 0.0
	parts = slices.DeleteFunc(parts, func(p part) bool { return p.thickness() < thickest/5.5 })
	for _, p := range parts {
		area += p.area
	}
	for _, p := range parts {
		if p.area > area/32 && p.area > 0.009*p.perimeter*p.perimeter || p.thickness() == thickest && thickest > 2 {
			kept = append(kept, p.rings...)
		}
	}
	return kept
}

// run is a straight stretch of a contour, with the line that fits it.
type run struct {
	geom.Segment
	at, dir geom.Point
}

// straightened fits a line to each straight stretch of a contour, and sharpens the corners between them.
func straightened(contour geom.Polygon, tolerance float64) (ring geom.Polygon) {
	corners := contour.Corners(tolerance)
	var runs []run
	for k, from := range corners {
		runs = append(runs, fitRun(contour, from, (corners[(k+1)%len(corners)]-from+len(contour))%len(contour)))
	}
	// A short stretch between two that meet near it is a blunt or rounded corner.
	for _, shorter := range []float64{2, 4, 7} {
		for i := 0; i < len(runs) && len(runs) > 3; i++ {
			before, r, after := runs[(i+len(runs)-1)%len(runs)], runs[i], runs[(i+1)%len(runs)]
			if r.Len() < shorter*tolerance && r.Dist(before.meets(after, math.Inf(1))) < 6*tolerance {
				runs = slices.Delete(runs, i, i+1)
				i--
			}
		}
	}
	for i, r := range runs {
		ring = append(ring, r.meets(runs[(i+1)%len(runs)], 12*tolerance))
	}
	return ring
}

// fitRun leaves out the ends, which a corner bends.
func fitRun(contour geom.Polygon, from, count int) run {
	r := run{Segment: geom.Segment{A: contour[from], B: contour[(from+count)%len(contour)]}}
	skip := min(count/5, 4)
	var twice geom.Point // the sum of the offsets with their angles doubled
	for i := skip; i <= count-skip; i++ {
		r.at = r.at.Add(contour[(from+i)%len(contour)].Mul(1 / float64(count-2*skip+1)))
	}
	for i := skip; i <= count-skip; i++ {
		d := contour[(from+i)%len(contour)].Sub(r.at)
		twice = twice.Add(geom.Pt(d.X*d.X-d.Y*d.Y, 2*d.X*d.Y))
	}
	if r.dir = geom.Pt(1, 0).Rotate(twice.Angle() / 2); r.dir.Dot(r.Dir()) < 0 {
		r.dir = r.dir.Mul(-1)
	}
	return r
}

// meets returns where two lines cross, or else the gap between their stretches, if they run alike or cross beyond reach.
func (r run) meets(next run, reach float64) geom.Point {
	gap, turn := r.B.Add(next.A).Mul(0.5), r.dir.Cross(next.dir)
	if math.Abs(turn) < 0.05 {
		if math.IsInf(reach, 1) && (r.dir.Dot(next.dir) < 0 || math.Abs(r.dir.Cross(next.A.Sub(r.at))) > 1) {
			return geom.Pt(reach, reach) // a step, or a slot's end, is no corner to sharpen
		}
		return gap
	}
	if cross := r.at.Add(r.dir.Mul(next.at.Sub(r.at).Cross(next.dir) / turn)); cross.Dist(gap) <= reach {
		return cross
	}
	return gap
}
