package browsertest

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"gopkg.in/yaml.v3"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
)

// step is explained in testdata/gestures.yaml.
type step struct {
	Drag, To, Wheel, Key string
	RightClick           string `yaml:"right_click"`
	By                   [2]float64
	Notches              []float64
	Times                int
	With, Makes          string
	Snaps                bool
}

type script struct {
	Name, Protocol string
	Steps          []step
}

// tolerance is in canvas units for a place and a size, and in degrees for an angle. It is a two-hundredth of a pixel.
const tolerance = 1e-4

func isSamePose(a, b edit.Slot) bool {
	worst := max(a.Pos.Dist(b.Pos), math.Abs(math.Remainder(a.Angle-b.Angle, 360)), math.Abs(a.Size-b.Size))
	return worst <= tolerance && a.Kind == b.Kind && a.Flip == b.Flip && a.InTray == b.InTray
}

func TestTheSameGesturesGiveTheSamePosesInTheBrowserAndTheWindow(t *testing.T) {
	file, err := os.Open("testdata/gestures.yaml")
	check(t, err)
	defer file.Close()

	var scripts []script
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	check(t, decoder.Decode(&scripts))
	for _, sc := range scripts {
		t.Run(sc.Name, func(t *testing.T) { playOnBoth(t, sc) })
	}
}

func playOnBoth(t *testing.T, sc script) {
	s := serve(t, consent+sc.Protocol)
	b := s.visit(laptop)
	b.reachTrial(1)
	trial := s.attempt(1).Trial
	w := newWindowBoard(t, trial, s.study.AidsIn(trial))
	box := b.board().box
	if size := box.Max.Sub(box.Min); size != asPoint(w.board.Size()) {
		t.Fatalf("the page's board measures %v, and the window's %v", size, w.board.Size())
	}

	for i, st := range sc.Steps {
		path := w.pathOf(st)
		if st.Snaps && !w.wouldSnap(st, path) {
			t.Errorf("step %d does not snap", i+1)
		}
		before := len(w.gestures)
		w.play(st, path)
		made := ""
		for _, g := range w.gestures[before:] {
			made += g.Action
		}
		if made != st.Makes {
			t.Fatalf("step %d makes %q in the window, want %q", i+1, made, st.Makes)
		}

		b.play(st, box.Min, path)
		if made == "" {
			continue
		}
		got, want := s.awaitGestures(1, before+1).Gestures[before], w.gestures[before]
		if got.Action != want.Action || !slices.EqualFunc(got.Board, want.Board, isSamePose) {
			t.Fatalf("step %d:\nbrowser %+v\nwindow  %+v", i+1, got, want)
		}
	}

	b.press("give_up")
	s.awaitGestures(1, len(w.gestures))
}

// play takes a path in the board's own pixels.
func (b *tab) play(st step, corner geom.Point, path []geom.Point) {
	modifiers := map[string]kb.Modifier{"shift": kb.ModifierShift, "control": kb.ModifierCtrl}[st.With]
	if st.With == "space" {
		b.key("keyDown", " ", 0)
		defer b.key("keyUp", " ", 0)
	}
	var onScreen []geom.Point
	for _, at := range path {
		onScreen = append(onScreen, at.Add(corner))
	}

	switch {
	case st.Drag != "":
		b.stroke(hand{modifiers: modifiers}, onScreen...)
	case st.RightClick != "":
		b.stroke(hand{button: "right"}, onScreen...)
	case st.Key != "":
		b.hold(st.Key, max(st.Times, 1), modifiers)
	}
	for _, notches := range st.Notches {
		const pixelsToANotch = 100
		call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: "mouseWheel", X: onScreen[0].X, Y: onScreen[0].Y,
			DeltaY: -pixelsToANotch * notches, Modifiers: int64(modifiers),
			DeltaX: math.SmallestNonzeroFloat32, // cdproto leaves out a 0, and Chromium wants both
		})
	}
}
