package studies

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// notice is a line below the head of a participant's page. It moves nothing and takes no click.
type notice struct {
	content *fyne.Container
	label   *widget.Label
	ground  *canvas.Rectangle
	timer   *time.Timer
}

func newNotice() *notice {
	n := &notice{label: &widget.Label{Alignment: fyne.TextAlignCenter, Importance: widget.WarningImportance}}
	n.ground = &canvas.Rectangle{}
	n.content = belowTheText(container.NewStack(n.ground, n.label))
	n.content.Hide()
	return n
}

func (n *notice) flash(text string) {
	const shownFor = 4 * time.Second
	n.ground.FillColor = theme.Color(theme.ColorNameHeaderBackground)
	n.label.SetText(text)
	n.content.Show()
	n.content.Refresh()

	if n.timer != nil {
		n.timer.Stop()
	}
	n.timer = time.AfterFunc(shownFor, func() { fyne.Do(n.content.Hide) })
}

// previewMark lies over a corner, so that a preview is laid out just as the study is.
func previewMark() fyne.CanvasObject {
	label := ui.Small(widget.NewLabel("Preview: nothing is stored. Ctrl+Q leaves."))
	label.Importance = widget.WarningImportance
	return belowTheText(container.NewBorder(nil, nil, nil, label))
}

// belowTheText puts a line where the text of a trial or a lesson has ended.
func belowTheText(line fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(headHeight-20, 0, 0, 0), container.NewVBox(line))
}

// mark is a red frame around a field that a remark is about.
type mark struct {
	content fyne.CanvasObject
	frame   *canvas.Rectangle
}

func newMark(around fyne.CanvasObject) mark {
	frame := &canvas.Rectangle{StrokeWidth: 2, CornerRadius: 6}
	frame.Hide()
	padded := container.New(layout.NewCustomPaddedLayout(4, 4, 6, 6), around)
	return mark{content: container.NewStack(frame, padded), frame: frame}
}

func (m mark) set(on bool) {
	m.frame.StrokeColor = theme.Color(theme.ColorNameError)
	ui.SetVisible(m.frame, on)
	m.content.Refresh()
}
