package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
)

// Timeline plots the IoU of each step of a refinement: a dot for a model's
// round or an agent's move, and an open square for a move of the search or the polish.
type Timeline struct {
	Picture
	// OnPicked is called with the step that is clicked or dragged to.
	OnPicked func(step int)
	steps    int
}

const timelineInset = 9

// NewTimeline returns an empty timeline.
func NewTimeline() *Timeline {
	t := &Timeline{Picture: Picture{minSize: fyne.NewSize(120, 46)}}
	t.ExtendBaseWidget(t)
	return t
}

// ShowSteps plots the steps, with a ring around the current one.
func (t *Timeline) ShowSteps(steps []refine.Step, current int) {
	t.steps = len(steps)
	t.scene = func(colours render.Palette, size geom.Point) render.Scene {
		return timelineScene(steps, current, colours, size)
	}
	t.Refresh()
}

func timelineScene(steps []refine.Step, current int, colours render.Palette, size geom.Point) render.Scene {
	width, height := size.X-2*timelineInset, size.Y-2*timelineInset
	intervals := float64(max(len(steps)-1, 1))
	at := func(i int) geom.Point {
		return geom.Pt(timelineInset+width*float64(i)/intervals, size.Y-timelineInset-height*steps[i].IoU)
	}

	var line, rounds, moves, ring geom.Region
	for i, step := range steps {
		line = append(line, geom.Polygon{at(max(i-1, 0)), at(i)})
		switch step.Stage {
		case refine.ByModel:
			rounds = append(rounds, render.Disc(at(i), 4.5, 16))
		case refine.ByMove:
			rounds = append(rounds, render.Disc(at(i), 3, 12))
		default:
			moves = append(moves, squareAround(at(i), 3))
		}
		if i == current {
			ring = append(ring, render.Disc(at(i), 8.5, 24))
		}
	}

	ink := themed(theme.ColorNameForeground)
	return render.Scene{
		paperLayer(colours, size),
		layer(line, render.Style{Stroke: themed(theme.ColorNamePlaceHolder), Width: 1}),
		layer(ring, render.Style{Fill: themed(theme.ColorNamePrimary)}),
		layer(rounds, render.Style{Fill: ink}),
		layer(moves, render.Style{Fill: colours.Paper, Stroke: ink, Width: 1.2}),
	}
}

// Tapped implements fyne.Tappable.
func (t *Timeline) Tapped(e *fyne.PointEvent) {
	if t.OnPicked == nil || t.steps == 0 {
		return
	}

	share := (e.Position.X - timelineInset) / (t.Size().Width - 2*timelineInset)
	share = min(max(share, 0), 1)
	nearest := int(share*float32(t.steps-1) + 0.5)
	t.OnPicked(nearest)
}

// Dragged implements fyne.Draggable.
func (t *Timeline) Dragged(e *fyne.DragEvent) { t.Tapped(&e.PointEvent) }

// DragEnd implements fyne.Draggable.
func (t *Timeline) DragEnd() {}
