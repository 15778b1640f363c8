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

// silhouette makes each pixel the mean of 16 samples, and closes gaps of up to
// a pixel, so that no seam shows where pieces meet.
func silhouette(region geom.Region) *image.Gray {
	b := samples.Get().(*bitmap.Bitmap)
	defer samples.Put(b)
	b.Clear()
	b.Fill(region, tangram.Side)
	b.CloseGaps(2)
	img := image.NewGray(image.Rect(0, 0, tangram.ImageSide, tangram.ImageSide))
	b.Shrink(img.Pix)
	return img
}

// SilhouettePNG returns the image that respondents see, as a PNG file: 512 x 512, black on white, without seams.
func SilhouettePNG(region geom.Region) []byte { return PNG(silhouette(region)) }

// PNG returns a grey image as a file.
func PNG(img *image.Gray) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoders}
	_ = encoder.Encode(&out, img) // a valid image cannot fail to reach memory
	return out.Bytes()
}

// encoderPool saves building a compressor for each of a data set's thousands of images.
type encoderPool struct{ pool sync.Pool }

var encoders encoderPool

func (e *encoderPool) Put(b *png.EncoderBuffer) { e.pool.Put(b) }

func (e *encoderPool) Get() *png.EncoderBuffer {
	b, _ := e.pool.Get().(*png.EncoderBuffer)
	return b
}
