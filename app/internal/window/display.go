//go:build cgo && !ci

package window

import (
	"image"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// roomOnDisplay returns the largest size at which a window, with its frame, fits beside the system's panels.
// It asks GLFW, since Fyne says nothing of displays.
func roomOnDisplay(window fyne.Window) (room fyne.Size, known bool) {
	var native *glfw.Window
	if desktop, ok := window.(interface{ RunWithContext(func()) }); ok {
		desktop.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	if native == nil {
		return fyne.Size{}, false
	}

	area := workAreaOf(native)
	left, top, right, bottom := native.GetFrameSize()
	scale := window.Canvas().Scale()
	width := float32(area.Dx()-left-right) / scale
	height := float32(area.Dy()-top-bottom) / scale
	return fyne.NewSize(float32(int(width)), float32(int(height))), !area.Empty()
}

// workAreaOf returns that of the display which has most of the window.
func workAreaOf(native *glfw.Window) image.Rectangle {
	corner := image.Pt(native.GetPos())
	window := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(native.GetSize()))}

	var best image.Rectangle
	mostShared := -1
	for _, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		area := image.Rect(x, y, x+width, y+height)
		overlap := area.Intersect(window)
		if shared := overlap.Dx() * overlap.Dy(); shared > mostShared {
			best, mostShared = area, shared
		}
	}
	return best
}
