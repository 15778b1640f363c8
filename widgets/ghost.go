package widgets

import (
	"image/color"

	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Ghost is a respondent's answer, drawn over the board.
type Ghost struct {
	Pieces []tangram.Piece
	// Index picks the dash, and the colour unless there is a Colour.
	Index   int
	Colour  color.NRGBA
	Focused bool
	// AsIf is another reading of the same answer, which is dotted in its colour.
	AsIf []tangram.Piece
	// Faded draws it thin and pale, so that the focused one stands out.
	Faded bool
}

// Style returns how the ghost is outlined, unless it is faded.
func (g Ghost) Style(colours render.Palette) render.Style {
	style := colours.Ghost(g.Index, g.Focused)
	if g.Colour.A == 0 {
		return style
	}

	style.Stroke = g.Colour
	if g.Focused {
		style.Fill = color.NRGBA{R: g.Colour.R, G: g.Colour.G, B: g.Colour.B, A: style.Fill.A}
	}
	return style
}

func (g Ghost) layers(colours render.Palette) render.Scene {
	style := g.Style(colours)
	if g.Faded {
		style.Stroke.A = 105
		style.Width = 1.25
		return render.Scene{layer(tangram.Region(g.Pieces), style)}
	}

	layers := colours.GhostLayers(g.Pieces, style)
	if len(g.AsIf) > 0 {
		dotted := render.Style{Stroke: style.Stroke, Width: 3, Dash: []float64{3, 3}}
		layers = append(layers, colours.GhostLayers(g.AsIf, dotted)...)
	}
	return layers
}

// ghostLayers puts the focused ghost on top.
func ghostLayers(ghosts []Ghost, colours render.Palette) render.Scene {
	var others, focused render.Scene
	for _, g := range ghosts {
		if g.Focused {
			focused = g.layers(colours)
		} else {
			others = append(others, g.layers(colours)...)
		}
	}
	return append(others, focused...)
}
