package formats

import (
	"image"
	"image/color"
	"math"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Labels of pixels that are in no patch. Patches are numbered from 0.
const (
	unseen = -1 - iota
	paper
	border // blended edges and drawn outlines
)

// patches divides a picture into areas of one colour. A pixel goes by its index, counted in rows.
type patches struct {
	img     *image.NRGBA
	w, h    int
	ground  color.NRGBA   // the paper's colour
	label   []int32       // of each pixel
	colours []color.NRGBA // of each patch
}

// pictureDrawing reads a PNG or JPEG file.
func pictureDrawing(data []byte) (drawing, error) {
	const longestSide = 1400
	img, err := loadPicture(data, longestSide)
	if err != nil {
		return drawing{}, err
	}

	d := drawing{outline: func() (outline, error) { return pictureOutline(img) }}
	d.fitted, d.fitErr = fitPatches(img)
	return d, nil
}

// fitPatches fits a piece to each patch of flat colour in a picture.
func fitPatches(img *image.NRGBA) ([]Figure, error) {
	const maxBorderShare = 0.3
	p := patches{img: img, w: img.Rect.Dx(), h: img.Rect.Dy(), ground: background(img)}
	p.labelPixels()
	borders := p.borderPixels()
	if float64(len(borders))/float64(len(p.label)) > maxBorderShare {
		return nil, errPhotograph
	}
	if len(p.colours) < len(tangram.FullSet()) && p.oneColour() {
		return nil, fit.ErrNoPieces
	}

	p.absorb(borders)
	return fitFigures(p.shapes())
}

// flatTolerance is how much a colour may vary within a patch, which allows for JPEG noise.
const flatTolerance = 18

func (p *patches) at(i int) color.NRGBA { return p.img.NRGBAAt(i%p.w, i/p.w) }

// neighbours returns the pixels to the left, to the right, above and below.
// At the picture's edge, the pixel itself stands for the one that is missing.
func (p *patches) neighbours(i int) [4]int {
	x, y := i%p.w, i/p.w
	left, right := max(x-1, 0), min(x+1, p.w-1)
	above, below := max(y-1, 0), min(y+1, p.h-1)
	return [4]int{y*p.w + left, y*p.w + right, above*p.w + x, below*p.w + x}
}

// labelPixels marks every pixel as paper, as border, or with its patch.
func (p *patches) labelPixels() {
	p.label = slices.Repeat([]int32{unseen}, p.w*p.h)

	var members []int
	for seed := range p.label {
		if p.label[seed] != unseen || !p.interior(seed) {
			continue
		}
		members = p.flood(seed, members[:0])

		label := int32(border)
		if difference(p.at(seed), p.ground) <= flatTolerance {
			label = paper
		} else if p.large(members) && p.thick(members) {
			label = int32(len(p.colours))
			p.colours = append(p.colours, p.at(members[len(members)/2]))
		}
		for _, i := range members {
			p.label[i] = label
		}
	}

	for i, label := range p.label {
		if label == unseen {
			p.label[i] = border
		}
	}
}

// borderPixels returns the pixels that are neither paper nor in a patch.
func (p *patches) borderPixels() []int {
	var pixels []int
	for i, label := range p.label {
		if label == border {
			pixels = append(pixels, i)
		}
	}
	return pixels
}

func (p *patches) oneColour() bool {
	return !slices.ContainsFunc(p.colours, func(c color.NRGBA) bool {
		return difference(c, p.colours[0]) > flatTolerance
	})
}

// interior reports whether a pixel is like its neighbours, and so not on an edge.
func (p *patches) interior(i int) bool {
	for _, j := range p.neighbours(i) {
		if difference(p.at(i), p.at(j)) > flatTolerance/3 {
			return false
		}
	}
	return true
}

// flood gathers the pixels of the seed's colour that are connected to it. It
// does not go on from edge pixels, so like colours that meet at a point stay apart.
func (p *patches) flood(seed int, members []int) []int {
	colour := p.at(seed)
	p.label[seed] = border // marks it as seen, until the caller labels it
	members = append(members, seed)

	for k := 0; k < len(members); k++ {
		if !p.interior(members[k]) {
			continue
		}
		for _, j := range p.neighbours(members[k]) {
			if p.label[j] == unseen && difference(p.at(j), colour) <= flatTolerance {
				p.label[j] = border
				members = append(members, j)
			}
		}
	}
	return members
}

// large tells a patch from a speck, by its count of interior pixels.
func (p *patches) large(members []int) bool {
	interior := 0
	for _, i := range members {
		if p.interior(i) {
			interior++
		}
	}
	return interior >= max(30, len(p.label)/4000)
}

// thick tells a patch from a line: its area is a fair share of its extent squared.
func (p *patches) thick(members []int) bool {
	var box image.Rectangle
	for _, i := range members {
		box = box.Union(image.Rect(i%p.w, i/p.w, i%p.w+1, i/p.w+1))
	}
	extent := max(box.Dx(), box.Dy())
	return float64(len(members)) > 0.12*float64(extent*extent)
}

// absorb shares out the border pixels between patches, a ring at a time and the
// closest colours first. A blended edge or an outline so splits in the middle.
func (p *patches) absorb(open []int) {
	// The middle passes are short, or a dark piece would creep along the outlines.
	for _, pass := range []struct{ tolerance, rings int }{{28, 8}, {48, 3}, {72, 1}, {256, 12}} {
		for range pass.rings {
			claims := make([]int32, len(open))
			for k, i := range open {
				claims[k] = p.closestNeighbour(i, pass.tolerance)
			}

			for k, i := range open {
				p.label[i] = claims[k]
			}
			open = slices.DeleteFunc(open, func(i int) bool { return p.label[i] != border })
		}
	}
}

// closestNeighbour returns the label of the neighbouring patch or paper whose colour
// is closest to a pixel's, or border if none is within the tolerance.
func (p *patches) closestNeighbour(i, tolerance int) int32 {
	best, least := int32(border), tolerance
	for _, j := range p.neighbours(i) {
		if p.label[j] == border {
			continue
		}

		colour := p.ground
		if p.label[j] >= 0 {
			colour = p.colours[p.label[j]]
		}
		if d := difference(p.at(i), colour); d < least {
			best, least = p.label[j], d
		}
	}
	return best
}

// shapes returns each patch's hull, scaled to have the patch's area. A patch that is far from convex is no piece.
func (p *patches) shapes() []fit.Shape {
	rims := make([][]geom.Point, len(p.colours))
	areas := make([]float64, len(p.colours))
	for i, label := range p.label {
		if label < 0 {
			continue
		}
		areas[label]++
		if p.endsRun(i) {
			rims[label] = append(rims[label], geom.Pt(float64(i%p.w), float64(i/p.w)))
		}
	}

	var shapes []fit.Shape
	for label, rim := range rims {
		hull := geom.Hull(rim)
		if hull.Area() > 0 && areas[label] > 0.9*hull.Area() {
			shapes = append(shapes, fit.Shape{Corners: withArea(hull, areas[label])})
		}
	}
	return shapes
}

// endsRun reports whether a pixel is the first or last of its patch in a row. Only those can be on the hull.
func (p *patches) endsRun(i int) bool {
	x := i % p.w
	return x == 0 || x == p.w-1 || p.label[i-1] != p.label[i] || p.label[i+1] != p.label[i]
}

// withArea scales a polygon about its centroid.
func withArea(p geom.Polygon, area float64) geom.Polygon {
	centre := p.Centroid()
	scaling := geom.Scaling(math.Sqrt(area / p.Area()))
	return p.Transform(geom.Translation(centre.Mul(-1)).Then(scaling).Then(geom.Translation(centre)))
}
