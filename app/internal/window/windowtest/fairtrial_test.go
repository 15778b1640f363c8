//go:build linux && !ci

package windowtest

import (
	"fmt"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tangram-workbench/core/geom"
)

// puppet is a model on loopback. Each request waits until the test gives it a message.
type puppet struct {
	w        *window
	messages chan string
	// hangUps has one entry for each request that the window gave up.
	hangUps  chan struct{}
	requests atomic.Int32
	lastBody atomic.Pointer[string]
}

// newPuppet starts the window on the cat's first piece, with only the puppet ticked.
func newPuppet(w *window, settings string) *puppet {
	p := &puppet{w: w, messages: make(chan string, 10), hangUps: make(chan struct{}, 10)}
	server := httptest.NewServer(p)
	w.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	w.writeSettings("models: [{name: 'compat:puppet', base_url: '" + server.URL + "'}]\n" + settings)

	w.start()
	w.keys("t")
	w.click("Let it play")
	w.see("Only a model can play")
	for _, label := range []string{"Puppet", "Centre baseline", "Moments baseline", "Done"} {
		w.click(label)
	}
	return p
}

func (p *puppet) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	p.lastBody.Store(new(string(body)))
	p.requests.Add(1)

	const usage = `{"prompt_tokens": 90, "completion_tokens": 30, "completion_tokens_details": {"reasoning_tokens": 20}}`
	select {
	case message := <-p.messages:
		fmt.Fprintf(out, `{"choices": [{"message": %s}], "usage": %s}`, message, usage)
	case <-r.Context().Done():
		p.hangUps <- struct{}{}
	}
}

func (p *puppet) calls(thinking, tool, arguments string) {
	const message = `{"reasoning_content": %q,
		"tool_calls": [{"id": "a", "type": "function", "function": {"name": %q, "arguments": %q}}]}`
	p.messages <- fmt.Sprintf(message, thinking, tool, arguments)
}

// seeGhostIn waits until the first ghost's colour is in one half of the board, "left" or "right", and only there.
func (w *window) seeGhostIn(half string) {
	w.Helper()
	ink := firstModelsColour
	w.until("the ghost on the "+half, func(s sight) bool {
		here, other := s.Board, s.Board
		here.Max.X = s.Board.Centre().X
		other.Min.X = here.Max.X
		if half == "right" {
			here, other = other, here
		}
		return w.pixelsOf(ink, here) > 50 && w.pixelsOf(ink, other) == 0
	})
}

func TestAnAgentPlaysLiveIsStoppedAndReplaysBesideAPerson(t *testing.T) {
	w := newWindow(t)
	p := newPuppet(w, "refine: {moves: 8}")
	truth := builtin(t, "cat")[0].Pos
	w.drag(w.look().Grips[0], w.look().pixel(geom.Pt(5, 2)))
	own := w.look().Pieces[0]

	w.click("Let it play")
	w.see("0 of 8 moves…")
	p.calls("Start on the left.", "place", `{"piece": 1, "pos": [2, 5]}`)
	w.see("Move 1: place")
	w.see("It thought for 20 tokens. “Start on the left.”")
	w.seeGhostIn("left")
	p.calls("", "move", `{"piece": 1, "by": [6, 0]}`)
	w.seeGhostIn("right")
	p.calls("", "turn", `{"piece": 1, "degrees": 10}`)
	w.see("Move 3 is a bad call")
	w.keep("play")

	w.until("the fourth request", func(sight) bool { return p.requests.Load() == 4 })
	w.click("Stop")
	w.see("Puppet, agent stopped")
	select {
	case <-p.hangUps:
	case <-time.After(patience):
		t.Fatal("the call went on after Stop")
	}
	w.seeGhostIn("right")

	w.keys("l")
	p.calls("It goes there.", "place", fmt.Sprintf(`{"piece": 1, "pos": [%v, %v]}`, truth.X, truth.Y))
	p.calls("", "submit", "{}")
	w.see("Puppet, agent 1.000")
	w.see("Saved")
	if n := p.requests.Load(); n != 6 || w.look().Pieces[0] != own {
		t.Errorf("after %d requests, the person's piece has gone from %+v to %+v", n, own, w.look().Pieces[0])
	}

	w.kill()
	w.start()
	w.see("Puppet, agent 1.000")
	w.click("Transcript")
	w.see("Thinking (before move 1): It goes there.")
	w.keep("play-transcript")
	w.click("It goes there.") // which gives the list the keyboard
	w.keys("Escape")

	w.click("Compare")
	w.see("tester")
	w.keys("j")
	w.see("move 2: submit")
	w.keep("play-compare")
}

func TestTheSettingsReachTheRequestAndABetterFrameIsOutlined(t *testing.T) {
	w := newWindow(t)
	p := newPuppet(w, "")
	w.click("How to ask…")
	w.click("canvas: 0 to 10")
	w.click("unit: 0 to 1")
	w.keep("how-prompt")
	w.click("Thinking")
	w.click("default")
	w.write("lots\n")
	w.see(`not "lots"`)
	w.keep("how-refused")
	w.click("lots")
	w.keys("ctrl+a")
	w.write("high\n")
	w.see("Asking with frame unit, reasoning high.")

	truth := builtin(t, "cat")[0].Pos.Mul(100)
	p.messages <- fmt.Sprintf(`{"content": "{\"pos\": [%v, %v]}"}`, truth.X, truth.Y)
	w.click("Ask")
	w.see("it fits the frame permille much better (IoU 1.000)")
	if body := *p.lastBody.Load(); !strings.Contains(body, `"reasoning_effort":"high"`) {
		t.Errorf("the request is %.2000s", body)
	}

	board := w.look().Board
	before := w.screenshot()
	w.click("Outline it as if in permille")
	w.until("the outline", func(sight) bool { return changedPixels(before, w.screenshot(), board) > 100 })
	w.see("Puppet 0.000")
	w.see(">99")
	w.keep("as-if")

	w.click("Compare")
	w.see("its numbers fit 0–1000")
	w.keys("f")
	w.see("dotted: read as")
	w.keep("as-if-compare")
}

func changedPixels(before, after func(geom.Point) color.NRGBA, within geom.Rect) (count int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if at := geom.Pt(x, y); before(at) != after(at) {
				count++
			}
		}
	}
	return count
}
