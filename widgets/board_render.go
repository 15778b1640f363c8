package widgets

import (
	"image"
	"image/color"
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
	numbers      []*canvas.Text
	pixels       *image.RGBA
	// look is the pose, less its position, that the sprite shows; zero if it cannot be reused.
	look tangram.Piece
}

func newBoardRenderer(b *Board) *boardRenderer {
	r := &boardRenderer{board: b}
	r.rest, r.sprite = canvas.NewRaster(r.drawRest), canvas.NewRaster(r.drawSprite)
	r.rest.ScaleMode, r.sprite.ScaleMode = canvas.ImageScalePixels, canvas.ImageScalePixels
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
	v, pieces := &r.board.view, len(r.board.Editor().Board())
	v.size = geom.Pt(float64(size.Width), float64(size.Height))
	r.rest.Resize(r.wholePixels(v.size))
	for i, n := range r.numbers {
		n.Hidden, n.Color = !v.tray || i >= pieces, theme.Color(theme.ColorNamePlaceHolder)
		n.Move(position(v.trayCell(i, max(pieces, 1)).Min.Add(geom.Pt(8, 4))))
	}
}

// wholePixels rounds a raster's size down. Fyne would stretch one of any other size by a pixel, which puts a step into slanted edges.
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
	if r.sprite.Hidden = !ok || b.action == ""; r.sprite.Hidden {
		return
	}
	box := geom.Bounds(p.Polygon().Transform(b.view.toScreen())).Grow(handleStalk + handleRadius + 3)
	widget := geom.Rect{Max: b.view.size}
	shown := geom.Rect{Min: widget.Clamp(box.Min), Max: widget.Clamp(box.Max)}
	r.sprite.Move(position(shown.Min))
	if p.Pos = (geom.Point{}); b.aids.Shade || !b.view.area().Contains(box) {
		p = tangram.Piece{}
	}
	if p != r.look || p == (tangram.Piece{}) {
		r.look = p
		r.sprite.Resize(r.wholePixels(shown.Size()))
		r.sprite.Refresh()
	}
}

func (r *boardRenderer) drawSprite(w, h int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	b := r.board
	if p, ok := b.Editor().Piece(); ok && w > 0 {
		pen := float64(w) / float64(r.sprite.Size().Width)
		toPixels := geom.Translation(point(r.sprite.Position()).Mul(-1)).Then(geom.Scaling(pen))
		scene, own := b.pieceLayers([]tangram.Piece{p}), geom.Region{p.Polygon()}
		if colours := palette(); b.aids.Shade {
			scene = append(scene, layer(own.Minus(b.puzzle.Target), colours.Outside()), layer(own.Intersect(tangram.Region(b.resting())), colours.Overlapping()))
		}
		scene.Draw(img, b.view.toScreen().Then(toPixels), pen)
		b.selectionLayers(p).Draw(img, toPixels, pen)
	}
	return img
}

func (r *boardRenderer) drawRest(w, h int) image.Image {
	if r.pixels == nil || r.pixels.Rect != image.Rect(0, 0, w, h) {
		r.pixels = image.NewRGBA(image.Rect(0, 0, w, h))
	}
	b := r.board
	draw.Draw(r.pixels, r.pixels.Rect, image.NewUniform(theme.Color(theme.ColorNameBackground)), image.Point{}, draw.Src)
	pen := float64(w) / max(float64(r.rest.Size().Width), 1)
	b.restingScene().Draw(r.pixels, b.view.toScreen().Then(geom.Scaling(pen)), pen)
	var screen render.Scene
	if p, ok := b.Editor().Piece(); ok && b.action == "" && !b.Editor().Board()[b.Editor().Selected()].InTray {
		screen = b.selectionLayers(p)
	}
	append(screen, b.trayLayers()...).Draw(r.pixels, geom.Scaling(pen), pen)
	return r.pixels
}

func layer(polygons geom.Region, style render.Style) render.Layer {
	return render.Layer{Polygons: polygons, Style: style}
}

func themed(name fyne.ThemeColorName) color.NRGBA {
	return color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
}

// resting returns the placed pieces that no gesture is changing, the selected one last.
func (b *Board) resting() []tangram.Piece {
	var pieces, top []tangram.Piece
	for i, slot := range b.Editor().Board() {
		switch {
		case slot.InTray:
		case i != b.Editor().Selected():
			pieces = append(pieces, slot.Piece)
		case b.action == "":
			top = append(top, slot.Piece)
		}
	}
	return append(pieces, top...)
}

