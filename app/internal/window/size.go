package window

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/workspace"
)

var (
	firstSize = fyne.NewSize(1280, 720)
	// Sizes outside these are none that the window was left at.
	leastSize    = fyne.NewSize(400, 300)
	greatestSize = fyne.NewSize(8000, 8000)
)

// openingSize returns the size at which the window was last closed.
func (b *workbench) openingSize() fyne.Size {
	last := fyne.NewSize(b.preferences.Width, b.preferences.Height)
	if last.Max(leastSize).Min(greatestSize) != last {
		return firstSize
	}
	return last
}

// rememberSize passes over the size of a participant's or an audience's display.
func (b *workbench) rememberSize() {
	size := b.window.Canvas().Size()
	if b.window.FullScreen() {
		size = b.shell.windowed
	}
	b.changePreferences(func(p *workspace.Preferences) { p.Width, p.Height = size.Components() })
}
