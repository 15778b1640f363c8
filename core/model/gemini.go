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
	name   string
	extras Extras
	endpoint
}

func newGemini(model string, c Connection) protocol {
	header := http.Header{"X-Goog-Api-Key": {c.Key}}
	return gemini{name: model, extras: c.Extras, endpoint: c.endpoint(c.BaseURL, header)}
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

	between := &geminiTransport{endpoint: g.endpoint, additions: g.additions(r)}
	through := endpoint{baseURL: g.baseURL, client: &http.Client{Transport: between}}
	reply, err := withSDK(ctx, through, func(sdk *genai.Client) (Reply, error) {
		m := sdk.GenerativeModel(g.name)
		m.GenerationConfig = geminiConfig(r)
		if g.extras.System != "" {
			m.SystemInstruction = &genai.Content{Parts: []genai.Part{genai.Text(g.extras.System)}}
		}

		response, err := m.GenerateContent(ctx, parts...)
		if between.failure != nil { // as it was, without the SDK's wrapping
			return Reply{}, between.failure
		}
		if err != nil {
			return Reply{}, err
		}
		return between.response.reply(geminiText(response))
	})

	mayLoop := strings.Contains(g.name, "gemini-3") && r.Temperature != nil && *r.Temperature < 1
	if mayLoop && reply.Stopped == score.Truncated {
		reply.Notes = append(reply.Notes, "Google warns that Gemini 3 may loop at a temperature under 1")
	}
	return reply, err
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
	}
	return c
}

func geminiText(response *genai.GenerateContentResponse) string {
	var text strings.Builder
	for _, candidate := range response.Candidates {
		for _, part := range candidate.Content.Parts {
			if words, ok := part.(genai.Text); ok {
				text.WriteString(string(words))
			}
		}
	}
	return text.String()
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
