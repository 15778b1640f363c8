package render_test

import (
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

func TestASwatchOfBareStripesHasAGround(t *testing.T) {
	swatch := render.Swatch(geom.Rect{Max: geom.Pt(30, 16)}, render.Dark().Overlapping())
	if ground := swatch.Scene[0].Style.Fill; ground.A != 255 || ground.R < 200 {
		t.Errorf("dark stripes lie on %v", ground)
	}
}
