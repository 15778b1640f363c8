package studies

import (
	"fmt"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// replay opens the selected participant's trials with pieces in a player.
func (p *people) replay() {
	who, err := results.LoadParticipant(p.Store, p.selected.Study, p.selected.Participant)
	if p.Failed(err) {
		return
	}
	trials := slices.DeleteFunc(who.Finished, func(t results.Trial) bool { return !t.Answer.Item.Kind().OnBoard() })
	if len(trials) == 0 {
		p.Hint("This participant has only answered questions. Their answers and times are in the export.")
		return
	}

	player := newPlayer()
	picker := &widget.Select{}
	for _, t := range trials {
		picker.Options = append(picker.Options, trialInWords(t))
	}
	picker.OnChanged = func(string) { player.open(trials[picker.SelectedIndex()]) }
	picker.SetSelectedIndex(0)

	play := ui.AtLeast(84, player.playButton) // as wide as when it says Pause
	transport := container.NewBorder(nil, nil, play, ui.Outlined(player.speed), player.scrubber)
	controls := container.NewVBox(player.plot, transport, player.caption)
	content := container.NewBorder(ui.Outlined(picker), controls, nil, nil, player.picture)
	box := p.ShowContent("Replay of "+nameOf(who), content, fyne.NewSize(760, 700))
	box.SetOnClosed(player.pause)
}

// player shows any moment of a trial, over a plot of IoU against time.
type player struct {
	picture, plot *widgets.Picture
	scrubber      *widget.Slider
	caption       *widget.Label
	playButton    *widget.Button
	speed         *ui.DropDown[float64]
	playing       *fyne.Animation // nil while it is paused

	trial  results.Trial
	frames []answers.Frame
	// curve has, for each frame, its share of the trial's time and its IoU.
	curve []geom.Point
}

func newPlayer() *player {
	p := &player{
		picture:  widgets.NewPicture(fyne.NewSquareSize(180)),
		plot:     widgets.NewPicture(fyne.NewSize(300, 60)),
		scrubber: widget.NewSlider(0, 1),
		caption:  widget.NewLabel(""),
	}
	p.scrubber.Step = 0.005
	p.scrubber.OnChanged = func(share float64) {
		p.pause()
		p.seek(share)
	}

	p.playButton = ui.Primary(widget.NewButtonWithIcon("Play", theme.MediaPlayIcon(), p.togglePlay))
	p.speed = ui.NewDropDown[float64](func() {
		if p.playing != nil {
			p.pause()
			p.play()
		}
	})
	p.speed.Add("Real time", 1).Add("4 times as fast", 4).Add("16 times as fast", 16).FitOptions()
	return p
}

func (p *player) togglePlay() {
	if p.playing == nil {
		p.play()
	} else {
		p.pause()
	}
}

// play goes on from the scrubber, or starts again if that is at the end.
func (p *player) play() {
	left := 1 - math.Mod(p.scrubber.Value, 1)
	seconds := left * p.trial.Seconds / p.speed.Value()

	animation := &fyne.Animation{Duration: time.Duration(seconds * float64(time.Second)), Curve: fyne.AnimationLinear}
	animation.Tick = func(done float32) {
		if p.playing != animation { // a tick can still come after a pause
			return
		}
		p.moveTo(1 - left*float64(1-done))
		if done == 1 {
			p.pause()
		}
	}

	p.playing = animation
	p.playButton.Icon = theme.MediaPauseIcon()
	p.playButton.SetText("Pause")
	animation.Start()
}

func (p *player) pause() {
	if p.playing == nil {
		return
	}
	p.playing.Stop()
	p.playing = nil
	p.playButton.Icon = theme.MediaPlayIcon()
	p.playButton.SetText("Play")
}

// moveTo is seek, and takes the scrubber along.
func (p *player) moveTo(share float64) {
	p.scrubber.Value = share
	p.scrubber.Refresh()
	p.seek(share)
}

// open shows the end of a trial.
func (p *player) open(t results.Trial) {
	p.pause()
	p.trial = t
	p.frames = t.Frames()
	p.curve = make([]geom.Point, len(p.frames))
	for i, f := range p.frames {
		p.curve[i] = geom.Pt(f.Seconds/max(t.Seconds, 0.001), score.IoU(t.Truth, f.Pieces))
	}

	p.moveTo(1)
}

// seek shows the board after a share of the trial's time.
func (p *player) seek(share float64) {
	seconds := share * p.trial.Seconds
	at := len(p.frames) - 1
	later := slices.IndexFunc(p.frames, func(f answers.Frame) bool { return f.Seconds > seconds+1e-6 })
	if later > 0 {
		at = later - 1
	}

	p.caption.SetText(fmt.Sprintf("%.1f s of %.1f s: IoU %s. The plot shows IoU, from 0 to 1, over time.",
		seconds, p.trial.Seconds, score.Decimals(p.curve[at].Y)))
	p.plot.ShowCurve(p.curve, share)

	target, pieces := tangram.Region(p.trial.Truth), p.frames[at].Pieces
	p.picture.ShowCanvas(func(colours render.Palette) render.Scene {
		return append(colours.Target(target), colours.PieceLayers(pieces)...)
	})
}
