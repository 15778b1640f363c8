package formats

import (
	"image"
	"image/color"
	"slices"

	"tangram-workbench/core/geom"
)

// face is a patch that has grown to the middle of the lines and blended edges around it.
type face struct {
	patch
	// shape is nil if the face is far from convex, and so no piece.
	shape geom.Polygon
	// outer is set if one of its sides lies on the paper around the figure, which no hole's does.
	outer bool
}

// unclaimed labels a pixel that is in no patch: a blended edge, or a drawn line.
const unclaimed = -1

// division gives the pixels of a picture to its patches. A pixel goes by its index, counted in rows.
type division struct {
	img     *image.NRGBA
	w, h    int
	patches []patch
	label   []int32 // of each pixel, the index of its patch
}

// anyColour is a tolerance beyond every difference.
const anyColour = 512

func divide(img *image.NRGBA, patches []patch) division {
	d := division{img: img, w: img.Rect.Dx(), h: img.Rect.Dy(), patches: patches}
	d.label = slices.Repeat([]int32{unclaimed}, d.w*d.h)
	for label, p := range patches {
		for _, s := range p.spans {
			row := d.label[int(s.y)*d.w:]
			for x := s.from; x < s.to; x++ {
				row[x] = int32(label)
			}
		}
	}

	// The middle passes are short, or a dark piece would creep along the outlines.
	rim := d.rim()
	for _, pass := range []struct{ tolerance, rings int }{{28, 16}, {48, 3}, {72, 1}, {anyColour, 16}} {
		for range pass.rings {
			rim = d.grow(rim, pass.tolerance)
		}
	}
	return d
}

// neighbours returns the pixels to the left, to the right, above and below.
// At the picture's edge, the pixel itself stands for the one that is missing.
func (d division) neighbours(i int) [4]int {
	x, y := i%d.w, i/d.w
	left, right := max(x-1, 0), min(x+1, d.w-1)
	above, below := max(y-1, 0), min(y+1, d.h-1)
	return [4]int{y*d.w + left, y*d.w + right, above*d.w + x, below*d.w + x}
}

// onRim labels an unclaimed pixel that lies beside a patch.
const onRim = -2

// rim labels and returns the unclaimed pixels that lie beside a patch.
func (d division) rim() []int {
	var rim []int
	for i, label := range d.label {
		if label == unclaimed && d.closestNeighbour(i, anyColour) >= 0 {
			d.label[i] = onRim
			rim = append(rim, i)
		}
	}
	return rim
}

// grow gives each pixel of the rim to the neighbour that is closest in colour, and returns the new rim.
func (d division) grow(rim []int, tolerance int) []int {
	claims := make([]int32, len(rim))
	for k, i := range rim {
		claims[k] = d.closestNeighbour(i, tolerance)
	}

	var next []int
	for k, i := range rim {
		d.label[i] = claims[k]
		if claims[k] == onRim {
			next = append(next, i)
			continue
		}
		for _, j := range d.neighbours(i) {
			if d.label[j] == unclaimed {
				d.label[j] = onRim
				next = append(next, j)
			}
		}
	}
	return next
}

// closestNeighbour returns the label of the neighbouring patch whose colour
// is closest to a pixel's, or onRim if none is within the tolerance.
func (d division) closestNeighbour(i, tolerance int) int32 {
	best, least := int32(onRim), tolerance
	for _, j := range d.neighbours(i) {
		if d.label[j] < 0 {
			continue
		}
		if gap := edgeDifference(pixelAt(d.img, i), d.patches[d.label[j]].colour); gap < least {
			best, least = d.label[j], gap
		}
	}
	return best
}

// edgeDifference goes mostly by brightness, which a lossy file keeps sharp where it smears the hue.
func edgeDifference(a, b color.NRGBA) int {
	if a.A&b.A != 255 {
		return difference(a, b)
	}
	brighter := (3*(int(a.R)-int(b.R)) + 6*(int(a.G)-int(b.G)) + int(a.B) - int(b.B)) / 10
	return difference(a, b)*2/3 + max(brighter, -brighter)
}

// faces returns the face of each patch.
func (d division) faces() []face {
	borders := make([][]geom.Point, len(d.patches))
	areas := make([]float64, len(d.patches))
	besidePaper := make([]int, len(d.patches))
	for i, label := range d.label {
		if label < 0 {
			continue
		}
		areas[label]++

		for side, j := range d.neighbours(i) {
			other := d.label[j]
			if other == label && j != i {
				continue
			}
			centre := geom.Pt(float64(i%d.w), float64(i/d.w))
			borders[label] = append(borders[label], centre.Add(pixelSides[side]))
			if other >= 0 && d.patches[other].surrounds() {
				besidePaper[label]++
			}
		}
	}

	faces := make([]face, len(d.patches))
	for i, p := range d.patches {
		faces[i] = face{patch: p, outer: besidePaper[i] > len(borders[i])/10}
		if hull := geom.Hull(borders[i]); areas[i] > 0.85*hull.Area() && hull.Area() > 0 {
			faces[i].shape = straightSided(withArea(hull, areas[i]), borders[i])
		}
	}
	return faces
}

// pixelSides has the middle of each side of a pixel, in the order of its neighbours.
var pixelSides = [4]geom.Point{{X: -0.5}, {X: 0.5}, {Y: -0.5}, {Y: 0.5}}
