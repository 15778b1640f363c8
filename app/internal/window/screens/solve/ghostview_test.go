package solve

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

func TestTheChosenGhostIsDrawnAndTheRestAreFadedOrHidden(t *testing.T) {
	for _, c := range []struct {
		solo, hideAll bool
		faded         []bool
	}{
		{false, false, []bool{true, false, true}},
		{true, false, []bool{false}},
		{false, true, nil},
	} {
		gs := &ghosts{solo: &widget.Check{Checked: c.solo}, hideAll: &widget.Check{Checked: c.hideAll}}
		for _, name := range []answers.Respondent{"compat:a", "compat:b", "compat:c"} {
			gs.list = append(gs.list, &ghost{respondent: name, pieces: squareAt(5)})
		}
		gs.focused = gs.list[1]

		var faded []bool
		for _, g := range gs.visible() {
			faded = append(faded, g.Faded)
		}
		if !slices.Equal(faded, c.faded) {
			t.Errorf("with solo %v and hide all %v, the faded are %v", c.solo, c.hideAll, faded)
		}
	}
}

// lab returns a colour's place in CIELAB, where a distance of about 2 can just be seen.
func lab(c color.NRGBA) (l, a, b float64) {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	red, green, blue := linear(c.R), linear(c.G), linear(c.B)
	x := math.Cbrt((0.4124*red + 0.3576*green + 0.1805*blue) / 0.9505)
	y := math.Cbrt(0.2126*red + 0.7152*green + 0.0722*blue)
	z := math.Cbrt((0.0193*red + 0.1192*green + 0.9505*blue) / 1.089)
	return 116*y - 16, 500 * (x - y), 200 * (y - z)
}

func TestNoRespondentIsOfferedTheColourOfAPiece(t *testing.T) {
	for _, offered := range results.Colours() {
		for _, kind := range tangram.Kinds() {
			l1, a1, b1 := lab(offered.Colour.NRGBA())
			l2, a2, b2 := lab(render.Light().Piece(kind).Fill)
			if distance := math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2)); distance < 25 {
				t.Errorf("%s is only %.0f from the %s", offered.Name, distance, kind.Label())
			}
		}
	}
}

func TestAGhostsRowsAreTheTraysAndItsMissingPiecesAreLeftThere(t *testing.T) {
	small := tangram.Piece{Kind: tangram.SmallTriangle, Size: 1}
	board := inTrayOrder([]tangram.Piece{small, squareAt(5)[0], small}, []tangram.Piece{squareAt(7)[0], small})
	if board[0].Piece != small || board[1].Piece != squareAt(7)[0] || !board[2].InTray || board[2].Kind != small.Kind {
		t.Errorf("got %+v", board)
	}
}
