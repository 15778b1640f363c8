package widgets

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// boardRenderer draws all that is at rest into one cached raster. During a
// gesture the moving pieces are a raster above it, which only has to be
// moved, or redrawn if their look changes.
type boardRenderer struct {
	board        *Board
	rest, sprite *canvas.Raster
	band         *canvas.Rectangle
	above        *container.Clip // keeps the sprite and the band within the board
	numbers      []*canvas.Text  // of the tray's cells
	pixels       *image.RGBA     // of rest
	spritePixels []uint8         // kept, since that of several pieces is large
	// look is the poses that the sprite shows, about their centre; nil if it cannot be reused.
	look edit.Group
}

func newBoardRenderer(b *Board) *boardRenderer {
	r := &boardRenderer{board: b}
	r.rest = canvas.NewRaster(r.drawRest)
	r.rest.ScaleMode = canvas.ImageScalePixels
	r.sprite = canvas.NewRaster(r.drawSprite)
	r.sprite.ScaleMode = canvas.ImageScalePixels
	r.band = &canvas.Rectangle{StrokeWidth: 1}
	r.band.Hidden = true
	r.above = container.NewClip(container.NewWithoutLayout(r.sprite, r.band))

	for i := range 9 {
		r.numbers = append(r.numbers, &canvas.Text{Text: strconv.Itoa(i + 1), TextSize: 11})
	}
	return r
}

func (r *boardRenderer) Destroy() {}

// MinSize leaves an assisted board's screen room for its toolbars on a small display.
func (r *boardRenderer) MinSize() fyne.Size {
	if r.board.puzzle.Assisted {
		return fyne.NewSize(360, 200)
	}
	return fyne.NewSize(360, 280)
}

func (r *boardRenderer) Objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{r.rest}
	for _, n := range r.numbers {
		objects = append(objects, n)
	}
	return append(objects, r.above)
}

func (r *boardRenderer) Layout(size fyne.Size) {
	view := &r.board.view
	view.size = extent(size)
	r.rest.Resize(r.wholePixels(view.size))
	r.above.Resize(size)

	pieces := len(r.board.Editor().Board())
	for i, number := range r.numbers {
		number.Hidden = !view.tray || i >= pieces
		number.Color = theme.Color(theme.ColorNamePlaceHolder)
		number.Move(position(view.trayCell(i, max(pieces, 1)).Min.Add(geom.Pt(8, 4))))
	}
}

// wholePixels rounds a raster's size down. Fyne would stretch one of any other size
// by a pixel, which puts a step into slanted edges.
func (r *boardRenderer) wholePixels(size geom.Point) fyne.Size {
	scale := 1.0
	if c := fyne.CurrentApp().Driver().CanvasForObject(r.board); c != nil {
		scale = float64(c.Scale())
	}
	return fyne.NewSize(float32(math.Floor(size.X*scale)/scale), float32(math.Floor(size.Y*scale)/scale))
}

func (r *boardRenderer) Refresh() {
	r.Layout(r.board.Size())
	r.look = nil
	r.follow()
	r.rest.Refresh()
}

// showBand draws the selection band around a box on the screen.
func (r *boardRenderer) showBand(box geom.Rect) {
	accent := themed(theme.ColorNamePrimary)
	r.band.StrokeColor = accent
	accent.A = 36
	r.band.FillColor = accent

	place(r.band, float32(box.Min.X), float32(box.Min.Y), float32(box.Size().X), float32(box.Size().Y))
	if r.band.Hidden {
		r.band.Show()
		canvas.Refresh(r.above) // a band that has never been painted cannot ask for that itself
	}
}

// follow puts the sprite on the pieces that a gesture is changing.
func (r *boardRenderer) follow() {
	b := r.board
	group := b.Editor().Group()
	r.sprite.Hidden = len(group) == 0 || !b.inGesture()
	if r.sprite.Hidden {
		return
	}

	box, reusable := r.spriteBox(group)
	r.sprite.Move(position(box.Min))

	var look edit.Group
	if reusable {
		look = group.CentredOn(geom.Point{})
		if samePoses(look, r.look) {
			return
		}
	}
	r.look = look
	r.sprite.Resize(r.wholePixels(box.Size()))
	r.sprite.Refresh()
}

// spriteBox returns where on the screen the sprite goes, and whether it would look the same elsewhere.
// Shading, handles that keep in view, and a cut at the edge all depend on where it is.
func (r *boardRenderer) spriteBox(group edit.Group) (box geom.Rect, reusable bool) {
	const mostSides = 1.5 // of the board's; a larger sprite is cut to the board

	b := r.board
	box = geom.Bounds(b.frameOf(group))
	longest := max(box.Size().X, box.Size().Y)
	if len(group) > 1 && longest < mostSides*max(b.view.size.X, b.view.size.Y) {
		return box, true
	}

	box = box.Grow(handleStalk + handleRadius + 3)
	widget := geom.Rect{Max: b.view.size}
	reusable = !b.shadesMoving(group) && b.view.area().Contains(box)
	return geom.Rect{Min: widget.Clamp(box.Min), Max: widget.Clamp(box.Max)}, reusable
}

// samePoses allows for the rounding that a move leaves in positions.
func samePoses(a, b edit.Group) bool {
	return slices.EqualFunc(a, b, func(p, q tangram.Piece) bool {
		return p.Pos.Dist(q.Pos) < 1e-9 && p.With(tangram.Pos, q) == q
	})
}

func (r *boardRenderer) drawSprite(w, h int) image.Image {
	r.spritePixels = slices.Grow(r.spritePixels[:0], 4*w*h)[:4*w*h]
	clear(r.spritePixels)
	img := &image.RGBA{Pix: r.spritePixels, Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}

	b := r.board
	group := b.Editor().Group()
	if len(group) == 0 || w == 0 {
		return img
	}

	pixelsPerUnit := float64(w) / float64(r.sprite.Size().Width)
	toPixels := geom.Translation(point(r.sprite.Position()).Mul(-1)).Then(geom.Scaling(pixelsPerUnit))
	b.movingScene(group).Draw(img, b.view.toScreen().Then(toPixels), pixelsPerUnit)
	b.selectionLayers(group).Draw(img, toPixels, pixelsPerUnit)
	return img
}

func (r *boardRenderer) drawRest(w, h int) image.Image {
	if r.pixels == nil || r.pixels.Rect != image.Rect(0, 0, w, h) {
		r.pixels = image.NewRGBA(image.Rect(0, 0, w, h))
	}
	background := image.NewUniform(theme.Color(theme.ColorNameBackground))
	draw.Draw(r.pixels, r.pixels.Rect, background, image.Point{}, draw.Src)

	b := r.board
	pixelsPerUnit := float64(w) / max(float64(r.rest.Size().Width), 1)
	toPixels := geom.Scaling(pixelsPerUnit)
	fromCanvas := b.view.toScreen().Then(toPixels)
	if b.underlay.isSet() {
		paperScene().Draw(r.pixels, fromCanvas, pixelsPerUnit)
		b.underlay.draw(r.pixels, fromCanvas)
	}
	b.restingScene().Draw(r.pixels, fromCanvas, pixelsPerUnit)

	var controls render.Scene
	if group := b.selectedOnBoard(); len(group) > 0 && !b.inGesture() {
		controls = b.selectionLayers(group)
	}
	controls = append(controls, b.trayLayers()...)
	controls.Draw(r.pixels, toPixels, pixelsPerUnit)
	return r.pixels
}
