package formats

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging brings the other decoders

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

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

// pictureBeside finds the picture that has a file's stem. Cameras write its extension in capitals.
func pictureBeside(jsonPath string) (path string, found bool) {
	stem := strings.TrimSuffix(jsonPath, filepath.Ext(jsonPath))
	for _, ext := range pictureExtensions {
		for _, path := range []string{stem + ext, stem + strings.ToUpper(ext)} {
			if _, err := os.Stat(path); err == nil {
				return path, true
			}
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
