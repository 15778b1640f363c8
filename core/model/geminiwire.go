package model

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// geminiAdditions are the fields of a request that the SDK lacks.
type geminiAdditions struct {
	Contents []json.RawMessage `json:"contents,omitempty"`
	Tools    []geminiTools     `json:"tools,omitempty"`
	Config   struct {
		Thinking struct {
			Include bool   `json:"includeThoughts,omitempty"`
			Budget  *int   `json:"thinkingBudget,omitempty"`
			Level   string `json:"thinkingLevel,omitempty"`
		} `json:"thinkingConfig,omitzero"`
		Resolution string        `json:"mediaResolution,omitempty"`
		Schema     *geminiSchema `json:"responseSchema,omitempty"`
	} `json:"generationConfig,omitzero"`
}

type geminiTools struct {
	Functions []geminiFunction `json:"functionDeclarations"`
}

type geminiFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parametersJsonSchema"`
}

type geminiContent struct {
	Role  string       `json:"role"`
	Parts []geminiPart `json:"parts"`
}

type geminiPart struct {
	Text      *string       `json:"text,omitempty"`
	Thought   bool          `json:"thought,omitempty"`
	Signature string        `json:"thoughtSignature,omitempty"`
	Image     *geminiImage  `json:"inlineData,omitempty"`
	Call      *geminiCall   `json:"functionCall,omitempty"`
	Result    *geminiResult `json:"functionResponse,omitempty"`
}

type geminiImage struct {
	Media string `json:"mimeType"`
	Data  []byte `json:"data"`
}

type geminiCall struct {
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"args,omitempty"`
}

type geminiResult struct {
	ID       string `json:"id,omitempty"`
	Name     string `json:"name"`
	Response struct {
		Output string `json:"output,omitempty"`
		Error  string `json:"error,omitempty"`
	} `json:"response"`
}

// geminiSchema states the order of its properties. Without that the model writes them by the alphabet, and not as the
// examples do.
type geminiSchema struct {
	Type       string                   `json:"type"`
	Enum       []string                 `json:"enum,omitempty"`
	Items      *geminiSchema            `json:"items,omitempty"`
	Properties map[string]*geminiSchema `json:"properties,omitempty"`
	Required   []string                 `json:"required,omitempty"`
	Order      []string                 `json:"propertyOrdering,omitempty"`
}

func geminiSchemaOf(s *schema) *geminiSchema {
	if s == nil {
		return nil
	}

	out := &geminiSchema{
		Type:       strings.ToUpper(s.Type),
		Enum:       s.Enum,
		Items:      geminiSchemaOf(s.Items),
		Required:   s.Required,
		Properties: map[string]*geminiSchema{},
	}
	for _, p := range s.Properties {
		out.Properties[p.name] = geminiSchemaOf(&p.schema)
		out.Order = append(out.Order, p.name)
	}
	return out
}

// geminiWithBudget matches the models before Gemini 3, which take a number of tokens and no level.
var geminiWithBudget = regexp.MustCompile(`gemini-[12]\.|robotics-er-1\.5`)

// additions returns what a request needs beyond the SDK's fields. Its contents are the turns after the prompt.
func (g gemini) additions(r Request) geminiAdditions {
	var a geminiAdditions
	for place, turn := range r.Turns {
		for _, content := range geminiExchange(turn, place) {
			a.Contents = append(a.Contents, encoded(content))
		}
	}

	var declared geminiTools
	for _, tool := range r.Tools {
		declared.Functions = append(declared.Functions, geminiFunction{tool.Name, tool.Description, tool.schema()})
	}
	if len(r.Tools) > 0 {
		a.Tools = []geminiTools{declared}
	}

	if r.Structured {
		a.Config.Schema = geminiSchemaOf(replySchema(r.Question, false))
	}
	if g.extras.ImageDetail != "" {
		a.Config.Resolution = "MEDIA_RESOLUTION_" + strings.ToUpper(g.extras.ImageDetail)
	}

	a.Config.Thinking.Include = r.Reasoning.thinks()
	switch {
	case r.Reasoning == "":
	case r.Reasoning == NoReasoning || r.Reasoning.budget() > 0 || geminiWithBudget.MatchString(g.name):
		a.Config.Thinking.Budget = new(r.Reasoning.tokens())
	default:
		a.Config.Thinking.Level = strings.ToUpper(string(r.Reasoning))
	}
	return a
}

// geminiExchange returns the model's message, the results of its calls and the user's message. A signed reply carries
// all its parts, since a signature must stay in its own.
func geminiExchange(turn Turn, place int) []geminiContent {
	var said, results, told []geminiPart
	if text := turn.said(); text != "" {
		said = append(said, geminiPart{Text: &text})
	}
	for _, call := range turn.answeredCalls(place) {
		said = append(said, geminiPart{Call: &geminiCall{ID: call.ownID, Name: call.name, Arguments: call.arguments}})

		result := geminiResult{ID: call.ownID, Name: call.name}
		if call.result.Refused {
			result.Response.Error = call.result.Text
		} else {
			result.Response.Output = call.result.Text
		}
		results = append(results, geminiPart{Result: &result})
	}

	carried := carriedBy[[]geminiPart](turn.Reply)
	if turn.said() == emptyReply {
		said = append(carried, said...)
	} else if len(carried) > 0 {
		said = carried
	}

	for _, part := range turn.told() {
		if part.Image != nil {
			told = append(told, geminiPart{Image: &geminiImage{Media: mediaType(part.Image), Data: part.Image}})
			continue
		}
		told = append(told, geminiPart{Text: &part.Text})
	}

	contents := []geminiContent{{Role: "model", Parts: said}}
	for _, parts := range [][]geminiPart{results, told} {
		if len(parts) > 0 {
			contents = append(contents, geminiContent{Role: "user", Parts: parts})
		}
	}
	return contents
}

// geminiTransport stands between the SDK and the service for one call. It adds the fields that the SDK cannot send,
// and keeps from it the parts that it would misread or panic on.
type geminiTransport struct {
	endpoint
	additions geminiAdditions
	// response is the whole of what came back, and failure why nothing did.
	response geminiResponse
	failure  error
}

func (t *geminiTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	defer r.Body.Close()
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	body, err = t.withAdditions(body)
	if err != nil {
		return nil, err
	}

	// The SDK's query asks for reasons as numbers, which mean nothing once they are newer than it.
	address := *r.URL
	address.RawQuery = ""
	t.response, t.failure = exchange[geminiResponse](r.Context(), t.client, r.Method, address.String(), t.withBody(body))
	if t.failure != nil {
		return nil, t.failure
	}

	known := io.NopCloser(bytes.NewReader(t.response.answerOnly()))
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: known, Request: r}, nil
}

func (t *geminiTransport) withAdditions(body []byte) ([]byte, error) {
	additions := t.additions
	if len(additions.Contents) > 0 {
		var own struct{ Contents []json.RawMessage }
		if err := json.Unmarshal(body, &own); err != nil {
			return nil, err
		}
		additions.Contents = append(own.Contents, additions.Contents...)
	}

	data, err := json.Marshal(additions)
	if err != nil {
		return nil, err
	}
	return mergedJSON(body, data), nil
}
