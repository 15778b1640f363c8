package model

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/score"
)

type geminiResponse struct {
	ModelVersion   string
	Error          *wireError
	PromptFeedback struct{ BlockReason json.RawMessage }
	Candidates     []struct {
		Content      geminiContent
		FinishReason json.RawMessage
	}
	UsageMetadata struct {
		PromptTokenCount, CandidatesTokenCount, ThoughtsTokenCount, CachedContentTokenCount, TotalTokenCount int
	}
}

func (r geminiResponse) parts() []geminiPart {
	if len(r.Candidates) == 0 {
		return nil
	}
	return r.Candidates[0].Content.Parts
}

// answerOnly returns a response with the parts that the SDK reads rightly: the text that is no thought.
func (r geminiResponse) answerOnly() []byte {
	answer := geminiContent{Role: "model", Parts: []geminiPart{}}
	for _, part := range r.parts() {
		if part.Text != nil && !part.Thought {
			answer.Parts = append(answer.Parts, geminiPart{Text: part.Text})
		}
	}
	return []byte(`{"candidates":[{"content":` + string(encoded(answer)) + `}]}`)
}

// geminiReasons are the reasons to finish, each at its number.
var geminiReasons = []string{
	"", "STOP", "MAX_TOKENS", "SAFETY", "RECITATION", "OTHER", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII",
	"MALFORMED_FUNCTION_CALL", "IMAGE_SAFETY",
}

func (r geminiResponse) finishReason() string {
	reason := strings.Trim(string(r.Candidates[0].FinishReason), `"`)
	if n, err := strconv.Atoi(reason); err == nil && n >= 0 && n < len(geminiReasons) {
		return geminiReasons[n]
	}
	return reason
}

// reply reads the response. The text is the answer as the SDK read it.
func (r geminiResponse) reply(text string) (Reply, error) {
	usage := r.UsageMetadata
	written := usage.CandidatesTokenCount + usage.ThoughtsTokenCount
	reply := Reply{
		Text:           text,
		Version:        r.ModelVersion,
		InputTokens:    usage.PromptTokenCount,
		OutputTokens:   max(usage.TotalTokenCount-usage.PromptTokenCount, written),
		ThinkingTokens: usage.ThoughtsTokenCount,
		CachedTokens:   usage.CachedContentTokenCount,
	}
	switch {
	case r.Error != nil:
		return reply, r.Error.at(http.StatusOK)
	case r.PromptFeedback.BlockReason != nil:
		reply.Stopped = score.Refused
		reply.Notes = []string{"the prompt was blocked: " + strings.Trim(string(r.PromptFeedback.BlockReason), `"`)}
		return reply, nil
	case len(r.Candidates) == 0:
		return reply, errors.New("no candidates")
	}

	readParts(r.parts(), &reply)
	return withFinishReason(reply, r.finishReason())
}

func readParts(parts []geminiPart, reply *Reply) {
	var returnable []geminiPart
	for _, part := range parts {
		hasText := part.Text != nil && *part.Text != ""
		if hasText && part.Thought {
			reply.Thinking = paragraphs(reply.Thinking, *part.Text)
		}
		if call := part.Call; call != nil {
			reply.Calls = append(reply.Calls, ToolCall{ID: call.ID, Name: call.Name, Arguments: string(call.Arguments)})
		}
		if hasText || part.Call != nil || part.Signature != "" {
			returnable = append(returnable, part)
		}
	}

	if slices.ContainsFunc(returnable, func(part geminiPart) bool { return part.Signature != "" }) {
		reply.Carried = encoded(returnable)
	}
}

// withFinishReason applies the reason why a reply ended. An unknown reason counts as the service's fault, so that the
// model does not score 0 for it.
func withFinishReason(reply Reply, reason string) (Reply, error) {
	switch reason {
	case "STOP":
	case "", "null", "FINISH_REASON_UNSPECIFIED":
		if reply.Text == "" && len(reply.Calls) == 0 {
			return reply, errors.New("no content")
		}
	case "MAX_TOKENS":
		reply.Stopped = score.Truncated
	case "SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR",
		"IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION":
		reply.Stopped = score.Refused
		reply.Notes = append(reply.Notes, "the reply was blocked: "+reason)
	case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS":
		reply.Notes = append(reply.Notes, "the service could not use the model's call: "+reason)
	default:
		return reply, serviceFault(reason)
	}
	return reply, nil
}
