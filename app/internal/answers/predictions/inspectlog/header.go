package inspectlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Header is what a log says of its whole evaluation.
type Header struct {
	Task string
	// TaskID is the same in the logs of an evaluation and of its retries.
	TaskID string
	// Model starts with Inspect's name for the provider. It and ModelPath may name local folders.
	Model, ModelPath string
	// Split is the task's argument of that name, if it is a text.
	Split   string
	Config  Config
	Solvers []Solver

	status string
}

// Config is those of Inspect's settings for generation that change a reply.
type Config struct {
	SystemMessage string   `json:"system_message"`
	Temperature   *float64 `json:"temperature"`
	TopP          *float64 `json:"top_p"`
	TopK          int      `json:"top_k"`
	MaxTokens     int      `json:"max_tokens"`
	Seed          int64    `json:"seed"`
	Tuning
	FreeForm
}

// Tuning is settings that are numbers or levels, and so hold no secret.
type Tuning struct {
	ReasoningEffort  string  `json:"reasoning_effort,omitempty"`
	ReasoningTokens  int     `json:"reasoning_tokens,omitempty"`
	ReasoningMode    string  `json:"reasoning_mode,omitempty"`
	Effort           string  `json:"effort,omitempty"`
	Verbosity        string  `json:"verbosity,omitempty"`
	BestOf           int     `json:"best_of,omitempty"`
	FrequencyPenalty float64 `json:"frequency_penalty,omitempty"`
	PresencePenalty  float64 `json:"presence_penalty,omitempty"`
}

// FreeForm is settings that may hold anything.
type FreeForm struct {
	Stops     Value `json:"stop_seqs"`
	Bias      Value `json:"logit_bias"`
	Schema    Value `json:"response_schema"`
	Fallbacks Value `json:"fallback_models"`
	ExtraBody Value `json:"extra_body"`
}

// Solver is a step of the way in which each sample was put to the model.
type Solver struct {
	Name      string `json:"solver"`
	Arguments Value  `json:"params_passed"`
}

// Value is any JSON without its spaces, so that it is the same in both forms of a log. It is empty for null.
type Value string

// UnmarshalJSON leaves the value as it is for null.
func (v *Value) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	err := json.Compact(&compact, data)
	if compact.String() != "null" {
		*v = Value(compact.String())
	}
	return err
}

// ShortModel returns the provider, any service, and the last part of the model's name, which leaves out any folder.
func (h Header) ShortModel() string {
	provider, own, found := strings.Cut(h.Model, "/")
	if !found {
		return lastPart(h.Model)
	}

	if service, name, found := strings.Cut(own, "/"); found && isService(provider, service) {
		return provider + "/" + service + "/" + lastPart(name)
	}
	return provider + "/" + lastPart(own)
}

var serviceName = regexp.MustCompile(`^\w[\w-]*$`)

// isService goes by the provider, since a model's maker cannot be told from the first folder of a relative path.
func isService(provider, part string) bool {
	switch provider {
	case "openai-api":
		return serviceName.MatchString(part)
	case "openai", "anthropic", "google", "mistral":
		return part == "azure" || part == "bedrock" || part == "vertex"
	}
	return false
}

func lastPart(name string) string {
	name = strings.TrimRight(name, `/\`)
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// Unfinished says what became of an evaluation that did not run to its end, as in "was cancelled". Otherwise it is "".
func (h Header) Unfinished() string {
	switch h.status {
	case "success":
		return ""
	case "cancelled":
		return "was cancelled"
	case "error":
		return "ended in an error"
	default:
		return "was interrupted or is still going"
	}
}

type storedHeader struct {
	Version int
	Status  string
	Eval    struct {
		Task, Model string
		TaskID      string          `json:"task_id"`
		Config      json.RawMessage `json:"model_generate_config"`
		Arguments   struct {
			Path Value `json:"model_path"`
		} `json:"model_args"`
		TaskArguments struct{ Split json.RawMessage } `json:"task_args"`
	}
	Plan struct {
		Steps  []Solver
		Config json.RawMessage
	}
}

// decodeField reads the value of one key of a JSON log.
func (s *storedHeader) decodeField(decoder *json.Decoder, key json.Token) error {
	switch key {
	case "version":
		return decoder.Decode(&s.Version)
	case "status":
		return decoder.Decode(&s.Status)
	case "eval":
		return decoder.Decode(&s.Eval)
	case "plan":
		return decoder.Decode(&s.Plan)
	default:
		return decoder.Decode(new(json.RawMessage))
	}
}

func (s *storedHeader) read() (Header, error) {
	if s.Version > newestFormat {
		return Header{}, fmt.Errorf("the log has version %d of Inspect's format, and this program reads up to %d",
			s.Version, newestFormat)
	}
	if s.Eval.Model == "" {
		return Header{}, errors.New("this is no Inspect log: it names no model")
	}

	h := Header{
		Task:      s.Eval.Task,
		TaskID:    s.Eval.TaskID,
		Model:     s.Eval.Model,
		ModelPath: string(s.Eval.Arguments.Path),
		Solvers:   s.Plan.Steps,
		status:    s.Status,
	}
	_ = json.Unmarshal(s.Eval.TaskArguments.Split, &h.Split)                 // another task may have none, or a list
	for _, config := range []json.RawMessage{s.Eval.Config, s.Plan.Config} { // the plan's outranks the model's
		if config == nil {
			continue
		}
		if err := json.Unmarshal(config, &h.Config); err != nil {
			return Header{}, explained(err)
		}
	}
	return h, nil
}
