package compare

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Mode is how the answers are arranged.
type Mode string

// The modes.
const (
	Panels  Mode = "panels"
	Overlay Mode = "overlay"
	// Density shows all the people's attempts as one picture.
	Density Mode = "density"
)

// View is how a comparison is looked at. Every panel shares it.
type View struct {
	Mode Mode
	// At is the time, from 0 to 1.
	At     float64
	Zoom   float64
	Centre geom.Point
	// Piece is the index of the truth's piece that is singled out, or -1.
	Piece int
	// Withheld hides the truth, and all that would give it away.
	Withheld bool
	// Caption heads the page, and Footnote ends it. Provenance adds each answer's version, date, condition and standing.
	Caption, Footnote string
	Provenance        bool
	// Type is the height of ordinary text, in pixels.
	Type    float64
	Palette render.Palette
}

// NewView returns the view of the whole canvas, with the final answers in panels, for paper.
func NewView() View {
	return View{Mode: Panels, At: 1, Zoom: 1, Centre: tangram.Canvas().Centre(), Piece: -1, Type: 13, Palette: render.Light()}
}

// Slide returns the view of a comparison as a slide.
func (v View) Slide(e *Comparison) results.Slide {
	s := results.Slide{Item: e.Item.Edition, View: string(v.Mode), Zoom: v.Zoom, Centre: v.Centre, Piece: v.Piece + 1}
	for _, t := range e.Tracks {
		s.Answers = append(s.Answers, t.ID)
	}
	return s
}

// Follow looks as a slide says.
func (v *View) Follow(s results.Slide) {
	v.Mode, v.Caption, v.Piece, v.Zoom, v.Centre = Mode(cmp.Or(s.View, string(Panels))), s.Caption, s.Piece-1, 1, tangram.Canvas().Centre()
	if s.Zoom > 0 {
		v.Centre = s.Centre
		v.ZoomAbout(s.Centre, s.Zoom)
	}
}

// ZoomAbout keeps a point of the canvas where it is.
func (v *View) ZoomAbout(p geom.Point, factor float64) {
	before := v.Zoom
	v.Zoom = min(max(v.Zoom*factor, 0.25), 16)
	v.Centre = p.Add(v.Centre.Sub(p).Mul(before / v.Zoom))
	v.Pan(geom.Point{})
}

// Pan moves what is looked at, within reach of the canvas.
func (v *View) Pan(by geom.Point) {
	v.Centre = tangram.Canvas().Grow(tangram.Side).Clamp(v.Centre.Add(by))
}

// Page is a laid-out exhibit, which knows what is where.
type Page struct {
	render.Page
	// Boards are the boxes that show the canvas, Heads those that name a track, and Timeline the curves' own.
	Boards   []geom.Rect
	Heads    map[*Track]geom.Rect
	Timeline geom.Rect

	view View
	// tracks has the one on each board that shows only one.
	tracks map[geom.Rect]*Track
	// unused is the height that the panels could do without.
	unused float64
}

// ToCanvas returns the point of the canvas under a point of the page, and how many pixels a unit has there, which is 0 off the boards.
func (p *Page) ToCanvas(at geom.Point) (geom.Point, float64) {
	for _, box := range p.Boards {
		if box.Clamp(at) == at {
			k := p.scale(box)
			return at.Sub(box.Centre()).Mul(1 / k).Add(p.view.Centre), k
		}
	}
	return geom.Point{}, 0
}

// PieceAt returns the index of the truth's piece that is at a point of the canvas, or whose answer is, on the board under a point of the page. It is -1 for none.
func (p *Page) PieceAt(e *Comparison, on, at geom.Point) int {
	for box, t := range p.tracks {
		if pieces := t.FrameAt(p.view.At).Pieces; box.Clamp(on) == on {
			if i := slices.IndexFunc(e.Item.Tilings().Score(pieces).Pieces, func(s score.Piece) bool { return s.Paired >= 0 && pieces[s.Paired].Polygon().Contains(at) }); i >= 0 {
				return i
			}
		}
	}
	return slices.IndexFunc(e.Item.Truth, func(piece tangram.Piece) bool { return piece.Polygon().Contains(at) })
}

func (p *Page) scale(box geom.Rect) float64 {
	return p.view.Zoom * (min(box.Size().X, box.Size().Y) - 2) / tangram.Side
}

func (p *Page) board(box geom.Rect, scene render.Scene) {
	view := geom.Translation(p.view.Centre.Mul(-1)).Then(geom.Scaling(p.scale(box))).Then(geom.Translation(box.Size().Mul(0.5)))
	p.Boards, p.Insets = append(p.Boards, box), append(p.Insets, render.Inset{Box: box, View: view, Pen: min(max(box.Size().X/320, 0.7), 1.8), Scene: scene})
}

func rect(x, y, w, h float64) geom.Rect {
	return geom.Rect{Min: geom.Pt(math.Round(x), math.Round(y)), Max: geom.Pt(math.Round(x+max(w, 0)), math.Round(y+max(h, 0)))}
}

// style is a kind of text, as a share of the view's type.
type style struct {
	size        float64
	bold, faint bool
	right       bool
}

var (
	body   = style{size: 1}
	strong = style{size: 1, bold: true}
	small  = style{size: 0.85}
	aside  = style{size: 0.85, faint: true}
)

func (p *Page) line(s style) float64 { return 1.35 * s.size * p.view.Type }

