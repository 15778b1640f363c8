package questions

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strconv"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"tangram-workbench/core/formats"
)

// A sheet's measures, in pixels.
const (
	sheetSide    = 1600
	smallestTile = 160
	sheetGap     = 12
)

// drawSheet returns a PNG file with the pictures in reading order, each under its number.
func drawSheet(files [][]byte) ([]byte, error) {
	columns := int(math.Ceil(math.Sqrt(float64(len(files)))))
	rows := (len(files) + columns - 1) / columns

	var pictures []image.Image
	var largest image.Point
	for _, file := range files {
		picture, err := formats.Picture(file)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
		largest.X = max(largest.X, picture.Bounds().Dx())
		largest.Y = max(largest.Y, picture.Bounds().Dy())
	}

	// One scale for all, since a question may ask which is larger.
	longest := max(largest.X, largest.Y)
	side := min(max(longest, smallestTile), sheetSide/columns)
	scaled := func(length int) int { return max(1, length*side/longest) }
	labelHeight := max(26, side/12)
	tile := image.Pt(max(scaled(largest.X), 2*labelHeight)+sheetGap, scaled(largest.Y)+labelHeight+sheetGap)

	sheet := imaging.New(columns*tile.X+sheetGap, rows*tile.Y+sheetGap, color.Gray{Y: 0xe0})
	for i, picture := range pictures {
		corner := image.Pt(sheetGap+i%columns*tile.X, sheetGap+i/columns*tile.Y)
		label := imaging.Resize(drawNumber(i+1), 0, labelHeight, imaging.Linear)
		draw.Draw(sheet, label.Rect.Add(corner), label, image.Point{}, draw.Over)

		size := picture.Bounds().Size()
		fitted := imaging.Resize(picture, scaled(size.X), scaled(size.Y), imaging.CatmullRom)
		draw.Draw(sheet, fitted.Rect.Add(corner).Add(image.Pt(0, labelHeight)), fitted, image.Point{}, draw.Over)
	}

	var file bytes.Buffer
	err := png.Encode(&file, sheet)
	return file.Bytes(), err
}

func drawNumber(number int) image.Image {
	face := basicfont.Face7x13
	label := image.NewNRGBA(image.Rect(0, 0, 2*face.Advance, face.Height))
	pen := font.Drawer{Dst: label, Src: image.Black, Face: face, Dot: fixed.P(0, face.Ascent)}
	pen.DrawString(strconv.Itoa(number))
	return label
}
