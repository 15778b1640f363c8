//go:build !cgo || ci

package window

import "fyne.io/fyne/v2"

// roomOnDisplay knows nothing in a build that has no real window.
func roomOnDisplay(fyne.Window) (room fyne.Size, known bool) { return fyne.Size{}, false }
