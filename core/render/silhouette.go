package render

import (
	"image"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/bitmap"
	"tangram-workbench/core/tangram"
)

var samples = sync.Pool{New: func() any { return bitmap.New(4 * tangram.ImageSide) }}

var images = sync.Pool{New: func() any { return image.NewGray(image.Rect(0, 0, tangram.ImageSide, tangram.ImageSide)) }}

// SilhouettePNG returns the image that respondents see, as a PNG file: 512 x 512, black on white, without seams.
// Each pixel is the mean of 16 samples, and gaps of up to a pixel are closed.
func SilhouettePNG(region geom.Region) []byte {
	b := samples.Get().(*bitmap.Bitmap)
	defer samples.Put(b)
	img := images.Get().(*image.Gray)
	defer images.Put(img)

	b.Clear()
	b.Fill(region, tangram.Side)
	b.CloseGaps(2)
	b.Shrink(img.Pix)
	return PNG(img)
}

// silhouette draws as SilhouettePNG does, at any side.
func silhouette(region geom.Region, side int) *image.Gray {
	const pixelsInWord = 16 // of samples, which a bitmap's rows must fill
	padded := (side + pixelsInWord - 1) / pixelsInWord * pixelsInWord

	b := bitmap.New(4 * padded)
	b.Fill(region, tangram.Side*float64(padded)/float64(side))
	b.CloseGaps(2)

	img := image.NewGray(image.Rect(0, 0, padded, padded))
	b.Shrink(img.Pix)
	img.Rect = image.Rect(0, 0, side, side)
	return img
}
