package widgets

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const allFields = tangram.Pos | tangram.Angle | tangram.Size | tangram.Flip

var triangle = tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(4, 4), Size: 1.5}

// testBoard keeps the action of each gesture that its board reports.
type testBoard struct {
	*Board
	actions []string
}

func newTestBoard(t testing.TB, pieces ...tangram.Piece) *testBoard {
	test.NewTempApp(t)
	b := &testBoard{Board: NewBoard()}
	b.OnGesture = func(g edit.Gesture) { b.actions = append(b.actions, g.Action) }
	editor := edit.New(edit.NewBoard(pieces), allFields)
	b.SetPuzzle(Puzzle{Editor: editor, Target: tangram.Region(pieces), Tray: true})
	b.Resize(fyne.NewSize(1104, 1000))
	t.Cleanup(b.Finish)
	return b
}

func (b *testBoard) press(at fyne.Position) {
	b.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary})
}

func (b *testBoard) dragTo(at fyne.Position) {
	b.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}})
}

// sweep sends what the driver sends, both ends included.
func (b *testBoard) sweep(from, to fyne.Position) {
	b.press(from)
	b.dragTo(fyne.NewPos((from.X+to.X)/2, from.Y))
	b.dragTo(to)
	b.MouseUp(nil)
	b.DragEnd()
}

func (b *testBoard) piece() tangram.Piece { return b.Editor().Board()[0].Piece }

func TestEachGestureIsOneStep(t *testing.T) {
	b := newTestBoard(t, triangle)
	b.Zoom(1.3)
	b.Pan(geom.Pt(0.05, 0))

	b.sweep(b.GripOf(0), b.PositionOf(geom.Pt(6, 5)))
	turn, _ := b.handles(b.piece())
	centre := point(b.GripOf(0))
	b.sweep(position(turn.B), position(centre.Add(turn.B.Sub(centre).Rotate(33))))
	_, size := b.handles(b.piece())
	b.sweep(position(size), position(centre.Add(size.Sub(centre).Mul(1.2))))
	if p := b.piece(); p.Pos.Dist(geom.Pt(6, 5))+math.Abs(p.Angle-33)+math.Abs(p.Size-1.8) > 1e-3 {
		t.Errorf("got %+v", p)
	}

	for range 5 { // a held key
		b.Nudge(geom.Pt(0.1, 0))
	}
	b.KeyUp(&fyne.KeyEvent{Name: fyne.KeyRight})
	b.sweep(b.GripOf(0), fyne.NewPos(1090, 500))
	if !b.Editor().Board()[0].InTray || !slices.Equal(b.actions, []string{"move", "rotate", "resize", "move", "move"}) {
		t.Errorf("got %v and %+v", b.actions, b.Editor().Board())
	}

	for range 5 {
		b.Undo()
	}
	if b.piece() != triangle {
		t.Errorf("undoing all gives %+v", b.piece())
	}
}

func TestADragEndsWithTheFocusAndEscapeDropsIt(t *testing.T) {
	b := newTestBoard(t, triangle)
	b.press(b.GripOf(0))
	b.dragTo(b.PositionOf(geom.Pt(7, 7)))
	b.Cancel()
	b.dragTo(b.PositionOf(geom.Pt(8, 8)))
	if b.piece() != triangle || b.actions != nil {
		t.Errorf("after Escape: %+v, %v", b.piece(), b.actions)
	}

	b.press(b.GripOf(0))
	b.dragTo(b.PositionOf(geom.Pt(7, 7)))
	b.FocusLost()
	if len(b.actions) != 1 {
		t.Errorf("after losing the focus: %v", b.actions)
	}
}

func TestTheWheelAccumulatesAndIsClamped(t *testing.T) {
	b := newTestBoard(t, triangle)
	b.SetAids(Aids{Step: 15})
	scroll := func(dy float32) {
		at := fyne.PointEvent{Position: b.GripOf(0)}
		b.Scrolled(&fyne.ScrollEvent{PointEvent: at, Scrolled: fyne.Delta{DY: dy}})
	}

	for range 5 {
		scroll(-5)
	}
	scroll(-3000)
	if b.piece().Angle != 45 {
		t.Errorf("turned to %v", b.piece().Angle)
	}
}

