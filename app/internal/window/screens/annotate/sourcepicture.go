package annotate

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

const (
	opacityKey     = "annotate.opacity"
	defaultOpacity = 0.85
	sliderWidth    = 120
)

// underlayTools lay the file that a figure came from under the pieces of a board.
type underlayTools struct {
	// OnLayout is called when the row has changed its height. It may be nil.
	OnLayout func()

	host  *ui.Host
	board *ui.BoardTools

	// row holds the toolbar, to which its owner may add, and the note. It is hidden while they show nothing.
	row, toolbar *fyne.Container
	controls     *fyne.Container
	opacity      *widget.Slider
	hide         *widget.Check
	note         *widget.Label

	// figure is the one on the board. original is of the picture called drawn, which may be an earlier figure's.
	figure   fit.Figure
	drawn    pictureKey
	original figures.Original
	drawing  bool
}

// pictureKey is the same for figures that have the same original to show.
type pictureKey struct {
	file      string
	placing   geom.Affine
	hasShapes bool
}

func pictureKeyOf(s fit.Source) pictureKey {
	return pictureKey{file: s.File, placing: s.Placing, hasShapes: len(s.Shapes)+len(s.Silhouette) > 0}
}

func newUnderlayTools(host *ui.Host, board *ui.BoardTools) *underlayTools {
	t := &underlayTools{host: host, board: board, note: ui.Small(ui.Note(""))}
	t.opacity = &widget.Slider{Max: 1, Step: 0.05, Value: ui.Recall(host, opacityKey, defaultOpacity)}
	t.opacity.OnChanged = func(float64) { t.layUnder() }
	t.opacity.OnChangeEnded = func(opacity float64) {
		ui.Remember(host, opacityKey, opacity)
		host.Refocus()
	}
	t.hide = widget.NewCheck("Hide pieces (V)", func(hidden bool) {
		board.SetPiecesHidden(hidden)
		host.Refocus()
	})

	t.controls = container.NewHBox(widget.NewLabel("Source opacity"), ui.AtLeast(sliderWidth, t.opacity), t.hide)
	t.toolbar = ui.Toolbar(t.controls)
	t.row = container.NewVBox(t.toolbar, t.note)
	t.controls.Hide()
	t.note.Hide()
	t.row.Hide()
	return t
}

// show is called whenever the board has been given a figure, which takes its underlay away.
func (t *underlayTools) show(r store.Revision) {
	t.figure = r.Figure
	t.board.SetByHand(r.Source.ByHand)
	t.setShown(t.controls, r.Source.File != "")
	t.changed()
	t.drawOrLay()
}

// drawOrLay draws one picture at a time, so that paging through photographs does not decode them all.
func (t *underlayTools) drawOrLay() {
	figure, wanted := t.figure, pictureKeyOf(t.figure.Source)
	if wanted == t.drawn {
		t.layUnder()
		t.showNote()
		return
	}
	if t.drawing {
		return
	}

	var original figures.Original
	work := func() (err error) {
		original, err = figures.DrawOriginal(t.host.Store, figure)
		return err
	}
	t.drawing = true
	t.host.Go(work, func(err error) {
		if err != nil {
			original.Note = "This figure's file could not be shown: " + err.Error()
		}
		t.drawing = false
		t.drawn = wanted
		t.original = original
		t.drawOrLay()
	})
}

func (t *underlayTools) layUnder() {
	if t.drawn != pictureKeyOf(t.figure.Source) {
		return
	}
	t.board.SetUnderlay(widgets.Underlay{Image: t.original.Image, Bounds: t.original.Bounds, Opacity: t.opacity.Value})
}

func (t *underlayTools) showNote() {
	ui.SetEnabled(t.original.Image != nil, t.opacity)
	if t.note.Text == t.original.Note {
		return
	}

	ui.ShowText(t.note, t.original.Note)
	t.layOut()
}

// setShown shows or hides a part of the toolbar.
func (t *underlayTools) setShown(part fyne.CanvasObject, shown bool) {
	if part.Visible() != shown {
		ui.SetVisible(part, shown)
		t.layOut()
	}
}

func (t *underlayTools) layOut() {
	hasTools := slices.ContainsFunc(t.toolbar.Objects, fyne.CanvasObject.Visible)
	ui.SetVisible(t.toolbar, hasTools)
	ui.SetVisible(t.row, hasTools || t.note.Visible())

	t.row.Refresh()
	if t.OnLayout != nil {
		t.OnLayout()
	}
}

// changed runs for every mouse event of a drag. The board shows hidden pieces again by itself.
func (t *underlayTools) changed() {
	if hidden := t.board.PiecesHidden(); t.hide.Checked != hidden {
		t.hide.Checked = hidden
		t.hide.Refresh()
	}
}

func (t *underlayTools) commands() []ui.Command {
	togglePieces := func() { t.hide.SetChecked(!t.board.PiecesHidden()) }
	hasPicture := func() bool { return t.controls.Visible() && !t.opacity.Disabled() }
	fade := func(by float64) func() {
		return func() { t.opacity.SetValue(min(max(t.opacity.Value+by, 0), 1)) }
	}

	return []ui.Command{
		{
			Menu: "View", Group: "source", Label: "Hide the pieces", Key: fyne.KeyV,
			Ticked: t.board.PiecesHidden, Run: togglePieces,
		},
		{Menu: "View", Group: "source", Label: "Fainter source", Key: fyne.KeyO, Enabled: hasPicture, Run: fade(-0.2)},
		{
			Menu: "View", Group: "source", Label: "Stronger source", Key: fyne.KeyO, Shift: true,
			Enabled: hasPicture, Run: fade(0.2),
		},
	}
}
