package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"github.com/disintegration/imaging"
	"golang.org/x/image/riff"
)

const exifHeader = "Exif\x00\x00"

// uprighting has, for each EXIF orientation but the upright one, what sets the picture upright.
var uprighting = map[uint16]func(image.Image) *image.NRGBA{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

// orientation returns a picture file's EXIF orientation, or 0 if it has none.
// The library looks only into a JPEG file, and only into its first segment of metadata.
func orientation(data []byte, format string) uint16 {
	switch format {
	case "jpeg":
		return tiffOrientation(jpegExif(data))
	case "png":
		return tiffOrientation(pngExif(data))
	case "webp":
		return tiffOrientation(webpExif(data))
	case "tiff":
		return tiffOrientation(data)
	}
	return 0
}

// jpegExif goes through the segments before the pixels. Each is 0xff, a marker, and a length that counts itself.
func jpegExif(data []byte) []byte {
	const signature, metadata, pixels, padding = 2, 0xe1, 0xda, 0xff
	for at := signature; at+4 <= len(data) && data[at] == padding && data[at+1] != pixels; {
		if data[at+1] == padding {
			at++
			continue
		}

		end := at + 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		if end < at+4 || end > len(data) {
			return nil
		}
		if body := data[at+4 : end]; data[at+1] == metadata && bytes.HasPrefix(body, []byte(exifHeader)) {
			return body
		}
		at = end
	}
	return nil
}

// pngExif goes through the chunks. Each is a length, a name, its data and a checksum.
func pngExif(data []byte) []byte {
	const signature, framing = 8, 12
	for rest := data[min(signature, len(data)):]; len(rest) >= framing; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-framing) {
			return nil
		}
		if string(rest[4:8]) == "eXIf" {
			return rest[8 : 8+length]
		}
		rest = rest[framing+length:]
	}
	return nil
}

func webpExif(data []byte) []byte {
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	for {
		name, _, chunk, err := chunks.Next()
		if err != nil {
			return nil
		}
		if string(name[:]) == "EXIF" {
			exif, _ := io.ReadAll(chunk) // a part may be enough
			return exif
		}
	}
}

// tiffOrientation looks through the first directory of EXIF data, which is laid out as a TIFF file is.
func tiffOrientation(exif []byte) uint16 {
	const headerBytes, entryBytes, orientationTag, long = 8, 12, 0x0112, 4
	exif = bytes.TrimPrefix(exif, []byte(exifHeader))
	if len(exif) < headerBytes {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}

	start := int64(order.Uint32(exif[4:]))
	if start+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[start+2:]
	for i := range min(int(order.Uint16(exif[start:])), len(entries)/entryBytes) {
		entry := entries[i*entryBytes:]
		if order.Uint16(entry) != orientationTag {
			continue
		}
		if order.Uint16(entry[2:]) == long {
			return uint16(order.Uint32(entry[8:]))
		}
		return order.Uint16(entry[8:])
	}
	return 0
}
