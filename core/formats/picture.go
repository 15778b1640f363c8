package formats

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging brings the other decoders

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".bmp"}

// loadPicture returns the upright picture, shrunk to at most side pixels.
func loadPicture(data []byte, side int) (*image.NRGBA, error) {
	img, err := uprightPicture(data)
	if err != nil {
		return nil, err
	}
	return imaging.Fit(img, side, side, imaging.Box), nil
}

// uprightPicture is the one image loader. It applies EXIF orientation.
func uprightPicture(data []byte) (image.Image, error) {
	const maxPixels, maxSide = 50_000_000, 65_535
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && config.Width*config.Height > maxPixels {
		return nil, fmt.Errorf("the picture is %d x %d, past the limit of %d megapixels",
			config.Width, config.Height, maxPixels/1_000_000)
	}
	if err == nil && max(config.Width, config.Height) > maxSide {
		return nil, fmt.Errorf("the picture is %d x %d, past the limit of %d pixels a side",
			config.Width, config.Height, maxSide)
	}

	img, err := imaging.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged or cut off: %w", err)
	}
	if img.Bounds().Empty() {
		return nil, errors.New("the picture has no pixels")
	}
	if setUpright := uprighting[orientation(data, format)]; setUpright != nil {
		img = setUpright(img)
	}
	return img, nil
}

// Picture decodes an image to show, at most 1,600 pixels a side, on white.
func Picture(data []byte) (image.Image, error) {
	img, err := loadPicture(data, 1600)
	if err != nil {
		return nil, err
	}
	return onWhite(img), nil
}

func onWhite(img *image.NRGBA) *image.NRGBA {
	if img.Opaque() {
		return img
	}
	return imaging.Overlay(imaging.New(img.Rect.Dx(), img.Rect.Dy(), color.White), img, image.Point{}, 1)
}

// Sendable returns an image as every provider takes it: an upright PNG or JPEG of at most 3.7 MB,
// which is 5 MB in base64, and 8,000 pixels a side. One that is so already is returned as it is.
func Sendable(data []byte) ([]byte, error) {
	const maxBytes, longestSide = 3_700_000, 8000
	img, err := loadPicture(data, longestSide)
	if err != nil {
		return nil, err
	}

	config, format, _ := image.DecodeConfig(bytes.NewReader(data)) // it has just been decoded
	isTurned := uprighting[orientation(data, format)] != nil
	upright := !isTurned && (format == "png" || format == "jpeg" && !hasExif(data))
	if upright && len(data) <= maxBytes && max(config.Width, config.Height) <= longestSide {
		return data, nil
	}

	if format != "jpeg" {
		var lossless bytes.Buffer
		if err := png.Encode(&lossless, img); err != nil {
			return nil, err
		}
		if lossless.Len() <= maxBytes {
			return lossless.Bytes(), nil
		}
	}
	return jpegWithin(img, maxBytes)
}

// hasExif reports whether a JPEG file has EXIF data, which may say that it is turned.
func hasExif(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 1<<16)], []byte(exifHeader))
}

// jpegWithin shrinks a picture by a quarter at a time, until its file is small enough.
func jpegWithin(img *image.NRGBA, maxBytes int) ([]byte, error) {
	for {
		var out bytes.Buffer
		if err := jpeg.Encode(&out, onWhite(img), &jpeg.Options{Quality: 92}); err != nil {
			return nil, err
		}
		if out.Len() <= maxBytes {
			return out.Bytes(), nil
		}
		img = imaging.Resize(img, img.Rect.Dx()*3/4+1, 0, imaging.Box)
	}
}

// difference is the largest difference in a channel. Transparent pixels are all alike.
func difference(a, b color.NRGBA) int {
	if a == b {
		return 0
	}
	return unlikeness(a, b)
}

// unlikeness is apart from difference so that the common case of equal colours is inlined.
func unlikeness(a, b color.NRGBA) int {
	gap := func(x, y uint8) int { return max(int(x)-int(y), int(y)-int(x)) }
	inColour := max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
	if a.A&b.A == 255 {
		return inColour
	}
	visible := inColour * int(min(a.A, b.A)) / 255
	return max(gap(a.A, b.A), visible)
}

// background returns the commonest colour on the picture's border.
func background(img *image.NRGBA) color.NRGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	counts := map[color.NRGBA]int{}
	best := img.NRGBAAt(0, 0)

	// The shorter sides are gone over again, so that all four weigh the same.
	for i := range max(w, h) {
		x, y := i%w, i%h
		for _, at := range []image.Point{{x, 0}, {0, y}, {x, h - 1}, {w - 1, y}} {
			c := img.NRGBAAt(at.X, at.Y)
			counts[c]++
			if counts[c] > counts[best] {
				best = c
			}
		}
	}
	return best
}

// pairWithImage compares a pose file with the picture of the same stem, which
// is taken to show the whole canvas. If they differ, as they do when the file
// follows other conventions, the picture becomes the source to correct against.
func pairWithImage(f *Figure, posePath string) error {
	const agreeingIoU = 0.9
	path, found := pictureBeside(posePath)
	if !found || f.Exported != "" {
		return nil
	}

	data, err := ReadFile(path)
	if err != nil {
		return err
	}
	whole, err := uprightPicture(data)
	if err != nil {
		return errorInFile(path, err)
	}
	size := pointOf(whole.Bounds().Size())
	f.Original = data
	f.Source.Placing = geom.Scaling(tangram.Side / max(size.X, size.Y))

	img := imaging.Fit(whole, tangram.ImageSide/2, tangram.ImageSide/2, imaging.Box)
	if inked := inkedArea(img); geom.IoU(inked, tangram.Region(f.Pieces)) < agreeingIoU {
		f.Source.Silhouette = inked
	}
	return nil
}

func pictureBeside(posePath string) (path string, found bool) {
	for _, ext := range pictureExtensions {
		path := strings.TrimSuffix(posePath, filepath.Ext(posePath)) + ext
		if _, err := os.Stat(path); err == nil {
			return path, true
		}
	}
	return "", false
}

// inkedArea returns what is not background, as strips on the canvas.
func inkedArea(img *image.NRGBA) geom.Region {
	const maxStrips = 2000
	w, h := img.Rect.Dx(), img.Rect.Dy()
	ground := background(img)

	strongest := 1
	for i := range w * h {
		strongest = max(strongest, difference(img.NRGBAAt(i%w, i/w), ground))
	}
	threshold := min(strongest/2, 100)

	var strips geom.Region
	for y := range h {
		for x := 0; x < w && len(strips) < maxStrips; x++ {
			start := x
			for x < w && difference(img.NRGBAAt(x, y), ground) > threshold {
				x++
			}
			if x > start {
				strip := geom.Rect{Min: geom.Pt(float64(start), float64(y)), Max: geom.Pt(float64(x), float64(y+1))}
				strips = append(strips, strip.Polygon())
			}
		}
	}
	return strips.Transform(geom.Scaling(tangram.Side / float64(max(w, h))))
}
