package widgets

import (
	"math"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// The actions of a board's gestures, as they are stored.
const (
	moveAction    = "move"
	rotateAction  = "rotate"
	resizeAction  = "resize"
	flipAction    = "flip"
	putBackAction = "put back"
)

// adjust changes the selected pieces, if the field is free. A run of like
// changes, from a held key or the wheel, is one gesture: it ends with the key
// or the drag, with a different action, or after a pause.
func (b *Board) adjust(action string, field tangram.Fields, change func(edit.Group) edit.Group) {
	group := b.Editor().Group()
	if len(group) == 0 || !b.Editor().Free().Has(field) {
		return
	}
	endsOtherGesture := !b.dragging() && b.action != action
	if b.drag.kind == banding || endsOtherGesture {
		b.Finish()
	}

	b.Editor().PoseGroup(change(group))
	if !b.inGesture() {
		b.action = action
		b.piecesHidden = false
		b.Refresh() // takes the pieces out of the resting raster
	}
	b.changed()

	if !b.dragging() {
		b.finishAfterPause()
	}
}

// Nudge moves the selected pieces, without snapping.
func (b *Board) Nudge(by geom.Point) {
	b.adjust(moveAction, tangram.Pos, func(g edit.Group) edit.Group { return g.Moved(by) })
}

// Turn turns the selected pieces clockwise by so many steps, and a lone one onto a multiple of
// the step. Without steps it turns 5° for each, and a fine turn is 0.5°.
func (b *Board) Turn(steps float64, fine bool) {
	turn := func(g edit.Group) edit.Group {
		if len(g) > 1 {
			return g.Turned(b.stepped(0, steps, fine))
		}
		p := g[0]
		p.Angle = math.Mod(b.stepped(p.Angle, steps, fine)+3600, 360) // whole turns are added, since Mod keeps a minus sign
		return edit.Group{p}
	}

	if !fine {
		turn = b.seating(turn)
	}
	b.adjust(rotateAction, tangram.Angle, turn)
}

// stepped returns the angle so many steps on from another.
func (b *Board) stepped(angle, steps float64, fine bool) float64 {
	switch step := b.aids.Step; {
	case fine:
		return angle + steps/2
	case step == 0:
		return angle + 5*steps
	case steps > 0:
		return step * (math.Floor(angle/step+1e-6) + steps)
	default:
		return step * (math.Ceil(angle/step-1e-6) + steps)
	}
}

// Grow multiplies the size of the selected pieces, about their centre.
func (b *Board) Grow(factor float64) {
	b.adjust(resizeAction, tangram.Size, func(g edit.Group) edit.Group { return g.Scaled(factor) })
}

// Flip mirrors the selected pieces left to right on the screen, as one shape.
func (b *Board) Flip() {
	b.adjust(flipAction, tangram.Flip, b.seating(edit.Group.Mirrored))
	if !b.dragging() {
		b.Finish()
	}
}

// Settle takes the selected piece from the tray, or else snaps the selection to what is near, if snapping is on.
func (b *Board) Settle() {
	const (
		reach    = 0.3 // on the canvas
		degrees  = 6
		anyField = 0
	)
	i := b.Editor().Selected()
	if i < 0 {
		return
	}

	b.adjust(moveAction, anyField, func(g edit.Group) edit.Group {
		if b.Editor().Board()[i].InTray {
			return g // posing it as it is takes it out
		}

		guides, free := b.guides(), b.Editor().Free()
		if len(g) == 1 {
			p := g[0].With(free, guides.Turn(g[0], degrees))
			g = edit.Group{p.With(free, guides.Resize(p, reach/3))}
		} else if free.Has(tangram.Angle) {
			g = aligned(g, guides, degrees)
		}
		return guides.MoveGroup(g, reach)
	})
	b.Finish()
}

// PutBack returns the selected pieces to the tray.
func (b *Board) PutBack() {
	b.Finish()
	b.Editor().PutBack()
	b.report(b.Editor().Finish(putBackAction))
}

// moveTo, turnTo and resizeTo follow a drag to a point of the canvas.
func (b *Board) moveTo(at geom.Point) {
	centre := b.drag.group.Centre().Add(at.Sub(b.drag.from))
	b.adjust(moveAction, tangram.Pos, func(g edit.Group) edit.Group {
		loose := g.CentredOn(centre)
		b.lastSnap = snap{loose: loose, snapped: b.guides().MoveGroup(loose, b.reach())}
		return b.lastSnap.snapped
	})
}

func (b *Board) turnTo(at geom.Point) {
	const degrees = 3 // within which it snaps

	d := b.drag
	onStep := func(angle float64) float64 {
		if step := b.aids.Step; step > 0 && !shiftHeld() {
			return step * math.Round(angle/step)
		}
		return angle
	}

	b.adjust(rotateAction, tangram.Angle, func(g edit.Group) edit.Group {
		if len(g) > 1 {
			centre := d.group.Centre()
			turned := d.group.Turned(onStep(at.Sub(centre).Angle() - d.from.Sub(centre).Angle()))
			return aligned(turned, b.guides(), degrees)
		}

		p := g[0]
		p.Angle = onStep(d.group[0].Angle + at.Sub(p.Pos).Angle() - d.from.Sub(p.Pos).Angle())
		p = b.guides().Turn(p, degrees)
		p.Angle = math.Mod(p.Angle+720, 360)
		return edit.Group{p}
	})
}

func (b *Board) resizeTo(at geom.Point) {
	d := b.drag
	b.adjust(resizeAction, tangram.Size, func(g edit.Group) edit.Group {
		if len(g) > 1 {
			centre := d.group.Centre()
			return d.group.Scaled(at.Dist(centre) / d.from.Dist(centre))
		}

		// The grabbed point follows the pointer. The floor keeps a grab near the centre from being too keen.
		p, start := g[0], d.group[0]
		grabbedAt := d.from.Dist(p.Pos)
		lever := max(grabbedAt/start.Size, 0.4)
		p.Size = start.Size + (at.Dist(p.Pos)-grabbedAt)/lever
		return edit.Group{b.guides().Resize(p, b.reach()/2)}
	})
}