// write puts one line at the top of a box, and returns what is left below it.
func (p *Page) write(box geom.Rect, s style, text string) geom.Rect {
	t := render.Text{At: box.Min.Add(geom.Pt(0, p.line(s)/2)), Text: text, Size: s.size * p.view.Type, Colour: p.view.Palette.Text, Bold: s.bold, Right: s.right, Width: max(box.Size().X, 1)}
	if s.faint {
		t.Colour = p.view.Palette.Faint
	}
	if s.right {
		t.At.X = box.Max.X
	}
	if box.Min.Y += p.line(s); text != "" && box.Min.Y <= box.Max.Y+2 {
		p.Texts = append(p.Texts, t)
	}
	return box
}

// wrap writes at most so many lines. It goes by a usual letter's width, since the window's font is not the files'.
func (p *Page) wrap(box geom.Rect, s style, text string, most int) geom.Rect {
	room, words := int(box.Size().X/(0.54*s.size*p.view.Type)), strings.Fields(text)
	for ; len(words) > 0 && most > 0; most-- {
		n, used := 1, utf8.RuneCountInString(words[0])
		for ; n < len(words) && (most == 1 || used+1+utf8.RuneCountInString(words[n]) <= room); n++ {
			used += 1 + utf8.RuneCountInString(words[n])
		}
		box, words = p.write(box, s, strings.Join(words[:n], " ")), words[n:]
	}
	return box
}

// Page lays the comparison out.
func (e *Comparison) Page(v View, size geom.Point) *Page {
	p := &Page{Page: render.Page{Size: size, Ground: v.Palette.Ground}, Heads: map[*Track]geom.Rect{}, tracks: map[geom.Rect]*Track{}, view: v}
	box := geom.Rect{Max: size}.Grow(-v.Type / 2)
	if v.Caption != "" {
		box = p.wrap(box, style{size: 1.6, bold: true}, v.Caption, 2)
	}
	box = p.write(box, aside, e.Item.Task.Label()+": "+e.Item.ID)
	if v.Footnote != "" {
		box.Max.Y -= p.line(aside)
		p.write(rect(box.Min.X, box.Max.Y, box.Size().X, p.line(aside)), aside, v.Footnote)
	}
	if e.Item.Quiz != nil {
		e.quiz(p, box)
		return p
	}
	if v.Mode == Density {
		e.crowd(p, box)
		return p
	}
	if e.Moves() && !v.Withheld {
		box.Max.Y -= 5 * v.Type
		e.timeline(p, rect(box.Min.X, box.Max.Y+v.Type/2, box.Size().X, 4.5*v.Type))
	}
	if v.Mode == Overlay {
		e.overlay(p, box)
		return p
	}
	box.Max.Y -= p.line(small) + 4
	if e.panels(p, box); !v.Withheld {
		p.legend(rect(box.Min.X, box.Max.Y+4, box.Size().X, p.line(small)))
	}
	return p
}

func (p *Page) legend(box geom.Rect) {
	c := p.view.Palette
	for _, key := range []render.Key{{Label: "covered", Style: c.Covered()}, {Label: "missed", Style: c.Uncovered()}, {Label: "outside", Style: c.Outside()}, {Label: "overlap", Style: c.Overlapping()}} {
		p.Insets = append(p.Insets, render.Swatch(rect(box.Min.X, box.Min.Y, 2*p.view.Type, box.Size().Y), key.Style))
		box.Min.X += 2.3 * p.view.Type
		p.write(box, small, key.Label)
		box.Min.X += 4.2 * p.view.Type
	}
	p.write(box, aside, "An arrow leads to where a piece belongs. An arc spans its angle error.")
}

// timeline draws each track's IoU in its ghost's colour and dash, with a cursor.
func (e *Comparison) timeline(p *Page, box geom.Rect) {
	p.write(box, aside, "IoU 1")
	p.write(rect(box.Min.X, box.Max.Y-p.line(aside), box.Size().X, p.line(aside)), aside, "IoU 0")
	box.Min.X += math.Round(3 * p.view.Type)
	c, size := p.view.Palette, box.Size()
	at := func(x, y float64) geom.Point { return geom.Pt(2+(size.X-4)*x, size.Y-3-(size.Y-6)*y) }
	scene := render.Scene{{Polygons: []geom.Polygon{geom.Rect{Max: size}.Polygon()}, Style: render.Style{Fill: c.Paper, Stroke: c.Faint, Width: 1}}}
	for i, t := range e.Tracks {
		var curve []geom.Polygon
		for x, k := 0.0, 0; k < len(t.Frames); k++ {
			next := t.Frames[min(k+1, len(t.Frames)-1)]
			end := max(next.At, float64((k+1)/len(t.Frames)))
			if end-x > 2/size.X || k+2 >= len(t.Frames) { // a drag has many frames to a pixel
				from := at(x, t.FrameAt(x).IoU)
				curve, x = append(curve, geom.Polygon{from, geom.Pt(at(end, 0).X, from.Y)}, geom.Polygon{geom.Pt(at(end, 0).X, from.Y), at(end, next.IoU)}), end
			}
		}
		pen := c.Ghost(i, false)
		pen.Width = 1.6
		scene = append(scene, render.Layer{Polygons: curve, Style: pen})
	}
	cursor := render.Layer{Polygons: []geom.Polygon{{at(p.view.At, -1), at(p.view.At, 2)}}, Style: render.Style{Stroke: c.Text, Width: 2.5}}
	p.Timeline, p.Insets = box, append(p.Insets, render.Inset{Box: box, View: geom.Scaling(1), Scene: append(scene, cursor)})
}
