package peers

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// loopback stands in for a model. It knows only the requests that "tangram run" makes for some items, and its reply to
// each is invented from the item's truth: off by some amount, or faulty in one of the ways that real replies are.
type loopback struct {
	t       *testing.T
	options refine.Options
	items   []task.Item
	// places has each item's index by its message.
	places map[string]int
}

type chatRequest struct {
	Temperature *float64
	MaxTokens   int `json:"max_tokens"`
	Messages    []struct {
		Role    string
		Content []struct {
			Text  string
			Image struct{ URL string } `json:"image_url"`
		}
	}
}

func itemsOf(t *testing.T, dir, set string, asked task.Task) []task.Item {
	s, err := workspace.Open(dir)
	check(t, err)
	defer s.Close()

	all, err := items.Training(s, set, asked, 0)
	check(t, err)
	for i := range all {
		all[i], err = s.WithImage(all[i])
		check(t, err)
	}
	return all
}

// startLoopback returns the server's base URL.
func startLoopback(t *testing.T, asked []task.Item, o refine.Options) string {
	l := &loopback{t: t, options: o, items: asked, places: map[string]int{}}
	for i, item := range asked {
		parts := []string{"user"}
		for _, part := range o.Pose(item, nil).Prompt {
			if part.Image != nil {
				part.Text = "data:image/png;base64," + base64.StdEncoding.EncodeToString(part.Image)
			}
			parts = append(parts, part.Text)
		}
		l.places[strings.Join(parts, "\x00")] = i
	}

	server := httptest.NewServer(l)
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func (l *loopback) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request chatRequest
	err := json.NewDecoder(r.Body).Decode(&request)

	var parts []string
	for _, message := range request.Messages {
		parts = append(parts, message.Role)
		for _, part := range message.Content {
			parts = append(parts, part.Text+part.Image.URL)
		}
	}
	place, isKnown := l.places[strings.Join(parts, "\x00")]

	sent, _ := json.Marshal([]*float64{request.Temperature, new(float64(request.MaxTokens))})
	wanted, _ := json.Marshal([]*float64{l.options.Temperature, new(float64(l.options.MaxTokens))})
	if err != nil || !isKnown || !slices.Equal(sent, wanted) {
		l.t.Errorf("a request that a run does not make: %v, temperature and limit %s, %.80q", err, sent, parts)
		http.Error(w, "{}", http.StatusBadRequest)
		return
	}

	w.Header().Set("Content-Type", "application/json")
	l.reply(w, place)
}

func (l *loopback) reply(w http.ResponseWriter, place int) {
	text := l.attempt(place)
	finish, more := "stop", ""
	switch place % 13 {
	case 1:
		text = "I cannot tell."
	case 2:
		text, finish = "Let me look at the", "length"
	case 3:
		text, finish = "", "content_filter"
	case 4:
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error": {"message": "the prompt is too long", "code": "context_length_exceeded"}}`)
		return
	case 5:
		finish = "length" // with a whole answer, which counts
	case 6:
		more = `, "reasoning_content": "First the corners, then the rest."`
	case 7:
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error": {"message": "the picture cannot be decoded"}}`)
		return
	case 8:
		text = "<think>Perhaps A, or 3, or [1, 1].</think>" + text
	case 9:
		text, more = "", `, "refusal": "I will not."`
	}

	content, _ := json.Marshal(text)
	fmt.Fprintf(w, `{"id": "reply", "object": "chat.completion", "created": 1, "model": "loopback",
		"choices": [{"index": 0, "finish_reason": %q, "message": {"role": "assistant", "content": %s%s}}],
		"usage": {"prompt_tokens": 700, "completion_tokens": 60, "total_tokens": 760,
			"prompt_tokens_details": {"cached_tokens": 200}, "completion_tokens_details": {"reasoning_tokens": 10}}}`,
		finish, content, more)
}

func (l *loopback) attempt(place int) string {
	item := l.items[place]
	if q := item.Quiz; q != nil {
		said := q.Right
		if place%2 == 1 {
			said = append(q.Answers(), "4")[0] // which is wrong more often than not
		}
		return "The answer is " + said + "."
	}

	random := task.Random(item.ID, 1)
	pieces := slices.Clone(item.Truth)
	for i, p := range pieces {
		pieces[i].Pos = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(0.4))
		pieces[i].Angle += 15 * random.NormFloat64()
	}
	return "Voilà:\n```json\n" + l.options.Format(item.Task, pieces) + "\n```"
}
