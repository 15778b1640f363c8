package formats

import (
	"fmt"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
)

// defaultViewport is the size that a browser gives a drawing without one.
var defaultViewport = geom.Pt(300, 150)

// svgDrawing reads the shapes that an SVG file draws, on the page or off it.
func svgDrawing(content string) (drawing, error) {
	tree, err := parseSVG(content)
	if err != nil {
		return drawing{}, err
	}
	if root := tree.root; root.Data != "svg" {
		return drawing{}, fmt.Errorf("line %d: the root element is <%.40s>, not <svg>", tree.lines[root], root.Data)
	}

	w := svgWalker{svgTree: tree}
	page := inherited{transform: geom.Scaling(1), style: &style{}, viewport: defaultViewport}
	if err := w.walk(tree.root, page); err != nil {
		return drawing{}, err
	}
	marks := slices.DeleteFunc(w.marks, func(m mark) bool { return m.ornament || len(m.rings) == 0 })
	marks = withoutShadows(marks, &tree.remarks)

	var s sketch
	for _, m := range marks {
		s.add(m)
	}
	if err := checkShapes(s.shapes); err != nil {
		return drawing{}, err
	}
	if len(s.elements)+len(s.lines) == 0 {
		return drawing{}, tree.explain(errNoClosedShape)
	}
	return s.drawing(tree.remarks), nil
}

// sketch is the marks of a drawing, sorted by what they may be.
type sketch struct {
	shapes   []fit.Shape
	elements [][]geom.Polygon // the rings of each element, with its holes
	filled   [][]geom.Polygon // the elements that are more than outlines
	holes    []geom.Polygon
	lines    []geom.Segment // of strokes that enclose nothing
}

func (s *sketch) add(m mark) {
	hollow := m.style.hollow()
	var element []geom.Polygon
	for _, r := range m.rings {
		if r.encloses(hollow) {
			element = append(element, r.corners)
		} else if m.style.stroked() {
			s.lines = append(s.lines, r.segments()...)
		}
	}
	if element == nil {
		return
	}

	s.elements = append(s.elements, element)
	if !hollow {
		s.filled = append(s.filled, element)
	}
	holes := holesAmong(element)
	for i, corners := range element {
		if holes[i] {
			s.holes = append(s.holes, corners)
		} else {
			s.shapes = append(s.shapes, fit.Shape{Corners: corners, Group: m.group, Hollow: hollow})
		}
	}
}

func (s *sketch) drawing(said remarks) drawing {
	d := drawing{fromFile: geom.Scaling(1)}
	d.fitted, d.fitErr = fitFigures(s.shapes)
	if d.fitErr != nil || !areFullSets(d.fitted) {
		if cut := s.cutFigures(); pieceCount(cut) > pieceCount(d.fitted) {
			d.fitted, d.fitErr = cut, nil
		} else if s.isCrossedByLines() {
			said.doubt("lines cross the figure, but do not cut it into the pieces of a set")
		}
	}
	for i := range d.fitted {
		said.addTo(&d.fitted[i])
	}

	d.outline = func() (outline, error) {
		o, err := svgOutline(s.elements)
		o.remarks = said
		return o, said.explain(err)
	}
	return d
}

// holesAmong marks the subpaths that are holes in another, such as the triangle in the letter A or a gap in a
// silhouette. Subpaths that are enough for a set, or that fill most of the other, are pieces within an outline.
func holesAmong(rings []geom.Polygon) map[int]bool {
	const maxRings = 100
	if len(rings) < 2 || len(rings) > maxRings {
		return nil
	}

	areas := make([]float64, len(rings))
	centres := make([]geom.Point, len(rings))
	for i, r := range rings {
		areas[i], centres[i] = r.Area(), r.Centroid()
	}

	holes := map[int]bool{}
	for h, host := range rings {
		var inner []int
		var covered float64
		for i := range rings {
			if areas[i] < 0.99*areas[h] && host.Contains(centres[i]) && liesWithin(rings[i], host) {
				inner = append(inner, i)
				covered += areas[i]
			}
		}

		concave := len(rings) < piecesInASet && areas[h] < 0.95*geom.Hull(host).Area()
		if len(inner) < piecesInASet && (concave || covered < areas[h]/2) {
			for _, i := range inner {
				holes[i] = true
			}
		}
	}
	return holes
}

func liesWithin(ring, host geom.Polygon) bool {
	box := geom.Bounds(host)
	return box.Grow(1e-3 * box.Size().Len()).Contains(geom.Bounds(ring))
}
