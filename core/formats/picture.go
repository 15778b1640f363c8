package formats

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging brings the other decoders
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
