//go:build linux && !ci

package windowtest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	shell "tangram-workbench/app/internal/window"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const childVariable = "TANGRAM_TEST_WORKSPACE"

// sight is what is on the screen, in pixels.
type sight struct {
	Texts []text
	// Board is where the canvas is, Pieces what lies on it, and Grips where each can be grabbed.
	Board  geom.Rect
	Pieces edit.Board
	Grips  []geom.Point
	// Ready is the seconds from the process's start to the first answer, and Frames counts from the question "count frames".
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
	started, _ := strconv.ParseInt(os.Getenv("TANGRAM_TEST_STARTED"), 10, 64)
	app.SetMetadata(shell.Metadata())
	a := app.NewWithID(shell.Metadata().ID)
	go func() {
		var ready float64
		var frames int
		counter := &fyne.Animation{}
		for asked := bufio.NewScanner(os.Stdin); asked.Scan(); {
			counting := asked.Text() != ""
			fyne.Do(func() {
				if counting {
					counter.Stop()
					frames, counter = 0, fyne.NewAnimation(time.Minute, func(float32) { frames++ })
					counter.Start()
				}
				s := look(a.Driver().AllWindows()[0].Canvas())
				ready = cmp.Or(ready, time.Since(time.UnixMicro(started)).Seconds())
				s.Ready, s.Frames = ready, frames
				_ = json.NewEncoder(os.Stdout).Encode(s)
			})
		}
		os.Exit(0)
	}()
	if shell.Run(a, workspace, os.Args[1:]) != nil {
		os.Exit(1)
	}
}

func look(c fyne.Canvas) (s sight) {
	pixels := func(p fyne.Position) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)).Mul(float64(c.Scale())) }
	var walk func(fyne.CanvasObject, fyne.Position)
	walk = func(o fyne.CanvasObject, origin fyne.Position) {
		if !o.Visible() {
			return
		}
		origin = origin.Add(o.Position())
		var children []fyne.CanvasObject
		switch o := o.(type) {
		case *canvas.Text:
			s.Texts = append(s.Texts, text{o.Text, pixels(origin.AddXY(o.Size().Width/2, o.Size().Height/2))})
		case *widgets.Board:
			s.Board = geom.Rect{Min: pixels(origin.Add(o.PositionOf(geom.Point{}))), Max: pixels(origin.Add(o.PositionOf(tangram.Canvas().Max)))}
			s.Pieces = o.Editor().Board()
			for i := range s.Pieces {
				s.Grips = append(s.Grips, pixels(origin.Add(o.GripOf(i))))
			}
		case *fyne.Container:
			children = o.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		}
		for _, child := range children {
			walk(child, origin)
		}
	}
	for _, layer := range append([]fyne.CanvasObject{c.Content()}, c.Overlays().List()...) {
		walk(layer, fyne.Position{})
	}
	return s
}
