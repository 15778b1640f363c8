package formats

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Original is a figure's file as it looks, or as much of it as lies around the figure.
type Original struct {
	// Image is opaque, and at most 2,048 pixels a side.
	Image image.Image
	// Bounds is where the image lies on the canvas.
	Bounds geom.Rect
	// LeftOut names what an SVG file has and the image lacks, such as "text".
	LeftOut []string
}

func setOriginal(figures []Figure, data []byte) {
	for i := range figures {
		figures[i].Original = data
	}
}

// DrawOriginal draws the file that a figure came from. An error says why it cannot be drawn faithfully.
func DrawOriginal(data []byte, f fit.Figure) (Original, error) {
	placing := f.Source.Placing
	if isPlaced := placing.A > 0 && placing.D > 0; !isPlaced {
		return Original{}, errors.New("its place on the canvas is not known")
	}

	around := geom.Bounds(slices.Concat(f.Source.Region(), geom.Region{tangram.Canvas().Polygon()})...)
	if isPicture(data) {
		const margin = 2
		return drawPicture(data, placing, around.Grow(margin))
	}
	return drawSVG(Text(data), placing, around)
}

// drawPicture crops before it shrinks, so that one figure of a large sheet keeps its detail.
func drawPicture(data []byte, placing geom.Affine, around geom.Rect) (Original, error) {
	const longestSide = 2048
	img, err := uprightPicture(data)
	if err != nil {
		return Original{}, err
	}

	whole := geom.Rect{Max: pointOf(img.Bounds().Size())}
	pixelOf := func(p geom.Point) geom.Point {
		return whole.Clamp(geom.Pt((p.X-placing.E)/placing.A, (p.Y-placing.F)/placing.D))
	}
	box := pixelsAround(geom.Rect{Min: pixelOf(around.Min), Max: pixelOf(around.Max)})
	if box.Empty() {
		return Original{}, errors.New("it lies off the canvas")
	}

	part := imaging.Crop(img, box.Add(img.Bounds().Min))
	return Original{
		Image:  onPaper(imaging.Fit(part, longestSide, longestSide, imaging.Box)),
		Bounds: geom.Rect{Min: placing.Apply(pointOf(box.Min)), Max: placing.Apply(pointOf(box.Max))},
	}, nil
}

// pixelsAround returns the whole pixels that a box touches.
func pixelsAround(box geom.Rect) image.Rectangle {
	return image.Rect(
		int(math.Floor(box.Min.X)), int(math.Floor(box.Min.Y)), int(math.Ceil(box.Max.X)), int(math.Ceil(box.Max.Y)))
}

// onPaper lays a picture on white, or on grey if it is itself all white, so that it shows in either theme.
func onPaper(img *image.NRGBA) *image.NRGBA {
	if img.Opaque() {
		return img
	}
	for pixel := range slices.Chunk(img.Pix, 4) {
		if pixel[3] >= 128 && min(pixel[0], pixel[1], pixel[2]) <= 230 {
			return onWhite(img)
		}
	}
	grey := imaging.New(img.Rect.Dx(), img.Rect.Dy(), color.Gray{Y: 128})
	return imaging.Overlay(grey, img, image.Point{}, 1)
}

// ByHand returns a figure to annotate over a picture, from which nothing is read. The picture fills the canvas, and
// the seven pieces wait around its edge. An error names the file.
func ByHand(path string) (Figure, error) {
	data, err := ReadFile(path)
	if err != nil {
		return Figure{}, err
	}
	if !isPicture(data) {
		return Figure{}, errorInFile(path, errors.New("this is not a PNG, JPEG, WebP or BMP picture"))
	}
	img, err := uprightPicture(data)
	if err != nil {
		return Figure{}, errorInFile(path, err)
	}

	size := pointOf(img.Bounds().Size())
	scale := tangram.Side / max(size.X, size.Y)
	corner := tangram.Canvas().Centre().Sub(size.Mul(scale / 2))
	source := fit.Source{ByHand: true, Placing: geom.Scaling(scale).Then(geom.Translation(corner))}
	return Figure{Name: Stem(path), Original: data, Figure: fit.Figure{Pieces: waitingPieces(), Source: source}}, nil
}

// waitingPieces leaves the middle of the canvas clear.
func waitingPieces() []tangram.Piece {
	const size = 1.4
	return []tangram.Piece{
		{Kind: tangram.LargeTriangle, Pos: geom.Pt(1.2, 1.2), Size: size},
		{Kind: tangram.LargeTriangle, Pos: geom.Pt(8.8, 1.2), Angle: 90, Size: size},
		{Kind: tangram.MediumTriangle, Pos: geom.Pt(0.9, 9.1), Angle: 270, Size: size},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(9.3, 9.3), Angle: 180, Size: size},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(0.7, 5.3), Size: size},
		{Kind: tangram.Square, Pos: geom.Pt(9.1, 5.5), Size: size},
		{Kind: tangram.Parallelogram, Pos: geom.Pt(5, 9.1), Size: size},
	}
}
