package compare

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// viewer shows an exhibit, on the screen or to a room, and takes the mouse and keys that look around in it.
type viewer struct {
	*ui.Host
	content *fyne.Container
	stage   *widgets.Stage
	play    *widget.Button
	// large sizes the type for a room.
	large bool

	exhibit *compare.Comparison
	view    compare.View
	page    *compare.Page
	playing *fyne.Animation
	// attempt is a visitor's, while it is being made, and focus is what then takes the keys.
	attempt *attempt
	focus   fyne.Focusable
}

func newViewer(d *ui.Host) *viewer {
	v := &viewer{Host: d, stage: widgets.NewStage(), view: compare.NewView()}
	v.stage.Lay, v.stage.OnTapped, v.stage.OnScrolled = v.lay, v.tapped, v.scrolled
	var cursor float64
	v.stage.OnDragged = func(from, by geom.Point) {
		if by == (geom.Point{}) {
			cursor = from.X
		}
		if cursor += by.X; v.page == nil {
			return
		} else if line := v.page.Timeline; line.Clamp(from) == from {
			v.seek((cursor - line.Min.X) / line.Size().X)
		} else if _, scale := v.page.ToCanvas(from); scale > 0 {
			v.change(func(view *compare.View) { view.Pan(by.Mul(-1 / scale)) })
		}
	}
	v.play, v.content = d.Button("Play", theme.MediaPlayIcon(), v.togglePlay), container.NewStack(v.stage)
	v.play.Hide()
	return v
}

func (v *viewer) lay(size geom.Point, colours render.Palette) render.Page {
	if v.exhibit == nil {
		return render.Page{}
	}
	v.view.Palette, v.view.Type = colours, min(max(size.Y/50, 13), 16)
	if v.large { // nine panels need smaller type than two
		v.view.Type = min(size.Y, size.X/1.6) / float64(33+2*len(v.exhibit.Tracks)+len(v.exhibit.Item.Truth))
	}
	v.page = v.exhibit.Page(v.view, size)
	return v.page.Page
}

func (v *viewer) change(do func(*compare.View)) {
	do(&v.view)
	v.stage.Refresh()
}

// show keeps the zoom only while the item stays the same.
func (v *viewer) show(e *compare.Comparison, caption string) {
	v.stop()
	v.endChallenge()
	if v.exhibit == nil || v.exhibit.Item != e.Item {
		v.fit()
		v.view.Piece = -1
	}
	v.exhibit, v.view.At, v.view.Caption = e, 1, caption
	ui.SetVisible(v.play, e.Moves())
	v.stage.Refresh()
}

// join adds a panel, in place of the last if there is no room.
func (v *viewer) join(a *results.Answer) {
	if a.Item != v.exhibit.Item {
		return
	}
	others := slices.DeleteFunc(v.exhibit.Answers(), func(old *results.Answer) bool { return old.By == a.By })
	if e, err := compare.New(v.exhibit.Set, a.Item, append([]*results.Answer{a}, others...)); !v.Failed(err) {
		v.show(e, v.view.Caption)
	}
}

func (v *viewer) fit() { v.view.Zoom, v.view.Centre = 1, tangram.Canvas().Centre() }

func (v *viewer) tapped(at geom.Point) {
	if v.Refocus(); v.page == nil {
		return
	}
	for t, head := range v.page.Heads {
		if head.Clamp(at) == at && !v.view.Withheld {
			v.details(t)
			return
		}
	}
	if line := v.page.Timeline; line.Clamp(at) == at {
		v.seek((at.X - line.Min.X) / line.Size().X)
	} else if p, scale := v.page.ToCanvas(at); scale > 0 {
		v.change(func(view *compare.View) { view.Piece = v.page.PieceAt(v.exhibit, at, p) })
	}
}

func (v *viewer) scrolled(at geom.Point, notches float64) {
	if v.page != nil {
		if p, scale := v.page.ToCanvas(at); scale > 0 {
			v.change(func(view *compare.View) { view.ZoomAbout(p, math.Pow(1.2, notches)) })
		}
	}
}

func (v *viewer) seek(at float64) {
	v.stop()
	v.change(func(view *compare.View) { view.At = min(max(at, 0), 1) })
}

// stepTime goes to the next or the previous change.
func (v *viewer) stepTime(by int) {
	times := v.exhibit.Times()
	i, exact := slices.BinarySearch(times, v.view.At)
	if !exact && by > 0 {
		i--
	}
	v.seek(times[min(max(i+by, 0), len(times)-1)])
}

