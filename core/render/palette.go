package render

import (
	"image/color"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Palette holds the colours of a board. Pieces and ghosts take Okabe and Ito's
// hues, which stay apart for colour-blind viewers, and a shape, a dash or a
// hatch always says the same thing as the colour.
type Palette struct {
	// Paper is the canvas, Silhouette the figure on it, and Ink the outlines of pieces.
	Paper, Silhouette, Ink color.NRGBA
	// Ground is behind a page, and Text and Faint are what is written on it.
	Ground, Text, Faint color.NRGBA
}

// Light returns the palette for a light window and for files.
func Light() Palette {
	return Palette{
		Paper:      rgb(0xffffff),
		Silhouette: rgb(0x3b4252),
		Ink:        rgb(0x1b1e25),
		Ground:     rgb(0xffffff),
		Text:       rgb(0x1b1e25),
		Faint:      rgb(0x59606d),
	}
}

// Dark returns the palette for a dark window.
func Dark() Palette {
	return Palette{
		Paper:      rgb(0x262a33),
		Silhouette: rgb(0x6a7386),
		Ink:        rgb(0x101216),
		Ground:     rgb(0x1a1c22),
		Text:       rgb(0xeceef2),
		Faint:      rgb(0xa0a7b5),
	}
}

// Piece returns the style of a piece of this kind.
func (p Palette) Piece(kind tangram.Kind) Style {
	hues := [...]uint32{
		tangram.LargeTriangle:  0x56b4e9,
		tangram.MediumTriangle: 0xe69f00,
		tangram.SmallTriangle:  0xf0e442,
		tangram.Square:         0x2fbf96,
		tangram.Parallelogram:  0xd98fb8,
	}
	return Style{Fill: faded(rgb(hues[kind]), 225), Stroke: p.Ink, Width: 1.2}
}

// PieceLayers draws each piece in the style of its kind.
func (p Palette) PieceLayers(pieces []tangram.Piece) Scene {
	scene := make(Scene, len(pieces))
	for i, piece := range pieces {
		scene[i] = Layer{geom.Region{piece.Polygon()}, p.Piece(piece.Kind)}
	}
	return scene
}

// Ghost returns the style of the nth respondent's outline. Only the focused one is filled.
func (p Palette) Ghost(n int, focused bool) Style {
	hues := []uint32{0xe8590c, 0x1c8ad6, 0x00a878, 0xc95fa2, 0xc79100, 0x8b6fe8, 0x7f8c99}
	dashes := [][]float64{{10, 5}, {3, 4}, {14, 4, 3, 4}, {6, 6}, {22, 6}, {10, 4, 3, 4, 3, 4}}
	s := Style{Stroke: rgb(hues[n%len(hues)]), Width: 2.5, Dash: dashes[n%len(dashes)]}
	if focused {
		s.Fill = faded(s.Stroke, 55)
	}
	return s
}

// GhostLayers draws pieces in a ghost's style, over a rim that keeps the line
// legible on the silhouette and on pieces alike.
func (p Palette) GhostLayers(pieces []tangram.Piece, style Style) Scene {
	region := tangram.Region(pieces)
	rim := Style{Fill: style.Fill, Stroke: faded(p.Paper, 200), Width: style.Width + 2, Dash: style.Dash}
	style.Fill = color.NRGBA{}
	return Scene{{region, rim}, {region, style}}
}

// faultHue marks where pieces and a target differ. No piece has it.
const faultHue = 0xb3123a

// Covered returns the shading for the part of a target that a piece covers.
func (p Palette) Covered() Style {
	if p == Dark() {
		return Style{Fill: rgb(0x3d6b4d)}
	}
	return Style{Fill: rgb(0xc4e3c9)}
}

// Uncovered returns the shading for the part of a target that no piece covers.
func (p Palette) Uncovered() Style {
	return Style{Fill: faded(rgb(faultHue), 215), Stroke: rgb(0xffffff), Width: 1, Hatch: -45}
}

// Outside returns the shading for the part of a piece that is off the target. The piece's colour shows through it.
func (p Palette) Outside() Style {
	return Style{Stroke: rgb(faultHue), Width: 2.2, Hatch: 45}
}

// Overlapping returns the shading for where pieces lie on each other.
func (p Palette) Overlapping() Style {
	return Style{Stroke: faded(p.Ink, 210), Width: 2.8, Hatch: 90}
}

// Target draws the canvas with a silhouette on it. A hairline in the same
// colour hides the seams between pieces that do not quite touch.
func (p Palette) Target(region geom.Region) Scene {
	return Scene{
		{[]geom.Polygon{tangram.Canvas().Polygon()}, Style{Fill: p.Paper, Stroke: faded(p.Silhouette, 90), Width: 1}},
		{region, Style{Fill: p.Silhouette, Stroke: p.Silhouette, Width: 1}},
	}
}
