package web

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
)

func TestNothingThatIsSentGivesAnAnswerOrALaterTrialAway(t *testing.T) {
	l := newLab(t, "conditions: [overlay, apart, feedback, numeric]\ndesign: within\nvary: free\n"+
		"blocks: [{task: two-all, count: 4}, {task: choice, count: 4}]", Options{})
	b := l.join("")
	pictures := regexp.MustCompile(`"picture":"[^"]*"`)
	for b.page().Kind != study.TrialPage {
		b.goOn()
	}
	lessons := len(pictures.FindAll(b.heard.Bytes(), -1)) - 1

	for trial := 1; trial <= 8; trial++ {
		b.toTrial()
		if sent := len(pictures.FindAll(b.heard.Bytes(), -1)) - lessons; sent != trial {
			t.Errorf("%d pictures are sent by trial %d", sent, trial)
		}
		b.press(study.ActGiveUp)
	}

	secrets := []string{"builtin", `"truth"`, `"answer"`, `"guides"`}
	for _, trial := range l.records()[0].Trials {
		secrets = append(secrets, trial.ImageHash, `"`+strings.TrimPrefix(trial.Figure, "builtin/")+`/`)
		for _, piece := range trial.Truth {
			for _, v := range []float64{piece.Pos.X, piece.Pos.Y, piece.Angle, piece.Polygon()[0].X} {
				secrets = append(secrets, fmt.Sprintf("%.7s", fmt.Sprintf("%.9f", v)))
			}
		}
	}
	sent := string(pictures.ReplaceAll(b.heard.Bytes(), nil))
	for _, secret := range secrets {
		if strings.Contains(sent, secret) {
			t.Errorf("%s was sent", secret)
		}
	}
}

func TestAParticipantCannotBendTheirOwnSession(t *testing.T) {
	l := newLab(t, "conditions: [feedback]\nfeedback: {submissions: 2}\n"+twoPos, Options{})
	b := l.join("")
	b.toTrial()
	first, resized := b.page(), b.move(1)
	resized.Board[0].Size++

	for _, act := range []study.Act{
		resized,
		{Kind: study.ActSubmit, Board: resized.Board},
		{Kind: study.ActSample, Piece: 1, Pose: resized.Board[0]},
		{Kind: study.ActGesture, Action: study.Ended, Board: b.boardAt(1)},
		{Kind: study.ActGesture, Action: "move", Board: b.boardAt(1), Input: "<script>"},
		{Kind: study.ActView, View: study.View{Zoom: 4}},
		{Kind: study.ActKeep},
		{Kind: study.ActAgree},
	} {
		if status := b.try(act); status != http.StatusUnprocessableEntity {
			t.Errorf("%+v gets %d", act, status)
		}
	}

	// One batch asks for four tries, and a later one goes back to the trial.
	var tries []study.Act
	for x := range 4 {
		tries = append(tries, b.move(float64(x)), study.Act{Kind: study.ActSubmit, Board: b.boardAt(float64(x))})
	}
	b.do(tries...)
	for range 2 {
		again := b.batchOf(append([]study.Act{{Kind: study.ActShow}}, tries...)...)
		again.Showing = first
		for i := range again.Acts {
			again.Acts[i].Page = first
		}
		post(b, "acts", again)
		l.restart()
	}

	l.mustHaveInTrial(1, "show move submit move submit end")
	l.mustHaveInTrial(2, "")
}

func TestOnlyATokenReachesASession(t *testing.T) {
	l := newLab(t, twoPos, Options{})
	owner := l.join("")
	code := owner.code()
	visit := must(l.workspace.Visits("test"))[0]
	events := len(l.records()[0].Events)

	for _, token := range []string{"", visit.ID, visit.Token, code, l.visit("").Token, owner.Token[:25]} {
		request := owner.batchOf(study.Act{Kind: study.ActContinue})
		request.Token = token
		if status := post(owner, "acts", request); status != http.StatusNotFound {
			t.Errorf("%q gets %d", token, status)
		}
	}
	if len(l.records()[0].Events) != events {
		t.Error("the session has changed")
	}

	tokens := map[string]bool{}
	for range 50 {
		tokens[l.visit("").Token] = true
	}
	if len(tokens) != 50 || len(owner.Token) != 26 {
		t.Errorf("50 visits get %d tokens, such as %q", len(tokens), owner.Token)
	}
}

type fetched struct {
	status       int
	header       http.Header
	uri, content string
}

func (l *lab) get(path string) fetched {
	response, err := http.Get(strings.TrimSuffix(l.address.URL, l.options.Prefix+"/") + path)
	if err != nil {
		l.Fatal(err)
	}
	defer response.Body.Close()
	content := must(io.ReadAll(response.Body))
	return fetched{response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(content)}
}

