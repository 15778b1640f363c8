package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	head   = "name: test\nconsent: ok\n"
	twoPos = "blocks: [{task: single-pos, count: 2}]\n"
)

// lab is a server on loopback, with a clock that the test moves.
type lab struct {
	*testing.T
	*Server
	protocol string

	mutex sync.Mutex
	time  time.Time
}

func newLab(t *testing.T, protocol string, options Options) *lab {
	db := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = db.Close() })
	l := &lab{T: t, protocol: head + protocol, time: time.Unix(1e9, 0)}
	options.Listen = "127.0.0.1:0"
	l.start(db, options)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func (l *lab) start(db *store.Store, options Options) {
	l.Server = must(newServer(db, must(study.Freeze(db, l.protocol)), options, l.clock))
	if err := l.listen(); err != nil {
		l.Fatal(err)
	}
}

// restart loses all that the server had in memory.
func (l *lab) restart() {
	if err := l.Close(); err != nil {
		l.Fatal(err)
	}
	l.start(l.workspace, l.options)
}

func (l *lab) clock() time.Time {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.time
}

func (l *lab) wait(d time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.time = l.time.Add(d)
}

func (l *lab) records() []study.Record { return must(l.study.Records(l.workspace)) }

// browser speaks to a server as the page does.
type browser struct {
	testing.TB
	url    func() string
	client *http.Client
	// isPatient is set if a request that fails is sent again.
	isPatient bool
	entryRequest
	tab, batch int
	ms         float64

	view view
	// heard is all that the server has sent.
	heard bytes.Buffer
}

func newBrowser(t testing.TB, url func() string, query string) *browser {
	b := &browser{TB: t, url: url, client: &http.Client{Transport: &http.Transport{}}}
	b.entryRequest = entryRequest{Query: query, Device: device{Kind: "computer", Width: 1366, Height: 650}}
	t.Cleanup(b.client.CloseIdleConnections)
	return b
}

// visit opens a link.
func (l *lab) visit(query string) *browser {
	b := newBrowser(l.T, func() string { return l.address.URL }, query)
	b.open(openRequest{})
	return b
}

// join opens a link and consents.
func (l *lab) join(query string) *browser {
	b := l.visit(query)
	b.consent(study.ActAgree)
	return b
}

