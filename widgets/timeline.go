package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
)

// Timeline plots the IoU of each step of a refinement: a dot for a model's
// round and an open square for a move of the search or the polish.
type Timeline struct {
	Picture
	// OnPicked is called with the step that is clicked or dragged to.
	OnPicked func(step int)
	steps    int
}

const timelineInset = 9

// NewTimeline returns an empty timeline.
func NewTimeline() *Timeline {
	t := &Timeline{Picture: Picture{least: fyne.NewSize(120, 46)}}
	t.ExtendBaseWidget(t)
	return t
}

// ShowSteps plots the steps, with a ring around the current one.
func (t *Timeline) ShowSteps(steps []refine.Step, current int) {
	t.steps = len(steps)
	t.scene = func(colours render.Palette, size geom.Point) render.Scene {
		at := func(i int) geom.Point {
			return geom.Pt(timelineInset+(size.X-2*timelineInset)*float64(i)/float64(max(len(steps)-1, 1)), size.Y-timelineInset-(size.Y-2*timelineInset)*steps[i].IoU)
		}
		scene := render.Scene{layer(geom.Region{geom.Rect{Max: size}.Polygon()}, render.Style{Fill: colours.Paper})}
		var line, rounds, moves, ring geom.Region
		for i, step := range steps {
			line = append(line, geom.Polygon{at(max(i-1, 0)), at(i)})
			if step.Stage != refine.ByModel {
				moves = append(moves, geom.Rect{Min: at(i), Max: at(i)}.Grow(3).Polygon())
			} else {
				rounds = append(rounds, render.Disc(at(i), 4.5, 16))
			}
			if i == current {
				ring = append(ring, render.Disc(at(i), 8.5, 24))
			}
		}
		ink := themed(theme.ColorNameForeground)
		return append(scene, layer(line, render.Style{Stroke: themed(theme.ColorNamePlaceHolder), Width: 1}), layer(ring, render.Style{Fill: themed(theme.ColorNamePrimary)}),
			layer(rounds, render.Style{Fill: ink}), layer(moves, render.Style{Fill: colours.Paper, Stroke: ink, Width: 1.2}))
	}
	t.Refresh()
}

// Tapped implements fyne.Tappable.
func (t *Timeline) Tapped(e *fyne.PointEvent) {
	if t.OnPicked != nil && t.steps > 0 {
		share := (e.Position.X - timelineInset) / (t.Size().Width - 2*timelineInset)
		t.OnPicked(int(min(max(share, 0), 1)*float32(t.steps-1) + 0.5))
	}
}

// Dragged implements fyne.Draggable.
func (t *Timeline) Dragged(e *fyne.DragEvent) { t.Tapped(&e.PointEvent) }

// DragEnd implements fyne.Draggable.
func (t *Timeline) DragEnd() {}
