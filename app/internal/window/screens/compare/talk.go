package compare

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// talk presents slides on the whole display. It is a ui.Screen that the window is confined to.
type talk struct {
	*viewer
	slides   []bookmark
	exhibits []*compare.Comparison
	hold     bool
	at       int
}

func show(d *ui.Host, slides []bookmark, exhibits []*compare.Comparison, hold bool) {
	t := &talk{viewer: newViewer(d), slides: slides, exhibits: exhibits, hold: hold}
	t.large, t.view.Provenance = true, true
	d.Confine(t, d.Release)
	t.goTo(0, hold)
}

func (t *talk) Title() string              { return "Talk" }
func (t *talk) Content() fyne.CanvasObject { return t.content }
func (t *talk) Enter(string, string)       {}
func (t *talk) Leave()                     { t.stop() }

func (t *talk) Focus() {
	if t.Window.Canvas().Unfocus(); t.focus != nil {
		t.Window.Canvas().Focus(t.focus)
	}
}

func (t *talk) goTo(i int, withheld bool) {
	t.at = min(max(i, 0), len(t.slides)-1)
	t.view.Withheld = withheld
	t.view.Footnote = fmt.Sprintf("%d of %d      Arrows: slides      T: truth      C: challenge      L: play      Esc: leave", t.at+1, len(t.slides))
	t.show(t.exhibits[t.at], "")
	t.change(func(v *compare.View) { v.Follow(t.slides[t.at].Slide) })
}

// next shows the truth first, if that is held back, so that a clicker's one button does it all.
func (t *talk) next() {
	if t.view.Withheld {
		t.change(func(v *compare.View) { v.Withheld = false })
	} else if t.at+1 < len(t.slides) {
		t.goTo(t.at+1, t.hold)
	}
}

func (t *talk) Commands() []ui.Command {
	own := []ui.Command{{Key: fyne.KeyEscape, Run: t.Release}, {Key: fyne.KeyC, Run: t.challenge}, {Key: fyne.KeyHome, Run: func() { t.goTo(0, t.hold) }}}
	for _, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown, fyne.KeySpace} {
		own = append(own, ui.Command{Key: key, Run: t.next})
	}
	for _, key := range []fyne.KeyName{fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp} {
		own = append(own, ui.Command{Key: key, Run: func() { t.goTo(t.at-1, false) }})
	}
	return t.commands(own)
}
