package widgets

import (
	"image"
	"image/draw"
	"math"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// boardRenderer draws all that is at rest into one cached raster. During a
// gesture the moving piece is a small raster above it, which only has to be
// moved, or redrawn if its look changes.
type boardRenderer struct {
	board        *Board
	rest, sprite *canvas.Raster
	numbers      []*canvas.Text // of the tray's cells
	pixels       *image.RGBA    // of rest
	// look is the pose, less its position, that the sprite shows; zero if it cannot be reused.
	look tangram.Piece
}

func newBoardRenderer(b *Board) *boardRenderer {
	r := &boardRenderer{board: b}
	r.rest = canvas.NewRaster(r.drawRest)
	r.rest.ScaleMode = canvas.ImageScalePixels
	r.sprite = canvas.NewRaster(r.drawSprite)
	r.sprite.ScaleMode = canvas.ImageScalePixels

	for i := range 9 {
		r.numbers = append(r.numbers, &canvas.Text{Text: strconv.Itoa(i + 1), TextSize: 11})
	}
	return r
}

func (r *boardRenderer) Destroy()           {}
func (r *boardRenderer) MinSize() fyne.Size { return fyne.NewSize(360, 280) }

func (r *boardRenderer) Objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{r.rest}
	for _, n := range r.numbers {
		objects = append(objects, n)
	}
	return append(objects, r.sprite)
}

func (r *boardRenderer) Layout(size fyne.Size) {
	view := &r.board.view
	view.size = extent(size)
	r.rest.Resize(r.wholePixels(view.size))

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
	r.look = tangram.Piece{}
	r.follow()
	r.rest.Refresh()
}

// follow puts the sprite on the piece that a gesture is changing.
func (r *boardRenderer) follow() {
	b := r.board
	p, ok := b.Editor().Piece()
	r.sprite.Hidden = !ok || !b.inGesture()
	if r.sprite.Hidden {
		return
	}

	box := geom.Bounds(p.Polygon().Transform(b.view.toScreen())).Grow(handleStalk + handleRadius + 3)
	widget := geom.Rect{Max: b.view.size}
	shown := geom.Rect{Min: widget.Clamp(box.Min), Max: widget.Clamp(box.Max)}
	r.sprite.Move(position(shown.Min))

	// Shading, and clipping at the edge, make the sprite depend on where it is.
	var look tangram.Piece
	if !b.aids.Shade && b.view.area().Contains(box) {
		look = p
		look.Pos = geom.Point{}
		if look == r.look {
			return
		}
	}
	r.look = look
	r.sprite.Resize(r.wholePixels(shown.Size()))
	r.sprite.Refresh()
}

func (r *boardRenderer) drawSprite(w, h int) image.Image {
	b := r.board
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	p, ok := b.Editor().Piece()
	if !ok || w == 0 {
		return img
	}

	pixelsPerUnit := float64(w) / float64(r.sprite.Size().Width)
	toPixels := geom.Translation(point(r.sprite.Position()).Mul(-1)).Then(geom.Scaling(pixelsPerUnit))
	b.movingScene(p).Draw(img, b.view.toScreen().Then(toPixels), pixelsPerUnit)
	b.selectionLayers(p).Draw(img, toPixels, pixelsPerUnit)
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
	b.restingScene().Draw(r.pixels, b.view.toScreen().Then(toPixels), pixelsPerUnit)

	var controls render.Scene
	if p, ok := b.selectedOnBoard(); ok && !b.inGesture() {
		controls = b.selectionLayers(p)
	}
	controls = append(controls, b.trayLayers()...)
	controls.Draw(r.pixels, toPixels, pixelsPerUnit)
	return r.pixels
}
