package render

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"math/bits"
)

// PNG returns a grey image as a file. It codes only runs of one grey, which suits silhouettes
// and line drawings, and is some thirty times as quick as image/png: a run sends one with every call.
func PNG(img *image.Gray) []byte {
	header := binary.BigEndian.AppendUint32(nil, uint32(img.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(img.Rect.Dy()))
	header = append(header, 8, 0, 0, 0, 0) // 8 bits of grey, the standard methods, not interlaced

	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "IDAT", compress(img))
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, kind...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// compress returns the image's rows as a zlib stream.
func compress(img *image.Gray) []byte {
	d := deflater{out: make([]byte, 0, 8192), low: 1}
	d.out = append(d.out, 0x78, 0x01) // zlib's header
	d.put(0b011, 3)                   // the last block, with the fixed codes

	for y := range img.Rect.Dy() {
		d.run(0, 1) // the row is not filtered
		row := img.Pix[y*img.Stride:][:img.Rect.Dx()]
		for len(row) > 0 {
			n := runLength(row)
			d.run(row[0], n)
			row = row[n:]
		}
	}

	d.put(0, 7+7) // the end of the block, and enough to fill its last byte
	return binary.BigEndian.AppendUint32(d.out, uint32(d.high<<16|d.low))
}

// runLength counts the bytes at the start of a row that are alike, eight at a time while it can.
func runLength(row []byte) int {
	n := 1
	eight := uint64(row[0]) * 0x0101010101010101
	for n+8 <= len(row) && binary.LittleEndian.Uint64(row[n:]) == eight {
		n += 8
	}
	for n < len(row) && row[n] == row[0] {
		n++
	}
	return n
}

// deflater writes RFC 1951's fixed codes.
type deflater struct {
	out       []byte
	held      uint64 // bits that do not yet fill a byte
	count     int    // how many are held
	low, high uint64 // the halves of the Adler checksum
}

func (d *deflater) put(value, width int) {
	d.held |= uint64(value) << d.count
	d.count += width
	for d.count >= 8 {
		d.out = append(d.out, byte(d.held))
		d.held >>= 8
		d.count -= 8
	}
}

// symbol writes a byte (0 to 255) or a length (from 257) in the code of the RFC's section 3.2.6.
func (d *deflater) symbol(s int) {
	code, width := 0x30+s, 8
	switch {
	case s >= 280:
		code = 0xc0 + s - 280
	case s >= 256:
		code, width = s-256, 7
	case s >= 144:
		code, width = 0x190+s-144, 9
	}
	d.put(int(bits.Reverse16(uint16(code))>>(16-width)), width)
}

// run writes v so many times: once as it is, and then as copies of the byte before.
func (d *deflater) run(v byte, n int) {
	const adler, shortest, longest = 65521, 3, 257

	// The checksum of the whole run, in one step. The high half needs the low one from before it.
	k := uint64(n)
	d.high = (d.high + k*d.low + k*(k+1)/2*uint64(v)) % adler
	d.low = (d.low + k*uint64(v)) % adler

	d.symbol(int(v))
	left := n - 1
	for left >= shortest {
		length := min(left, longest)
		over := length - shortest
		extraBits := max(0, bits.Len(uint(over))-3)
		d.symbol(257 + 4*extraBits + over>>extraBits)
		d.put(over&(1<<extraBits-1), extraBits+5) // and five zero bits, for a distance of 1
		left -= length
	}
	for range left {
		d.symbol(int(v))
	}
}
