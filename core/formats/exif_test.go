package formats_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/formats"
)

func exifOf(orientation byte) []byte {
	return append([]byte("II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"),
		orientation, 0, 0, 0, 0, 0, 0, 0)
}

func pngWithExif(file, exif []byte) []byte {
	const afterHeader = 33
	named := append([]byte("eXIf"), exif...)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(exif)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
	return slices.Concat(file[:afterHeader], length, named, checksum, file[afterHeader:])
}

func webpWithExif(file, exif []byte) []byte {
	joined := slices.Concat(file, []byte("EXIF"), binary.LittleEndian.AppendUint32(nil, uint32(len(exif))), exif)
	binary.LittleEndian.PutUint32(joined[4:], uint32(len(joined)-8))
	return joined
}

// jpegWithExif puts other metadata first.
func jpegWithExif(file, exif []byte) []byte {
	start := []byte("\xff\xd8\xff\xe1\x00\x05XMP\xff\xe1\x00")
	return slices.Concat(start, []byte{byte(len(exif) + 8)}, []byte("Exif\x00\x00"), exif, file[2:])
}

// asSent decodes what a provider gets, as one that knows nothing of EXIF would.
func asSent(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	sent, err := formats.Sendable(file)
	if err != nil {
		t.Fatal(err)
	}
	img, err := imaging.Decode(bytes.NewReader(sent))
	if err != nil {
		t.Fatal(err)
	}
	return imaging.Clone(img)
}

func TestEveryOrientationIsSetUpright(t *testing.T) {
	stored := imaging.Paste(imaging.New(32, 16, color.White), imaging.New(8, 8, color.Black), image.Point{})
	// where the stored picture's top left corner belongs
	corners := map[byte]image.Point{
		1: {0, 0}, 2: {31, 0}, 3: {31, 15}, 4: {0, 15}, 5: {0, 0}, 6: {15, 0}, 7: {15, 31}, 8: {0, 31},
	}

	for orientation, corner := range corners {
		for format, file := range map[string][]byte{
			"PNG":  pngWithExif(encoded(t, stored, imaging.PNG, 0), exifOf(orientation)),
			"JPEG": jpegWithExif(encoded(t, stored, imaging.JPEG, 90), exifOf(orientation)),
		} {
			got := asSent(t, file)
			isTall := got.Rect.Dy() == 32
			if got.NRGBAAt(corner.X, corner.Y).R > 50 || isTall != (orientation >= 5) {
				t.Errorf("a %s with the orientation %d is not upright", format, orientation)
			}
		}
	}
}

func TestATurnedWebPIsSetUpright(t *testing.T) {
	file := samplePicture(t, "cat.webp")
	want := imaging.Rotate270(asSent(t, file))
	for _, exif := range [][]byte{exifOf(6), append([]byte("Exif\x00\x00"), exifOf(6)...)} {
		if got := asSent(t, webpWithExif(file, exif)); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%q was not applied", exif)
		}
	}
}

func TestATurnedPNGGivesTheUprightFigure(t *testing.T) {
	want := reference(t)
	turnedLeft := encoded(t, imaging.Rotate90(colourPicture(want, white, 0)), imaging.PNG, 0)
	checkPieces(t, "PNG", decodeOne(t, "a.png", string(pngWithExif(turnedLeft, exifOf(6)))), want, 0.97)
}

func TestCutOffExifIsPassedOver(t *testing.T) {
	file := encoded(t, imaging.New(4, 2, color.White), imaging.PNG, 0)
	for length := range 22 {
		if got := asSent(t, pngWithExif(file, exifOf(6)[:length])); got.Rect.Dx() != 4 {
			t.Errorf("%d bytes of EXIF data turned the picture", length)
		}
	}
}
