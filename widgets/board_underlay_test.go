package widgets

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

// redAndBlue is red on its left half. Its bounds do not start at the origin.
func redAndBlue() image.Image {
	img := image.NewRGBA(image.Rect(100, 100, 2100, 1100))
	draw.Draw(img, img.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(100, 100, 1100, 1100), image.NewUniform(red), image.Point{}, draw.Src)
	return img
}

// painted returns the colour that the board has at each point of the canvas.
func (b *testBoard) painted(scale float64) func(x, y float64) color.RGBA {
	img := b.layers.drawRest(int(1104*scale), int(1000*scale)).(*image.RGBA)
	return func(x, y float64) color.RGBA {
		at := point(b.at(x, y)).Mul(scale)
		return img.RGBAAt(int(at.X), int(at.Y))
	}
}

func TestAnUnderlayLiesInPlaceOfTheTargetInEveryView(t *testing.T) {
	target := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(5, 5), Size: 3}
	b := newAssistedBoard(t, allFields, []tangram.Piece{target}, squareAt(5, 4))
	underlay := Underlay{Image: redAndBlue(), Bounds: geom.Rect{Min: geom.Pt(1, 3), Max: geom.Pt(9, 7)}, Opacity: 1}
	b.SetUnderlay(underlay)

	for _, scale := range []float64{1, 1.5} {
		for _, zoom := range []float64{0.5, 1, 4} {
			b.SetView(zoom, geom.Pt(5.3, 4.8))
			at := b.painted(scale)
			if at(4.93, 5) != red || at(5.07, 5) != blue || at(4.8, 4) == red {
				t.Errorf("at scale %v and zoom %v: %v, %v, and on the piece %v", scale, zoom, at(4.93, 5), at(5.07, 5), at(4.8, 4))
			}
		}
	}

	b.Fit()
	underlay.Opacity = 0.5
	b.SetUnderlay(underlay)
	if got, want := b.painted(1)(2, 5).G, palette().Paper.G/2; got != want {
		t.Errorf("at half opacity the green is %v and not %v", got, want)
	}

	b.SetPuzzle(Puzzle{Editor: edit.New(nil, 0)})
	if got := b.painted(1)(2, 5); got != color.RGBA(palette().Paper) {
		t.Errorf("the next puzzle still has %v", got)
	}
}

func TestHiddenPiecesCannotBeGrabbedAndComeBackWhenChanged(t *testing.T) {
	b := newAssistedBoard(t, allFields, nil, squareAt(3, 5))
	b.SetUnderlay(Underlay{Image: redAndBlue(), Bounds: tangram.Canvas(), Opacity: 1})
	b.Select(0)
	b.SetPiecesHidden(true)
	b.sweep(b.GripOf(0), b.at(4, 5))
	if b.painted(1)(3.2, 5) != red || b.actions != nil {
		t.Errorf("a hidden piece is seen or moved: %v", b.actions)
	}

	b.Nudge(geom.Pt(0.1, 0))
	b.Finish()
	if b.PiecesHidden() || b.painted(1)(3.2, 5) == red {
		t.Error("a piece was moved unseen")
	}
}

func TestFitTakesInWhatLiesOffTheCanvas(t *testing.T) {
	b := newAssistedBoard(t, allFields, nil, squareAt(5, 5))
	b.Replace("adopt", edit.NewBoard([]tangram.Piece{squareAt(250, 30)}))
	b.SetUnderlay(Underlay{Image: redAndBlue(), Bounds: geom.Rect{Min: geom.Pt(-40, 0), Max: geom.Pt(10, 10)}})
	b.Fit()
	for _, p := range []geom.Point{{X: 250.5, Y: 30.5}, {X: -40}} {
		if !within(b.view.area(), point(b.PositionOf(p))) {
			t.Errorf("%v is out of view", p)
		}
	}

	inStudy := newTestBoard(t, squareAt(250, 30))
	inStudy.Fit()
	if zoom, centre := inStudy.View(); zoom != 1 || centre != tangram.Canvas().Centre() {
		t.Errorf("a study's view is %v on %v", zoom, centre)
	}
}

func TestASliverOutsideTheTargetIsPaintedSolid(t *testing.T) {
	b := newAssistedBoard(t, allFields, []tangram.Piece{squareAt(5, 5)}, squareAt(5.03, 5))
	b.SetAids(Aids{Shade: true})
	at := b.painted(1)
	for y := 4.6; y < 5.4; y += 0.01 {
		if got := at(5.515, y); got != color.RGBA(palette().Outside().Stroke) {
			t.Fatalf("at %v it is %v", y, got)
		}
	}
}
