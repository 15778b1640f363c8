package formats

import (
	"math"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// fitFaces fits a piece to each of the faces that pass a test.
func fitFaces(faces []face, keep func(face) bool) ([]Figure, error) {
	var shapes []geom.Polygon
	for _, f := range faces {
		if f.shape != nil && keep(f) {
			shapes = append(shapes, f.shape)
		}
	}

	figures, err := fitWidened(shapes, 0)
	if err != nil || slices.ContainsFunc(figures, func(f Figure) bool { return len(f.Pieces) != piecesInASet }) {
		return figures, err
	}

	// Cuts of the paper's colour take as much from each side of every piece, which puts them out of proportion.
	const step, widest = 0.25, 12 // pixels
	for by := step; by <= widest && worstFit(figures) < 0.99; by += step {
		wider, err := fitWidened(shapes, by)
		if err != nil || len(wider) != len(figures) || overlapping(wider) {
			break
		}

		gain := worstFit(wider) - worstFit(figures)
		if gain < -0.02 {
			break
		}
		if gain > 0 {
			figures = wider
		}
	}

	for i := range figures {
		pixel := math.Sqrt(medianArea(figures[i].Source.Shapes) / medianArea(shapes))
		forgivePixels(&figures[i], pixel)
	}
	return figures, nil
}

// fitWidened moves the sides of each convex shape outwards by so many pixels, and fits pieces to them.
func fitWidened(shapes []geom.Polygon, by float64) ([]Figure, error) {
	widened := make([]fit.Shape, len(shapes))
	for k, shape := range shapes {
		ring := shape.Clockwise()
		for i, v := range ring {
			before := ring.Edge((i + len(ring) - 1) % len(ring)).Normal()
			after := ring.Edge(i).Normal()
			mitre := by / max(1+before.Dot(after), 0.1) // bounded, for a needle's tip
			widened[k].Corners = append(widened[k].Corners, v.Add(before.Add(after).Mul(mitre)))
		}
	}

	// A face's coordinates count from the middle of the first pixel, and a picture's from its corner.
	figures, err := fitFigures(widened)
	for i := range figures {
		source := &figures[i].Source
		source.Placing = geom.Translation(geom.Pt(-0.5, -0.5)).Then(source.Placing)
	}
	return figures, err
}

func medianArea(shapes []geom.Polygon) float64 {
	areas := make([]float64, len(shapes))
	for i, shape := range shapes {
		areas[i] = shape.Area()
	}
	slices.Sort(areas)
	return areas[len(areas)/2]
}

// forgivePixels moves each corner of a figure's source by up to a pixel towards its piece's, since a
// picture does not place it more closely. Only a misfit that the picture really shows is then flagged.
func forgivePixels(f *Figure, pixel float64) {
	reach := min(pixel, 0.03*f.Pieces[0].Size) // a tiny picture stays doubtful
	outlines := tangram.Region(f.Pieces)
	for piece, k := range f.Check().Shapes {
		if k < 0 || len(f.Source.Shapes[k]) != len(outlines[piece]) {
			continue
		}

		for i, v := range f.Source.Shapes[k] {
			nearest := outlines[piece][0]
			for _, corner := range outlines[piece] {
				if v.Dist(corner) < v.Dist(nearest) {
					nearest = corner
				}
			}
			share := reach / max(v.Dist(nearest), reach)
			f.Source.Shapes[k][i] = v.Add(nearest.Sub(v).Mul(share))
		}
	}
}
