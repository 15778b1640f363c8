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

// replay shows any moment of the selected participant's trials, over a plot of IoU against time.
func (p *people) replay() {
	report, err := results.LoadParticipant(p.Store, p.open, p.reports[p.selected].Participant)
	if p.Failed(err) {
		return
	}
	picture, plot := widgets.NewPicture(fyne.NewSquareSize(340)), widgets.NewPicture(fyne.NewSize(300, 70))
	scrubber, caption, trials := widget.NewSlider(0, 1), widget.NewLabel(""), &widget.Select{}
	scrubber.Step = 0.005
	if report.Finished = slices.DeleteFunc(report.Finished, func(res results.Trial) bool { return !res.Answer.Item.Kind().OnBoard() }); len(report.Finished) == 0 {
		p.Hint("This participant has only answered questions. Their answers and times are in the export.")
		return
	}
	for _, res := range report.Finished {
		trials.Options = append(trials.Options, fmt.Sprintf("%d. %s, %s, %s: %s, IoU %s", res.Number, res.Phase, res.Condition, res.ID, res.Outcome, score.Decimals(res.Answer.Value)))
	}
	trials.OnChanged = func(string) {
		res := report.Finished[trials.SelectedIndex()]
		frames := res.Frames()
		curve := make([]geom.Point, len(frames))
		for i, f := range frames {
			curve[i] = geom.Pt(f.Seconds/max(res.Seconds, 0.001), score.IoU(res.Truth, f.Pieces))
		}
		scrubber.OnChanged = func(share float64) {
			at := len(frames) - 1
			if later := slices.IndexFunc(frames, func(f answers.Frame) bool { return f.Seconds > share*res.Seconds+1e-6 }); later > 0 {
				at = later - 1
			}
			caption.SetText(fmt.Sprintf("%.1f s of %.1f s: IoU %s. The plot shows IoU, from 0 to 1, over time.", share*res.Seconds, res.Seconds, score.Decimals(curve[at].Y)))
			plot.ShowCurve(curve, share)
			picture.ShowCanvas(func(colours render.Palette) render.Scene {
				return append(colours.Target(tangram.Region(res.Truth)), colours.PieceLayers(frames[at].Pieces)...)
			})
		}
		scrubber.Value = 1
		scrubber.Refresh()
		scrubber.OnChanged(1)
	}
	trials.SetSelectedIndex(0)
	p.Show(dialog.NewCustom("Replay of "+report.ID, "Close", container.NewBorder(trials, container.NewVBox(plot, scrubber, caption), nil, nil, picture), p.Window), fyne.NewSize(760, 660))
}
