package render

import (
	"encoding/binary"
	"image/color"
	"math"

	"tangram-workbench/core/geom"
)

// tint is an opaque colour, as its bytes in order, and an alpha that runs to 256.
type tint struct{ colour, alpha uint32 }

// brush is a plain colour, or a period of stripes.
type brush struct {
	period [64]tint
	// perX and perY are the periods to a pixel, of 2³², and are 0 for a plain colour.
	perX, perY uint32
}

func packed(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24 }

func (b *brush) plain(c color.NRGBA) *brush {
	b.period[0] = tint{colour: packed(c), alpha: uint32(c.A) * 256 / 255}
	b.perX, b.perY = 0, 0
	return b
}

// hatch lays a style's stripes over its fill, so that both take one sweep.
func (b *brush) hatch(s Style, pen float64) *brush {
	width, spacing := s.Width*pen, hatchSpacing*pen
	across := geom.Pt(0, (1<<32)/spacing).Rotate(s.Hatch)
	b.perX, b.perY = uint32(int64(across.X)), uint32(int64(across.Y))

	for i := range b.period {
		fromMiddle := math.Abs(math.Remainder(float64(i)/64*spacing-width/2, spacing))
		covered := min(max(width/2+0.5-fromMiddle, 0), 1) // a stripe's edge fades over a pixel
		line := float64(s.Stroke.A) / 255 * covered
		alpha := line + (1-line)*float64(s.Fill.A)/255

		var mixed [4]uint8
		binary.LittleEndian.PutUint32(mixed[:], packed(s.Fill))
		blend(mixed[:], packed(s.Stroke), uint32(256*line/max(alpha, 1e-9)))
		b.period[i] = tint{colour: binary.LittleEndian.Uint32(mixed[:]), alpha: uint32(256 * alpha)}
	}
	return b
}

// paint covers a stretch of a row that starts at (x, y). The cover runs to 256.
func (b *brush) paint(pixels []uint8, x, y int, cover uint32) {
	first := b.period[0]
	switch {
	case b.perX != 0 || b.perY != 0:
		phase := b.perX*uint32(x) + b.perY*uint32(y) // it overflows once a period
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			t := b.period[phase>>26] // the top six bits
			blend(pixels, t.colour, t.alpha*cover>>8)
			phase += b.perX
		}
	case first.alpha*cover == 256*256 && len(pixels) > 32: // opaque, and long enough to be worth copying
		binary.LittleEndian.PutUint32(pixels, first.colour)
		for done := 4; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
	default:
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			blend(pixels, first.colour, first.alpha*cover>>8)
		}
	}
}

// blend mixes two channels at a time. Alpha runs to 256.
func blend(pixel []uint8, over, alpha uint32) {
	const alternate, half = 0x00ff00ff, 0x00800080
	under := binary.LittleEndian.Uint32(pixel)
	even := (over&alternate*alpha + under&alternate*(256-alpha) + half) >> 8 & alternate
	odd := (over>>8&alternate*alpha + under>>8&alternate*(256-alpha) + half) &^ alternate
	binary.LittleEndian.PutUint32(pixel, even|odd)
}
