package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"tangram-workbench/core/task"
)

const maxResponse = 16 << 20

// transport keeps enough connections open for a run's concurrent calls.
var transport = sync.OnceValue(func() *http.Transport {
	return &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute}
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
	if response.Body = http.MaxBytesReader(nil, response.Body, maxResponse); response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer response.Body.Close()
	var body struct {
		Error   wireError
		Message string
	}
	data, _ := io.ReadAll(response.Body) // the status is worth reporting even without a body
	_ = json.Unmarshal(data, &body)
	body.Error.Message = cmp.Or(body.Error.Message, body.Message)
	refusal := body.Error.at(response.StatusCode)
	refusal.delay = cmp.Or(retryAfter(response.Header), refusal.delay)
	return nil, refusal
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

func post[Response, Body any](ctx context.Context, e endpoint, path string, body Body) (none Response, err error) {
	data, err := json.Marshal(body)
	if err != nil {
		return none, err
	}
	return call[Response](ctx, e, http.MethodPost, path, data)
}

func call[Response any](ctx context.Context, e endpoint, method, path string, body []byte) (decoded Response, err error) {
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
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	return decoded, err
}

func mediaType(image []byte) string {
	if bytes.HasPrefix(image, []byte("\xff\xd8")) {
		return "image/jpeg"
	}
	return "image/png"
}

// schema is the part of JSON Schema that we need.
type schema struct {
	Type       string     `json:"type"`
	Enum       []string   `json:"enum,omitempty"`
	Items      *schema    `json:"items,omitempty"`
	MinItems   int        `json:"minItems,omitempty"`
	MaxItems   int        `json:"maxItems,omitempty"`
	Properties properties `json:"properties,omitempty"`
	Required   []string   `json:"required,omitempty"`
	Additional *bool      `json:"additionalProperties,omitempty"`
}

// properties keep their order, in which servers make the model write them.
type properties []property

type property struct {
	name string
	schema
}

func (ps properties) MarshalJSON() ([]byte, error) {
	members := make([]string, len(ps))
	for i, p := range ps {
		value, err := json.Marshal(p.schema)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", p.name, value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func objectOf(members ...property) *schema {
	s := &schema{Type: "object", Properties: members, Additional: new(false)}
	for _, p := range members {
		s.Required = append(s.Required, p.name)
	}
	return s
}

// replySchema describes the answer to a question. Not every provider takes the lengths
// of lists, or enforces them, so a reply is read and checked like any other.
func replySchema(q task.Question, lengths bool) *schema {
	list := func(of *schema, n int) schema {
		if !lengths {
			n = 0
		}
		return schema{Type: "array", Items: of, MinItems: n, MaxItems: n}
	}
	kind := schema{Type: "string"}
	for _, p := range q.Given {
		if !slices.Contains(kind.Enum, p.Kind.String()) {
			kind.Enum = append(kind.Enum, p.Kind.String())
		}
	}
	number, fields := schema{Type: "number"}, []property{{"type", kind}}
	for _, name := range q.Task.Asked().Names() {
		fields = append(fields, property{name, map[string]schema{"pos": list(&number, 2), "angle": number, "size": number, "flip": {Type: "boolean"}}[name]})
	}
	return objectOf(property{"pieces", list(objectOf(fields...), len(q.Given))})
}