func TestThereIsNoRouteButThePageAndItsFourRequests(t *testing.T) {
	l := newLab(t, twoPos, Options{Prefix: "a/shapes/"})
	for _, path := range []string{
		"/", "/main.js", "/a/shapes/page/", "/a/shapes/api/", "/a/shapes/api/acts", "/a/shapes/api/status",
		"/a/shapes/workspace.db", "/a/shapes/%2e%2e/routes.go", "/debug/pprof/", "/debug/vars", "/a/shapes/export",
	} {
		if status := l.get(path).status; status < http.StatusNotFound {
			t.Errorf("%s gets %d", path, status)
		}
	}

	page := l.get("/a/shapes?key=1")
	isStrict := strings.HasPrefix(page.header.Get("Content-Security-Policy"), "default-src 'none'")
	if !strings.Contains(page.content, "main.js") || page.uri != "/a/shapes/?key=1" || !isStrict {
		t.Errorf("the page is at %s, with %v", page.uri, page.header)
	}
	l.join("").finish()
}

func TestRequestsHaveLimits(t *testing.T) {
	l := newLab(t, twoPos, Options{})
	b := l.join("")
	manyActs := b.batchOf(make([]study.Act, mostActs+1)...)
	for body, want := range map[string]int{
		`{"token": "` + strings.Repeat("A", largestBody) + `"}`: http.StatusRequestEntityTooLarge,
		`{"acts": [` + strings.Repeat("{},", 300_000) + `{}]}`:  http.StatusRequestEntityTooLarge,
		string(must(json.Marshal(manyActs))):                    http.StatusRequestEntityTooLarge,
		strings.Repeat("[", 500_000):                            http.StatusUnprocessableEntity,
		`{"batch": 1e99}`:                                       http.StatusUnprocessableEntity,
	} {
		if status, _ := b.postBytes("acts", []byte(body)); status != want {
			t.Errorf("%.20s gets %d, want %d", body, status, want)
		}
	}

	response, err := http.PostForm(l.address.URL+"api/withdraw", url.Values{"code": {"A"}})
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusUnsupportedMediaType {
		t.Errorf("another site's form gets %d", response.StatusCode)
	}
}

func TestFloodsAreRefusedAndThoseAtWorkGoOn(t *testing.T) {
	l := newLab(t, twoPos, Options{})
	worker, flood := l.join(""), l.join("")
	code := worker.code()
	isRefusedWithin := func(requests int, send func() int) bool {
		for range requests {
			if send() == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	}

	// The limits keep their sizes, and only stop filling up, so that the test needs no clock.
	must(l.visitorWith(flood.Token)).requests.SetLimit(1e-9)
	l.guesses.SetLimit(1e-9)
	l.consents.SetLimit(1e-9)
	l.arrivals.SetLimit(1e-9)

	stranger := l.visit("")
	stranger.Device.Kind = "phone"
	for name, isRefused := range map[string]bool{
		"batches":  isRefusedWithin(400, func() int { return flood.try() }),
		"codes":    isRefusedWithin(70, func() int { return post(stranger, "withdraw", withdrawRequest{"GUESS"}) }),
		"consents": isRefusedWithin(1100, func() int { return stranger.consent(study.ActAgree) }),
		"arrivals": isRefusedWithin(2100, func() int { return stranger.open(openRequest{}) }),
	} {
		if !isRefused {
			t.Errorf("%s have no limit", name)
		}
	}
	if status := post(stranger, "withdraw", withdrawRequest{code}); status != http.StatusTooManyRequests {
		t.Errorf("a guess past the limit is tried, and gets %d", status)
	}
	if status := worker.open(openRequest{}); status != http.StatusOK {
		t.Fatalf("someone at work cannot load the page again: %d", status)
	}
	worker.finish()
}

func TestASlowClientIsCutOff(t *testing.T) {
	l := newLab(t, twoPos, Options{shortTimeout: 50 * time.Millisecond})
	for _, start := range []string{
		"GET / HTTP/1.1\r\nHost: a\r\n",
		"POST /api/acts HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 100\r\n\r\n{",
	} {
		connection := must(net.Dial("tcp", must(url.Parse(l.address.URL)).Host))
		must(io.WriteString(connection, start))
		_ = connection.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(connection); err != nil {
			t.Errorf("the connection stays open: %v", err)
		}
		_ = connection.Close()
	}
}

func TestACertificateIsServedAndAFailedHandshakeLogsNoAddress(t *testing.T) {
	issuer := httptest.NewTLSServer(nil)
	issuer.Close()
	pair := issuer.TLS.Certificates[0]
	write := func(name, kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), name)
		_ = os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600)
		return path
	}
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)

	l := newLab(t, twoPos, Options{
		Certificate: write("cert.pem", "CERTIFICATE", pair.Certificate[0]),
		Key:         write("key.pem", "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))),
	})
	if _, err := tls.Dial("tcp", must(url.Parse(l.address.URL)).Host, nil); err == nil {
		t.Error("the test's certificate is trusted")
	}

	b := newBrowser(t, func() string { return l.address.URL }, "")
	b.client = issuer.Client()
	b.open(openRequest{})
	l.restart()
	if b.page().Kind != study.ConsentPage || logged.Len() > 0 {
		t.Errorf("the page is %v, and the log has %q", b.page(), &logged)
	}
}

