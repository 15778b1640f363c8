package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"

	"tangram-workbench/app/internal/guard"
)

//go:embed page/index.html page/style.css page/*.js
var embedded embed.FS

// policy lets the page load and reach nothing but this server, and turn no text into markup or code.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data: blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// routes are all that there is: the page's files, and four things that a participant can do.
func (s *Server) routes() http.Handler {
	prefix := s.options.Prefix
	mux := http.NewServeMux()
	mux.Handle("GET "+prefix+"/{$}", file("index.html"))
	files, _ := fs.ReadDir(embedded, "page") // it is embedded
	for _, f := range files {
		if f.Name() != "index.html" {
			mux.Handle("GET "+prefix+"/"+f.Name(), file(f.Name()))
		}
	}

	mux.Handle("POST "+prefix+"/api/open", endpoint(s, s.open))
	mux.Handle("POST "+prefix+"/api/consent", endpoint(s, s.consent))
	mux.Handle("POST "+prefix+"/api/acts", endpoint(s, s.acts))
	mux.Handle("POST "+prefix+"/api/withdraw", endpoint(s, s.withdraw))

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		header.Set("X-Robots-Tag", "noindex")
		mux.ServeHTTP(w, r)
	})
}

// file names its own types, since those of the system may be wrong.
func file(name string) http.Handler {
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
	content, _ := embedded.ReadFile("page/" + name)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
		_, _ = w.Write(content) // the client has gone
	})
}

// refusal is a request that is not carried out. The page acts on its status, and shows nobody its reason.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

var (
	errTooFast   = refusal{http.StatusTooManyRequests, "too many requests; try again in a moment"}
	errUnknown   = refusal{http.StatusNotFound, "there is no such participant"}
	errElsewhere = refusal{http.StatusConflict, "the study goes on in another tab"}
)

func badRequest(err error) refusal { return refusal{http.StatusUnprocessableEntity, err.Error()} }

// endpoint reads a request of JSON and writes the reply. A fault of our own is told to the experimenter alone.
func endpoint[Request, Reply any](s *Server, do func(Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var reply Reply
		err := guard.Do(func() error {
			request, err := readRequest[Request](w, r)
			if err != nil {
				return err
			}
			reply, err = do(request)
			return err
		})

		refused, isRefusal := errors.AsType[refusal](err)
		switch {
		case isRefusal:
			http.Error(w, refused.reason, refused.status)
		case err != nil:
			s.options.Warn(err)
			http.Error(w, "that could not be stored; try again in a moment", http.StatusServiceUnavailable)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply) // the client has gone
		}
	})
}

// readRequest insists on JSON, which no other site's page can send here without leave.
func readRequest[Request any](w http.ResponseWriter, r *http.Request) (request Request, err error) {
	tooLarge := refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("a request may have %d bytes", largestBody)}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return request, refusal{http.StatusUnsupportedMediaType, "a request must be application/json"}
	}
	if r.ContentLength > largestBody {
		return request, tooLarge
	}

	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return request, tooLarge
	}
	if err != nil {
		return request, refusal{http.StatusRequestTimeout, "the request did not arrive whole"}
	}

	// Each object costs a hundred times its two bytes once it is read.
	if bytes.Count(body, []byte("{")) > 20*mostActs {
		return request, tooLarge
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return request, badRequest(err)
	}
	return request, nil
}

// digest is how a secret is stored.
func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }
