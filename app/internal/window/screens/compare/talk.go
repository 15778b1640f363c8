package compare

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
)

const (
	talkHint = "Arrows change the slide, ? lists the keys, and Escape leaves."
	hintTime = 5 * time.Second
)

// talk presents slides on the whole display. It is a ui.Screen that the window is confined to.
type talk struct {
	viewer  *viewer
	content *fyne.Container
	hint    fyne.CanvasObject
	slides  []decks.Shown
	// holdBack has each new slide start without the truth.
	holdBack bool
	current  int
}

func startTalk(host *ui.Host, slides []decks.Shown, holdBack bool) {
	t := &talk{viewer: newViewer(host), slides: slides, holdBack: holdBack}
	t.viewer.forRoom = true
	t.hint = newTalkHint()
	t.content = container.NewStack(t.viewer.content, t.hint)

	host.Confine(t, host.Release)
	t.first()
	t.hint.Show()
	host.After(hintTime, t.hint.Hide)
}

func newTalkHint() fyne.CanvasObject {
	colours := render.Dark() // a talk changes the theme
	ground := &canvas.Rectangle{FillColor: colours.Paper, CornerRadius: 8}
	words := container.New(layout.NewCustomPaddedLayout(8, 8, 14, 14), canvas.NewText(talkHint, colours.Text))
	pill := container.NewCenter(container.NewStack(ground, words))
	return container.NewBorder(nil, container.NewPadded(pill), nil, nil)
}

func (t *talk) Title() string              { return "Talk" }
func (t *talk) Content() fyne.CanvasObject { return t.content }
func (t *talk) Enter(string, string)       {}
func (t *talk) Leave()                     { t.viewer.pause() }
func (t *talk) Focus()                     { t.viewer.takeFocus() }

func (t *talk) Commands() []ui.Command {
	return t.viewer.commands([]ui.Command{
		{Label: "Show the truth, or the next slide", Key: fyne.KeyRight, Run: t.next},
		{Label: "The slide before", Key: fyne.KeyLeft, Run: t.previous},
		{Label: "The first slide", Key: fyne.KeyHome, Run: t.first},
		{Label: "The last slide", Key: fyne.KeyEnd, Run: func() { t.goTo(len(t.slides)-1, t.holdBack) }},
		{Label: "Challenge a visitor", Key: fyne.KeyC, Run: t.challenge},
		{Label: "Leave the talk", Key: fyne.KeyEscape, Run: t.viewer.Release},
		{Key: fyne.KeySlash, Run: t.showKeys},
		{Key: fyne.KeyF1, Run: t.showKeys},
		{Key: fyne.KeyDown, Run: t.next},
		{Key: fyne.KeyPageDown, Run: t.next},
		{Key: fyne.KeySpace, Run: t.next},
		{Key: fyne.KeyUp, Run: t.previous},
		{Key: fyne.KeyPageUp, Run: t.previous},
	})
}

func (t *talk) showKeys() {
	t.hint.Hide()
	table := container.NewGridWithColumns(2)
	for _, c := range ui.Flatten(t.Commands()) {
		if c.Label != "" && c.Key != "" && !c.Ctrl {
			table.Add(container.NewHBox(ui.AtLeast(80, ui.Heading(c.Keys())), widget.NewLabel(c.Label)))
		}
	}
	t.viewer.ShowContent("Keys", table, fyne.Size{})
}

func (t *talk) challenge() {
	t.hint.Hide()
	if t.viewer.comparison != nil {
		t.viewer.startChallenge()
	}
}

func (t *talk) first() { t.goTo(0, t.holdBack) }

// next shows the truth first, if that is held back, so that a clicker's one button does it all.
func (t *talk) next() {
	t.hint.Hide()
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
	t.hint.Hide()
	t.current = i
	t.viewer.view.Withheld = withheld && !t.slides[i].IsCard()
	t.viewer.view.Footnote = fmt.Sprintf("%d of %d", i+1, len(t.slides))
	t.viewer.showSlide(t.slides[i])
}
