package task

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// A question with several pictures has one file all the same: a PNG sheet that shows them side by side, and that
// carries each one's own file in a private chunk. So whatever keeps, copies or shows a question has them all.
const (
	pictureChunk = "piCt"
	// pngSignatureBytes come before the first chunk, and chunkFrameBytes are a chunk's length, type and checksum.
	pngSignatureBytes = 8
	chunkFrameBytes   = 12
)

// WithPictures returns the quiz with several pictures. A person is shown the sheet, a PNG file that has them all,
// and a model is sent their own files in order.
func (q Quiz) WithPictures(sheet []byte, pictures [][]byte) Quiz {
	lastChunk := len(sheet) - chunkFrameBytes
	file := slices.Clone(sheet[:lastChunk])
	for _, picture := range pictures {
		chunk := append([]byte(pictureChunk), picture...)
		file = binary.BigEndian.AppendUint32(file, uint32(len(picture)))
		file = append(file, chunk...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(chunk))
	}

	q.Image = append(file, sheet[lastChunk:]...)
	q.Sheet = true
	return q
}

// picturesIn returns the files that a model is sent for the quiz's image.
func (q Quiz) picturesIn(image []byte) [][]byte {
	if image == nil {
		return nil
	}

	var pictures [][]byte
	rest := image[min(len(image), pngSignatureBytes):]
	for q.Sheet && len(rest) >= chunkFrameBytes {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-chunkFrameBytes) {
			break
		}
		if string(rest[4:8]) == pictureChunk {
			pictures = append(pictures, rest[8:8+size])
		}
		rest = rest[chunkFrameBytes+size:]
	}

	if pictures == nil {
		return [][]byte{image}
	}
	return pictures
}
