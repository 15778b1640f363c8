package formats

import (
	"image"
	"image/color"
)

// Differences in colour: up to the first is noise, from there to the second shading, and beyond it an edge.
const noiseLevel, edgeLevel = 4, 40

// isPhotograph reports whether a picture is shaded, or textured all over. In a drawing, two places a little
// way apart have the same colour or quite different ones. Bare paper says nothing either way.
func isPhotograph(img *image.NRGBA) bool {
	const (
		places = 48 // along the longer side
		apart  = 4  // places
	)
	stride := max(img.Rect.Dx(), img.Rect.Dy(), places) / places
	ground := background(img)

	var all, busy, flat, rippled, shaded int
	for y := 0; y+apart*stride+blockSide <= img.Rect.Dy(); y += stride {
		for x := 0; x+apart*stride+blockSide <= img.Rect.Dx(); x += stride {
			p, q := image.Pt(x, y), image.Pt(x+apart*stride, y+apart*stride)
			here, calm := blockColour(img, p)
			there, calmThere := blockColour(img, q)
			all++

			switch gap := difference(here, there); {
			case !calm:
				busy++
			case !calmThere || gap > edgeLevel:
				// An edge lies between them, as it may in any picture.
			case gap > noiseLevel && (nearEdge(img, p) || nearEdge(img, q)):
				rippled++
			case gap > noiseLevel:
				shaded++
			case difference(here, ground) > flatTolerance:
				flat++
			}
		}
	}
	textured := (busy+2*rippled)*2 > all
	mostlyShaded := shaded*100 > all && shaded*3 > flat
	return textured || mostlyShaded
}

const blockSide = 3

// blockColour returns the mean of a few pixels, which evens out noise, and whether they have no edge among them.
func blockColour(img *image.NRGBA, at image.Point) (mean color.NRGBA, calm bool) {
	const count = blockSide * blockSide
	corner := at.Y*img.Rect.Dx() + at.X
	first := pixelAt(img, corner)

	var r, g, b, a int
	for i := range count {
		c := pixelAt(img, corner+i/blockSide*img.Rect.Dx()+i%blockSide)
		if difference(c, first) > edgeLevel*3/4 {
			return first, false
		}
		r += int(c.R)
		g += int(c.G)
		b += int(c.B)
		a += int(c.A)
	}
	return color.NRGBA{R: uint8(r / count), G: uint8(g / count), B: uint8(b / count), A: uint8(a / count)}, true
}

// nearEdge reports whether a place is within reach of the ripples that a JPEG has beside a sharp edge.
func nearEdge(img *image.NRGBA, at image.Point) bool {
	const reach = 12
	box := image.Rectangle{Min: at, Max: at}.Inset(-reach).Intersect(img.Rect)
	centre := img.NRGBAAt(at.X, at.Y)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if difference(img.NRGBAAt(x, y), centre) > 2*edgeLevel {
				return true
			}
		}
	}
	return false
}
