package formats

import (
	"bytes"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
)

// isPicture goes by the first bytes of a PNG, JPEG, WebP or BMP file.
func isPicture(data []byte) bool {
	has := func(at int, mark string) bool { return len(data) > at && bytes.HasPrefix(data[at:], []byte(mark)) }
	webP := has(0, "RIFF") && has(8, "WEBP")
	bmp := has(0, "BM") && has(6, "\x00\x00\x00\x00")
	return has(0, pngSignature) || has(0, jpegSignature) || webP || bmp
}

// pictureDrawing reads a picture file.
func pictureDrawing(data []byte) (drawing, error) {
	const longestSide = 1400
	whole, err := uprightPicture(data)
	if err != nil {
		return drawing{}, err
	}
	img := imaging.Fit(whole, longestSide, longestSide, imaging.Box)
	if isDarkSquare(img) {
		return darkSquare(stretching(whole.Bounds().Size(), image.Pt(1, 1))), nil
	}
	shrinking := stretching(whole.Bounds().Size(), img.Rect.Size())
	img, trimming := trimmed(img)
	fromFile := shrinking.Then(trimming)

	if isCutOut(img) {
		// White is a piece if that makes a set, and otherwise paper that was not cut away.
		if figures, err := fitPicture(img, findPatches(img, tolerances[0])); err == nil && areRecognisedSets(figures) {
			return drawing{fitted: figures, fromFile: fromFile}, nil
		}
		img = onWhite(img)
	}

	patches := findPatches(img, tolerances[0])
	d := drawingOf(img, patches, fromFile)
	if areRecognisedSets(d.fitted) && worstFit(d.fitted) > 0.95 {
		return d, nil
	}
	if isPhotograph(img) {
		return drawing{}, errPhotograph
	}
	if !areRecognisedSets(d.fitted) && len(figureClusters(patches)) > 1 {
		d.sheet = sheetOf(img, fromFile)
	}
	return d, nil
}

// isDarkSquare reports whether a picture is square and all of one dark colour.
func isDarkSquare(img *image.NRGBA) bool {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	first := pixelAt(img, 0)
	if max(w, h)*100 > min(w, h)*101 || first.A < 255 || min(first.R, first.G, first.B) > 127 {
		return false
	}

	for i := range w * h {
		if difference(pixelAt(img, i), first) > noiseLevel {
			return false
		}
	}
	return true
}

// darkSquare is the silhouette of the square, cropped to its edges. It cannot be told from a blank picture.
func darkSquare(fromFile geom.Affine) drawing {
	square := func() (outline, error) {
		likely, err := solver.Rings(geom.Rect{Max: geom.Pt(1, 1)}.Polygon())
		o := outline{likely: likely}
		o.remarks.doubt("the picture is all one colour, and was taken for a square that fills it")
		return o, err
	}
	return drawing{fitErr: fit.ErrNoPieces, outline: square, fromFile: fromFile}
}

// trimmed cuts a margin of exactly one colour down to a strip, so that bare paper costs no time.
// It also returns the map from the picture's pixels to those of what is left.
func trimmed(img *image.NRGBA) (*image.NRGBA, geom.Affine) {
	const strip = 20
	w := img.Rect.Dx()
	bare := bytes.Repeat(img.Pix[:4], w)

	var box image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[4*y*w:][:4*w]
		if bytes.Equal(row, bare) {
			continue
		}

		from, to := 0, w
		for [4]byte(row[4*from:]) == [4]byte(bare) {
			from++
		}
		for [4]byte(row[4*to-4:]) == [4]byte(bare) {
			to--
		}
		box = box.Union(image.Rect(from, y, to, y+1))
	}

	// What reaches an edge may fill the picture, and then the colour in the corner is no margin.
	if box.Empty() || !box.In(img.Rect.Inset(1)) {
		return img, geom.Scaling(1)
	}
	return cropped(img, box.Inset(-strip))
}

// cropped returns a part of a picture, and the map from the picture's pixels to the part's.
func cropped(img *image.NRGBA, box image.Rectangle) (*image.NRGBA, geom.Affine) {
	box = box.Intersect(img.Rect)
	return imaging.Crop(img, box), geom.Translation(pointOf(box.Min).Mul(-1))
}

// stretching returns the map from the pixels of a picture of one size to those of its copy at another.
func stretching(from, to image.Point) geom.Affine {
	return geom.Affine{A: float64(to.X) / float64(from.X), D: float64(to.Y) / float64(from.Y)}
}

func pointOf(p image.Point) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

func drawingOf(img *image.NRGBA, patches []patch, fromFile geom.Affine) drawing {
	d := drawing{fromFile: fromFile}
	d.fitted, d.fitErr = fitPicture(img, patches)
	d.outline = func() (outline, error) {
		if isLineDrawing(patches) {
			return enclosedOutline(img, findPatches(img, coarsest))
		}
		return pictureOutline(img)
	}
	return d
}

// isCutOut reports whether a picture has a transparent background, and both white and darker parts.
func isCutOut(img *image.NRGBA) bool {
	if img.Opaque() {
		return false
	}

	var white, dark int
	for pixel := range slices.Chunk(img.Pix, 4) {
		darkest := min(pixel[0], pixel[1], pixel[2])
		switch {
		case pixel[3] < 128:
		case darkest < 200:
			dark++
		case darkest > 230:
			white++
		}
	}
	return white > 0 && dark > white/20
}

// enclosedOutline is the silhouette of what a line drawing encloses. Its likely reading
// takes every face for a part of the figure, and the other takes the inner ones for holes.
func enclosedOutline(img *image.NRGBA, patches []patch) (outline, error) {
	d := divide(img, patchesWhere(patches, func(p patch) bool { return p.paper }))
	faces := d.faces()
	trace := func(keep func(face) bool) (solver.Silhouette, error) {
		ink := image.NewGray(img.Rect)
		for i, label := range d.label {
			if label < 0 || !keep(faces[label]) {
				ink.Pix[i] = 255
			}
		}
		return solver.Trace(ink)
	}

	likely, err := trace(face.enclosed)
	if err != nil {
		return outline{}, err
	}
	withHoles := func() (solver.Silhouette, error) {
		return trace(func(f face) bool { return f.enclosed() && f.outer })
	}
	return outline{likely: likely, inverse: withHoles}, nil
}
