package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

// viewer shows a comparison, on the screen or to a room, and takes the mouse and keys that look around in it.
type viewer struct {
	*ui.Host
	content *fyne.Container
	stage   *widgets.Stage
	// shown is the stage with what lies over it. A challenge takes its place in the content.
	shown      *fyne.Container
	playButton *widget.Button
	// toolbar, if there is one, makes way for a challenge.
	toolbar fyne.CanvasObject
	// forRoom sizes the text for an audience.
	forRoom bool
	seen    *panels.Seen
	// revealed has the ids of the items whose truth this viewer has shown, and so whoever takes a challenge has seen.
	revealed map[string]bool

	comparison *compare.Comparison // nil until an item is opened
	card       *results.Slide      // a title or a chart, which is on show while no item is
	view       compare.View
	page       *compare.Page // as it was last laid out
	dragX      float64       // where the pointer is during a drag
	playing    *fyne.Animation
	challenge  *challenge // nil unless a visitor is having a try
}

func newViewer(host *ui.Host) *viewer {
	v := &viewer{Host: host, stage: widgets.NewStage(), view: compare.NewView()}
	v.seen = panels.NewSeen(host)
	v.revealed = map[string]bool{}
	v.stage.Lay = v.layOut
	v.stage.OnTapped = v.tapped
	v.stage.OnDragged = v.dragged
	v.stage.OnScrolled = v.scrolled
	v.shown = container.NewStack(v.stage)
	v.content = container.NewStack(v.shown)

	v.playButton = host.Button("Play", theme.MediaPlayIcon(), v.togglePlay)
	v.playButton.Hide()
	return v
}

// offerMenu gives the stage a context menu.
func (v *viewer) offerMenu(commands func(at geom.Point) []ui.Command) {
	v.shown.Add(newMenuLayer(v.Host, v.stage, commands))
}

func (v *viewer) hasItem() bool { return v.comparison != nil }

func (v *viewer) layOut(size geom.Point, colours render.Palette) render.Page {
	if v.comparison == nil {
		return v.cardPage(size, colours)
	}

	v.noteRevealed()

	v.view.Palette = colours
	v.view.TextSize = v.textSize(size)
	v.page = v.comparison.Page(v.view, size)
	return v.page.Page
}

// noteRevealed takes another's right answer to a question to give the truth away, even while that is held back.
func (v *viewer) noteRevealed() {
	isRight := func(t *compare.Track) bool { return t.Solved && !t.Item.Kind().OnBoard() }
	if v.view.Withheld && !slices.ContainsFunc(v.comparison.Tracks, isRight) {
		return
	}

	item := v.comparison.Item
	v.revealed[item.ID] = true
	v.seen.Note(item.Item, results.AidSawAnswer)
}

func (v *viewer) textSize(stage geom.Point) float64 {
	if v.forRoom {
		return compare.TextSizeForRoom(stage)
	}
	return min(max(stage.Y/40, 15), 20)
}

func (v *viewer) redraw() { v.stage.Refresh() }

// takeFocus leaves the keys to the window's commands, unless a challenge has a widget that needs them.
func (v *viewer) takeFocus() {
	v.Window.Canvas().Unfocus()
	if v.challenge != nil && v.challenge.focus != nil {
		v.Window.Canvas().Focus(v.challenge.focus)
	}
}

// show keeps the zoom only while the item stays the same.
func (v *viewer) show(c *compare.Comparison, caption string) {
	v.pause()
	v.endChallenge()
	if v.comparison == nil || v.comparison.Item != c.Item {
		v.view.FitAction()
		v.view.Piece = compare.NoPiece
	}

	v.comparison = c
	v.view.At = 1
	v.view.Caption = caption
	ui.SetVisible(v.playButton, c.HasTimeline() && c.Item.Kind().OnBoard())
	v.redraw()
}

func (v *viewer) showSlide(slide decks.Shown) {
	if slide.IsCard() {
		v.showCard(slide.Slide)
		return
	}

	v.show(slide.Comparison, "")
	v.view.Follow(slide.Slide)
	v.redraw()
}

// addFreePlay takes a new answer to a comparison's item into its set.
// If that item is still on show, the answer gets the first panel, and the last makes way if there is no room.
func (v *viewer) addFreePlay(to *compare.Comparison, stored store.Answer, detail results.Detail) {
	added, err := to.Set.AddFreePlay(to.Item, stored, detail)
	if v.Failed(err) || v.comparison == nil || added.Item != v.comparison.Item {
		return
	}

	c, err := compare.New(v.comparison.Set, added.Item, compare.PutFirst(added, v.comparison.Answers()))
	if v.Failed(err) {
		return
	}
	v.show(c, v.view.Caption)
}
