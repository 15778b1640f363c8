package solve

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/widgets"
)

const (
	ownName = "Your pieces"
	// shortList is the most ghosts that a small window shows at once.
	shortList = 6
)

// answerRow is a line of the list.
type answerRow struct {
	*ui.MenuRow
	verdict *widget.Label
	chosen  *plate
}

func (gs *ghosts) newRow(lead fyne.CanvasObject, middle *widget.Label, verdict string) *answerRow {
	r := &answerRow{verdict: widget.NewLabel(verdict), chosen: newPlate(theme.ColorNameSelection, "")}
	r.chosen.Hide()

	labels := container.NewBorder(nil, nil, lead, r.verdict, middle)
	r.MenuRow = gs.screen.NewMenuRow(container.NewStack(r.chosen, labels))
	return r
}

func (gs *ghosts) newOwnRow() *answerRow {
	s := gs.screen
	r := gs.newRow(widget.NewLabel(ownName), s.helped, "")
	r.Commands = s.ownCommands
	r.OnTapped = func() {
		s.Refocus()
		s.boardChanged()
	}
	return r
}

func (gs *ghosts) showOwnScore(result score.Score) {
	gs.own.verdict.SetText(score.Decimals(result.IoU))
}

func (gs *ghosts) newGhostRow(g *ghost) *answerRow {
	swatch := widgets.NewPicture(fyne.NewSize(30, 16))
	swatch.ShowStyle(gs.outline(g).Style)
	shown := &widget.Check{Checked: !g.hidden, OnChanged: func(on bool) { gs.setHidden(g, !on) }}

	name := ui.Note(g.name()) // it wraps, since its end is often all that tells it from the next
	name.TextStyle.Bold = g == gs.focused

	r := gs.newRow(container.NewHBox(shown, swatch), name, g.verdict())
	r.Commands = func() []ui.Command { return gs.housekeepingCommands(g) }
	r.OnTapped = func() {
		gs.screen.Refocus()
		gs.choose(g)
	}
	return r
}

// rebuild lists the user's own answer, and then the newest first.
func (gs *ghosts) rebuild() {
	gs.rename()

	rows := []fyne.CanvasObject{gs.own.MenuRow, gs.views}
	gs.rowOf = map[*ghost]*answerRow{}
	for _, g := range slices.Backward(gs.list) {
		gs.rowOf[g] = gs.newGhostRow(g)
		rows = append(rows, gs.rowOf[g].MenuRow)
		if g == gs.aboveDetails() {
			rows = append(rows, gs.details)
		}
	}
	if len(gs.list) == 0 {
		rows = append(rows, ui.Note("Press Ask to lay answers over the board as dashed ghosts. "+
			"The baselines need no key; add your own models from the list above."))
	}
	gs.rows.Objects = rows

	gs.markChosen()
	gs.showDetails()
	gs.screen.side.content.Refresh() // the readout may have to make room
}

// aboveDetails is the ghost whose row the details follow. That is the last row, so that the rows stay together,
// unless the list is so long that the details would be out of sight there.
func (gs *ghosts) aboveDetails() *ghost {
	if len(gs.list) > shortList {
		return gs.focused
	}
	return gs.list[0]
}

// wantedHeight is what it takes to compare several ghosts without scrolling, or 0 if there are not several.
func (gs *ghosts) wantedHeight() float32 {
	const otherRows = 4 // the user's own, the heading, and two for the buttons and margins

	if len(gs.list) < 2 {
		return 0
	}

	row := gs.views.MinSize().Height - theme.Padding()
	return gs.screen.asker.controls.MinSize().Height + row*float32(min(len(gs.list), shortList)+otherRows)
}

// markChosen highlights the row whose errors the readout is asked to show.
func (gs *ghosts) markChosen() {
	ui.SetVisible(gs.own.chosen, gs.isOwnChosen && gs.hasAny())
	gs.own.Refresh()
	if row := gs.rowOf[gs.focused]; row != nil {
		ui.SetVisible(row.chosen, !gs.isOwnChosen)
		row.Refresh()
	}
}

// reveal scrolls as little as it takes to show the focused row and the details, or as much of them as fits.
func (gs *ghosts) reveal() {
	row := gs.rowOf[gs.focused]
	if row == nil {
		return
	}

	top := gs.rows.Position().Y + row.Position().Y
	bottom := gs.rows.Position().Y + gs.details.Position().Y + gs.details.Size().Height
	offset := min(max(gs.content.Offset.Y, bottom-gs.content.Size().Height), top)
	gs.content.ScrollToOffset(fyne.NewPos(0, offset))
}
