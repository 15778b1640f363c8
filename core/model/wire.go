package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const maxResponse = 16 << 20 // bytes

// transport keeps enough connections open for a run's concurrent calls.
var transport = sync.OnceValue(func() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     time.Minute,
	}
})

// lateKey is a key that is looked for only once the server has asked for one. Nil stands for none.
type lateKey struct {
	find   func() string
	wanted atomic.Bool
}

func (l *lateKey) known() string {
	if l == nil || !l.wanted.Load() {
		return ""
	}
	return strings.TrimSpace(l.find())
}

// keyed sends the key in a header, and turns every status but 200 into a
// serverError. That also stops redirects, which would take the key elsewhere,
// and an SDK's own retries.
type keyed struct{ header http.Header }

func (k keyed) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	maps.Copy(r.Header, k.header)
	response, err := transport().RoundTrip(r)
	if err != nil {
		return nil, err
	}

	response.Body = http.MaxBytesReader(nil, response.Body, maxResponse)
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, refusalIn(response)
	}
	return response, nil
}

// keyedLate sends a request without a key, until the server asks for one.
type keyedLate struct {
	keyed
	late *lateKey
}

func (k keyedLate) RoundTrip(r *http.Request) (*http.Response, error) {
	if key := k.late.known(); key != "" {
		return k.sendWith(key, r)
	}

	response, err := k.keyed.RoundTrip(r)
	refusal, refused := errors.AsType[*serverError](err)
	mayWantKey := refused && (refusal.wantsKey() || refusal.status == http.StatusForbidden)
	if !mayWantKey {
		return response, err
	}

	k.late.wanted.Store(true)
	if key := k.late.known(); key != "" {
		return k.sendWith(key, r)
	}
	return nil, err
}

func (k keyedLate) sendWith(key string, r *http.Request) (*http.Response, error) {
	body, err := r.GetBody()
	if err != nil {
		return nil, err
	}

	r = r.Clone(r.Context())
	r.Body = body
	r.Header.Set("Authorization", "Bearer "+key)
	return k.keyed.RoundTrip(r)
}

// refusalIn reads a response that is no success. Its status is worth reporting even if the body cannot be read.
func refusalIn(response *http.Response) *serverError {
	data, _ := io.ReadAll(response.Body)
	var wrapped []json.RawMessage
	if json.Unmarshal(data, &wrapped) == nil && len(wrapped) > 0 { // as Gemini may
		data = wrapped[0]
	}

	var body struct {
		Error   wireError
		Message string
	}
	_ = json.Unmarshal(data, &body)
	if body.Error.Message == "" {
		body.Error.Message = body.Message
	}

	refusal := body.Error.at(response.StatusCode)
	refusal.delay = cmp.Or(retryAfter(response.Header), refusal.delay)
	if again, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		refusal.shouldRetry = &again
	}
	return refusal
}

// endpoint is a JSON API.
type endpoint struct {
	baseURL string
	client  *http.Client
	// body is merged into each request's, and apiVersion is Azure's.
	body       Object
	apiVersion string
}

// endpoint sends the service's headers, and the model's own over them.
func (c Connection) endpoint(baseURL string, header http.Header) endpoint {
	maps.Copy(header, c.header)
	client := &http.Client{Transport: keyed{header}}
	if c.late != nil {
		client.Transport = keyedLate{keyed{header}, c.late}
	}
	return endpoint{baseURL: baseURL, client: client, body: c.Extras.Body, apiVersion: c.Extras.APIVersion}
}

// bearerEndpoint sends the key, if there is one, as a bearer token, or in Azure's header.
func (c Connection) bearerEndpoint(baseURL string) endpoint {
	header := http.Header{}
	switch {
	case c.Key == "":
	case c.Extras.APIVersion != "":
		header.Set("Api-Key", c.Key)
	default:
		header.Set("Authorization", "Bearer "+c.Key)
	}
	return c.endpoint(baseURL, header)
}

func (e endpoint) address(path string) string {
	if e.apiVersion == "" {
		return e.baseURL + path
	}
	return e.baseURL + path + "?api-version=" + url.QueryEscape(e.apiVersion)
}

func (e endpoint) withBody(own []byte) []byte {
	if e.body == "" {
		return own
	}
	return mergedJSON(own, []byte(e.body))
}

func get[Response any](ctx context.Context, e endpoint, path string) (Response, error) {
	return exchange[Response](ctx, e.client, http.MethodGet, e.address(path), nil)
}

func post[Response, Body any](ctx context.Context, e endpoint, path string, body Body) (Response, error) {
	data, err := json.Marshal(body)
	if err != nil {
		var none Response
		return none, &Failure{text: "the request cannot be written: " + err.Error()}
	}
	return exchange[Response](ctx, e.client, http.MethodPost, e.address(path), e.withBody(data))
}

func exchange[Response any](ctx context.Context, c *http.Client, method, to string, body []byte) (Response, error) {
	var decoded Response
	request, err := http.NewRequestWithContext(ctx, method, to, bytes.NewReader(body))
	if err != nil {
		return decoded, err
	}
	request.Header.Set("Content-Type", "application/json")

	response, err := c.Do(request)
	if err != nil {
		return decoded, err
	}
	defer response.Body.Close()

	data, err := io.ReadAll(response.Body)
	if err != nil {
		return decoded, err
	}
	err = json.Unmarshal(data, &decoded)
	return decoded, err
}

func mediaType(image []byte) string {
	if bytes.HasPrefix(image, []byte("\xff\xd8")) {
		return "image/jpeg"
	}
	return "image/png"
}
