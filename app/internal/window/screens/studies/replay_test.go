package studies

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/geom"
)

// stillDriver starts no animation, so that a test can tick it. Fyne's test driver would jump to its end.
type stillDriver struct{ fyne.Driver }

func (stillDriver) StartAnimation(*fyne.Animation) {}

type stillApp struct{ fyne.App }

func (a stillApp) Driver() fyne.Driver { return stillDriver{a.App.Driver()} }

func TestAReplayPlaysFromTheStartAndGoesOnAfterAPause(t *testing.T) {
	fyne.SetCurrentApp(stillApp{test.NewTempApp(t)})
	p := newPlayer()
	p.trial.Seconds = 8
	p.frames = []answers.Frame{{}, {Seconds: 4}}
	p.curve = []geom.Point{{}, {X: 0.5, Y: 0.25}}
	p.moveTo(1)
	shows := func(caption, button string) {
		t.Helper()
		if !strings.HasPrefix(p.caption.Text, caption) || p.playButton.Text != button {
			t.Fatalf("it shows %q and %q", p.caption.Text, p.playButton.Text)
		}
	}

	p.togglePlay()
	first := p.playing
	first.Tick(0.25)
	shows("2.0 s of 8.0 s: IoU 0.000", "Pause")

	p.togglePlay()
	first.Tick(0.5)
	shows("2.0 s of 8.0 s", "Play")

	p.speed.SetSelectedIndex(1)
	p.togglePlay()
	if seconds := p.playing.Duration.Seconds(); seconds != 1.5 {
		t.Errorf("the last 6 s take %v s at four times the speed", seconds)
	}
	p.playing.Tick(1)
	shows("8.0 s of 8.0 s: IoU 0.250", "Play")
}
