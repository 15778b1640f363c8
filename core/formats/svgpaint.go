package formats

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/tdewolff/canvas"
	"golang.org/x/image/vector"

	"tangram-workbench/core/geom"
)

// The limits of painting one file: how far from the image a path may reach, in pixels, which bounds the work of
// flattening it; the corners of all paths; and the pixels that are gone over.
const (
	farthestPixel     = 1e6
	mostPaintedPoints = 200_000
	mostPaintedPixels = 200_000_000
)

// painter fills polygons on an image, within the limits.
type painter struct {
	img            *image.RGBA
	toPixels       geom.Affine // from the file's units
	raster         vector.Rasterizer
	points, pixels int
}

// paintedShape is the canvas.Renderer for one shape. The library's own rasterizer has no limits.
type paintedShape struct {
	*painter
	toFile                     geom.Affine
	fillOpacity, strokeOpacity float64
	evenOdd                    bool
	err                        error
}

func (s *paintedShape) Size() (float64, float64)               { return 1, 1 }
func (s *paintedShape) RenderText(*canvas.Text, canvas.Matrix) {}
func (s *paintedShape) RenderImage(image.Image, canvas.Matrix) {}

func (s *paintedShape) RenderPath(path *canvas.Path, style canvas.Style, view canvas.Matrix) {
	s.err = s.paint(path, style, view)
}

func (s *paintedShape) paint(path *canvas.Path, style canvas.Style, view canvas.Matrix) error {
	const tolerance, mostEvenOddCorners = 0.2, 200
	m := s.toFile.Then(s.toPixels)
	view = canvas.Matrix{{m.A, m.C, m.E}, {m.B, m.D, m.F}}.Mul(view)
	if path.Empty() || view.Det() == 0 {
		return nil
	}

	path = path.Copy().Transform(view)
	box := path.FastBounds()
	if isNear := max(-box.X0, -box.Y0, box.X1, box.Y1) < farthestPixel; !isNear { // NaN is not
		return errTooIntricate
	}
	lines, err := s.flattened(path, tolerance)
	if err != nil {
		return err
	}

	if style.HasFill() {
		rings := lines
		if s.evenOdd && len(rings) > 1 && len(slices.Concat(rings...)) <= mostEvenOddCorners {
			rings = geom.Fill(rings...)
		}
		if err := s.fill(rings, style.Fill.Color, s.fillOpacity); err != nil {
			return err
		}
	}
	if !style.HasStroke() {
		return nil
	}
	width := min(style.StrokeWidth*math.Sqrt(math.Abs(view.Det())), farthestPixel)
	return s.fill(strokeOf(lines, max(width, 1)), style.Stroke.Color, s.strokeOpacity)
}

// flattened returns the points along each subpath. A closed one ends with its first point.
func (p *painter) flattened(path *canvas.Path, tolerance float64) ([]geom.Polygon, error) {
	var lines []geom.Polygon
	for scanner := path.Scanner(); scanner.Scan(); {
		ends := []canvas.Point{scanner.End()}
		switch scanner.Cmd() {
		case canvas.MoveToCmd:
			lines = append(lines, nil)
		case canvas.QuadToCmd, canvas.CubeToCmd, canvas.ArcToCmd:
			ends = scanner.Path().Flatten(tolerance).Coords()
		}

		p.points += len(ends)
		if p.points > mostPaintedPoints {
			return nil, errTooIntricate
		}
		for _, end := range ends {
			lines[len(lines)-1] = append(lines[len(lines)-1], geom.Pt(end.X, end.Y))
		}
	}
	return lines, nil
}

// strokeOf returns a band along each segment and a bevel at each bend, all clockwise.
func strokeOf(lines []geom.Polygon, width float64) []geom.Polygon {
	var parts []geom.Polygon
	for _, line := range lines {
		var before geom.Point
		if n := len(line); n > 2 && line[0] == line[n-1] {
			before = line.Edge(n - 2).Normal().Mul(width / 2)
		}

		for i := range len(line) - 1 {
			e := line.Edge(i)
			if e.A == e.B {
				continue
			}
			side := e.Normal().Mul(width / 2)
			band := geom.Polygon{e.A.Add(side), e.B.Add(side), e.B.Sub(side), e.A.Sub(side)}
			bevel := geom.Polygon{e.A.Add(before), e.A.Add(side), e.A.Sub(before), e.A.Sub(side)}
			parts = append(parts, band.Clockwise(), bevel.Clockwise())
			before = side
		}
	}
	return parts
}

// fill paints where the rings wind around a pixel.
func (p *painter) fill(rings []geom.Polygon, paint color.RGBA, opacity float64) error {
	page := geom.Rect{Max: pointOf(p.img.Rect.Max)}
	var visible []geom.Polygon
	for _, ring := range rings {
		if cut := clippedToBox(ring, page); len(cut) > 2 {
			visible = append(visible, cut)
		}
	}
	if len(visible) == 0 {
		return nil
	}

	box := pixelsAround(geom.Bounds(visible...)).Intersect(p.img.Rect)
	p.pixels += box.Dx() * box.Dy()
	if p.pixels > mostPaintedPixels {
		return errTooIntricate
	}

	p.raster.Reset(box.Dx(), box.Dy())
	for _, ring := range visible {
		ring = ring.Transform(geom.Translation(pointOf(box.Min).Mul(-1)))
		p.raster.MoveTo(float32(ring[0].X), float32(ring[0].Y))
		for _, v := range ring[1:] {
			p.raster.LineTo(float32(v.X), float32(v.Y))
		}
		p.raster.ClosePath()
	}

	faded := func(v uint8) uint8 { return uint8(float64(v) * opacity) }
	ink := color.RGBA{R: faded(paint.R), G: faded(paint.G), B: faded(paint.B), A: faded(paint.A)}
	p.raster.Draw(p.img, box, image.NewUniform(ink), image.Point{})
	return nil
}

// clippedToBox cuts a ring, which need not be convex, to a box. What it winds around inside the box stays the same.
func clippedToBox(ring geom.Polygon, box geom.Rect) geom.Polygon {
	sides := box.Polygon()
	for k := range sides {
		side := sides.Edge(k)
		beyond := func(p geom.Point) float64 { return side.Normal().Dot(p.Sub(side.A)) }

		var kept geom.Polygon
		for i := range ring {
			e := ring.Edge(i)
			from, to := beyond(e.A), beyond(e.B)
			if from <= 0 {
				kept = append(kept, e.A)
			}
			if from*to < 0 {
				kept = append(kept, e.A.Add(e.B.Sub(e.A).Mul(from/(from-to))))
			}
		}
		ring = kept
	}
	return ring
}
