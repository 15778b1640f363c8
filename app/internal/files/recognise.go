package files

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// maxRecognised is the most bytes that are read to recognise a file.
const maxRecognised = 64 << 20

// Text returns a file's text without a byte-order mark, for recognising it. It is "" if the file is unreadable,
// and only the start if it is huge.
func Text(path string) string { return strings.TrimPrefix(string(readStart(path)), ByteOrderMark) }

func readStart(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()

	data, _ := io.ReadAll(io.LimitReader(f, maxRecognised))
	return data
}

// ChangedAfter reports whether a file is clearly newer than any of the others that were saved with it.
// Where no digests were kept, that is the sign of an edit.
func ChangedAfter(path string, others ...string) bool {
	const longestSave = 30 * time.Second

	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(others, func(name string) bool {
		other, err := os.Stat(filepath.Join(filepath.Dir(path), name))
		return err == nil && info.ModTime().Sub(other.ModTime()) > longestSave
	})
}

// isOurBundle reports whether a file is an exported run or deck.
func isOurBundle(path string) bool {
	const start = `{"format":"tangram-workbench-bundle/`

	unzipped, err := gzip.NewReader(bytes.NewReader(readStart(path)))
	if err != nil {
		return false
	}
	text, _ := io.ReadAll(io.LimitReader(unzipped, int64(len(start))))
	return string(text) == start
}

// ourSVG is one line, which starts with the page's ground. An editor that saves it lays it out otherwise.
var ourSVG = regexp.MustCompile(`^<svg version="1\.1" width="[\d.]+mm" height="[\d.]+mm" viewBox="0 0 [\d. ]+" ` +
	`xmlns="[^"]+" xmlns:xlink="[^"]+"><path d="M0 0H[\d.]+V[\d.]+H0z" fill="#fff"/>`)

// IsOurPicture reports whether a file is a picture as this program draws them. A picture bears no mark, since
// respondents are given its very bytes, so this goes by the habits of our encoders, which no editor keeps.
func IsOurPicture(path string) bool {
	data := readStart(path)
	switch {
	case bytes.HasPrefix(data, []byte(pngStart)):
		return isOurGreyPNG(data) || isOurPagePNG(data)
	case bytes.HasPrefix(data, []byte("GIF89a")):
		return isOurGIF(data)
	case bytes.HasPrefix(data, []byte("%PDF-1.7\n")):
		wasEdited := bytes.Count(data, []byte("%%EOF")) != 1 || !bytes.HasSuffix(bytes.TrimSpace(data), []byte("%%EOF"))
		return bytes.Contains(data, []byte("/Producer(tdewolff/canvas)")) && !wasEdited
	}
	return ourSVG.Match(data) && bytes.HasSuffix(data, []byte("</svg>")) && !bytes.Contains(data, []byte("\n"))
}

// isOurGreyPNG knows what respondents are given: 8-bit grey, in one chunk of one block with the fixed codes.
// Other encoders use those codes only for tiny pictures.
func isOurGreyPNG(data []byte) bool {
	const (
		depthAt, lengthAt, chunkAt = 24, 33, 37
		framing                    = 57 // bytes, besides the chunk's data
		tiny                       = 200
	)
	if len(data) < framing+tiny {
		return false
	}

	isGrey := bytes.HasPrefix(data[depthAt:], []byte{8, 0, 0, 0, 0})
	isOneChunk := int(binary.BigEndian.Uint32(data[lengthAt:])) == len(data)-framing
	return isGrey && isOneChunk && bytes.HasPrefix(data[chunkAt:], []byte("IDAT\x78\x01\x63"))
}

func isOurPagePNG(data []byte) bool {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.ColorModel != color.RGBAModel || !isPageSize(config) {
		return false
	}
	page, err := png.Decode(bytes.NewReader(data))
	if err != nil || !hasWhiteCorner(page) {
		return false
	}

	var again bytes.Buffer
	return png.Encode(&again, page) == nil && bytes.Equal(again.Bytes(), data)
}

func isOurGIF(data []byte) bool {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil || !isPageSize(config) {
		return false
	}
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || !hasWhiteCorner(film.Image[0]) {
		return false
	}

	var again bytes.Buffer
	return gif.EncodeAll(&again, film) == nil && bytes.Equal(again.Bytes(), data)
}

func isPageSize(c image.Config) bool {
	const narrowest, longest = 400, 8000 // pixels
	return c.Width >= narrowest && max(c.Width, c.Height) <= longest
}

// hasWhiteCorner looks just inside a page's frame. A piece may cover some corners.
func hasWhiteCorner(page image.Image) bool {
	const nearlyWhite, frame = 0xf000, 3

	inside := page.Bounds().Inset(frame)
	for _, x := range []int{inside.Min.X, inside.Max.X} {
		for _, y := range []int{inside.Min.Y, inside.Max.Y} {
			r, g, b, _ := page.At(x, y).RGBA()
			if min(r, g, b) >= nearlyWhite {
				return true
			}
		}
	}
	return false
}
