package formats

import (
	"fmt"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
)

// fitPolygons fits filled shapes that are in no groups.
func fitPolygons(polygons []geom.Polygon) ([]Figure, error) {
	shapes := make([]fit.Shape, len(polygons))
	for i, p := range polygons {
		shapes[i].Corners = p
	}

	if err := checkShapes(shapes); err != nil {
		return nil, err
	}
	return fitFigures(shapes)
}

func fitFigures(shapes []fit.Shape) ([]Figure, error) {
	fitted, err := fit.Figures(shapes)
	if err != nil {
		return nil, err
	}

	figures := make([]Figure, len(fitted))
	for i, f := range fitted {
		figures[i].Figure = f
	}
	return figures, nil
}

const maxCoordinate = 1e12

func isWithinLimits(polygons ...geom.Polygon) bool {
	return geom.Rect{}.Grow(maxCoordinate).Contains(geom.Bounds(polygons...))
}

func checkShapes(shapes []fit.Shape) error {
	const maxCorners = 200_000
	corners := 0
	for i, s := range shapes {
		if !isWithinLimits(s.Corners) {
			return fmt.Errorf("shape %d has a coordinate beyond ±%g", i+1, maxCoordinate)
		}
		corners += len(s.Corners)
		if corners > maxCorners {
			return fmt.Errorf("the shapes have more than %d corners, which is the limit", maxCorners)
		}
	}
	return nil
}
