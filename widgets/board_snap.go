package widgets

import (
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// seatReach is how far on the canvas a turned piece moves to lie along its neighbours, with the whole canvas in view.
// It is more than a drag's reach, since a piece that still faces the wrong way can only be aimed roughly.
const seatReach = 0.6

// snap is some pieces where the user put them, and where snapping left them.
type snap struct{ loose, snapped edit.Group }

// guides returns what the selected pieces may snap to.
func (b *Board) guides() edit.Guides {
	if !b.aids.Snap || controlHeld() {
		return nil
	}
	return b.outline.WithRest(b.Editor().Board(), b.Editor().Selection())
}

// reach is how far on the canvas a dragged piece snaps.
func (b *Board) reach() float64 { return snapReach / b.view.scale() }

func aligned(g edit.Group, guides edit.Guides, degrees float64) edit.Group {
	if turn := guides.Alignment(g, degrees); turn != 0 {
		return g.Turned(turn)
	}
	return g
}

// seating makes a turn or a flip snap the pieces again, on an assisted board.
func (b *Board) seating(reorient func(edit.Group) edit.Group) func(edit.Group) edit.Group {
	return func(g edit.Group) edit.Group { return b.seated(g, reorient(g)) }
}

// seatTurned ends a drag of the turn handle. Until then the pieces keep still under the pointer.
func (b *Board) seatTurned() {
	editor := b.Editor()
	if turned := editor.Group(); !samePoses(turned, b.drag.group) {
		editor.PoseGroup(b.seated(b.drag.group, turned))
	}
}

// seated snaps pieces that have been turned or flipped. It starts from where the user last put them and not from
// where they snapped to, so that no number of turns can walk them away.
func (b *Board) seated(before, after edit.Group) edit.Group {
	editor := b.Editor()
	guides := b.guides()
	inTray := editor.Board()[editor.Selected()].InTray
	if !b.puzzle.Assisted || !editor.Free().Has(tangram.Pos) || len(guides) == 0 || inTray {
		return after
	}

	loose := after
	if slices.Equal(before, b.lastSnap.snapped) {
		loose = after.CentredOn(b.lastSnap.loose.Centre())
	}

	snapped, flush := guides.Seat(loose, seatReach/max(1, b.view.zoom))
	if !flush {
		snapped = guides.MoveGroup(loose, b.reach())
	}
	b.lastSnap = snap{loose: loose, snapped: snapped}
	return snapped
}
