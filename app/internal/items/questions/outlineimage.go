package questions

import (
	"image"
	"image/color"
	"image/draw"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// The layout of an outline question's image, in pixels.
const (
	outlineWidth  = 220.0
	pieceWidth    = 140.0
	pixelsPerUnit = 42.0

	imageWidth  = outlinesShown * outlineWidth
	imageHeight = 400

	piecesTop, piecesBottom     = 10, 120
	outlinesTop, outlinesBottom = 130, 365
	lettersY                    = 380
)

var (
	black = color.NRGBA{A: 255}
	grey  = color.NRGBA{R: 170, G: 170, B: 170, A: 255}
)

// outlinesImage draws the pieces in a row, above the outlines with their letters, all to one scale.
func outlinesImage(kinds []tangram.Kind, outlines [][]tangram.Piece) []byte {
	page := render.Page{Size: geom.Pt(imageWidth, imageHeight), Ground: render.Light().Paper}

	firstLeft := (imageWidth - pieceWidth*float64(len(kinds))) / 2
	for i, kind := range kinds {
		left := firstLeft + pieceWidth*float64(i)
		box := geom.Rect{Min: geom.Pt(left, piecesTop), Max: geom.Pt(left+pieceWidth, piecesBottom)}
		page.Insets = append(page.Insets, centredIn(box, []tangram.Piece{{Kind: kind, Size: 1}}, grey))
	}

	for i, pieces := range outlines {
		left := outlineWidth * float64(i)
		box := geom.Rect{Min: geom.Pt(left, outlinesTop), Max: geom.Pt(left+outlineWidth, outlinesBottom)}
		page.Insets = append(page.Insets, centredIn(box, pieces, black))

		at := geom.Pt(left+outlineWidth/2-8, lettersY) // half a letter left of the middle
		page.Texts = append(page.Texts, render.Text{At: at, Text: letter(i), Size: 24, Stimulus: true, Colour: black})
	}

	greyscale := image.NewGray(image.Rect(0, 0, imageWidth, imageHeight))
	draw.Draw(greyscale, greyscale.Rect, page.Image(1), image.Point{}, draw.Src)
	return render.PNG(greyscale)
}

func centredIn(box geom.Rect, pieces []tangram.Piece, fill color.NRGBA) render.Inset {
	region := tangram.Region(pieces)
	toOrigin := geom.Translation(geom.Bounds(region...).Centre().Mul(-1))
	toMiddle := geom.Translation(box.Size().Mul(0.5))
	return render.Inset{
		Box:   box,
		View:  toOrigin.Then(geom.Scaling(pixelsPerUnit)).Then(toMiddle),
		Scene: render.Scene{{Polygons: region, Style: render.Style{Fill: fill, Stroke: black, Width: 1}}},
	}
}
