package formats

import (
	"errors"
	"image"
	"slices"

	"tangram-workbench/core/solver"
)

var errPhotograph = errors.New("the picture is not made of flat colours; a photograph cannot be read")

// pictureOutline traces a picture's silhouette, with the commonest colour of its border as the paper. It keeps the
// opposite reading too, for a picture with a frame or a tight crop.
func pictureOutline(img *image.NRGBA) (outline, error) {
	ink, err := inkOf(flattened(img))
	if err != nil {
		return outline{}, err
	}
	inverse := func() (solver.Silhouette, error) { return solver.Trace(inverted(ink)) }

	likely, err := solver.Trace(ink)
	if err != nil {
		// All that stood out may have been a frame.
		if inside, _ := inverse(); inside.Parts() > 1 {
			return outline{likely: inside}, nil
		}
		return outline{}, err
	}
	return outline{likely: likely, inverse: inverse}, nil
}

func inverted(img *image.Gray) *image.Gray {
	out := image.NewGray(img.Rect)
	for i, v := range img.Pix {
		out.Pix[i] = 255 - v
	}
	return out
}

// flattened lays a picture on white if it has white paper as well as a transparent margin.
func flattened(img *image.NRGBA) *image.NRGBA {
	var white, other, transparent int
	for pixel := range slices.Chunk(img.Pix, 4) {
		switch {
		case pixel[3] < 128:
			transparent++
		case min(pixel[0], pixel[1], pixel[2]) > 230:
			white++
		default:
			other++
		}
	}

	if transparent == 0 || min(white, other) < (white+other)/20 {
		return img
	}
	return onWhite(img)
}

// inkOf returns a picture of two tones as black on white.
func inkOf(img *image.NRGBA) (*image.Gray, error) {
	ground := background(img)
	grey := image.NewGray(img.Rect)
	var contrasts histogram
	for i := range grey.Pix {
		grey.Pix[i] = uint8(difference(pixelAt(img, i), ground))
		contrasts[grey.Pix[i]]++
	}

	if contrasts.count(faintestInk, 256) == 0 {
		return nil, errors.New("the picture is blank")
	}
	ink := contrasts.inkLevel()
	inked := contrasts.count(ink/4, 256)
	fullyInked := contrasts.count(ink*3/4, ink*5/4+1)
	if fullyInked < inked*6/10 {
		return nil, errPhotograph
	}

	for i, v := range grey.Pix {
		grey.Pix[i] = uint8(255 - min(255, int(v)*255/ink))
	}
	return grey, nil
}

// faintestInk is the least difference from the paper that is not noise.
const faintestInk = 2 * flatTolerance

// histogram counts pixels by their difference from the paper.
type histogram [256]int

// count sums the levels from one up to, but without, another.
func (h *histogram) count(from, to int) int {
	sum := 0
	for _, n := range h[from:min(to, len(h))] {
		sum += n
	}
	return sum
}

// inkLevel returns the commonest level of ink, judged over five levels to allow for noise.
func (h *histogram) inkLevel() int {
	around := func(level int) int { return h.count(level-2, level+3) }
	best := faintestInk
	for level := faintestInk; level < len(h); level++ {
		if around(level) >= around(best) {
			best = level
		}
	}

	if top := min(best+2, len(h)-1); h[top] > h[best] {
		return top
	}
	return best
}