func (v *viewer) togglePlay() {
	if v.playing != nil || !v.exhibit.Moves() {
		v.stop()
		return
	}
	from := math.Mod(v.view.At, 1)
	var run *fyne.Animation
	run = &fyne.Animation{Duration: time.Duration((1 - from) * float64(6*time.Second)), Curve: fyne.AnimationLinear, Tick: func(t float32) {
		if v.playing != run {
			return
		}
		if v.change(func(view *compare.View) { view.At = 1 - (1-from)*float64(1-t) }); t == 1 {
			v.stop()
		}
	}}
	v.playing = run
	v.play.SetIcon(theme.MediaPauseIcon())
	run.Start()
}

func (v *viewer) stop() {
	if v.playing != nil {
		v.playing.Stop()
		v.playing = nil
		v.play.SetIcon(theme.MediaPlayIcon())
	}
}

// commands adds the viewer's keys to a screen's own. During a challenge the board's keys take their place.
func (v *viewer) commands(own []ui.Command) []ui.Command {
	if v.attempt != nil {
		return v.attempt.commands()
	}
	look := func(menu, label string, key fyne.KeyName, do func(*compare.View)) ui.Command {
		return ui.Command{Menu: menu, Label: label, Key: key, Run: func() {
			if v.exhibit != nil {
				v.change(do)
			}
		}}
	}
	pieces := func() int { return len(v.exhibit.Item.Truth) + 1 }
	own = append(own,
		look("View", "Hold back or show the truth", fyne.KeyT, func(view *compare.View) { view.Withheld = !view.Withheld }),
		look("View", "Versions and standing on or off", fyne.KeyI, func(view *compare.View) { view.Provenance = !view.Provenance }),
		look("View", "Play or pause", fyne.KeyL, func(*compare.View) { v.togglePlay() }),
		look("View", "A step back in time", fyne.KeyJ, func(*compare.View) { v.stepTime(-1) }),
		look("View", "A step on in time", fyne.KeyK, func(*compare.View) { v.stepTime(1) }),
		look("View", "Single out the next piece", fyne.KeyPeriod, func(view *compare.View) { view.Piece = (view.Piece+2)%pieces() - 1 }),
		look("View", "Zoom in", fyne.KeyPlus, func(view *compare.View) {
			view.ZoomAbout(geom.Bounds(tangram.Region(v.exhibit.Item.Truth)...).Centre(), 1.25)
		}),
		look("View", "Zoom out", fyne.KeyMinus, func(view *compare.View) { view.ZoomAbout(view.Centre, 0.8) }),
		look("View", "Fit the canvas", fyne.Key0, func(*compare.View) { v.fit() }))
	for i, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyDown, fyne.KeyLeft, fyne.KeyUp} {
		pan := look("", "Pan the view", key, func(view *compare.View) { view.Pan(geom.Pt(1/view.Zoom, 0).Rotate(90 * float64(i))) })
		pan.Ctrl = true
		own = append(own, pan)
	}
	return own
}

// details shows what a respondent was sent and what it said. For nil it starts with the first.
func (v *viewer) details(first *compare.Track) {
	e, text, choice := v.exhibit, ui.Note(""), &widget.Select{}
	if len(e.Tracks) == 0 {
		return
	}
	for i, t := range e.Tracks {
		choice.Options = append(choice.Options, fmt.Sprintf("%d. %s", i+1, t.Name()))
	}
	sent := &canvas.Image{Image: e.Picture, FillMode: canvas.ImageFillContain}
	if e.Item.Quiz == nil {
		sent.Image, _ = formats.Picture(e.Item.Question().Image) // it was drawn a moment ago
	}
	sent.SetMinSize(fyne.NewSquareSize(300))
	caption, scroll := ui.Note(""), container.NewVScroll(text)
	text.Selectable, choice.OnChanged = true, func(string) {
		t := e.Tracks[choice.SelectedIndex()]
		text.SetText(t.Transcript())
		scroll.ScrollToTop()
		blind := t.By.Setting.NoImage || t.By.Setting.Respondent.IgnoresImage()
		caption.SetText(map[bool]string{false: "The image that it was given.", true: "It was not given this image."}[blind])
	}
	choice.SetSelectedIndex(max(0, slices.Index(e.Tracks, first)))
	v.Show(dialog.NewCustom(e.Item.ID, "Close", container.NewBorder(choice, nil, container.NewVBox(sent, caption), nil, scroll), v.Window), fyne.NewSize(1000, 620))
}

func (v *viewer) export() {
	e, view, size := v.exhibit, v.view, v.page.Size
	view.Footnote = ""
	intro := ui.Note("This view with its legend, on white. End the name in .pdf, .svg or .png, or in .gif to play the timeline.")
	v.SaveFile("Export this view", items.Stem(e.Item.Item)+".pdf", intro, func(w io.Writer, path string) error { return e.Write(w, filepath.Ext(path), view, size) })
}
