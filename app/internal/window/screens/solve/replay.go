package solve

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
)

// seek shows one step of the focused ghost, if it has that step.
func (gs *ghosts) seek(step int) {
	gs.stopPlaying()
	if step >= 0 && step < len(gs.focused.steps) {
		gs.focused.showStep(step)
	}
	gs.showDetails()
}

func (gs *ghosts) stopPlaying() {
	if gs.playing != nil {
		gs.playing.Stop()
		gs.playing = nil
	}
}

func (gs *ghosts) replayFocused() {
	gs.stopPlaying()
	gs.focused.showStep(noStep)
	gs.play()
}

// play glides the focused ghost through the steps that it has not shown yet, and rests on the kept one.
func (gs *ghosts) play() {
	gs.playing = nil

	g := gs.focused
	switch {
	case g.shownStep+1 < len(g.steps):
		gs.glideToNextStep(g)
	case !g.running:
		gs.seek(refine.Kept(g.steps))
	}
}

func (gs *ghosts) glideToNextStep(g *ghost) {
	from := g.pieces
	g.showStep(g.shownStep + 1)
	to := g.pieces
	g.pieces = between(from, to, 0)
	gs.showDetails()

	var glide *fyne.Animation
	glide = fyne.NewAnimation(glideTime(g.steps, g.shownStep), func(t float32) {
		if gs.playing != glide { // a frame may still come after Stop
			return
		}

		g.pieces = between(from, to, float64(t))
		gs.draw()
		if t == 1 {
			g.pieces = to
			gs.play()
		}
	})
	gs.playing = glide
	glide.Start()
}

// glideTime hurries the moves of a search, which may be many, so that all take about six seconds.
func glideTime(steps []refine.Step, i int) time.Duration {
	if steps[i].Stage != refine.BySearch {
		return 700 * time.Millisecond
	}
	share := 6 * time.Second / time.Duration(len(steps))
	return min(max(share, 60*time.Millisecond), 300*time.Millisecond)
}

// between returns the poses part of the way from one answer to another with the same pieces.
func between(from, to []tangram.Piece, t float64) []tangram.Piece {
	if len(from) != len(to) {
		return to
	}

	poses := slices.Clone(to)
	for i, start := range from {
		end := to[i]
		shortestTurn := geom.Wrap(end.Angle-start.Angle, start.Kind.Period())
		poses[i].Pos = start.Pos.Add(end.Pos.Sub(start.Pos).Mul(t))
		poses[i].Angle = end.Angle - shortestTurn*(1-t)
		poses[i].Size = start.Size + (end.Size-start.Size)*t
	}
	return poses
}
