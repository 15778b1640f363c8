package report

import (
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

func inXML(s string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(oneLine(s))) // a Builder takes any write
	return out.String()
}

func inHex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (a anchor) inSVG() string {
	switch a {
	case atMiddle:
		return "middle"
	case atEnd:
		return "end"
	}
	return "start"
}

// svg can also stand in a page, whose style sheet gives the classes and the ink other colours in the dark.
func (d *drawing) svg(title string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%.0[1]fpt" height="%.0[2]fpt" `+
		`viewBox="0 0 %.0[1]f %.0[2]f" color="%[3]s" font-size="%[4]g" `+
		`font-family="Liberation Sans, Arial, Helvetica, sans-serif">`+"\n",
		d.width, d.height, inHex(inkColour), labelSize)
	fmt.Fprintf(&out, "<title>%s</title>\n", inXML(title))
	fmt.Fprintln(&out, `<rect class="paper" width="100%" height="100%" fill="#fff"/>`)

	for _, l := range d.lines {
		fmt.Fprintf(&out, `<polyline fill="none" stroke-linejoin="round" %s points="`, l.inSVG())
		for _, p := range l.points {
			fmt.Fprintf(&out, "%.1f,%.1f ", p.x, p.y)
		}
		fmt.Fprintln(&out, `"/>`)
	}
	for _, o := range d.dots {
		fmt.Fprintf(&out, `<circle cx="%.1f" cy="%.1f" r="%g" fill="%s"/>`+"\n", o.at.x, o.at.y, o.radius, inHex(o.colour))
	}
	for _, l := range d.labels {
		fmt.Fprintf(&out, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="currentColor"%s>%s</text>`+"\n",
			l.at.x, l.at.y, l.anchor.inSVG(), l.lengthInSVG(), inXML(l.text))
	}

	fmt.Fprintln(&out, "</svg>")
	return out.String()
}

// lengthInSVG keeps a label in its room if the viewer has only a wider font.
func (l label) lengthInSVG() string {
	if spelledOut(l.text) != l.text {
		return "" // it has room to spare, and would be stretched
	}
	return fmt.Sprintf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, textWidth(l.text, labelSize))
}

func (p pen) inSVG() string {
	stroke := inHex(p.colour)
	if p.colour == inkColour {
		stroke = "currentColor"
	}

	attributes := fmt.Sprintf(`stroke="%s" stroke-width="%g"`, stroke, p.width)
	if p.colour == gridColour {
		attributes += ` class="grid"`
	}
	if len(p.dashes) > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(p.dashes), "[]"))
	}
	return attributes
}

// pdf embeds the letters that it uses, as publishers ask. Gonum's own PDF canvas knows only Windows-1252.
func (d *drawing) pdf(w io.Writer, title string) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width, Ht: d.height}})
	doc.SetTitle(spelledOut(oneLine(title)), true)
	doc.SetCreator(Program, true)

	// The same plot is to have the same bytes at any time.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)

	// The library writes into the font's bytes as it takes out a subset.
	doc.AddUTF8FontFromBytes("LiberationSans", "", slices.Clone(liberationsansregular.TTF))
	doc.SetFont("LiberationSans", "", labelSize)
	doc.AddPage()
	doc.SetLineJoinStyle("round")

	for _, l := range d.lines {
		doc.SetDrawColor(channels(l.colour))
		doc.SetLineWidth(l.width)
		doc.SetDashPattern(l.dashes, 0)
		doc.MoveTo(l.points[0].x, l.points[0].y)
		for _, p := range l.points[1:] {
			doc.LineTo(p.x, p.y)
		}
		doc.DrawPath("D")
	}
	for _, o := range d.dots {
		doc.SetFillColor(channels(o.colour))
		doc.Circle(o.at.x, o.at.y, o.radius, "F")
	}

	doc.SetTextColor(channels(inkColour))
	for _, l := range d.labels {
		start := l.start()
		doc.Text(start.x, start.y, spelledOut(l.text))
	}
	return doc.Output(w)
}

func channels(c color.NRGBA) (red, green, blue int) { return int(c.R), int(c.G), int(c.B) }

const pixelsPerPoint = 3

func (d *drawing) png(w io.Writer) error {
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(d.width), vg.Length(d.height)), vgimg.UseDPI(72*pixelsPerPoint))
	onCanvas := func(p point) vg.Point { return vg.Point{X: vg.Length(p.x), Y: vg.Length(d.height - p.y)} }

	for _, l := range d.lines {
		var dashes []vg.Length
		for _, dash := range l.dashes {
			dashes = append(dashes, vg.Length(dash))
		}
		var path vg.Path
		path.Move(onCanvas(l.points[0]))
		for _, p := range l.points[1:] {
			path.Line(onCanvas(p))
		}

		c.SetColor(l.colour)
		c.SetLineWidth(vg.Length(l.width))
		c.SetLineDash(dashes, 0)
		c.Stroke(path)
	}
	for _, o := range d.dots {
		var circle vg.Path
		circle.Arc(onCanvas(o.at), vg.Length(o.radius), 0, 2*math.Pi)
		c.SetColor(o.colour)
		c.Fill(circle)
	}

	c.SetColor(inkColour)
	face := font.Face{Font: font.Font{Size: labelSize}, Face: plotFont()}
	for _, l := range d.labels {
		c.FillString(face, onCanvas(l.start()), spelledOut(l.text))
	}
	return png.Encode(w, c.Image())
}
