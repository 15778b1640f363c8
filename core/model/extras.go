package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/core/internal/prose"
)

// Extras are one model's own settings, which change what it is sent. They hold no secret, so they may be stored.
// Ids are digests of their JSON: keep the fields' names and order, and add fields with omitempty only.
type Extras struct {
	// System is the system prompt.
	System string `json:"system,omitempty" yaml:"system,omitempty"`
	// ImageDetail is one of the provider's ImageDetails.
	ImageDetail string `json:"image_detail,omitempty" yaml:"image_detail,omitempty"`
	// Body is merged into each request's own.
	Body Object `json:"body,omitempty" yaml:"body,omitempty"`
	// Headers has a text for each header, in which ${NAME} stands for a variable of the environment.
	Headers Object `json:"headers,omitempty" yaml:"headers,omitempty"`
	// API is ResponsesAPI, or empty for chat completions.
	API string `json:"api,omitempty" yaml:"api,omitempty"`
	// APIVersion is Azure's. With it, the key goes in the api-key header.
	APIVersion string `json:"api_version,omitempty" yaml:"api_version,omitempty"`
	// MaxCompletionTokens sends a compatible server the limit on a reply under that name.
	MaxCompletionTokens bool `json:"max_completion_tokens,omitempty" yaml:"max_completion_tokens,omitempty"`
	// Tools is TextTools, or empty for the service's own tool calls.
	Tools string `json:"tools,omitempty" yaml:"tools,omitempty"`
}

const (
	// ResponsesAPI names OpenAI's Responses API.
	ResponsesAPI = "responses"
	// TextTools says that a model takes no tools, so that a request with any gives ErrNoTools without a call.
	TextTools = "text"
)

// Validate reports the first setting that the provider cannot be sent, or that looks like a secret.
func (e Extras) Validate(p Provider) error {
	details := p.ImageDetails()
	switch {
	case e.ImageDetail != "" && len(details) == 0:
		return fmt.Errorf("%s has no image_detail", p.Label())
	case e.ImageDetail != "" && !slices.Contains(details, e.ImageDetail):
		return fmt.Errorf("image_detail must be %s", prose.OneOf(details))
	case e.API != "" && e.API != ResponsesAPI:
		return errors.New("api must be responses, or be left out for chat completions")
	case e.Tools != "" && e.Tools != TextTools:
		return errors.New("tools must be text, or be left out for the service's own tool calls")
	case secretText.MatchString(e.System):
		return errors.New("system seems to hold a secret, and would be stored")
	}
	return cmp.Or(e.checkRoute(p), e.checkBody(), e.checkHeaders())
}

func (e Extras) checkRoute(p Provider) error {
	hasRoute := e.API != "" || e.APIVersion != "" || e.MaxCompletionTokens
	if hasRoute && p != OpenAI && p != Compat {
		return errors.New("api, api_version and max_completion_tokens are for openai: and compat: models")
	}
	if e.APIVersion != "" && !azureVersion.MatchString(e.APIVersion) {
		return errors.New("api_version must be one of Azure's, such as 2024-10-21, 2025-04-01-preview or preview")
	}
	return nil
}

var (
	// secretName matches the name of a header or a field that holds a credential, but not max_tokens.
	secretName = regexp.MustCompile(`(?i)authoriz|api.?key|(^|[-_])(auth|key|token)$|secret|passw|cookie|credential`)
	// secretText matches the usual prefixes of keys, and a scheme with its credential.
	secretText = regexp.MustCompile(`\b(sk-|hf_|gsk_|xai-|AIza|eyJ)[\w-]{12,}|\b(Bearer|Basic) [\w.=+/~-]{16,}`)
	// longCode matches what no word is, in a header's value.
	longCode     = regexp.MustCompile(`[A-Za-z0-9]{28,}`)
	variable     = regexp.MustCompile(`\$\{[A-Za-z_]\w*\}`)
	textMember   = regexp.MustCompile(`"([^"]*)":\s*"`)
	azureVersion = regexp.MustCompile(`^(\d{4}-\d\d-\d\d(-[a-z]+)?|v\d|preview|latest)$`)
	headerName   = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
)

// ownFields are those that a body may not replace, since what is recorded of a call would then be untrue.
var ownFields = []string{
	"model", "messages", "contents", "input", "stream", "tools", "temperature", "top_p", "top_k", "topP", "topK",
	"max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens", "num_predict", "num_ctx",
}

func (e Extras) checkBody() error {
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(cmp.Or(e.Body, "{}")), &members) != nil {
		return errors.New("body must be a JSON object")
	}

	names := slices.Collect(maps.Keys(members))
	for _, group := range []string{"options", "generationConfig"} { // where Ollama and Gemini keep such fields
		var inner map[string]json.RawMessage
		_ = json.Unmarshal(members[group], &inner) // most bodies have none
		names = slices.AppendSeq(names, maps.Keys(inner))
	}
	for _, name := range ownFields {
		if slices.Contains(names, name) {
			return fmt.Errorf("body must not set %s, which comes from the run's own settings", name)
		}
	}

	hasSecretName := func(member []string) bool { return secretName.MatchString(member[1]) }
	body := string(e.Body)
	if secretText.MatchString(body) || slices.ContainsFunc(textMember.FindAllStringSubmatch(body, -1), hasSecretName) {
		return errors.New("body seems to hold a secret, and would be stored; use key_env, or a header with ${NAME}")
	}
	return nil
}

// headers returns the model's own headers, with their variables not yet filled in.
func (e Extras) headers() (map[string]string, error) {
	var written map[string]string
	if json.Unmarshal([]byte(cmp.Or(e.Headers, "{}")), &written) != nil {
		return nil, errors.New("each header's value must be a text; put a number in quotes")
	}
	return written, nil
}

func (e Extras) checkHeaders() error {
	written, err := e.headers()
	if err != nil {
		return err
	}

	for _, name := range slices.Sorted(maps.Keys(written)) {
		value := written[name]
		if !headerName.MatchString(name) || strings.ContainsAny(value, "\r\n\x00") {
			return errors.New("a header's name takes letters, digits and hyphens, and its value is one line")
		}

		literal := variable.ReplaceAllString(value, " ")
		lacksVariable := secretName.MatchString(name) && literal == value
		if lacksVariable || secretText.MatchString(literal) || longCode.MatchString(literal) {
			return fmt.Errorf("the header %s seems to hold a secret, and would be stored; "+
				"put the value in an environment variable, and write ${NAME} in its place", name)
		}
	}
	return nil
}

// expandHeaders returns the headers as they are sent, and the values that came from the environment.
func (e Extras) expandHeaders() (header http.Header, secrets []string, err error) {
	written, err := e.headers()
	if err != nil {
		return nil, nil, err
	}

	header = http.Header{}
	for name, value := range written {
		for _, mention := range variable.FindAllString(value, -1) {
			variableName := strings.Trim(mention, "${}")
			secret := strings.TrimSpace(os.Getenv(variableName))
			if secret == "" {
				return nil, nil, fmt.Errorf("the header %s needs the environment variable %s", name, variableName)
			}
			value = strings.ReplaceAll(value, mention, secret)
			secrets = append(secrets, secret)
		}
		header.Set(name, value)
	}
	return header, secrets, nil
}
