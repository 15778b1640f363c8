package inspectlog

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"strings"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
)

// The reasons why a sample has no reply. Inspect's own words are not kept, since they may hold addresses and paths.
var (
	errFailed      = errors.New("the log has an error in place of a reply")
	errNoReply     = errors.New("the log has no reply")
	errInvalidated = errors.New("the sample is marked as invalid in the log")
)

// Sample is one epoch of one item.
type Sample[M any] struct {
	ID string
	// Epoch counts from 1.
	Epoch int
	// Metadata is zero if the sample's is of another form.
	Metadata M
	// Target is empty unless it is one text.
	Target string
	Reply  model.Reply
	// Failure is set if there is no Reply that counts.
	Failure error
}

type storedSample struct {
	ID, Target, Metadata json.RawMessage
	Epoch                int
	Output               storedOutput
	Error, Invalidation  *struct{}
	// Attachments has texts that stand elsewhere as "attachment://KEY".
	Attachments map[string]string
}

type storedOutput struct {
	Model, Completion string
	ResponseID        string  `json:"response_id"`
	Seconds           float64 `json:"time"`
	Usage             *storedUsage
	Choices           []struct {
		Stop    string `json:"stop_reason"`
		Message struct{ Content content }
	}
}

type storedUsage struct {
	// Input leaves out the tokens that were read from a cache, or written to one.
	Input      int      `json:"input_tokens"`
	CacheRead  int      `json:"input_tokens_cache_read"`
	CacheWrite int      `json:"input_tokens_cache_write"`
	Output     int      `json:"output_tokens"`
	Reasoning  int      `json:"reasoning_tokens"`
	Cost       *float64 `json:"total_cost"`
}

// content is a message's parts. Inspect writes a lone text as a string.
type content []contentPart

type contentPart struct {
	Type, Text, Reasoning, Summary string
	Refusal, Redacted              bool
}

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]contentPart)(c))
}

func readSample[M any](stored storedSample) (Sample[M], error) {
	if stored.ID == nil || stored.Epoch < 1 {
		return Sample[M]{}, errors.New("a sample lacks its id or its epoch")
	}

	s := Sample[M]{Epoch: stored.Epoch, Failure: stored.failure()}
	if json.Unmarshal(stored.ID, &s.ID) != nil { // it is a number
		s.ID = string(stored.ID)
	}
	_ = json.Unmarshal(stored.Target, &s.Target) // another task's may be a list
	var metadata M
	if json.Unmarshal(stored.Metadata, &metadata) == nil {
		s.Metadata = metadata
	}

	if s.Failure == nil {
		s.Reply = stored.reply()
	}
	return s, nil
}

// failure agrees with the exported task's scorer on which samples have no result.
func (s storedSample) failure() error {
	switch o := s.Output; {
	case s.Error != nil:
		return errFailed
	case s.Invalidation != nil:
		return errInvalidated
	case len(o.Choices) == 0, o.isTurnedDown():
		return errNoReply
	}
	return nil
}

// isTurnedDown holds for an output that Inspect made of a server's refusal to take the request.
func (o storedOutput) isTurnedDown() bool {
	stop := o.Choices[0].Stop
	return (stop == "model_length" || stop == "content_filter") && o.Usage == nil && o.ResponseID == ""
}

var stops = map[string]score.Outcome{
	"max_tokens":     score.Truncated,
	"model_length":   score.Truncated,
	"content_filter": score.Refused,
}

func (s storedSample) reply() model.Reply {
	choice := s.Output.Choices[0]
	reply := model.Reply{
		Stopped:      stops[choice.Stop],
		Version:      lastPart(s.Output.Model),
		Milliseconds: int64(math.Round(1000 * s.Output.Seconds)),
	}

	var texts, thoughts []string
	for _, part := range choice.Message.Content {
		switch {
		case part.Type == "text":
			texts = append(texts, s.resolved(part.Text))
		case part.Type == "reasoning" && part.Redacted:
			thoughts = append(thoughts, s.resolved(part.Summary))
		case part.Type == "reasoning":
			thoughts = append(thoughts, s.resolved(cmp.Or(part.Reasoning, part.Summary)))
		}
		if part.Refusal {
			reply.Stopped = score.Refused
		}
	}
	// The completion is what Inspect's scorers are given. Older logs have only the parts.
	reply.Text = cmp.Or(s.resolved(s.Output.Completion), strings.Join(texts, "\n"))
	reply.Thinking = strings.TrimSpace(strings.Join(thoughts, "\n\n"))

	if u := s.Output.Usage; u != nil {
		reply.InputTokens = u.Input + u.CacheRead + u.CacheWrite
		reply.CachedTokens = u.CacheRead
		reply.OutputTokens = u.Output
		reply.ThinkingTokens = u.Reasoning
		reply.Cost = u.Cost
	}
	return reply
}

func (s storedSample) resolved(text string) string {
	key, isReference := strings.CutPrefix(text, "attachment://")
	if attached, found := s.Attachments[key]; isReference && found {
		return attached
	}
	return text
}
