package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// box returns where the first element with this selector is. A text, if there is one, must be the element's.
func (b *tab) box(selector, text string) geom.Rect {
	b.t.Helper()
	const find = `([selector, text]) => {
		const within = document.querySelector("dialog") ?? document;
		const found = [...within.querySelectorAll(selector)].find(e => !text || e.textContent.trim() === text);
		found?.scrollIntoView({block: "nearest"});
		const box = found?.getBoundingClientRect();
		return box ? [box.left, box.top, box.right, box.bottom] : [];
	}`
	var edges []float64
	b.await(selector+" "+text, func() bool {
		edges = evaluate[[]float64](b, find, []string{selector, text})
		return len(edges) > 0
	})
	return geom.Rect{Min: geom.Pt(edges[0], edges[1]), Max: geom.Pt(edges[2], edges[3])}
}

// button returns the middle of the button that has a text of the catalogue.
func (b *tab) button(label texts.Key) geom.Point {
	b.t.Helper()
	return b.box("button", b.words.Say(label)).Centre()
}

// hand is how the mouse is used. The zero hand presses the left button, once, with no key held.
type hand struct {
	button    input.MouseButton
	clicks    int64
	modifiers kb.Modifier
}

func (b *tab) mouse(kind input.DispatchMouseEventType, at geom.Point, h hand) {
	if h.button == "" {
		h.button = "left"
	}
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: h.button, ClickCount: max(h.clicks, 1), Modifiers: int64(h.modifiers),
	})
}

// stroke presses the mouse at the first point, and lets go at the last.
func (b *tab) stroke(h hand, path ...geom.Point) {
	b.mouse("mousePressed", path[0], h)
	for _, at := range path[1:] {
		b.mouse("mouseMoved", at, h)
	}
	b.mouse("mouseReleased", path[len(path)-1], h)
}

// trace is a stroke of the device's own pointer.
func (b *tab) trace(path ...geom.Point) {
	switch {
	case !b.device.isTouch:
		b.stroke(hand{}, path...)
	case len(path) > 1:
		b.touch(path...)
	default:
		b.tap(path[0])
	}
}

// touch rests at the end of a drag, as a finger that aims does. Without that it would be a fling.
func (b *tab) touch(path ...geom.Point) {
	kind := input.DispatchTouchEventType("touchStart")
	for _, at := range path {
		finger := []*input.TouchPoint{{X: at.X, Y: at.Y}}
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: finger})
		kind = "touchMove"
	}
	if len(path) > 1 {
		time.Sleep(120 * time.Millisecond)
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// tap waits for its click, and taps again if the browser has taken it for a long press or the end of a fling.
func (b *tab) tap(at geom.Point) {
	const listen = "event => { addEventListener(event, () => { self.clicked = true }); return self.clicked = false }"
	evaluate[bool](b, listen, "click")

	var tapped time.Time
	b.await("a tap's click", func() bool {
		if evaluate[bool](b, "name => self[name]", "clicked") {
			return true
		}
		if time.Since(tapped) > 3*time.Second {
			b.touch(at)
			tapped = time.Now()
		}
		return false
	})
}

// pathBetween goes by a detour, so that even a short drag is no click.
func pathBetween(from, to geom.Point) []geom.Point {
	return []geom.Point{from, from.Add(to).Mul(0.5).Add(geom.Pt(-20, 20)), to}
}

func (b *tab) drag(from, to geom.Point) { b.trace(pathBetween(from, to)...) }

func (b *tab) click(selector, text string) {
	b.t.Helper()
	b.trace(b.box(selector, text).Centre())
}

// use clicks a button that does not turn the page.
func (b *tab) use(label texts.Key) {
	b.t.Helper()
	b.trace(b.button(label))
}

// turnPage repeats an act until it turns the page, since what comes within a double click's time is passed over.
func (b *tab) turnPage(act func()) {
	b.t.Helper()
	before := b.page()
	b.await("the page to turn", func() bool {
		act()
		b.awaitAnswers()
		return b.page() != before
	})
	b.onPage()
}

func (b *tab) press(label texts.Key) {
	b.t.Helper()
	b.turnPage(func() { b.use(label) })
}

func (b *tab) keys(keys string) {
	check(b.t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
}

// key sends half of a key's stroke: "keyDown" or "keyUp". The key has its name in the browser.
func (b *tab) key(kind input.DispatchKeyEventType, name string, modifiers kb.Modifier) {
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: name, Modifiers: int64(modifiers)})
}

// hold keeps a key down until it has repeated so often.
func (b *tab) hold(name string, times int, modifiers kb.Modifier) {
	for range times {
		b.key("keyDown", name, modifiers)
	}
	b.key("keyUp", name, modifiers)
}

// fill types into an empty field.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector, "")
	b.await("the focus", func() bool { return b.has(selector + ":focus") })
	if b.device.isTouch { // a keyboard on the screen sends text, and no keys
		call(b, input.InsertText, input.InsertTextParams{Text: text})
	} else {
		b.keys(text)
	}
}

// fieldOf returns the selector of a field in which a piece is typed. Pieces count from 1.
func fieldOf(piece int, name string) string { return fmt.Sprintf(`[name="%d-%s"]`, piece, name) }

func (b *tab) typeNumber(piece int, field string, value float64) {
	b.t.Helper()
	b.fill(fieldOf(piece, field), strings.TrimSuffix(strconv.FormatFloat(value, 'f', 3, 64), ".000"))
}

// board is where the canvas and its tray are on the screen.
type board struct{ box geom.Rect }

func (b *tab) board() board { return board{b.box("#board", "")} }

// at returns where a point of the canvas is, while all of it is on show.
func (v board) at(p geom.Point) geom.Point {
	area := v.box.Max.Y - v.box.Min.Y
	scale := float64(int(area/1.02+0.5)) / tangram.Side
	return v.box.Min.Add(geom.Pt(area/2, area/2)).Add(p.Sub(tangram.Canvas().Centre()).Mul(scale))
}

// tray returns where one of so many pieces waits. They count from 0.
func (v board) tray(index, pieces int) geom.Point {
	const width = 104
	height := min((v.box.Max.Y-v.box.Min.Y)/float64(pieces), width)
	fromMiddle := float64(index) - float64(pieces-1)/2
	return geom.Pt(v.box.Max.X-width/2, v.box.Centre().Y+height*fromMiddle)
}

// handles returns where a piece's round and square handles are, if it has room for them.
func handles(p tangram.Piece, toScreen func(geom.Point) geom.Point) (turn, size geom.Point) {
	const stalk = 24
	corners := p.Polygon()
	outwards := corners[0].Sub(p.Pos).Unit()
	return toScreen(corners[0]).Add(outwards.Mul(stalk)), toScreen(corners[1])
}
