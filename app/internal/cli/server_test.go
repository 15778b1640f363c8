package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

// chatServer stands in for a model, on loopback.
type chatServer struct {
	url   string
	calls atomic.Int32
}

func serve(t testing.TB, reply func(w http.ResponseWriter, r *http.Request, body []byte)) *chatServer {
	chat := &chatServer{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil { // the caller was killed
			return
		}
		chat.calls.Add(1)
		reply(w, r, body)
	}))
	t.Cleanup(server.Close)

	chat.url = server.URL + "/v1"
	return chat
}

// serveText is serve for a model that always finishes its reply.
func serveText(t testing.TB, reply func(request []byte) string) *chatServer {
	return serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		writeCompletion(w, reply(body), "stop")
	})
}

// callsDuring counts the requests that come in while do runs.
func (s *chatServer) callsDuring(do func()) int {
	before := s.calls.Load()
	do()
	return int(s.calls.Load() - before)
}

func writeCompletion(w io.Writer, text, finishReason string) {
	content, _ := json.Marshal(text)
	fmt.Fprintf(w, `{"model":"fake-1","choices":[{"finish_reason":%q,"message":{"content":%s}}],`+
		`"usage":{"prompt_tokens":90,"completion_tokens":10}}`, finishReason, content)
}

var askedPiece = regexp.MustCompile(`given: \{\\"type\\": \\"(\w+)`)

// nearCentre puts every piece that a request asks for near the centre.
func nearCentre(request []byte) string {
	afterExamples := max(0, bytes.LastIndex(request, []byte("Your task")))

	var pieces []string
	for _, match := range askedPiece.FindAllSubmatch(request[afterExamples:], -1) {
		pieces = append(pieces, fmt.Sprintf(`{"type":%q,"pos":[4.5,5],"angle":45,"size":2,"flip":false}`, match[1]))
	}
	return `{"pieces":[` + strings.Join(pieces, ",") + "]}"
}
