package release

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// server stands in for every provider, on loopback. Its reply follows from the request alone, so the order of the
// calls makes no difference.
type server struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	requests []string
}

func newServer(t *testing.T) *server {
	s := &server{t: t}
	listening := httptest.NewServer(s)
	t.Cleanup(listening.Close)
	s.url = listening.URL
	return s
}

// everyReply has the reply's text wherever one of the providers puts it.
const everyReply = `{
	"choices": [{"finish_reason": "stop", "message": {"content": %[1]q}}],
	"content": [{"type": "text", "text": %[1]q}], "stop_reason": "end_turn",
	"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": [{"text": %[1]q}]}}],
	"message": {"content": %[1]q}, "done": true, "done_reason": "stop"
}`

var base64PNG = regexp.MustCompile(`iVBORw0KGgo[A-Za-z0-9+/=]+`)

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		s.t.Error(err)
		return
	}

	body = base64PNG.ReplaceAllFunc(body, func(image []byte) []byte {
		return fmt.Appendf(nil, "PNG %.8x", sha256.Sum256(image))
	})
	// Gemini's library puts spaces between the tokens of its JSON in some builds and not in others.
	var compact bytes.Buffer
	if err := json.Compact(&compact, body); err != nil {
		s.t.Error(err)
		return
	}

	s.mu.Lock()
	s.requests = append(s.requests, r.URL.Path+" "+compact.String()+"\n")
	s.mu.Unlock()
	fmt.Fprintf(w, everyReply, replyTo(compact.String()))
}

// received returns the requests so far, sorted, with a digest in place of each image.
func (s *server) received() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(slices.Values(s.requests))
}

var askedPiece = regexp.MustCompile(`given: \{\\"type\\": \\"(\w+)`)

// replyTo puts each piece near the centre, and answers a question so vaguely that a judge is called.
func replyTo(request string) string {
	const vague = "Hard to say, maybe 6."
	task := strings.LastIndex(request, "Your task")
	switch {
	case strings.Contains(request, "script-judge"):
		return "B"
	case strings.Contains(request, "script-mute") || task < 0:
		return vague
	}

	var pieces []string
	for _, asked := range askedPiece.FindAllStringSubmatch(request[task:], -1) {
		pieces = append(pieces, fmt.Sprintf(`{"type":%q,"pos":[4.5,5],"angle":45,"size":2,"flip":false}`, asked[1]))
	}
	return `{"pieces":[` + strings.Join(pieces, ",") + "]}"
}
