//go:build cgo && !ci

package ui

import (
	"fyne.io/fyne/v2/driver"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// glfwWindow is Fyne's window on a desktop.
type glfwWindow interface {
	driver.NativeWindow
	RunWithContext(func())
}

// watchEscape calls before whenever Escape is pressed, and then lets Fyne handle the key.
// It listens to GLFW, since Fyne tells only the focused widget of a key.
func (h *Host) watchEscape(before func()) (stop func()) {
	var native *glfw.Window
	if window, ok := h.Window.(glfwWindow); ok && h.Started {
		window.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	if native == nil {
		return func() {}
	}

	var next glfw.KeyCallback
	next = native.SetKeyCallback(func(w *glfw.Window, key glfw.Key, code int, act glfw.Action, held glfw.ModifierKey) {
		if key == glfw.KeyEscape && act == glfw.Press {
			before()
		}
		next(w, key, code, act, held)
	})
	return func() { native.SetKeyCallback(next) }
}
