//go:build cgo && !ci

package window

import (
	"image"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// keepWithinDisplay shrinks a window that was given this size until it fits, with its frame, beside the system's
// panels. It asks GLFW, since Fyne says nothing of displays, and knows the scale only once the window is on one.
func keepWithinDisplay(window fyne.Window, size fyne.Size) {
	var native *glfw.Window
	if desktop, ok := window.(interface{ RunWithContext(func()) }); ok {
		desktop.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	if native == nil {
		return
	}

	left, top, right, bottom := native.GetFrameSize()
	room := workAreaOf(native)
	room.Min = room.Min.Add(image.Pt(left, top))
	room.Max = room.Max.Sub(image.Pt(right, bottom))

	scale := window.Canvas().Scale()
	inUnits := func(pixels int) float32 { return float32(int(float32(pixels) / scale)) }
	fitted := size.Min(fyne.NewSize(inUnits(room.Dx()), inUnits(room.Dy())))
	if room.Empty() || fitted == size {
		return
	}

	window.Resize(fitted)
	if hasPosition() {
		spare := room.Size().Sub(image.Pt(int(fitted.Width*scale), int(fitted.Height*scale)))
		native.SetPos(room.Min.X+spare.X/2, room.Min.Y+spare.Y/2)
	}
}

// hasPosition is false under Wayland, which neither says where a window is nor lets it be moved.
func hasPosition() bool { return glfw.GetPlatform() != glfw.PlatformWayland }

// workAreaOf returns that of the display which has most of the window.
func workAreaOf(native *glfw.Window) image.Rectangle {
	window := image.Rectangle{Max: image.Pt(native.GetSize())}
	if hasPosition() {
		window = window.Add(image.Pt(native.GetPos()))
	}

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
