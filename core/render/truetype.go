package render

import (
	"encoding/binary"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"

	"tangram-workbench/core/geom"
)

// trueType returns a font file of just these glyphs, numbered in their order, with the tables that a PDF needs. The PDF
// library cannot cut down fonts such as Noto Sans CJK, which are 20 MB whole.
func trueType(glyphs []glyph) []byte {
	var outlines, metrics []byte
	offsets := words(0, 0)
	var mostPoints, mostContours int
	for _, g := range glyphs {
		o := outlineOf(g)
		outlines = append(outlines, o.encode()...)
		offsets = binary.BigEndian.AppendUint32(offsets, uint32(len(outlines)))
		metrics = append(metrics, words(int(math.Round(g.advance*em)), int(o.bounds().Min.X))...)
		mostPoints = max(mostPoints, len(o.points))
		mostContours = max(mostContours, len(o.ends))
	}

	const (
		ascent, descent, widest = em, -em / 2, 3 * em
		magicHigh, magicLow     = 0x5f0f, 0x3cf5
		longOffsets             = 1
		postScriptName          = 6
		name                    = "SystemLetters"
	)
	head := words(1, 0, 1, 0, 0, 0, magicHigh, magicLow, 3, em, 0, 0, 0, 0, 0, 0, 0, 0,
		-em, descent, widest, ascent, 0, 8, 2, longOffsets, 0)
	header := words(1, 0, ascent, descent, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, len(glyphs))
	limits := words(1, 0, len(glyphs), mostPoints, mostContours, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)
	names := append(words(0, 1, 18, 1, 0, 0, postScriptName, len(name), 0), name...)

	return opentype.WriteTTF([]opentype.Table{
		{Tag: opentype.MustNewTag("glyf"), Content: outlines},
		{Tag: opentype.MustNewTag("head"), Content: head},
		{Tag: opentype.MustNewTag("hhea"), Content: header},
		{Tag: opentype.MustNewTag("hmtx"), Content: metrics},
		{Tag: opentype.MustNewTag("loca"), Content: offsets},
		{Tag: opentype.MustNewTag("maxp"), Content: limits},
		{Tag: opentype.MustNewTag("name"), Content: padded(names)},
	})
}

// words returns numbers of 16 bits, with or without a sign.
func words(numbers ...int) []byte {
	var data []byte
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint16(data, uint16(n))
	}
	return data
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// outline is a glyph in quadratic curves, in whole font units, with y pointing up.
type outline struct {
	points []geom.Point
	kinds  []byte // offCurve or onCurve, for each point
	ends   []int  // the last point of each contour
}

const offCurve, onCurve = 0, 1

func outlineOf(g glyph) outline {
	segments, _ := g.face.LoadGlyph(nil, g.id, em<<6, nil) // it was loaded when it was found

	var o outline
	for _, s := range segments {
		p := func(i int) geom.Point { return geom.Pt(float64(s.Args[i].X)/64, float64(-s.Args[i].Y)/64) }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			o.ends = append(o.ends, 0)
			o.add(p(0), onCurve)
		case sfnt.SegmentOpLineTo:
			o.add(p(0), onCurve)
		case sfnt.SegmentOpQuadTo:
			o.add(p(0), offCurve)
			o.add(p(1), onCurve)
		case sfnt.SegmentOpCubeTo:
			// Two quadratic curves, which meet midway between their handles, have the cubic's ends, tangents and middle.
			from := o.points[len(o.points)-1]
			o.add(from.Mul(0.25).Add(p(0).Mul(0.75)), offCurve)
			o.add(p(2).Mul(0.25).Add(p(1).Mul(0.75)), offCurve)
			o.add(p(2), onCurve)
		}
	}
	return o
}

func (o *outline) add(p geom.Point, kind byte) {
	o.ends[len(o.ends)-1] = len(o.points)
	o.points = append(o.points, geom.Pt(math.Round(p.X), math.Round(p.Y)))
	o.kinds = append(o.kinds, kind)
}

func (o *outline) bounds() geom.Rect {
	if len(o.points) == 0 {
		return geom.Rect{}
	}
	return geom.Bounds(o.points)
}

// encode returns an entry of the glyf table.
func (o *outline) encode() []byte {
	if len(o.points) == 0 {
		return nil
	}

	var across, up []int
	var before geom.Point
	for _, p := range o.points {
		across = append(across, int(p.X-before.X))
		up = append(up, int(p.Y-before.Y))
		before = p
	}

	const noInstructions = 0
	box := o.bounds()
	data := words(len(o.ends), int(box.Min.X), int(box.Min.Y), int(box.Max.X), int(box.Max.Y))
	data = append(data, words(o.ends...)...)
	data = append(data, words(noInstructions)...)
	data = append(data, o.kinds...)
	data = append(data, words(across...)...)
	return padded(append(data, words(up...)...))
}
