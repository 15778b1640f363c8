package compare

import (
	"fmt"
	"image/color"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// HasBetterFrame reports whether an answer on show fits another frame much better than its own, at any time.
func (c *Comparison) HasBetterFrame() bool {
	return c.anyFrame(func(f Frame) bool { return f.AsIf != nil })
}

// HasDrawnShapes reports whether an answer on show was given as corners.
func (c *Comparison) HasDrawnShapes() bool {
	return c.anyFrame(func(f Frame) bool { return len(f.Drawn) > 0 })
}

func (c *Comparison) anyFrame(holds func(Frame) bool) bool {
	return slices.ContainsFunc(c.Tracks, func(t *Track) bool { return slices.ContainsFunc(t.Frames, holds) })
}

// showsAsIf is false while the truth is held back, since a good fit would give it away.
func (v *View) showsAsIf(f Frame) bool { return v.shows(AsIf) && f.AsIf != nil }

// otherReadings outlines what the view asks for beside the answer that is scored, and never in its place.
func (p *Page) otherReadings(f Frame, ink color.NRGBA) render.Scene {
	var scene render.Scene
	outline := func(shapes geom.Region, dash ...float64) {
		scene = append(scene,
			render.Layer{Polygons: shapes, Style: render.Style{Stroke: p.view.Palette.Paper, Width: 3.5}},
			render.Layer{Polygons: shapes, Style: render.Style{Stroke: ink, Width: 1.5, Dash: dash}})
	}

	if p.shows(AsDrawn) && len(f.Drawn) > 0 {
		outline(f.Drawn)
	}
	if p.view.showsAsIf(f) {
		outline(tangram.Region(f.AsIf.Pieces), 2, 3)
	}
	return scene
}

// otherReadingsInWords says what those outlines are, or else that there is a better frame.
func (p *Page) otherReadingsInWords(f Frame) []string {
	var parts []string
	switch {
	case p.view.showsAsIf(f):
		const format = "dotted: read as %s, it would score %s"
		parts = append(parts, fmt.Sprintf(format, results.FrameInWords(f.AsIf.Frame), score.Decimals(f.AsIf.IoU)))
	case f.AsIf != nil && !p.view.Withheld && f.Label != "": // the answer's own remark says so at the end
		parts = append(parts, "its numbers fit "+results.FrameInWords(f.AsIf.Frame))
	}

	if p.shows(AsDrawn) && len(f.Drawn) > 0 {
		parts = append(parts, "outlined as drawn")
	}
	return parts
}
