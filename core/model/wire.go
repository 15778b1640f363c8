package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"sync"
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

// keyed sends the key in a header, and turns every status but 200 into a
// serverError. That also stops redirects, which would take the key elsewhere,
// and an SDK's own retries.
type keyed struct{ header http.Header }

func client(header http.Header) *http.Client { return &http.Client{Transport: keyed{header}} }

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

// refusalIn takes what it can from a response. The status is worth reporting even if the body cannot be read.
func refusalIn(response *http.Response) *serverError {
	var body struct {
		Error   wireError
		Message string
	}
	data, _ := io.ReadAll(response.Body)
	_ = json.Unmarshal(data, &body)
	if body.Error.Message == "" {
		body.Error.Message = body.Message
	}

	refusal := body.Error.at(response.StatusCode)
	refusal.delay = cmp.Or(retryAfter(response.Header), refusal.delay)
	return refusal
}

// endpoint is a JSON API.
type endpoint struct {
	baseURL string
	client  *http.Client
}

// bearerEndpoint sends the key, if there is one, as a bearer token.
func bearerEndpoint(baseURL, key string) endpoint {
	header := http.Header{}
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
	return endpoint{baseURL, client(header)}
}

func get[Response any](ctx context.Context, e endpoint, path string) (Response, error) {
	return call[Response](ctx, e, http.MethodGet, path, nil)
}

func post[Response, Body any](ctx context.Context, e endpoint, path string, body Body) (Response, error) {
	data, err := json.Marshal(body)
	if err != nil {
		var none Response
		return none, err
	}
	return call[Response](ctx, e, http.MethodPost, path, data)
}

func call[Response any](ctx context.Context, e endpoint, method, path string, body []byte) (Response, error) {
	var decoded Response
	request, err := http.NewRequestWithContext(ctx, method, e.baseURL+path, bytes.NewReader(body))
	if err != nil {
		return decoded, err
	}
	request.Header.Set("Content-Type", "application/json")

	response, err := e.client.Do(request)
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
