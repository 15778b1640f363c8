package widgets

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"tangram-workbench/core/geom"
)

// Underlay is a picture that a board shows under its pieces, in place of the filled target.
type Underlay struct {
	// Image must not change once it has been set. Its transparent parts are white.
	Image image.Image
	// Bounds is where it lies on the canvas.
	Bounds geom.Rect
	// Opacity runs from 0 to 1.
	Opacity float64
}

// SetUnderlay shows a picture under the pieces until the next puzzle, or none if it has no Image.
// The target stays as a thin outline, and is still snapped to.
func (b *Board) SetUnderlay(u Underlay) {
	if u.Image != b.underlay.Image {
		b.underlay = underlay{}
	}
	b.underlay.Underlay = u
	b.Refresh()
}

// SetPiecesHidden hides the pieces and all that marks them, to show the source alone. Any change to them,
// and another puzzle, shows them again.
func (b *Board) SetPiecesHidden(hidden bool) {
	b.Finish()
	b.piecesHidden = hidden
	b.Refresh()
}

// PiecesHidden reports whether the pieces are hidden.
func (b *Board) PiecesHidden() bool { return b.piecesHidden }

// underlay keeps the picture as it was last scaled, so that only a change of view scales it again.
type underlay struct {
	Underlay
	// halvings starts with the whole picture, and each is half as wide as the one before.
	halvings []*image.RGBA
	// scaled is the visible part of the picture when the whole of it takes up these pixels.
	scaled *image.RGBA
	whole  image.Rectangle
}

func (u *underlay) isSet() bool { return u.Image != nil && !u.Image.Bounds().Empty() }

// draw blends the picture into an opaque image. The map from the canvas must not turn it.
func (u *underlay) draw(img *image.RGBA, fromCanvas geom.Affine) {
	whole := image.Rectangle{Min: nearestPixel(fromCanvas.Apply(u.Bounds.Min))}
	whole.Max = nearestPixel(fromCanvas.Apply(u.Bounds.Max))
	visible := whole.Intersect(img.Rect)
	if visible.Empty() {
		return
	}

	if u.scaled == nil || u.whole != whole || u.scaled.Rect != visible {
		source := u.halvedFor(whole.Size())
		u.whole = whole
		u.scaled = image.NewRGBA(visible)
		draw.ApproxBiLinear.Scale(u.scaled, whole, source, source.Rect, draw.Src, nil)
	}
	blend(img, u.scaled, u.Opacity)
}

func nearestPixel(p geom.Point) image.Point {
	return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
}

// halvedFor returns the smallest copy that is at least this large. One big step down would drop thin lines.
func (u *underlay) halvedFor(size image.Point) *image.RGBA {
	if u.halvings == nil {
		onWhite := image.NewRGBA(u.Image.Bounds())
		draw.Draw(onWhite, onWhite.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(onWhite, onWhite.Rect, u.Image, onWhite.Rect.Min, draw.Over)
		u.halvings = []*image.RGBA{onWhite}
	}

	for i := 0; ; i++ {
		current := u.halvings[i]
		half := current.Rect.Size().Div(2)
		if half.X < size.X || half.Y < size.Y {
			return current
		}

		if i+1 == len(u.halvings) {
			next := image.NewRGBA(image.Rectangle{Max: half})
			draw.ApproxBiLinear.Scale(next, next.Rect, current, current.Rect, draw.Src, nil)
			u.halvings = append(u.halvings, next)
		}
	}
}

// blend mixes one opaque image into another, which must contain it. It is several times as quick as draw.DrawMask.
func blend(under, over *image.RGBA, opacity float64) {
	weight := int(256 * min(max(opacity, 0), 1))
	box := over.Rect
	for y := box.Min.Y; y < box.Max.Y; y++ {
		from := over.Pix[over.PixOffset(box.Min.X, y):][:4*box.Dx()]
		to := under.Pix[under.PixOffset(box.Min.X, y):][:len(from)]
		for i, v := range from {
			to[i] = uint8((int(v)*weight + int(to[i])*(256-weight)) >> 8)
		}
	}
}
