package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/generative-ai-go/genai"
	"google.golang.org/api/iterator"
	"google.golang.org/api/option"

	"tangram-workbench/core/score"
)

// gemini is the only user of generative-ai-go, which is past its end of life.
type gemini struct {
	name string
	endpoint
}

func newGemini(model string, c Connection) protocol {
	header := http.Header{"X-Goog-Api-Key": {c.Key}}
	return gemini{name: model, endpoint: endpoint{c.BaseURL, client(header)}}
}

// withSDK runs a call on a fresh SDK client. The SDK panics on kinds of part that are newer than it.
func withSDK[T any](ctx context.Context, e endpoint, call func(*genai.Client) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the SDK panicked: %v", cause)
		}
	}()

	// Our client sends the real key. The placeholder only keeps the SDK's unused
	// cache client from looking for cloud credentials.
	sdk, err := genai.NewClient(ctx,
		option.WithHTTPClient(e.client), option.WithEndpoint(e.baseURL), option.WithAPIKey("unused"))
	if err != nil {
		return result, err
	}
	defer sdk.Close()
	return call(sdk)
}

func (g gemini) ask(ctx context.Context, r Request) (Reply, error) {
	parts := make([]genai.Part, len(r.Prompt))
	for i, part := range r.Prompt {
		parts[i] = genai.Text(part.Text)
		if part.Image != nil {
			parts[i] = genai.Blob{MIMEType: mediaType(part.Image), Data: part.Image}
		}
	}

	return withSDK(ctx, g.endpoint, func(sdk *genai.Client) (Reply, error) {
		m := sdk.GenerativeModel(g.name)
		m.GenerationConfig = geminiConfig(r)

		response, err := m.GenerateContent(ctx, parts...)
		if blocked, ok := errors.AsType[*genai.BlockedError](err); ok {
			return Reply{Stopped: score.Refused, Notes: []string{blocked.Error()}}, nil
		}
		if err != nil {
			return Reply{}, err
		}
		return geminiReply(response)
	})
}

func geminiConfig(r Request) genai.GenerationConfig {
	var c genai.GenerationConfig
	if r.Temperature != nil {
		c.SetTemperature(float32(*r.Temperature))
	}
	if r.TopP != nil {
		c.SetTopP(float32(*r.TopP))
	}
	if r.TopK > 0 {
		c.SetTopK(int32(r.TopK))
	}
	if r.MaxTokens > 0 {
		c.SetMaxOutputTokens(int32(r.MaxTokens))
	}
	if r.Structured {
		c.ResponseMIMEType = "application/json"
		c.ResponseSchema = geminiSchema(replySchema(r.Question, false))
	}
	return c
}

var geminiTypes = map[string]genai.Type{
	"object":  genai.TypeObject,
	"array":   genai.TypeArray,
	"string":  genai.TypeString,
	"number":  genai.TypeNumber,
	"boolean": genai.TypeBoolean,
}

func geminiSchema(s *schema) *genai.Schema {
	if s == nil {
		return nil
	}

	out := &genai.Schema{
		Type:       geminiTypes[s.Type],
		Enum:       s.Enum,
		Items:      geminiSchema(s.Items),
		Required:   s.Required,
		Properties: map[string]*genai.Schema{},
	}
	for _, p := range s.Properties {
		out.Properties[p.name] = geminiSchema(&p.schema)
	}
	return out
}

func geminiReply(response *genai.GenerateContentResponse) (Reply, error) {
	if len(response.Candidates) == 0 {
		return Reply{}, errors.New("no candidates")
	}

	var reply Reply
	candidate := response.Candidates[0]
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if text, ok := part.(genai.Text); ok {
				reply.Text += string(text)
			}
		}
	}

	const blocklist, personalData = 7, 9 // with prohibited content between them; all newer than the SDK
	if reason := candidate.FinishReason; reason == genai.FinishReasonMaxTokens {
		reply.Stopped = score.Truncated
	} else if reason >= blocklist && reason <= personalData {
		reply.Stopped = score.Refused
	}

	if u := response.UsageMetadata; u != nil { // thoughts are billed as output, and are counted only in the total
		reply.InputTokens = int(u.PromptTokenCount)
		reply.OutputTokens = int(max(u.TotalTokenCount-u.PromptTokenCount, u.CandidatesTokenCount))
	}
	return reply, nil
}

func (g gemini) list(ctx context.Context) ([]string, error) {
	return withSDK(ctx, g.endpoint, func(sdk *genai.Client) ([]string, error) {
		var names []string
		models := sdk.ListModels(ctx)
		for {
			m, err := models.Next()
			if errors.Is(err, iterator.Done) {
				return names, nil
			}
			if err != nil {
				return nil, err
			}
			if slices.Contains(m.SupportedGenerationMethods, "generateContent") {
				names = append(names, strings.TrimPrefix(m.Name, "models/"))
			}
		}
	})
}
