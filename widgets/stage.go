package widgets

import (
	"image"
	"math"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// Stage shows a page that is laid out for its size, and reports what the mouse does on it, in the page's coordinates.
type Stage struct {
	widget.BaseWidget
	// Lay returns the page. It is called on every Refresh.
	Lay       func(size geom.Point, colours render.Palette) render.Page
	OnTapped  func(at geom.Point)
	OnDragged func(from, by geom.Point)
	// OnScrolled is given notches of the wheel, upwards.
	OnScrolled func(at geom.Point, notches float64)

	grabbed *geom.Point // where the drag in progress began
	shown   []render.Text
}

// NewStage returns a stage that is blank until it has a Lay.
func NewStage() *Stage {
	s := &Stage{}
	s.ExtendBaseWidget(s)
	return s
}

// Texts returns the texts of the page on show. They are drawn into rasters, so this is the only way to read them.
func (s *Stage) Texts() []render.Text { return s.shown }

// Tapped implements fyne.Tappable.
func (s *Stage) Tapped(e *fyne.PointEvent) {
	if s.OnTapped != nil {
		s.OnTapped(point(e.Position))
	}
}

// Dragged implements fyne.Draggable.
func (s *Stage) Dragged(e *fyne.DragEvent) {
	if s.OnDragged == nil {
		return
	}

	by := geom.Pt(float64(e.Dragged.DX), float64(e.Dragged.DY))
	if s.grabbed == nil {
		s.grabbed = new(point(e.Position).Sub(by))
		s.OnDragged(*s.grabbed, geom.Point{})
	}
	s.OnDragged(*s.grabbed, by)
}

// DragEnd implements fyne.Draggable.
func (s *Stage) DragEnd() { s.grabbed = nil }

// Scrolled implements fyne.Scrollable.
func (s *Stage) Scrolled(e *fyne.ScrollEvent) {
	if s.OnScrolled != nil {
		s.OnScrolled(point(e.Position), wheelNotches(e.Scrolled.DY))
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Stage) CreateRenderer() fyne.WidgetRenderer { return &stageRenderer{Stage: s} }

// stageRenderer keeps an object for each inset and text, and redraws only those that have changed.
type stageRenderer struct {
	*Stage
	insets  []*insetView
	texts   []*textView
	objects []fyne.CanvasObject
}

type insetView struct {
	render.Inset
	raster *canvas.Raster
	pixels *image.RGBA
	drawn  bool // whether pixels show the inset
}

// textView draws a text as a file has it. Fyne's own would have other widths.
type textView struct {
	// Text is placed within the raster.
	render.Text
	size   geom.Point
	raster *canvas.Raster
}

func (r *stageRenderer) Destroy()                     {}
func (r *stageRenderer) MinSize() fyne.Size           { return fyne.NewSize(300, 200) }
func (r *stageRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *stageRenderer) Layout(fyne.Size)             { r.Refresh() }

func (r *stageRenderer) Refresh() {
	var page render.Page
	size, least := r.Size(), r.MinSize()
	if r.Lay != nil && size.Width >= least.Width && size.Height >= least.Height {
		page = r.Lay(extent(size), palette())
	}

	r.shown = page.Texts

	before := len(r.objects)
	r.objects = r.objects[:0]
	for i, in := range page.Insets {
		if i == len(r.insets) {
			r.insets = append(r.insets, r.newInsetView())
		}
		r.insets[i].show(in)
		r.objects = append(r.objects, r.insets[i].raster)
	}
	for i, t := range page.Texts {
		if i == len(r.texts) {
			r.texts = append(r.texts, newTextView())
		}
		r.texts[i].show(t)
		r.objects = append(r.objects, r.texts[i].raster)
	}

	if len(r.objects) != before {
		canvas.Refresh(r.Stage)
	}
}

func (r *stageRenderer) newInsetView() *insetView {
	v := &insetView{}
	v.raster = canvas.NewRaster(func(w, h int) image.Image {
		if v.pixels == nil || v.pixels.Rect.Size() != image.Pt(w, h) {
			v.pixels = image.NewRGBA(image.Rect(0, 0, w, h))
			v.drawn = false
		}
		r.draw()
		return v.pixels
	})
	return v
}

// draw brings every inset up to date at once, on all the cores, when a frame asks for the first.
func (r *stageRenderer) draw() {
	var drawing sync.WaitGroup
	for _, v := range r.insets {
		if v.pixels != nil && !v.drawn {
			v.drawn = true
			drawing.Go(func() {
				clear(v.pixels.Pix)
				v.Draw(v.pixels)
			})
		}
	}
	drawing.Wait()
}

func (v *insetView) show(in render.Inset) {
	if sameInset(in, v.Inset) {
		return
	}

	v.Inset = in
	v.drawn = false
	v.raster.Move(position(in.Box.Min))
	v.raster.Resize(fyne.NewSize(float32(in.Box.Size().X), float32(in.Box.Size().Y)))
	v.raster.Refresh()
}

func sameInset(a, b render.Inset) bool {
	return a.Box == b.Box && a.View == b.View && a.Pen == b.Pen && a.Picture == b.Picture &&
		slices.EqualFunc(a.Scene, b.Scene, sameLayer)
}

func sameLayer(a, b render.Layer) bool {
	return sameStyle(a.Style, b.Style) && slices.EqualFunc(a.Polygons, b.Polygons, slices.Equal)
}

func sameStyle(a, b render.Style) bool {
	return a.Fill == b.Fill && a.Stroke == b.Stroke && a.Width == b.Width && a.Hatch == b.Hatch &&
		slices.Equal(a.Dash, b.Dash)
}

func newTextView() *textView {
	v := &textView{}
	v.raster = canvas.NewRaster(func(w, _ int) image.Image {
		page := render.Page{Size: v.size, Texts: []render.Text{v.Text}}
		return page.Image(float64(w) / v.size.X)
	})
	return v
}

// show places a text, and draws it again only if more than its place has changed.
func (v *textView) show(t render.Text) {
	// A multiple of 4 is a whole number of pixels at the usual scales, so the letters are not stretched.
	roundUp := func(length float64) float64 { return 4 * math.Ceil(length/4) }
	margin := math.Ceil(t.Size / 4) // for accents and overhangs
	width := t.Measure()
	if t.Width > 0 {
		width = min(width, t.Width)
	}
	size := geom.Pt(roundUp(width+2*margin+1), roundUp(t.Size+2*margin+1))

	within := geom.Pt(margin, size.Y/2)
	if t.Right {
		within.X = size.X - margin
	}
	corner := t.At.Sub(within)
	v.raster.Move(position(geom.Pt(math.Round(corner.X), math.Round(corner.Y))))

	t.At = within
	if t != v.Text {
		v.Text, v.size = t, size
		v.raster.Resize(fyne.NewSize(float32(size.X), float32(size.Y)))
		v.raster.Refresh()
	}
}
