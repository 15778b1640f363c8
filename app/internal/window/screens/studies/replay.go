package studies

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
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

	controls := container.NewVBox(player.plot, player.scrubber, player.caption)
	content := container.NewBorder(picker, controls, nil, nil, player.picture)
	title := "Replay of " + nameOf(who)
	p.Show(dialog.NewCustom(title, "Close", content, p.Window), fyne.NewSize(760, 640))
}

// player shows any moment of a trial, over a plot of IoU against time.
type player struct {
	picture, plot *widgets.Picture
	scrubber      *widget.Slider
	caption       *widget.Label

	trial  results.Trial
	frames []answers.Frame
	// curve has, for each frame, its share of the trial's time and its IoU.
	curve []geom.Point
}

func newPlayer() *player {
	p := &player{
		picture:  widgets.NewPicture(fyne.NewSquareSize(340)),
		plot:     widgets.NewPicture(fyne.NewSize(300, 70)),
		scrubber: widget.NewSlider(0, 1),
		caption:  widget.NewLabel(""),
	}
	p.scrubber.Step = 0.005
	p.scrubber.OnChanged = p.seek
	return p
}

// open shows the end of a trial.
func (p *player) open(t results.Trial) {
	p.trial = t
	p.frames = t.Frames()
	p.curve = make([]geom.Point, len(p.frames))
	for i, f := range p.frames {
		p.curve[i] = geom.Pt(f.Seconds/max(t.Seconds, 0.001), score.IoU(t.Truth, f.Pieces))
	}

	p.scrubber.Value = 1
	p.scrubber.Refresh()
	p.seek(1)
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
