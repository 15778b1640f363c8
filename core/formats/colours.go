package formats

import (
	"image"
	"image/color"
	"math"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
)

// Labels of pixels that are in no patch. Patches are numbered from 0.
const (
	unseen = -1 - iota
	paper
	between // blended edges and drawn outlines
)

type patches struct {
	img     *image.NRGBA
	w, h    int
	label   []int32
	colours []color.NRGBA
}

// colourShapes returns a shape for each patch of flat colour in a picture.
func colourShapes(img *image.NRGBA) ([]fit.Shape, error) {
	p := patches{img: img, w: img.Rect.Dx(), h: img.Rect.Dy()}
	p.label = slices.Repeat([]int32{unseen}, p.w*p.h)
	ground := background(img)
	if p.find(ground) > 0.3 {
		return nil, errPhotograph
	}
	if len(p.colours) < 7 && !slices.ContainsFunc(p.colours, func(c color.NRGBA) bool { return difference(c, p.colours[0]) > flat }) {
		return nil, fit.ErrNoPieces
	}
	p.absorbEdges(ground)
	return p.shapes(), nil
}

// flat is how much a colour may vary within a patch, which allows for JPEG noise.
const flat = 18

func (p *patches) at(i int) color.NRGBA { return p.img.NRGBAAt(i%p.w, i/p.w) }

func (p *patches) neighbours(i int) [4]int {
	x := i % p.w
	return [4]int{i - min(x, 1), i + min(p.w-1-x, 1), i - min(i/p.w, 1)*p.w, i + min(p.h-1-i/p.w, 1)*p.w}
}

// find labels the pixels, and returns the share that is neither paper nor in a patch.
func (p *patches) find(ground color.NRGBA) float64 {
	var loose int
	var members []int
	for seed := range p.label {
		if p.label[seed] != unseen || !p.calm(seed) {
			continue
		}
		members = p.flood(seed, members[:0])
		label, core := int32(len(p.colours)), 0
		for _, i := range members {
			if p.calm(i) {
				core++
			}
		}
		switch {
		case difference(p.at(seed), ground) <= flat:
			label = paper
		case core < max(30, len(p.label)/4000) || !p.thick(members):
			label, loose = between, loose+len(members)
		default:
			p.colours = append(p.colours, p.at(members[len(members)/2]))
		}
		for _, i := range members {
			p.label[i] = label
		}
	}
	for i, label := range p.label {
		if label == unseen {
			p.label[i], loose = between, loose+1
		}
	}
	return float64(loose) / float64(len(p.label))
}

// calm reports whether a pixel is like its neighbours, and so not on an edge.
func (p *patches) calm(i int) bool {
	for _, j := range p.neighbours(i) {
		if difference(p.at(i), p.at(j)) > flat/3 {
			return false
		}
	}
	return true
}

// flood gathers the pixels of the seed's colour that are connected to it. It
// does not go on from edge pixels, so like colours that meet at a point stay apart.
func (p *patches) flood(seed int, members []int) []int {
	colour := p.at(seed)
	p.label[seed], members = between, append(members, seed)
	for k := 0; k < len(members); k++ {
		if !p.calm(members[k]) {
			continue
		}
		for _, j := range p.neighbours(members[k]) {
			if p.label[j] == unseen && difference(p.at(j), colour) <= flat {
				p.label[j], members = between, append(members, j)
			}
		}
	}
	return members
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

// absorbEdges shares out the pixels between patches, a ring at a time and the
// likest colours first. A blended edge or an outline so splits in the middle.
func (p *patches) absorbEdges(ground color.NRGBA) {
	var open []int
	for i, label := range p.label {
		if label == between {
			open = append(open, i)
		}
	}
	// The middle passes are short, or a dark piece would creep along the outlines.
	for _, pass := range []struct{ tolerance, rings int }{{28, 8}, {48, 3}, {72, 1}, {256, 12}} {
		for range pass.rings {
			claims := make([]int32, len(open))
			for k, i := range open {
				claims[k] = p.likest(i, ground, pass.tolerance)
			}
			for k, i := range open {
				p.label[i] = claims[k]
			}
			open = slices.DeleteFunc(open, func(i int) bool { return p.label[i] != between })
		}
	}
}

// likest returns the label of the neighbouring patch or paper that a pixel is most like, within the tolerance.
func (p *patches) likest(i int, ground color.NRGBA, tolerance int) int32 {
	best := int32(between)
	for _, j := range p.neighbours(i) {
		if p.label[j] == between {
			continue
		}
		colour := ground
		if p.label[j] >= 0 {
			colour = p.colours[p.label[j]]
		}
		if d := difference(p.at(i), colour); d < tolerance {
			best, tolerance = p.label[j], d
		}
	}
	return best
}

// shapes returns each patch's hull, scaled to have the patch's area. A patch that is far from convex is no piece.
func (p *patches) shapes() []fit.Shape {
	rims, areas := make([][]geom.Point, len(p.colours)), make([]float64, len(p.colours))
	for i, label := range p.label {
		if label < 0 {
			continue
		}
		areas[label]++
		if n := p.neighbours(i); p.label[n[0]] != label || p.label[n[1]] != label || n[0] == i || n[1] == i {
			rims[label] = append(rims[label], geom.Pt(float64(i%p.w), float64(i/p.w)))
		}
	}
	var shapes []fit.Shape
	for label, rim := range rims {
		if hull := geom.Hull(rim); hull.Area() > 0 && areas[label] > 0.9*hull.Area() {
			centre, grow := hull.Centroid(), math.Sqrt(areas[label]/hull.Area())
			shapes = append(shapes, fit.Shape{Corners: hull.Transform(geom.Translation(centre.Mul(-1)).Then(geom.Scaling(grow)).Then(geom.Translation(centre)))})
		}
	}
	return shapes
}
