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
	// Inked draws it in the colour of text while it is focused. It is for a Colour as dull as the silhouette.
	Inked bool
}

// Style returns how the ghost is outlined, unless it is faded.
func (g Ghost) Style(colours render.Palette) render.Style {
	style := colours.Ghost(g.Index, g.Focused)
	if g.Colour.A == 0 {
		return style
	}

	style.Stroke = g.Colour
	if g.Focused && g.Inked {
		style.Stroke = colours.Text
	}
	if g.Focused {
		style.Fill = withAlpha(style.Stroke, style.Fill.A)
	}
	return style
}

func withAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

func (g Ghost) layers(colours render.Palette) render.Scene {
	style := g.Style(colours)
	if g.Faded {
		style.Stroke.A = 160
		style.Width = 1.25
		rim := render.Style{Stroke: withAlpha(colours.Paper, 55), Width: style.Width + 1.5, Dash: style.Dash}
		return render.Scene{layer(tangram.Region(g.Pieces), rim), layer(tangram.Region(g.Pieces), style)}
	}

	layers := colours.GhostLayers(g.Pieces, style)
	if g.Focused {
		rim := &layers[0].Style // unbroken and opaque, so that the dashes have one ground wherever they lie
		rim.Stroke = colours.Paper
		rim.Dash = nil
	}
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
