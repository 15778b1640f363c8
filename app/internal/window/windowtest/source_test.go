//go:build linux && !ci

package windowtest

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// stamp is a colour that only the pictures have. No reading of them keeps it.
var stamp = color.NRGBA{R: 255, B: 255, A: 255}

// stampedPicture saves pieces in one colour each over a backdrop, with a small stamp in the middle of the first.
func stampedPicture(t *testing.T, path string, pieces []tangram.Piece, backdrop func(x, y int) color.Gray) {
	img := image.NewRGBA(image.Rect(0, 0, 600, 600))
	for i := range 600 * 600 {
		img.Set(i%600, i/600, backdrop(i%600, i/600))
	}
	render.Light().PieceLayers(pieces).Draw(img, geom.Scaling(60), 1)

	at := image.Pt(int(60*pieces[0].Pos.X), int(60*pieces[0].Pos.Y))
	draw.Draw(img, image.Rectangle{Min: at, Max: at}.Inset(-3), image.NewUniform(stamp), image.Point{}, draw.Src)
	must(t, imaging.Save(img, path))
}

func (w *window) storedPicture(name string) store.Revision {
	s, err := workspace.Open(w.workspace)
	must(w, err)
	defer s.Close()

	r, err := s.Current("pictures", name)
	must(w, err)
	return r
}

// seeStamp waits until a place of the canvas has the stamp's own colour, or until it has not.
func (w *window) seeStamp(at geom.Point, seen bool) {
	w.Helper()
	w.until("the stamp come or go", func(s sight) bool { return (w.screenshot()(s.pixel(at)) == stamp) == seen })
}

func TestCorrectAFigureOverItsPicture(t *testing.T) {
	w := newWindow(t)
	folder := filepath.Join(t.TempDir(), "pictures")
	must(t, os.Mkdir(folder, 0o700))
	cat, _ := tangram.Normalize(builtin(t, "cat"))
	stampedPicture(t, filepath.Join(folder, "cat.png"), cat, func(int, int) color.Gray { return color.Gray{Y: 255} })
	woodGrain := func(x, y int) color.Gray { return color.Gray{Y: uint8(150 + 90*math.Sin(float64(x*y)/97))} }
	stampedPicture(t, filepath.Join(folder, "table.png"), cat[:1], woodGrain)

	w.start(folder)
	w.see("No tangram could be read in 1 picture")
	w.keep("by-hand-offer")
	must(t, os.Remove(filepath.Join(folder, "cat.png"))) // the workspace has its own copy
	w.click("Annotate by hand")

	// The photograph: its own pixels, no fit, and pieces that can be dragged and resized together.
	w.see("table · revision 1")
	w.keys("shift+o")
	w.seeStamp(cat[0].Pos, true)
	w.drag(w.look().Grips[0], w.look().pixel(cat[0].Pos))
	w.seeStamp(cat[0].Pos, false)
	w.moveTo(w.place("Piece size").Add(geom.Pt(110, 0)))
	w.do("click", "1")
	w.keep("by-hand")
	w.until("the drag and the size saved", func(s sight) bool {
		saved := w.storedPicture("table").Pieces
		resizedTogether := saved[0].Size != 1.4 && saved[0].Size == saved[6].Size
		return slices.Equal(saved, s.Pieces.Placed()) && resizedTogether && saved[0].Pos.Dist(cat[0].Pos) < 0.3
	})
	w.keys("a")

	// The picture that was read: V shows it alone, and it follows the figure that is centred.
	fitted := w.storedPicture("cat").Pieces
	w.until("the cat", func(s sight) bool { return slices.Equal(s.Pieces.Placed(), fitted) })
	w.seeStamp(cat[0].Pos, false)
	w.keys("v")
	w.seeStamp(cat[0].Pos, true)
	w.keys("v")
	w.seeStamp(cat[0].Pos, false)

	before := w.look()
	small := slices.IndexFunc(fitted, func(p tangram.Piece) bool { return p.Kind == tangram.SmallTriangle })
	w.drag(before.Grips[small], before.pixel(geom.Pt(9.9, 0.1)))
	w.keep("off-canvas")
	w.click("Off the canvas: centre and scale")
	w.until("the centred figure saved", func(s sight) bool {
		saved := w.storedPicture("cat")
		return saved.Action == "normalize" && slices.Equal(saved.Pieces, s.Pieces.Placed()) && !fit.OffCanvas(saved.Pieces)
	})
	w.keys("v")
	w.seeStamp(w.storedPicture("cat").Source.Placing.Apply(cat[0].Pos.Mul(60)), true)

	w.keys("ctrl+z")
	w.see("Off the canvas")
	w.keys("v")
	w.seeStamp(cat[0].Pos, true)
	if status := w.storedPicture("table").Status; status != store.Accepted {
		t.Errorf("the photograph is %s", status)
	}
}
