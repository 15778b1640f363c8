//go:build !cgo || ci

package window

import "fyne.io/fyne/v2"

// keepWithinDisplay does nothing in a build that has no real window.
func keepWithinDisplay(fyne.Window, fyne.Size) {}
