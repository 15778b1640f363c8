package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"golang.org/x/image/draw"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Shown is an image for a model: the canvas, which fills it, with a silhouette, pieces and guides.
type Shown struct {
	// Side is in pixels.
	Side       int
	Silhouette geom.Region
	// Pieces are drawn in their colours, and the silhouette shows through them. Each bears its entry of Numbers.
	Pieces  []tangram.Piece
	Numbers []int
	// Ticks are along the top and left edges. With Grid each is a line across the canvas.
	Ticks []Tick
	Grid  bool
}

// Tick is a labelled place on both axes of the canvas.
type Tick struct {
	At    float64
	Label string
}

// guideColour stands out on the white canvas and on the black silhouette.
var guideColour = rgb(0x3d8bfd)

// PNG returns the image as a file. A bare silhouette of the usual side is exactly SilhouettePNG's.
func (s Shown) PNG() []byte {
	grey := silhouette(s.Silhouette, s.Side)
	if len(s.Pieces) == 0 && len(s.Ticks) == 0 {
		return PNG(grey)
	}

	img := image.NewRGBA(grey.Rect)
	draw.Draw(img, img.Rect, grey, image.Point{}, draw.Src)
	scale := float64(s.Side) / tangram.ImageSide
	toPixels := geom.Scaling(float64(s.Side) / tangram.Side)
	append(s.guideLayers(), s.pieceLayers()...).Draw(img, toPixels, scale)
	for _, label := range append(s.tickLabels(), s.pieceLabels()...) {
		label.draw(img, scale)
	}

	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, img) // a buffer takes all that is written
	return file.Bytes()
}

// Labels are laid out on an image of the usual side, and scaled with it.
const (
	usualPixels = tangram.ImageSide / tangram.Side // to a unit of the canvas
	labelSize   = 13
	tickLength  = 0.16 // on the canvas
)

func (s Shown) guideLayers() Scene {
	const halfWidth = 0.5 / usualPixels
	length := tickLength
	if s.Grid {
		length = tangram.Side
	}

	var lines []geom.Polygon
	for _, tick := range s.Ticks {
		near, far := tick.At-halfWidth, tick.At+halfWidth
		down := geom.Rect{Min: geom.Pt(near, 0), Max: geom.Pt(far, length)}
		across := geom.Rect{Min: geom.Pt(0, near), Max: geom.Pt(length, far)}
		lines = append(lines, down.Polygon(), across.Polygon())
	}
	return Scene{{Polygons: lines, Style: Style{Fill: guideColour}}}
}

// tickLabels stand just past their ticks, so that a grid's line crosses none.
func (s Shown) tickLabels() []Text {
	const gap = 3
	var labels []Text
	for _, tick := range s.Ticks {
		at := tick.At * usualPixels
		label := Text{Text: tick.Label, Size: labelSize, Colour: guideColour, Stimulus: true}
		onTop, onLeft := label, label
		onTop.At = geom.Pt(at+gap, gap+labelSize/2.0)
		onLeft.At = geom.Pt(gap, at+gap+labelSize/2.0)
		labels = append(labels, onTop, onLeft)
	}
	return labels
}

const numberRadius = 10.0 // in usual pixels

func (s Shown) pieceLayers() Scene {
	const opacity, discCorners = 165, 24
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}

	var pieces, discs Scene
	for _, p := range s.Pieces {
		hue := Light().Piece(p.Kind).Fill
		style := Style{Fill: faded(hue, opacity), Stroke: faded(hue, 255), Width: 2}
		pieces = append(pieces, Layer{Polygons: geom.Region{p.Polygon()}, Style: style})

		disc := Disc(p.Pos, numberRadius/usualPixels, discCorners)
		discs = append(discs, Layer{Polygons: geom.Region{disc}, Style: Style{Fill: white}})
	}
	return append(pieces, discs...)
}

func (s Shown) pieceLabels() []Text {
	const digitWidth = 0.556 * labelSize

	var labels []Text
	for i, p := range s.Pieces {
		if !tangram.Canvas().Contains(geom.Rect{Min: p.Pos, Max: p.Pos}) {
			continue
		}
		number := strconv.Itoa(s.Numbers[i])
		at := p.Pos.Mul(usualPixels).Sub(geom.Pt(digitWidth*float64(len(number))/2, 0))
		labels = append(labels, Text{At: at, Text: number, Size: labelSize, Colour: Light().Text, Stimulus: true})
	}
	return labels
}
