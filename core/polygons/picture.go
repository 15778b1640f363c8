package polygons

import (
	"image"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

const (
	height, margin = 256, 14
	halfPen        = 0.8
)

// PNG draws the lines in black on white, 256 pixels high and as wide as the polygon needs.
func (p Polygon) PNG() []byte {
	box := geom.Bounds(p.Vertices)
	scale := (height - 2*margin) / box.Size().Y
	img := image.NewGray(image.Rect(0, 0, int(math.Ceil(box.Size().X*scale))+2*margin, height))
	for i := range img.Pix {
		img.Pix[i] = 255
	}

	view := geom.Translation(box.Min.Mul(-1)).Then(geom.Scaling(scale)).Then(geom.Translation(geom.Pt(margin, margin)))
	for _, e := range slices.Concat(p.Edges, p.InnerEdges) {
		stroke(img, geom.Segment{A: view.Apply(e[0]), B: view.Apply(e[1])})
	}
	return render.PNG(img)
}

// stroke darkens the pixels near a line by their distance from it.
func stroke(img *image.Gray, s geom.Segment) {
	const reach = 2
	steps := int(s.Len()/reach) + 1
	for i := range steps + 1 {
		at := s.A.Add(s.B.Sub(s.A).Mul(float64(i) / float64(steps)))
		for y := int(at.Y) - reach; y <= int(at.Y)+reach; y++ {
			for x := int(at.X) - reach; x <= int(at.X)+reach; x++ {
				centre := geom.Pt(float64(x)+0.5, float64(y)+0.5)
				light := min(max(s.Dist(centre)-halfPen+0.5, 0), 1)
				pixel := &img.Pix[y*img.Stride+x]
				*pixel = min(*pixel, uint8(255*light+roundingBias))
			}
		}
	}
}