func (b *browser) postBytes(route string, body []byte) (status int, reply []byte) {
	const mostTries = 600 // which is two minutes
	for try := 1; ; try++ {
		response, err := b.client.Post(b.url()+"api/"+route, "application/json", bytes.NewReader(body))
		if err == nil {
			reply, err = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
		if err == nil && (!b.isPatient || response.StatusCode < http.StatusTooManyRequests) {
			return response.StatusCode, reply
		}
		if !b.isPatient || try == mostTries {
			panic(fmt.Sprintf("%s is not answered: %v %s", route, err, reply))
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func post[Request any](b *browser, route string, request Request) int {
	status, reply := b.postBytes(route, must(json.Marshal(request)))
	if !b.isPatient {
		b.heard.Write(reply)
	}
	if status != http.StatusOK {
		return status
	}

	before := b.page()
	b.view = view{}
	if err := json.Unmarshal(reply, &b.view); err != nil {
		b.Errorf("%v in %s", err, reply)
	}
	if b.view.Token != "" {
		b.Token = b.view.Token
	}
	if b.view.Tab != 0 {
		b.tab, b.batch = b.view.Tab, 0
	}
	if b.page() != before {
		b.ms = 0
	}
	if b.view.Stimulus != nil {
		b.ms = b.view.Stimulus.Elapsed
	}
	return status
}

func (b *browser) page() study.PageID {
	if b.view.Page == nil {
		return study.PageID{}
	}
	return b.view.Page.ID
}

func (b *browser) open(r openRequest) int {
	r.entryRequest = b.entryRequest
	return post(b, "open", r)
}

func (b *browser) consent(kind study.ActKind) int {
	act := study.Act{Page: study.PageID{Kind: study.ConsentPage}, Kind: kind, Setup: &study.Setup{Pointer: "script"}}
	act.Ticked = []bool{true, true}
	return post(b, "consent", consentRequest{entryRequest: b.entryRequest, Act: study.TimedAct{Act: act, MS: 5000}})
}

// batchOf numbers acts for the page on show. Each but a sample takes a second.
func (b *browser) batchOf(acts ...study.Act) actsRequest {
	b.batch++
	r := actsRequest{Token: b.Token, Query: b.Query, Tab: b.tab, Batch: b.batch, Showing: b.page()}
	for _, act := range acts {
		if act.Kind != study.ActShow && !act.Kind.IsContinuous() {
			b.ms += 1000
		}
		act.Page = b.page()
		r.Acts = append(r.Acts, study.TimedAct{Act: act, MS: b.ms})
	}
	return r
}

func (b *browser) try(acts ...study.Act) int { return post(b, "acts", b.batchOf(acts...)) }

func (b *browser) do(acts ...study.Act) {
	b.Helper()
	if page, status := b.page(), b.try(acts...); status != http.StatusOK {
		b.Errorf("%s on %v gives %d: %s", acts[len(acts)-1].Kind, page, status, b.lastHeard())
		panic("the script cannot go on")
	}
}

func (b *browser) lastHeard() string {
	lines := strings.Split(strings.TrimSpace(b.heard.String()), "\n")
	return lines[len(lines)-1]
}

func (b *browser) press(kind study.ActKind) { b.do(study.Act{Kind: kind}) }

// goOn does what leads on from a page that is no trial.
func (b *browser) goOn() {
	page := b.view.Page
	if page.ID.Kind == study.LessonPage {
		b.do(lessonAct(page))
		return
	}

	act := study.Act{Kind: page.Buttons[0].Act, Replies: make([]string, len(page.Questions))}
	for i, q := range page.Questions {
		if slices.Contains(q.Options, "being exact") {
			act.Replies[i] = "being exact"
		}
	}
	b.do(act)
}

func lessonAct(page *study.Page) study.Act {
	if page.Form != nil {
		right := map[study.Field]string{"x": "7", "y": "3", "angle": "90", "size": "3", "flip": study.Ticked}
		for _, box := range page.Form.Rows[0].Boxes {
			if box.Text == "" {
				return study.Act{Kind: study.ActType, Piece: 1, Field: box.Field, Text: right[box.Field]}
			}
		}
		return study.Act{Kind: study.ActSubmit}
	}

	cover := tangram.Piece{Pos: geom.Pt(4, 6.5), Size: 2.5, Flip: true}
	board := edit.Board{{Piece: page.Board.Start[0].With(page.Board.Free, cover)}}
	act := study.Act{Kind: study.ActGesture, Action: "move", Board: board}
	for words, action := range map[string]string{
		"round handle": "rotate", "square handle": "resize", "key F": "flip", "Undo": "undo",
	} {
		if strings.Contains(page.Text, words) {
			act.Action = action
		}
	}
	return act
}

func (b *browser) toTrial() {
	for b.page().Kind != study.TrialPage {
		b.goOn()
	}
	b.press(study.ActShow)
}

// boardAt returns the board on show with every free field set from a number.
func (b *browser) boardAt(x float64) edit.Board {
	var board edit.Board
	for _, slot := range b.view.Page.Board.Start {
		pose := tangram.Piece{Pos: geom.Pt(x, 5), Angle: 30 * x, Size: 1 + x/10}
		board = append(board, edit.Slot{Piece: slot.With(b.view.Page.Board.Free, pose)})
	}
	return board
}

func (b *browser) move(x float64) study.Act {
	return study.Act{Kind: study.ActGesture, Action: "move", Board: b.boardAt(x), Input: "mouse"}
}

func (b *browser) submit(x float64) {
	b.do(b.move(x), study.Act{Kind: study.ActSubmit, Board: b.boardAt(x)})
}

// finish skips every trial that is left.
func (b *browser) finish() {
	for b.page().Kind != study.FinishedPage {
		if b.page().Kind == study.TrialPage {
			b.do(study.Act{Kind: study.ActShow}, study.Act{Kind: study.ActGiveUp})
		} else {
			b.goOn()
		}
	}
}

func kindsOf(events []study.Event) string {
	var kinds []string
	for _, e := range events {
		kinds = append(kinds, e.Kind)
	}
	return strings.Join(kinds, " ")
}
