package render

import (
	"bytes"
	"image"
	"image/png"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/bitmap"
	"tangram-workbench/core/tangram"
)

var samples = sync.Pool{New: func() any { return bitmap.New(4 * tangram.ImageSide) }}

// Silhouette returns the image that respondents see: the canvas at 512 x 512,
// with the region black on white. Each pixel is the mean of 16 samples, and
// gaps of up to a pixel are closed, so no seam shows where pieces meet.
func Silhouette(region geom.Region) *image.Gray {
	b := samples.Get().(*bitmap.Bitmap)
	defer samples.Put(b)
	b.Clear()
	b.Fill(region, tangram.Side)
	b.CloseGaps(2)
	img := image.NewGray(image.Rect(0, 0, tangram.ImageSide, tangram.ImageSide))
	for i := range img.Pix {
		img.Pix[i] = uint8(255 - (255*b.Block(i%tangram.ImageSide, i/tangram.ImageSide)+8)/16)
	}
	return img
}

// SilhouettePNG returns Silhouette as a PNG file.
func SilhouettePNG(region geom.Region) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&out, Silhouette(region)) // a valid image cannot fail to reach memory
	return out.Bytes()
}
