package formats

import (
	"image"
	"image/color"

	_ "golang.org/x/image/webp" // imaging brings the other decoders
)

// difference is the largest difference in a channel. Transparent pixels are all alike.
func difference(a, b color.NRGBA) int {
	if a == b {
		return 0
	}
	return unlikeness(a, b)
}

// unlikeness is apart from difference so that the common case of equal colours is inlined.
func unlikeness(a, b color.NRGBA) int {
	gap := func(x, y uint8) int { return max(int(x)-int(y), int(y)-int(x)) }
	inColour := max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
	if a.A&b.A == 255 {
		return inColour
	}
	visible := inColour * int(min(a.A, b.A)) / 255
	return max(gap(a.A, b.A), visible)
}

// background returns the commonest colour on the picture's border.
func background(img *image.NRGBA) color.NRGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	counts := map[color.NRGBA]int{}
	best := img.NRGBAAt(0, 0)

	// The shorter sides are gone over again, so that all four weigh the same.
	for i := range max(w, h) {
		x, y := i%w, i%h
		for _, at := range []image.Point{{x, 0}, {0, y}, {x, h - 1}, {w - 1, y}} {
			c := img.NRGBAAt(at.X, at.Y)
			counts[c]++
			if counts[c] > counts[best] {
				best = c
			}
		}
	}
	return best
}

// pixelAt returns a pixel by its index, counted in rows.
func pixelAt(img *image.NRGBA, i int) color.NRGBA {
	p := img.Pix[4*i : 4*i+4]
	return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
}
