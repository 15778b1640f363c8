package widgets

import (
	"testing"

	"tangram-workbench/core/render"
)

func TestTheFocusedGhostLiesOnAnUnbrokenRim(t *testing.T) {
	for _, colours := range []render.Palette{render.Light(), render.Dark()} {
		layers := Ghost{Pieces: threeSquares, Focused: true}.layers(colours)
		rim, line := layers[0].Style, layers[1].Style
		if rim.Stroke != colours.Paper || len(rim.Dash) > 0 || rim.Width <= line.Width || len(line.Dash) == 0 {
			t.Errorf("the line %+v lies on %+v", line, rim)
		}
	}
}
