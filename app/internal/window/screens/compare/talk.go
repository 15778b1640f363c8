package compare

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
)

const talkKeys = "Arrows: slides      T: truth      C: challenge      L: play      Esc: leave"

// talk presents slides on the whole display. It is a ui.Screen that the window is confined to.
type talk struct {
	viewer *viewer
	slides []shownSlide
	// holdBack has each new slide start without the truth.
	holdBack bool
	current  int
}

func startTalk(host *ui.Host, slides []shownSlide, holdBack bool) {
	t := &talk{viewer: newViewer(host), slides: slides, holdBack: holdBack}
	t.viewer.forRoom = true
	t.viewer.view.Provenance = true

	host.Confine(t, host.Release)
	t.first()
}

func (t *talk) Title() string              { return "Talk" }
func (t *talk) Content() fyne.CanvasObject { return t.viewer.content }
func (t *talk) Enter(string, string)       {}
func (t *talk) Leave()                     { t.viewer.pause() }
func (t *talk) Focus()                     { t.viewer.takeFocus() }

func (t *talk) Commands() []ui.Command {
	return t.viewer.commands([]ui.Command{
		{Key: fyne.KeyEscape, Run: t.viewer.Release},
		{Key: fyne.KeyC, Run: t.viewer.startChallenge},
		{Key: fyne.KeyHome, Run: t.first},
		{Key: fyne.KeyRight, Run: t.next},
		{Key: fyne.KeyDown, Run: t.next},
		{Key: fyne.KeyPageDown, Run: t.next},
		{Key: fyne.KeySpace, Run: t.next},
		{Key: fyne.KeyLeft, Run: t.previous},
		{Key: fyne.KeyUp, Run: t.previous},
		{Key: fyne.KeyPageUp, Run: t.previous},
	})
}

func (t *talk) first() { t.goTo(0, t.holdBack) }

// next shows the truth first, if that is held back, so that a clicker's one button does it all.
func (t *talk) next() {
	switch {
	case t.viewer.view.Withheld:
		t.viewer.view.Withheld = false
		t.viewer.redraw()
	case t.current+1 < len(t.slides):
		t.goTo(t.current+1, t.holdBack)
	}
}

// previous holds nothing back, since the room has seen it.
func (t *talk) previous() { t.goTo(max(t.current-1, 0), false) }

func (t *talk) goTo(i int, withheld bool) {
	t.current = i
	t.viewer.view.Withheld = withheld
	t.viewer.view.Footnote = fmt.Sprintf("%d of %d      %s", i+1, len(t.slides), talkKeys)
	t.viewer.showSlide(t.slides[i])
}
