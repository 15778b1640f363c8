package compare

import (
	"fmt"
	"io"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// Formats returns the extensions that Write and WriteFigure take.
func Formats() []string { return append(render.Formats(), ".gif") }

// FormatsOf leaves out GIF if nothing moves in the view.
func (c *Comparison) FormatsOf(v View) []string {
	if !c.moves(v) {
		return render.Formats()
	}
	return Formats()
}

// ParseSize returns the size with this name.
func ParseSize(name string) (Size, error) {
	var names []string
	for _, size := range Sizes() {
		if size.Name == name {
			return size, nil
		}
		names = append(names, size.Name)
	}
	return Size{}, fmt.Errorf("there is no size %q: use %s", name, strings.Join(names, ", "))
}

// PixelScale returns how many pixels a file has to each of the figure's, or 0 for a format that has none.
// A column's PNG is fine enough for print, and a slide's is 1920 by 1080.
func (s Size) PixelScale(extension string) float64 {
	png, gif := 4.0, 2.0
	if s == SlideSize {
		png, gif = 1.5, 1
	}

	switch strings.ToLower(extension) {
	case ".png":
		return png
	case ".gif":
		return gif
	}
	return 0
}

// WriteFigure saves a view in the format of the extension, in the light colours whatever the window's. A GIF plays
// the timeline.
func (c *Comparison) WriteFigure(w io.Writer, extension string, v View, size Size) error {
	v.Palette = render.Light()
	figure := func(v View) *Page { return c.Figure(v, size) }

	if strings.EqualFold(extension, ".gif") {
		return c.writeGIF(w, v, figure, size.PixelScale(extension))
	}
	return figure(v).Write(w, extension, size.PixelScale(extension))
}

// Write is WriteFigure for any size in pixels, of which a PNG has twice as many. The page is less high than the size
// if the panels would leave a blank band.
func (c *Comparison) Write(w io.Writer, extension string, v View, size geom.Point) error {
	v.Palette = render.Light()
	size.Y -= c.Page(v, size).spareHeight
	page := func(v View) *Page { return c.Page(v, size) }

	if strings.EqualFold(extension, ".gif") {
		return c.writeGIF(w, v, page, 1)
	}
	return page(v).Write(w, extension, 2)
}
