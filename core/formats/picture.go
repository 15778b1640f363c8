package formats

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // questions may come with these

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

var pictureExtensions = []string{".png", ".jpg", ".jpeg"}

// loadPicture is the one image loader. It applies EXIF orientation, and shrinks the image to at most side pixels.
func loadPicture(data []byte, side int) (*image.NRGBA, error) {
	const maxPixels = 50_000_000
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && config.Width*config.Height > maxPixels {
		return nil, fmt.Errorf("the picture is %d x %d, past the limit of %d megapixels", config.Width, config.Height, maxPixels/1_000_000)
	}
	img, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged or cut off: %w", err)
	}
	return imaging.Fit(img, side, side, imaging.Box), nil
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
	const mostBytes, longestSide = 3_700_000, 8000
	img, err := loadPicture(data, longestSide)
	if err != nil {
		return nil, err
	}
	config, format, _ := image.DecodeConfig(bytes.NewReader(data)) // it has just been decoded
	turned := format == "jpeg" && bytes.Contains(data[:min(len(data), 1<<16)], []byte("Exif\x00\x00"))
	if (format == "png" || format == "jpeg") && !turned && len(data) <= mostBytes && max(config.Width, config.Height) <= longestSide {
		return data, nil
	}
	var out bytes.Buffer
	if format != "jpeg" {
		err = png.Encode(&out, img)
	}
	for ; err == nil && (out.Len() == 0 || out.Len() > mostBytes); img = imaging.Resize(img, img.Rect.Dx()*3/4+1, 0, imaging.Box) {
		out.Reset()
		err = jpeg.Encode(&out, onWhite(img), &jpeg.Options{Quality: 92})
	}
	return out.Bytes(), err
}

// difference is the largest difference in a channel. Transparent pixels are all alike.
func difference(a, b color.NRGBA) int {
	d := func(x, y uint8) int { return max(int(x)-int(y), int(y)-int(x)) }
	return max(d(a.A, b.A), max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B))*int(min(a.A, b.A))/255)
}

// background returns the commonest colour on the picture's border.
func background(img *image.NRGBA) color.NRGBA {
	counts := map[color.NRGBA]int{}
	best := img.NRGBAAt(0, 0)
	w, h := img.Rect.Dx(), img.Rect.Dy()
	for i := range 2 * max(w, h) {
		for _, c := range []color.NRGBA{img.NRGBAAt(i/2%w, i%2*(h-1)), img.NRGBAAt(i%2*(w-1), i/2%h)} {
			if counts[c]++; counts[c] > counts[best] {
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
	const agree = 0.9
	for _, ext := range pictureExtensions {
		path := strings.TrimSuffix(posePath, filepath.Ext(posePath)) + ext
		if _, err := os.Stat(path); err != nil || f.Exported != "" {
			continue
		}
		data, err := ReadFile(path)
		if err != nil {
			return err
		}
		img, err := loadPicture(data, tangram.ImageSide/2)
		if err != nil {
			return named(path, err)
		}
		if drawn := inkedArea(img); geom.IoU(drawn, tangram.Region(f.Pieces)) < agree {
			f.Source.Silhouette = drawn
		}
		break
	}
	return nil
}

// inkedArea returns what is not background, as strips on the canvas.
func inkedArea(img *image.NRGBA) geom.Region {
	const maxStrips = 2000
	paper, w := background(img), img.Rect.Dx()
	strongest := 1
	for i := range w * img.Rect.Dy() {
		strongest = max(strongest, difference(img.NRGBAAt(i%w, i/w), paper))
	}
	var strips geom.Region
	for y := range img.Rect.Dy() {
		for x := 0; x < w && len(strips) < maxStrips; x++ {
			start := x
			for x < w && difference(img.NRGBAAt(x, y), paper) > min(strongest/2, 100) {
				x++
			}
			if x > start {
				strips = append(strips, geom.Rect{Min: geom.Pt(float64(start), float64(y)), Max: geom.Pt(float64(x), float64(y+1))}.Polygon())
			}
		}
	}
	return strips.Transform(geom.Scaling(tangram.Side / float64(max(w, img.Rect.Dy()))))
}
