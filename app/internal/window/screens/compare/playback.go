package compare

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// playTime is how long the whole timeline takes to play.
const playTime = 6 * time.Second

// seek pauses at a time from 0 to 1.
func (v *viewer) seek(at float64) {
	v.pause()
	v.view.At = at
	v.redraw()
}

func (v *viewer) togglePlay() {
	switch {
	case v.playing != nil:
		v.pause()
	case v.comparison.HasTimeline():
		v.play()
	}
}

// play goes on from the view's time, or starts again if that is the end.
func (v *viewer) play() {
	left := 1 - math.Mod(v.view.At, 1)
	animation := &fyne.Animation{Duration: time.Duration(left * float64(playTime)), Curve: fyne.AnimationLinear}
	animation.Tick = func(done float32) {
		if v.playing != animation { // a tick can still come after a pause
			return
		}
		v.view.At = 1 - left*float64(1-done)
		v.redraw()
		if done == 1 {
			v.pause()
		}
	}

	v.playing = animation
	v.playButton.SetIcon(theme.MediaPauseIcon())
	animation.Start()
}

func (v *viewer) pause() {
	if v.playing == nil {
		return
	}
	v.playing.Stop()
	v.playing = nil
	v.playButton.SetIcon(theme.MediaPlayIcon())
}
