//go:build linux && !ci

package windowtest

import (
	"bufio"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	shell "tangram-workbench/app/internal/window"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const (
	// childVariable names a workspace, and makes this binary the application on it.
	childVariable = "TANGRAM_TEST_WORKSPACE"
	// startedVariable is when the application was started, in Unix microseconds.
	startedVariable = "TANGRAM_TEST_STARTED"
	// countFrames asks the probe to count frames from now on.
	countFrames = "count frames"
)

// sight is what is on the screen, in pixels.
type sight struct {
	// Menu has the texts of the menu bar and its open menus, and Texts all others.
	Texts, Menu []text
	// Board is where the canvas is, Pieces what lies on it, and Grips where each can be grabbed.
	Board  geom.Rect
	Pieces edit.Board
	Grips  []geom.Point
	// Target is where the canvas beside the board is, and Picture where the last image is.
	Target, Picture geom.Rect
	// Size is the window's, and Focused is the text of the field or button that has the keyboard.
	Size    geom.Point
	Focused string
	// Ready is the seconds from the process's start to the first answer, and Frames counts from countFrames.
	Ready  float64
	Frames int
}

type text struct {
	Text string
	At   geom.Point
}

func TestMain(m *testing.M) {
	workspace := os.Getenv(childVariable)
	if workspace == "" {
		os.Exit(m.Run())
	}

	app.SetMetadata(shell.Metadata())
	a := app.NewWithID(shell.Metadata().ID)
	started, _ := strconv.ParseInt(os.Getenv(startedVariable), 10, 64)
	p := &probe{app: a, started: time.UnixMicro(started), frameCounter: &fyne.Animation{}}
	go p.serve()

	if shell.Run(a, workspace, os.Args[1:]) != nil {
		os.Exit(1)
	}
}

// probe lives in the application, and tells the test what is on the screen.
type probe struct {
	app          fyne.App
	started      time.Time
	ready        float64
	frames       int
	frameCounter *fyne.Animation
}

// serve answers each line of standard input, and ends the application when the test has gone.
func (p *probe) serve() {
	requests := bufio.NewScanner(os.Stdin)
	for requests.Scan() {
		request := requests.Text()
		fyne.Do(func() { p.answer(request) })
	}
	os.Exit(0)
}

func (p *probe) answer(request string) {
	if request == countFrames {
		p.frameCounter.Stop()
		p.frames = 0
		p.frameCounter = fyne.NewAnimation(time.Minute, func(float32) { p.frames++ })
		p.frameCounter.Start()
	}

	s := look(p.app.Driver().AllWindows()[0].Canvas())
	if p.ready == 0 {
		p.ready = time.Since(p.started).Seconds()
	}
	s.Ready = p.ready
	s.Frames = p.frames
	_ = json.NewEncoder(os.Stdout).Encode(s)
}

func look(c fyne.Canvas) (s sight) {
	scale := float64(c.Scale())
	s.Size = geom.Pt(float64(c.Size().Width), float64(c.Size().Height)).Mul(scale)
	switch focused := c.Focused().(type) {
	case *widget.Entry:
		s.Focused = focused.Text
	case *widget.Button:
		s.Focused = focused.Text
	}

	s.add(c.Content(), fyne.Position{}, scale)
	for _, overlay := range c.Overlays().List() {
		s.add(overlay, fyne.Position{}, scale)
	}
	s.Menu = menuTexts(c)
	return s
}

// menuTexts reaches the menu bar by a method of the driver's canvas, since fyne.Canvas has none for it.
func menuTexts(c fyne.Canvas) []text {
	var menu sight
	for _, tree := range c.(interface{ ObjectTrees() []fyne.CanvasObject }).ObjectTrees() {
		if tree != nil && tree != c.Content() && !slices.Contains(c.Overlays().List(), tree) {
			menu.add(tree, fyne.Position{}, float64(c.Scale()))
		}
	}
	return menu.Texts
}

// add notes what is visible of an object, whose parent is at origin.
func (s *sight) add(o fyne.CanvasObject, origin fyne.Position, scale float64) {
	if !o.Visible() {
		return
	}
	origin = origin.Add(o.Position())
	pixels := func(within fyne.Position) geom.Point {
		p := origin.Add(within)
		return geom.Pt(float64(p.X), float64(p.Y)).Mul(scale)
	}

	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *canvas.Text:
		centre := fyne.NewPos(o.Size().Width/2, o.Size().Height/2)
		if o.Alignment == fyne.TextAlignLeading { // a check box takes no click beyond its letters
			centre.X = min(centre.X, o.MinSize().Width/2)
		}
		s.Texts = append(s.Texts, text{o.Text, pixels(centre)})
	case *canvas.Image:
		if o.Size().Width > 100 {
			s.Picture = geom.Rect{Min: pixels(fyne.Position{}), Max: pixels(fyne.NewPos(o.Size().Components()))}
		}
	case *widgets.Stage:
		for _, t := range o.Texts() {
			centre := t.Bounds().Centre()
			s.Texts = append(s.Texts, text{t.Text, pixels(fyne.NewPos(float32(centre.X), float32(centre.Y)))})
		}
	case *widgets.Board:
		s.Target = s.Board
		s.Board.Min = pixels(o.PositionOf(tangram.Canvas().Min))
		s.Board.Max = pixels(o.PositionOf(tangram.Canvas().Max))
		s.Pieces = o.Editor().Board()
		for i := range s.Pieces {
			s.Grips = append(s.Grips, pixels(o.GripOf(i)))
		}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}

	for _, child := range children {
		s.add(child, origin, scale)
	}
}