func TestAPieceAtTheEdgeCanStillBeGrabbed(t *testing.T) {
	b := newTestBoard(t, tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(5, 0), Angle: 45, Size: 1})
	b.Select(0)
	if kind, _ := b.hit(point(b.GripOf(0))); kind != moving {
		t.Error("a handle covers the piece")
	}
}

func TestPixelsAgreeWithEventsAtEveryScale(t *testing.T) {
	b := newTestBoard(t, tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(3, 7), Size: 2})
	for _, scale := range []float64{1, 1.5, 2} {
		img := b.layers.drawRest(int(1104*scale), int(1000*scale)).(*image.RGBA)
		colourAt := func(x float64) color.Color {
			at := point(b.PositionOf(geom.Pt(x, 7))).Mul(scale)
			return color.NRGBAModel.Convert(img.At(int(at.X), int(at.Y)))
		}

		inside, outside := colourAt(3.96), colourAt(4.04) // the square's right edge is at 4
		if inside == palette().Paper || outside != palette().Paper {
			t.Errorf("at scale %v, the inside is %v and the outside %v", scale, inside, outside)
		}
	}
}

func TestTheBoardIsDrawnOnWholePixels(t *testing.T) {
	b := newTestBoard(t, tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(3, 7), Size: 2})
	b.Resize(fyne.NewSize(900.4, 700.7))
	if got := b.layers.rest.Size(); got != fyne.NewSize(900, 700) {
		t.Errorf("the raster is %v", got)
	}
}

func TestTheSizeHandleIsAlwaysInViewAndResizes(t *testing.T) {
	for _, at := range []geom.Point{{X: 0.5, Y: 0.5}, {X: 9.5, Y: 5}, {X: 5, Y: 9.9}, {X: 5, Y: 5}} {
		for angle := 0.0; angle < 360; angle += 15 {
			for _, size := range []float64{3.2, 20} {
				piece := tangram.Piece{Kind: tangram.LargeTriangle, Pos: at, Angle: angle, Size: size}
				b := newTestBoard(t)
				b.SetPuzzle(Puzzle{Editor: edit.New(edit.NewBoard([]tangram.Piece{piece}), tangram.Size)})
				b.Select(0)

				_, handle := b.handles(piece)
				if kind, _ := b.hit(handle); !within(b.view.area().Grow(-handleRadius), handle) || kind != sizing {
					t.Fatalf("the handle of %+v is at %v", piece, handle)
				}
			}
		}
	}
}

func luminance(c color.RGBA) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestATargetShowsThroughEveryPieceAtThreeToOne(t *testing.T) {
	for _, kind := range tangram.Kinds() {
		piece := tangram.Piece{Kind: kind, Pos: geom.Pt(5, 5), Size: 4}
		target := tangram.Piece{Kind: kind, Pos: piece.Pos, Size: 1}
		b := newTestBoard(t)
		test.ApplyTheme(t, lightTheme{theme.DefaultTheme()})
		editor := edit.New(edit.NewBoard([]tangram.Piece{piece}), allFields)
		b.SetPuzzle(Puzzle{Editor: editor, Target: geom.Region{target.Polygon()}, SeeThrough: true})

		img := image.NewRGBA(image.Rect(0, 0, 100, 100))
		b.restingScene().Draw(img, geom.Scaling(10), 1)
		contrast := (luminance(img.RGBAAt(41, 41)) + 0.05) / (luminance(img.RGBAAt(50, 50)) + 0.05)
		if contrast < 3 || img.RGBAAt(41, 41) == img.RGBAAt(95, 5) {
			t.Errorf("under the %s the contrast is %.2f", kind, contrast)
		}
	}
}

type lightTheme struct{ fyne.Theme }

func (l lightTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return l.Theme.Color(name, theme.VariantLight)
}
