package solver

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

var errNoSolidShape = errors.New("the picture shows no solid shape")

// Trace returns the silhouette of what is dark in an image, in pixels. Its edges are
// found to a fraction of a pixel. Seams up to two pixels wide are closed, and
// specks, lettering and frames are left out, being too small or thin for a piece.
func Trace(img *image.Gray) (Silhouette, error) {
	g := gridOf(img)
	g.closeSeams()
	rings := solidRings(g.contours())
	if len(rings) == 0 {
		return Silhouette{}, errNoSolidShape
	}

	extent := geom.Bounds(rings...).Size().Len()
	corners := 0
	for i, ring := range rings {
		rings[i] = straightened(ring, max(0.9, extent/700))
		corners += len(rings[i])
	}
	if corners > maxCorners {
		return Silhouette{}, errTooManyCorners
	}
	rings = slices.DeleteFunc(rings, func(ring geom.Polygon) bool { return len(ring) < 3 })

	s := fillRings(rings)
	s.rings = rings
	s.pixel = 1
	if s.area < 16 {
		return s, errNoSolidShape
	}
	return s, nil
}

// patch is a connected area of ink.
type patch struct {
	rings           []geom.Polygon // the outer one first
	area, perimeter float64
}

func (p patch) thickness() float64 { return 2 * p.area / p.perimeter }

func perimeter(ring geom.Polygon) float64 {
	var sum float64
	for i := range ring {
		sum += ring.Edge(i).Len()
	}
	return sum
}

// largestRings returns the largest first. It drops specks, and holes too small to be a gap between pieces.
func largestRings(rings []geom.Polygon) []geom.Polygon {
	const most = 400
	type measured struct {
		ring geom.Polygon
		area float64
	}

	all := make([]measured, len(rings))
	largest := 0.0
	for i, ring := range rings {
		all[i] = measured{ring, ring.Area()}
		largest = max(largest, all[i].area)
	}
	all = slices.DeleteFunc(all, func(m measured) bool { return m.area < max(6, largest/2500) })
	slices.SortStableFunc(all, func(a, b measured) int { return cmp.Compare(b.area, a.area) })

	kept := make([]geom.Polygon, min(len(all), most))
	for i := range kept {
		kept[i] = all[i].ring
	}
	return kept
}

// patchesOf gives each hole to the smallest outer ring around it.
func patchesOf(rings []geom.Polygon) []patch {
	var patches []patch
	for _, ring := range largestRings(rings) {
		if isOuter := ring.SignedArea() >= 0; isOuter {
			patches = append(patches, patch{rings: []geom.Polygon{ring}, area: ring.Area(), perimeter: perimeter(ring)})
			continue
		}

		for i := range slices.Backward(patches) {
			if p := &patches[i]; p.rings[0].Contains(ring[0]) {
				p.rings = append(p.rings, ring)
				p.area -= ring.Area()
				p.perimeter += perimeter(ring)
				break
			}
		}
	}
	return patches
}

// solidRings keeps the patches that could hold a piece. The smallest is a sixteenth of a figure, and over
// a third as thick as any patch, where thickness is twice the area over the perimeter.
func solidRings(rings []geom.Polygon) []geom.Polygon {
	patches := patchesOf(rings)
	if len(patches) == 0 {
		return nil
	}

	thickest := math.Inf(-1)
	for _, p := range patches {
		thickest = max(thickest, p.thickness())
	}
	patches = slices.DeleteFunc(patches, func(p patch) bool { return p.thickness() < thickest/5.5 })

	var area float64
	for _, p := range patches {
		area += p.area
	}

	var kept []geom.Polygon
	for _, p := range patches {
		large := p.area > area/32
		compact := p.area > 0.009*p.perimeter*p.perimeter
		mainPatch := p.thickness() == thickest && thickest > 2
		if large && compact || mainPatch {
			kept = append(kept, p.rings...)
		}
	}
	return kept
}
