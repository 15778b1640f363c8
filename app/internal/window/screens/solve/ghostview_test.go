package solve

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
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

func TestADashDependsOnlyOnWhoAnswered(t *testing.T) {
	everyone := append(answers.AllBaselines(), "compat:a", "compat:b")
	dashOf := func(gs *ghosts, who answers.Respondent) string {
		return fmt.Sprint(gs.outline(&ghost{respondent: who}).Style(render.Light()).Dash)
	}

	first, restarted := &ghosts{}, &ghosts{}
	dashes := map[answers.Respondent]string{}
	taken := map[string]bool{}
	for _, who := range everyone {
		dashes[who] = dashOf(first, who)
		if who.IsBaseline() && taken[dashes[who]] {
			t.Errorf("%s has another baseline's dash", who)
		}
		taken[dashes[who]] = true
	}

	for _, who := range slices.Backward(everyone) {
		if got := dashOf(restarted, who); got != dashes[who] {
			t.Errorf("%s had %s, and now has %s", who, dashes[who], got)
		}
	}
}

func TestOnlyAChosenGreyBaselineTakesTheThemesInk(t *testing.T) {
	for _, c := range []struct {
		who           answers.Respondent
		colour        results.Colour
		chosen, inked bool
	}{
		{"baseline:solver", results.BaselineColour, true, true},
		{"baseline:solver", results.BaselineColour, false, false},
		{"baseline:solver", "#f34910", true, false},
		{"compat:a", results.BaselineColour, true, false},
	} {
		for _, colours := range []render.Palette{render.Light(), render.Dark()} {
			gs, g := &ghosts{}, &ghost{respondent: c.who, look: results.Look{Colour: c.colour}}
			if c.chosen {
				gs.focused = g
			}

			want := c.colour.NRGBA()
			if c.inked {
				want = colours.Text
			}
			if got := gs.outline(g).Style(colours).Stroke; got != want {
				t.Errorf("%+v is drawn in %v", c, got)
			}
		}
	}
}

func TestTheTableMakesRoomForGhostsUntilTheUserDecides(t *testing.T) {
	test.NewTempApp(t)
	readout, rest := widgets.NewReadout(), canvas.NewRectangle(nil)
	readout.ShowBoard(score.Score{}, inTrayOrder(slices.Repeat(squareAt(5), 7), nil), "missing")

	var wanted float32
	s := newSide(readout, rest, func() float32 { return wanted })
	check := func(when string, height float32, folded bool) {
		s.content.Resize(fyne.NewSize(316, height))
		s.content.Refresh()
		if got := rest.Position().Y < readout.UnfoldedHeight(); got != folded {
			t.Errorf("%s, folded is %v", when, got)
		}
	}

	check("without ghosts", 415, false)
	wanted = 290
	check("with ghosts", 415, true)
	check("in a tall window", 700, false)
	s.setFolded(false)
	check("once the user has unfolded it", 415, false)
}

func TestTheDetailsPartOnlyALongList(t *testing.T) {
	for count, want := range map[int]int{5: 0, 6: 0, 7: 3} {
		gs := &ghosts{}
		for range count {
			gs.list = append(gs.list, &ghost{})
		}
		gs.focused = gs.list[3]

		if got := slices.Index(gs.list, gs.aboveDetails()); got != want {
			t.Errorf("of %d ghosts, the details follow number %d", count, got)
		}
	}
}
