package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// roomyMiddle is the width that a board keeps before panels fold by themselves.
const roomyMiddle = 480

// Side is a panel beside a screen's board. The zero value is none.
type Side struct {
	// Name is what the View menu and the folded panel's handle call it.
	Name    string
	Content fyne.CanvasObject
	// Width is the least, if the content needs less.
	Width float32
}

// SideColumns lays out a screen: the board with most of the room, between panels that fold away.
// A panel folds when the user says so, which is remembered, or while the window is too narrow for it.
type SideColumns struct {
	Content *fyne.Container

	host        *Host
	middle      *fyne.Container
	left, right *panel
	// sides are the panels that there are, in the order in which they give way.
	sides        []*panel
	isLeftFilled bool
}

type panel struct {
	Side
	box    *fyne.Container
	handle *handle
	key    string // of isClosed in the workspace
	// isClosed is the user's choice. isPinned is set once they have opened the panel, and keeps it beside a narrow board.
	isClosed, isPinned bool
}

// NewColumns returns columns whose panels are remembered under the key.
func (h *Host) NewColumns(key string, left Side, middle fyne.CanvasObject, right Side) *SideColumns {
	c := &SideColumns{host: h, middle: container.NewStack(middle)}
	c.Content = container.New(columnsLayout{c})
	c.left = c.addPanel(left, key+".left closed", true)
	c.Content.Objects = append(c.Content.Objects, c.middle)
	c.right = c.addPanel(right, key+".right closed", false)
	return c
}

func (c *SideColumns) addPanel(side Side, key string, isLeft bool) *panel {
	if side.Content == nil {
		return nil
	}

	p := &panel{Side: side, box: container.NewStack(side.Content), key: key, isClosed: Recall(c.host, key, false)}
	p.handle = newHandle(side.Name, isLeft, func() { c.toggle(p) })
	c.sides = append(c.sides, p)
	c.Content.Objects = append(c.Content.Objects, p.box, p.handle)
	return p
}

// Commands returns the View menu's entries for the panels.
func (c *SideColumns) Commands() []Command {
	var commands []Command
	for _, p := range []*panel{c.left, c.right} {
		if p == nil {
			continue
		}

		key := fyne.KeyLeftBracket
		if p == c.right {
			key = fyne.KeyRightBracket
		}
		commands = append(commands, Command{
			Menu: "View", Group: "panels", Label: p.Name + " panel", Key: key, Ctrl: true,
			Ticked:  p.isOpen,
			Enabled: func() bool { return !c.isLeftFilled },
			Run:     func() { c.toggle(p) },
		})
	}
	return commands
}

// ShowLeft unfolds the left panel, if it is folded.
func (c *SideColumns) ShowLeft() { c.show(c.left) }

// ShowRight unfolds the right panel, if it is folded.
func (c *SideColumns) ShowRight() { c.show(c.right) }

// FillWithLeft gives the left panel the whole screen, or takes that back.
func (c *SideColumns) FillWithLeft(on bool) {
	c.isLeftFilled = on
	c.Content.Refresh()
}

func (c *SideColumns) show(p *panel) {
	if p != nil && !p.isOpen() {
		c.toggle(p)
	}
}

func (c *SideColumns) toggle(p *panel) {
	p.isClosed = p.isOpen()
	p.isPinned = !p.isClosed
	if len(c.sides) == 2 && p == c.sides[0] && p.isPinned { // the one that was opened last gives way last
		c.sides[0], c.sides[1] = c.sides[1], c.sides[0]
	}
	c.Content.Refresh()

	Remember(c.host, p.key, p.isClosed)
	c.host.Window.Canvas().Unfocus() // the keyboard may have been in the panel
	c.host.Refocus()
}

func (p *panel) isOpen() bool { return p.box.Visible() }

// width is that of the panel without its handle.
func (p *panel) width() float32 { return max(p.Width, p.box.MinSize().Width) }

// fold shows the panels for which there is room, and returns what is left for the middle.
func (c *SideColumns) fold(width float32) (room float32) {
	room = width - c.handlesWidth()
	open := map[*panel]bool{}
	for _, p := range c.sides {
		if !p.isClosed {
			open[p] = true
			room -= p.width()
		}
	}

	least := c.middle.MinSize().Width
	for _, p := range c.sides {
		if open[p] && !p.isPinned && room < max(least, roomyMiddle) {
			delete(open, p)
			room += p.width()
		}
	}
	if len(open) == 2 && room < least {
		delete(open, c.sides[0])
		room += c.sides[0].width()
	}

	for _, p := range c.sides {
		p.box.Hidden = !open[p]
		p.handle.setOpen(open[p])
	}
	return room
}

func (c *SideColumns) handlesWidth() float32 {
	return float32(len(c.sides)) * (handleWidth + theme.Padding())
}

type columnsLayout struct{ *SideColumns }

func (c columnsLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	size := c.middle.MinSize().AddWidthHeight(c.handlesWidth(), 0)
	for _, p := range c.sides {
		size.Height = max(size.Height, p.box.MinSize().Height)
	}
	return size
}

func (c columnsLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	for _, p := range c.sides {
		SetVisible(p.handle, !c.isLeftFilled)
		p.box.Hidden = p != c.left
	}
	c.middle.Hidden = c.isLeftFilled
	if c.isLeftFilled {
		place(c.left.box, 0, size.Width, size.Height)
		return
	}

	// A panel that was opened where the board does not fit beside it takes the board's room too.
	room := c.fold(size.Width)
	var spare float32
	if room < c.middle.MinSize().Width && slices.ContainsFunc(c.sides, (*panel).isOpen) {
		c.middle.Hidden = true
		spare, room = room, 0
	}

	var x float32
	next := func(o fyne.CanvasObject, width float32) {
		if o.Visible() {
			place(o, x, width, size.Height)
			x += width
		}
	}
	if c.left != nil {
		next(c.left.box, c.left.width()+spare)
		next(c.left.handle, handleWidth)
		x += theme.Padding()
	}
	next(c.middle, room)
	if c.right != nil {
		x += theme.Padding()
		next(c.right.handle, handleWidth)
		next(c.right.box, c.right.width()+spare)
	}
}

func place(o fyne.CanvasObject, x, width, height float32) {
	o.Move(fyne.NewPos(x, 0))
	o.Resize(fyne.NewSize(width, height))
}
