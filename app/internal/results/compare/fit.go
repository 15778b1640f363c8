package compare

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// leastEm keeps the smallest text at 7 points, where a pixel is 1/96 inch.
const leastEm = 7 * 96.0 / 72 / smallestText * 1.01

// fit is what a page gives up so that all its text has room.
type fit struct {
	em float64
	// tableRows is the most pieces that a table of errors lists.
	tableRows int
	// dropped are the layers that there is no room for at all.
	dropped Layers
	// isFigure is set for a page that is as high as it needs to be.
	isFigure bool
	// grid is nil until one has been chosen.
	grid *grid
}

type rememberedFit struct {
	view View
	size geom.Point
	// names are the respondents', which the user can change while they are on show.
	names []string
	fit   fit
}

// atRest returns the view with its final answers and the truth on show. All views that are the same at rest have one
// layout, so that playing, zooming and showing the truth move nothing.
func (v View) atRest() View {
	rest := NewView()
	rest.Mode = v.Mode
	rest.Layers = v.Layers
	rest.TextSize = v.TextSize
	rest.Caption = v.Caption
	rest.Footnote = v.Footnote
	return rest
}

func (c *Comparison) fitFor(v View, size geom.Point) fit {
	rest := v.atRest()
	names := make([]string, len(c.Tracks))
	for i, t := range c.Tracks {
		names[i] = t.By.Name()
	}

	last := c.lastFit.Load()
	if last != nil && last.view == rest && last.size == size && slices.Equal(last.names, names) {
		return last.fit
	}

	found := c.searchFit(rest, size)
	c.lastFit.Store(&rememberedFit{view: rest, size: size, names: names, fit: found})
	return found
}

// searchFit shrinks the text before it shortens the tables, and drops layers last.
func (c *Comparison) searchFit(rest View, size geom.Point) fit {
	const fewRows = 3

	var trial *Page
	for _, f := range []fit{
		{tableRows: mostTableRows},
		{tableRows: fewRows},
		{dropped: Tables},
		{dropped: Tables | Provenance},
		{dropped: Tables | Provenance | Timeline},
	} {
		trial = c.largestText(rest, size, f)
		if !trial.overflows {
			break
		}
	}
	return trial.fit
}

// largestText returns a trial with the largest text that leaves the boards their share, or else with the least.
func (c *Comparison) largestText(rest View, size geom.Point, f fit) *Page {
	const step = 0.93

	f.em = rest.TextSize
	for {
		trial := c.trial(rest, size, f)
		if f.em <= leastEm || !trial.overflows && !trial.crampsBoards {
			return trial
		}
		f.em = max(f.em*step, leastEm)
	}
}

// trial lays out the text, and draws nothing.
func (c *Comparison) trial(rest View, size geom.Point, f fit) *Page {
	p := c.newPage(rest, size, f)
	p.isTrial = true
	p.layOut()
	return p
}

// Size is that of a figure, in pixels at 96 to the inch. With a Height of 0 it is as high as it needs to be.
type Size struct {
	Name, Label   string
	Width, Height float64
}

// The sizes. Most two-column papers have columns of 3.25 inches or a little more, and 6.75 across both.
var (
	OneColumn  = Size{Name: "one-column", Label: "One column (3.25 in)", Width: 312}
	TwoColumns = Size{Name: "two-columns", Label: "Two columns (6.75 in)", Width: 648}
	SlideSize  = Size{Name: "slide", Label: "Slide (16:9)", Width: 1280, Height: 720}
)

// Sizes returns them from the smallest.
func Sizes() []Size { return []Size{OneColumn, TwoColumns, SlideSize} }

// TextSizeForRoom is the largest that ordinary text gets on a page that an audience sees.
func TextSizeForRoom(page geom.Point) float64 { return min(page.Y/32, page.X/57) }

// Figure lays the comparison out for print or for a room. No text in it is smaller than 7 points.
func (c *Comparison) Figure(v View, size Size) *Page {
	page := geom.Pt(size.Width, size.Height)
	if size.Height > 0 {
		v.TextSize = max(TextSizeForRoom(page), leastEm)
		return c.Page(v, page)
	}

	const endless = 100_000
	page.Y = endless
	trial := c.trial(v.atRest(), page, fit{em: leastEm, tableRows: mostTableRows, isFigure: true})
	page.Y = math.Ceil(page.Y - trial.spareHeight)

	p := c.newPage(v, page, trial.fit)
	p.layOut()
	return p
}
