package window

import "time"

// settling is when to look again after asking for another size. A window manager answers in its own time,
// and Fyne does not say when it has.
var settling = []time.Duration{100 * time.Millisecond, 300 * time.Millisecond, time.Second, 3 * time.Second}

func (sh *shell) whileSettling(do func()) {
	for _, delay := range settling {
		sh.After(delay, do)
	}
}

// fillDisplay paints again as the window settles. The first frame after a change of size can go to a surface that
// still has the old size, and a page at rest would stay there, away from where it takes clicks.
func (sh *shell) fillDisplay() {
	if !sh.Window.FullScreen() && time.Now().After(sh.windowedBy) {
		sh.windowed = sh.Window.Canvas().Size()
	}
	sh.Window.SetFullScreen(true)
	sh.whileSettling(sh.repaint)
}

// returnToWindow restores the size itself, since Fyne takes a late event from the full display for the user's choice.
// A window manager may then cut that down to what fits beside its panels, so any other size is corrected.
func (sh *shell) returnToWindow() {
	sh.windowedBy = time.Now().Add(settling[len(settling)-1])
	sh.Window.SetFullScreen(false)
	sh.whileSettling(func() {
		if !sh.Window.FullScreen() && sh.Window.Canvas().Size() != sh.windowed {
			sh.Window.Resize(sh.windowed)
		}
		sh.repaint()
	})
}

func (sh *shell) repaint() { sh.Window.Canvas().Refresh(sh.status.word) }
