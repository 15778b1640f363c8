package solve

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// banner lies over the tray, which is empty by then, while the puzzle is solved. Only its buttons take clicks.
type banner struct {
	content *fyne.Container
	mark    panels.Mark

	card     *fyne.Container
	icon     *widget.Icon
	words    *widget.Label
	confetti *fyne.Container
	falling  *fyne.Animation
}

func newBanner(host *ui.Host, next func()) *banner {
	b := &banner{
		icon:     widget.NewIcon(nil),
		words:    &widget.Label{TextStyle: fyne.TextStyle{Bold: true}},
		confetti: container.NewWithoutLayout(),
	}

	dismiss := host.Button("", theme.CancelIcon(), func() { b.card.Hide() })
	dismiss.Importance = widget.LowImportance
	column := container.NewVBox(
		container.NewHBox(container.NewPadded(b.icon), layout.NewSpacer(), dismiss),
		b.words,
		ui.Primary(host.Button("Next unsolved", nil, next)),
	)
	b.card = container.NewStack(newPlate(theme.ColorNameMenuBackground, theme.ColorNameInputBorder),
		container.New(layout.NewCustomPaddedLayout(3, 7, 6, 6), column))
	b.card.Hide()

	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), b.card))
	b.content = container.NewStack(container.NewClip(b.confetti), corner)
	return b
}

// show leaves a banner that was dismissed alone until the mark changes.
func (b *banner) show(mark panels.Mark) {
	if mark == b.mark {
		return
	}

	b.mark = mark
	if mark == panels.Solved {
		b.icon.SetResource(theme.NewSuccessThemedResource(theme.ConfirmIcon()))
		b.words.SetText("You solved it!")
	} else {
		b.icon.SetResource(theme.InfoIcon())
		b.words.SetText("Solved with help")
	}
	ui.SetVisible(b.card, mark != panels.Unsolved)
	b.content.Refresh()
}

func (b *banner) clear() {
	b.stopConfetti()
	b.show(panels.Unsolved)
}

// throwConfetti lets scraps in the pieces' colours fall over the board, unless the user has turned animations off.
func (b *banner) throwConfetti() {
	const scraps = 42

	b.stopConfetti()
	if !fyne.CurrentApp().Settings().ShowAnimations() {
		return
	}

	kinds := tangram.Kinds()
	for i := range scraps {
		scrap := canvas.NewRectangle(render.Light().Piece(kinds[i%len(kinds)]).Fill)
		scrap.Resize(fyne.NewSize(float32(6+i%3*2), float32(6+i%4*2)))
		b.confetti.Objects = append(b.confetti.Objects, scrap)
	}
	b.moveConfetti(0)
	b.confetti.Refresh()

	b.falling = &fyne.Animation{Duration: 1500 * time.Millisecond, Curve: fyne.AnimationLinear, Tick: b.moveConfetti}
	b.falling.Start()
}

// moveConfetti takes the share of the time that has passed. Each scrap is thrown up from the middle, and falls.
func (b *banner) moveConfetti(t float32) {
	if t == 1 {
		b.stopConfetti()
		return
	}

	size := b.content.Size()
	for i, scrap := range b.confetti.Objects {
		_, across := math.Modf(float64(i) * math.Phi) // irrational steps scatter evenly
		_, up := math.Modf(float64(i) * math.Sqrt2)
		x := 0.45 + (float32(across)-0.5)*1.3*t
		y := 0.5 - (0.8+1.5*float32(up))*t + 2.9*t*t
		scrap.Move(fyne.NewPos(x*size.Width, y*size.Height))
	}
}

func (b *banner) stopConfetti() {
	if b.falling != nil {
		b.falling.Stop()
		b.falling = nil
	}
	b.confetti.RemoveAll()
}
