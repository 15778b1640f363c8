package compare

import (
	"io"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// pngScale is how many pixels a PNG has to each of the page's.
const pngScale = 2

// Formats returns the extensions that Write takes.
func Formats() []string { return append(render.Formats(), ".gif") }

// Write saves a view in the format of the extension, in the light colours whatever the window's. A GIF plays the
// timeline. The page is less high than the size if the panels would leave a blank band.
func (c *Comparison) Write(w io.Writer, extension string, v View, size geom.Point) error {
	v.Palette = render.Light()
	size.Y -= c.Page(v, size).spareHeight

	if strings.EqualFold(extension, ".gif") {
		return c.writeGIF(w, v, size)
	}
	return c.Page(v, size).Write(w, extension, pngScale)
}