func (b *Board) pieceLayers(pieces []tangram.Piece) render.Scene {
	scene := palette().PieceLayers(pieces)
	for i := 0; i < len(scene) && len(b.puzzle.Seams) > 0; i++ {
		scene[i].Style.Fill.A = 170 // the source shows through
	}
	return scene
}

func (b *Board) restingScene() render.Scene {
	colours, target, pieces := palette(), b.puzzle.Target, b.resting()
	scene, covered := colours.Target(target), tangram.Region(pieces)
	shade := b.aids.Shade && len(target) > 0
	if shade {
		scene = append(scene, layer(target.Minus(covered), colours.Uncovered()))
	}
	scene = append(scene, layer(b.puzzle.Seams, render.Style{Stroke: colours.Paper, Width: 1.5}))
	scene = append(scene, b.pieceLayers(pieces)...)
	if shade {
		scene = append(scene, layer(covered.Minus(target), colours.Outside()))
	}
	if b.aids.Shade {
		scene = append(scene, layer(covered.Overlaps(), colours.Overlapping()))
	}
	var focused render.Scene
	for _, g := range b.ghosts {
		if layers := colours.GhostLayers(g.Pieces, colours.Ghost(g.Index, g.Focused)); g.Focused {
			focused = layers
		} else {
			scene = append(scene, layers...)
		}
	}
	return append(scene, focused...)
}

// selectionLayers are in screen units: a heavy outline, the pivot, and a handle for each free field.
func (b *Board) selectionLayers(p tangram.Piece) render.Scene {
	accent, corners := themed(theme.ColorNamePrimary), p.Polygon().Transform(b.view.toScreen())
	knob := render.Style{Fill: color.NRGBA{255, 255, 255, 255}, Stroke: accent, Width: 2.5}
	scene := render.Scene{
		layer(geom.Region{corners}, render.Style{Stroke: accent, Width: 3}),
		layer(geom.Region{render.Disc(corners.Centroid(), 2.5, 10)}, render.Style{Fill: palette().Ink}),
	}
	turn, size := b.handles(p)
	if b.Editor().Free().Has(tangram.Angle) {
		scene = append(scene, layer(geom.Region{{turn.A, turn.B}}, render.Style{Stroke: accent, Width: 2}),
			layer(geom.Region{render.Disc(turn.B, handleRadius+1, 24)}, render.Style{Fill: accent}),
			layer(geom.Region{render.Disc(turn.B, handleRadius-2, 24)}, render.Style{Fill: knob.Fill}))
	}
	if b.Editor().Free().Has(tangram.Size) {
		scene = append(scene, layer(geom.Region{geom.Rect{Min: size, Max: size}.Grow(handleRadius - 2).Polygon()}, knob))
	}
	return scene
}

// trayLayers are in screen units. A piece that is out leaves its outline behind.
func (b *Board) trayLayers() render.Scene {
	if !b.view.tray {
		return nil
	}
	board, colours := b.Editor().Board(), palette()
	panel := geom.Rect{Min: geom.Pt(b.view.area().Max.X, 0), Max: b.view.size}
	scene := render.Scene{layer(geom.Region{panel.Polygon()}, render.Style{Fill: themed(theme.ColorNameHeaderBackground)})}
	for i, slot := range board {
		cell, style := b.view.trayCell(i, len(board)), colours.Piece(slot.Kind)
		if !slot.InTray || i == b.Editor().Selected() && b.action != "" {
			style = render.Style{Stroke: themed(theme.ColorNamePlaceHolder), Width: 1, Dash: []float64{3, 3}}
		} else if i == b.Editor().Selected() {
			style.Stroke, style.Width = themed(theme.ColorNamePrimary), 3
		}
		slot.Size = min(cell.Size().X, cell.Size().Y) / 3
		scene = append(scene, layer(geom.Region{centredIn(slot.Polygon(), cell)}, style))
	}
	return scene
}

func centredIn(p geom.Polygon, r geom.Rect) geom.Polygon {
	return p.Transform(geom.Translation(r.Centre().Sub(geom.Bounds(p).Centre())))
}
