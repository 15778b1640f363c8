//go:build cgo && !ci

package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// glfwWindow is Fyne's window on a desktop.
type glfwWindow interface {
	driver.NativeWindow
	RunWithContext(func())
}

// listener hears a window's input from GLFW, since Fyne tells only the focused widget of a key.
type listener struct {
	host    *Host
	onInput func()
}

// listeners has one for each window, which outlives the hosts of its workspaces. It is for the UI thread.
var listeners = map[fyne.Window]*listener{}

// controlKeys are those that work a list, a tick box or a slider, and those that only change another key.
var controlKeys = []glfw.Key{
	glfw.KeyUp, glfw.KeyDown, glfw.KeyLeft, glfw.KeyRight, glfw.KeySpace, glfw.KeyTab, glfw.KeyEnter, glfw.KeyKPEnter,
	glfw.KeyLeftShift, glfw.KeyRightShift, glfw.KeyLeftControl, glfw.KeyRightControl,
	glfw.KeyLeftAlt, glfw.KeyRightAlt, glfw.KeyLeftSuper, glfw.KeyRightSuper,
}

// Listen keeps a focused widget from swallowing Escape and the screen's keys. It calls onInput, unless that is nil,
// after every key and click, and before a click can open a menu.
func (h *Host) Listen(onInput func()) {
	if !h.Started {
		return
	}

	l := listeners[h.Window]
	if l == nil {
		l = &listener{}
		l.attach(h.Window)
		listeners[h.Window] = l
	}
	if l.host != h || onInput != nil {
		l.host, l.onInput = h, onInput
	}
}

func (l *listener) attach(window fyne.Window) {
	var native *glfw.Window
	if window, ok := window.(glfwWindow); ok {
		window.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	if native == nil {
		return
	}

	var fyneKey glfw.KeyCallback
	fyneKey = native.SetKeyCallback(func(w *glfw.Window, key glfw.Key, code int, act glfw.Action, held glfw.ModifierKey) {
		if act == glfw.Press {
			l.beforeKey(key, held)
		}
		fyneKey(w, key, code, act, held)
		l.heard()
	})

	var fyneClick glfw.MouseButtonCallback
	click := func(w *glfw.Window, button glfw.MouseButton, act glfw.Action, held glfw.ModifierKey) {
		if act == glfw.Press {
			l.heard()
		}
		fyneClick(w, button, act, held)
		l.heard()
	}
	fyneClick = native.SetMouseButtonCallback(click)
}

func (l *listener) beforeKey(key glfw.Key, held glfw.ModifierKey) {
	isShortcut := held&(glfw.ModControl|glfw.ModAlt|glfw.ModSuper) != 0
	if key == glfw.KeyEscape {
		l.host.leaveDialogsWidget()
	}
	if !isShortcut && !slices.Contains(controlKeys, key) {
		l.host.leaveControl()
	}
}

func (l *listener) heard() {
	if l.onInput != nil && l.host.Context.Err() == nil {
		l.onInput()
	}
}

// leaveDialogsWidget takes the keyboard from whatever has it in a dialog. An open menu or drop-down list keeps it.
func (h *Host) leaveDialogsWidget() {
	canvas := h.Window.Canvas()
	if _, isMenu := canvas.Focused().(*widget.PopUpMenu); !isMenu && h.openDialogs > 0 {
		canvas.Unfocus()
	}
}

// leaveControl gives the keyboard back to the screen if a control has it that has no use for letters.
// A participant's keys are left as they are.
func (h *Host) leaveControl() {
	if h.hasOverlay() || h.Screen == nil || h.Confined() {
		return
	}

	canvas := h.Window.Canvas()
	switch canvas.Focused().(type) {
	case textField:
	case collection, dropDown, radioButton, selectableLabel,
		*widget.Check, *widget.Slider, *widget.Button, *widget.Hyperlink:
		canvas.Unfocus()
		h.Refocus()
	}
}

// These tell Fyne's private widgets, and ours that extend its public ones, by their methods.
type (
	textField       interface{ SetPlaceHolder(string) }
	collection      interface{ UnselectAll() } // a list, grid, table or tree
	dropDown        interface{ ClearSelected() }
	radioButton     interface{ SetSelected(bool) }
	selectableLabel interface{ SelectedText() string }
)