func TestTheAddressSaysWhoCanReachIt(t *testing.T) {
	for _, c := range []struct {
		options     Options
		ip          string
		link, reach string
	}{
		{Options{}, "127.0.0.1", "http://127.0.0.1:80/", "Only this computer"},
		{Options{Prefix: "/s"}, "192.0.2.7", "http://192.0.2.7:80/s/", "not encrypted"},
		{Options{Certificate: "c"}, "192.0.2.7", "https://192.0.2.7:80/", "the whole internet if no firewall stands"},
		{
			Options{PublicURL: "https://lab.example/s", Platform: SONA}, "::1",
			"https://lab.example/s/?survey_code=%SURVEY_CODE%", "through your proxy",
		},
	} {
		got := c.options.addressOf(&net.TCPAddr{IP: net.ParseIP(c.ip), Port: 80})
		if got.Link != c.link || !strings.Contains(got.Reach, c.reach) {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}

	for _, bad := range []Options{
		{Prefix: "/a/../b"}, {Prefix: "{x}"}, {Key: "k"}, {Platform: "other"}, {Devices: []string{"watch"}},
		{Endings: Endings{Complete: "javascript:alert(1)"}}, {PublicURL: "lab.example"}, {Participants: -1},
	} {
		if bad.Check() == nil {
			t.Errorf("%+v is taken", bad)
		}
	}
}

// FuzzActs sends any batch to a session in each condition. What is stored must read back, with its given fields.
func FuzzActs(f *testing.F) {
	db := must(workspace.Open(f.TempDir()))
	f.Cleanup(func() { _ = db.Close() })
	s := must(study.Freeze(db, head+"conditions: [feedback, numeric]\naids: {zoom: true}\ntime_limit: 9\n"+
		"questions_after: [{id: n, text: N, type: number}]\nfeedback: {submissions: 2}\n"+
		"blocks: [{task: single-angle, count: 2}, {task: polygons, count: 1}]"))

	var briefed []study.Record
	for r := range s.Rehearse(study.Rehearsal{Participants: 4}) {
		r.Events = r.Events[:slices.IndexFunc(r.Events, func(e study.Event) bool { return e.Kind == study.Shown })]
		briefed = append(briefed, r)

		first := study.PageID{Kind: study.TrialPage, Trial: 1}
		board := edit.NewBoard(r.Trials[0].Truth)
		var acts []study.TimedAct
		for i, kind := range []study.ActKind{"show", "sample", "view", "type", "gesture", "submit", "answer", "tick"} {
			act := study.Act{Page: first, Kind: kind, Piece: 1, Action: "move", Board: board, Field: "angle", Text: "4"}
			if len(board) > 0 {
				act.Pose = board[0]
			}
			act.View.Zoom = 2
			acts = append(acts, study.TimedAct{Act: act, MS: 800 * float64(i)})
			seed := actsRequest{Showing: first, Acts: []study.TimedAct{acts[0], acts[i]}}
			f.Add(uint8(r.Number), must(json.Marshal(seed)))
		}
	}

	f.Fuzz(func(t *testing.T, number uint8, body []byte) {
		request := httptest.NewRequest(http.MethodPost, "/api/acts", bytes.NewReader(body))
		request.Header.Set("Content-Type", "application/json")
		batch, err := readRequest[actsRequest](httptest.NewRecorder(), request)
		if err != nil {
			return
		}

		r := briefed[int(number+3)%len(briefed)]
		session := study.ResumeRemote(r, "", time.Now)
		session.Return(batch.Showing)
		_ = session.Take(batch.Acts)
		must(json.Marshal(session.Page()))

		_, events := session.Unsaved()
		r.Events = slices.Clone(r.Events)
		for _, row := range must(study.Rows(events)) {
			var e study.Event
			if err := json.Unmarshal(row, &e); err != nil {
				t.Fatalf("%s does not read back: %v", row, err)
			}
			r.Events = append(r.Events, e)
		}
		for trial := range r.Trials {
			a := r.Attempt(trial + 1)
			a.Frames()
			if a.Submissions > 2 || a.Seconds < 0 || len(a.Pieces) > 0 && a.Pieces[0].Pos != a.Truth[0].Pos {
				t.Fatalf("the trial is %+v", a)
			}
		}
	})
}
