package ui

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const handleWidth = 16

// handle is the strip between a panel and the board. A click anywhere on it folds or unfolds the panel.
// While that is folded, the strip spells its name downwards.
type handle struct {
	widget.BaseWidget
	name                      string
	isLeft, isOpen, isHovered bool
	onTapped                  func()
}

func newHandle(name string, isLeft bool, onTapped func()) *handle {
	h := &handle{name: name, isLeft: isLeft, isOpen: true, onTapped: onTapped}
	h.ExtendBaseWidget(h)
	return h
}

func (h *handle) setOpen(open bool) {
	if open != h.isOpen {
		h.isOpen = open
		h.Refresh()
	}
}

func (h *handle) setHovered(hovered bool) {
	h.isHovered = hovered
	h.Refresh()
}

func (h *handle) Tapped(*fyne.PointEvent)        { h.onTapped() }
func (h *handle) MouseIn(*desktop.MouseEvent)    { h.setHovered(true) }
func (h *handle) MouseMoved(*desktop.MouseEvent) {}
func (h *handle) MouseOut()                      { h.setHovered(false) }
func (h *handle) Cursor() desktop.Cursor         { return desktop.PointerCursor }

func (h *handle) CreateRenderer() fyne.WidgetRenderer {
	r := &handleRenderer{handle: h, rule: &canvas.Rectangle{}, grip: &canvas.Rectangle{}, arrow: widget.NewIcon(nil)}
	r.objects = []fyne.CanvasObject{r.rule, r.grip, r.arrow}
	for _, letter := range strings.ToUpper(h.name) {
		text := &canvas.Text{Text: string(letter), Alignment: fyne.TextAlignCenter, TextSize: letterHeight - 2}
		text.TextStyle.Bold = true
		r.letters = append(r.letters, text)
		r.objects = append(r.objects, text)
	}
	r.Refresh()
	return r
}

const (
	gripHeight   = 40
	letterHeight = 12
)

type handleRenderer struct {
	handle     *handle
	rule, grip *canvas.Rectangle
	arrow      *widget.Icon
	letters    []*canvas.Text
	objects    []fyne.CanvasObject
}

func (r *handleRenderer) Destroy()                     {}
func (r *handleRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *handleRenderer) MinSize() fyne.Size           { return fyne.NewSize(handleWidth, gripHeight) }

func (r *handleRenderer) Layout(size fyne.Size) {
	r.rule.Move(fyne.NewPos(handleWidth/2, 0))
	r.rule.Resize(fyne.NewSize(1, size.Height))

	height := float32(gripHeight)
	if !r.handle.isOpen {
		height += float32(len(r.letters)) * letterHeight
	}
	top := (size.Height - height) / 2
	r.grip.Move(fyne.NewPos(1, top))
	r.grip.Resize(fyne.NewSize(handleWidth-2, height))

	arrowTop := top + (gripHeight-handleWidth)/2
	r.arrow.Move(fyne.NewPos(0, arrowTop))
	r.arrow.Resize(fyne.NewSquareSize(handleWidth))
	for i, letter := range r.letters {
		letter.Move(fyne.NewPos(0, arrowTop+handleWidth+float32(i)*letterHeight))
		letter.Resize(fyne.NewSize(handleWidth, letterHeight))
	}
}

func (r *handleRenderer) Refresh() {
	r.rule.FillColor = theme.Color(theme.ColorNameSeparator)
	r.grip.FillColor = theme.Color(theme.ColorNameButton)
	r.grip.CornerRadius = theme.InputRadiusSize()
	r.grip.StrokeWidth = 1
	r.grip.StrokeColor = color.Transparent
	if r.handle.isHovered {
		r.rule.FillColor = theme.Color(theme.ColorNamePrimary)
		r.grip.StrokeColor = theme.Color(theme.ColorNamePrimary)
	}

	r.arrow.Resource = theme.NavigateNextIcon()
	if r.handle.isOpen == r.handle.isLeft {
		r.arrow.Resource = theme.NavigateBackIcon()
	}
	for _, letter := range r.letters {
		letter.Color = theme.Color(theme.ColorNameForeground)
		letter.Hidden = r.handle.isOpen
	}

	r.Layout(r.handle.Size())
	for _, o := range r.objects {
		o.Refresh()
	}
}
