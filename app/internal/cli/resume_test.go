package cli_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"testing"
)

// unrulyModel misbehaves in every way. What it says in the end follows from the request's image,
// so the right outcome is known. Each reply holds its request's serial number.
type unrulyModel struct {
	t *testing.T
	// called gets a signal for each request that comes while someone waits for one.
	called chan struct{}

	mu       sync.Mutex
	random   *rand.Rand
	requests []string // by serial number
	// saved has the requests whose reply a killed run had stored.
	saved map[string]bool
}

var (
	firstImage   = regexp.MustCompile(`base64,([^"]+)`)
	serialNumber = regexp.MustCompile(`serial (\d+)`)
)

func outcomeFor(request string) string {
	image := firstImage.FindStringSubmatch(request)[1]
	sum := crc32.ChecksumIEEE([]byte(image))
	if sum%25 == 0 { // many would stop the run
		return "truncated"
	}
	return []string{"answered", "answered", "unparseable", "refused"}[sum%4]
}

// note returns the request's serial number, and a throw of a twelve-sided die.
func (m *unrulyModel) note(request string) (serial, throw int) {
	m.mu.Lock()
	defer m.mu.Unlock()

	if m.saved[request] {
		m.t.Error("a stored reply was requested again")
	}
	m.requests = append(m.requests, request)
	return len(m.requests) - 1, m.random.IntN(12)
}

func (m *unrulyModel) reply(w http.ResponseWriter, r *http.Request, body []byte) {
	serial, throw := m.note(string(body))
	select {
	case m.called <- struct{}{}:
	default:
	}

	switch {
	case throw == 0:
		w.Header().Set("Retry-After", "0.01")
		w.WriteHeader(http.StatusTooManyRequests)
	case throw == 1:
		w.WriteHeader(http.StatusInternalServerError)
	case throw == 2:
		fmt.Fprint(w, `{"choices":[{"message":{"content":"{\"pos\":[1,1]}"},"error":{"code":502}}]}`)
	case throw == 3:
		fmt.Fprint(w, `{"choices":[{"mess`)
	case throw == 4 && len(body)%4 == 0:
		<-r.Context().Done()
	default:
		writeOutcome(w, serial, outcomeFor(string(body)))
	}
}

func writeOutcome(w http.ResponseWriter, serial int, outcome string) {
	start := fmt.Sprintf(`serial %d {"pos":[`, serial)
	switch outcome {
	case "answered":
		writeCompletion(w, start+"-9,-9]}", "stop")
	case "unparseable":
		writeCompletion(w, start, "stop")
	case "truncated":
		writeCompletion(w, start, "length")
	case "refused":
		writeCompletion(w, start, "content_filter")
	}
}

// requestsBehind returns the request of each reply in a text.
func (m *unrulyModel) requestsBehind(replies string) []string {
	m.mu.Lock()
	defer m.mu.Unlock()

	var requests []string
	for _, match := range serialNumber.FindAllStringSubmatch(replies, -1) {
		serial, _ := strconv.Atoi(match[1])
		requests = append(requests, m.requests[serial])
	}
	return requests
}

func (m *unrulyModel) noteSavedReplies() {
	requests := m.requestsBehind(query[string](m.t, `SELECT coalesce(group_concat(data), '') FROM replies`))

	m.mu.Lock()
	defer m.mu.Unlock()
	for _, request := range requests {
		m.saved[request] = true
	}
}

func TestAKilledRunAgainstAnUnrulyServerLosesAndRepeatsNothing(t *testing.T) {
	inNewFolder(t)
	model := &unrulyModel{
		t:      t,
		called: make(chan struct{}),
		random: rand.New(rand.NewPCG(1, 1)),
		saved:  map[string]bool{},
	}
	server := serve(t, model.reply)
	writeFile(t, "chaos.yaml", `
model: {name: 'compat:m', base_url: '`+server.url+`'}
task: single-pos
vary: jittered
limit: 120
loops: 2
providers: {compat: {retries: 40, backoff: 0.001, timeout: 0.5, concurrency: 6}}
`)

	for range 3 {
		process := childProcess(t, "run", "chaos.yaml")
		check(t, process.Start())
		for range 70 {
			<-model.called
		}
		kill(process)
		model.noteSavedReplies()
	}
	if len(model.saved) < 30 {
		t.Errorf("the killed runs had stored only %d replies", len(model.saved))
	}

	wantText(t, mustRun(t, "run chaos.yaml"), "120 of 120")
	seen := map[string]bool{}
	for _, a := range exportedAnswers(t) {
		want := outcomeFor(model.requestsBehind(a.Replies[0])[0])
		if a.Outcome != want || seen[a.Item] || len(a.Replies) != 2 || a.IoU != 0 {
			t.Errorf("%s is %s with %d replies, want %s once", a.Item, a.Outcome, len(a.Replies), want)
		}
		seen[a.Item] = true
	}

	calls := server.callsDuring(func() { mustRun(t, "run chaos.yaml") })
	if len(seen) != 120 || calls != 0 {
		t.Errorf("%d items, and %d calls for a finished run", len(seen), calls)
	}
}
