package answers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Setting is a respondent and all that decides how it is asked. The answers of a run share a stored one.
// A new field, here or in the Options, also needs a place in settingIdentity.
type Setting struct {
	Respondent Respondent `json:"respondent"`
	// Server is the address, or the name that stands for it; it is empty for the provider's own.
	Server   string `json:"server,omitempty"`
	Upstream string `json:"upstream,omitempty"`
	Context  int    `json:"context,omitempty"`
	refine.Options
	Judge    Respondent `json:"judge,omitempty"`
	JudgeAll bool       `json:"judge_all,omitempty"`
	// PromptName is what an experiment called the template. It is only a label, and no part of the id.
	PromptName string `json:"prompt_name,omitempty"`
	// ExamplePool names the figures that examples are drawn from, as "set#digest". It is empty for the
	// built-in set as it is shipped, and in the runs that release 1 began.
	ExamplePool string `json:"example_pool,omitempty"`
	// Version counts a name's imported predictions from 1; those of release 1 have none. FirstImport is a digest of
	// the predictions that began the version, which keeps the versions of two workspaces apart.
	Version     int    `json:"predictions_version,omitempty"`
	FirstImport string `json:"first_import,omitempty"`
	// Split is that of the export that an imported log was evaluated on. It is empty for TestSplit.
	Split string `json:"split,omitempty"`
	// Extras are the model's own settings, and JudgeExtras the judge's.
	Extras      model.Extras `json:"extras,omitzero"`
	JudgeExtras model.Extras `json:"judge_extras,omitzero"`
}

// TestSplit is the split that an export has if no others are asked for.
const TestSplit = "test"

// SingleReply returns the setting of a respondent that is asked once, with no examples and no refinement.
func SingleReply(r Respondent) Setting {
	return Setting{Respondent: r, Options: refine.Options{Loops: 1}}
}

// SettingFor returns how a model is asked on a task, in a run and on the Solve screen alike. Options that can have no
// effect are zeroed, so that two who ask the same share their answers.
func SettingFor(m workspace.Model, o refine.Options, t task.Task) Setting {
	s := Setting{Respondent: Respondent(m.Name)}
	s.Options = effective(o, s.Respondent, t)
	if s.Respondent.IsBaseline() {
		return s
	}

	s.Server = ServerOf(m)
	s.Upstream = m.Upstream
	s.Context = m.Context
	s.Extras = m.Extras
	if s.Moves == 0 {
		s.Extras.Tools = ""
	}
	return s
}

// ServerOf returns what tells two servers of one model name apart, or "" for the provider's own.
func ServerOf(m workspace.Model) string {
	if m.BaseURL == "" && m.Server == "" && m.Provider().Moved() {
		return m.Provider().Address()
	}
	return cmp.Or(m.Server, strings.TrimRight(m.BaseURL, "/"))
}

// IsFromLog reports whether the setting is of predictions that came with a record of how their model was asked,
// as those of an Inspect log do. Upstream then names the tool and the model.
func (s Setting) IsFromLog() bool { return s.Respondent.IsImported() && s.Upstream != "" }

// JSON returns the stored form.
func (s Setting) JSON() json.RawMessage {
	data, _ := json.Marshal(s) // its numbers have been checked to be finite
	return data
}

// Settings are a workspace's stored settings, by their ids.
type Settings map[string]Setting

// LoadSettings reads a workspace's stored settings.
func LoadSettings(s *store.Store) (Settings, error) {
	stored, err := s.Conditions()
	if err != nil {
		return nil, err
	}

	settings := make(Settings, len(stored))
	for id, data := range stored {
		var setting Setting
		if err := json.Unmarshal(data, &setting); err != nil {
			return nil, fmt.Errorf("setting %s: %w", id, err)
		}
		settings[id] = setting
	}
	return settings, nil
}

// Condition is all of how a model was asked for one answer. An answer given in free play stores it whole.
type Condition struct {
	Setting
	// Examples are the ids of the items that were shown as solved.
	Examples []string `json:"examples"`
	// Prompt is the first round's text, with "[image]" where each image went.
	Prompt string `json:"prompt"`
}

// NewCondition returns how an item is asked under a setting, given the examples and the first round's prompt.
func NewCondition(s Setting, examples []task.Item, prompt task.Prompt) Condition {
	c := Condition{Setting: s, Examples: make([]string, len(examples)), Prompt: prompt.String()}
	for i, example := range examples {
		c.Examples[i] = example.ID
	}
	return c
}

// WithoutSetting returns what a run's answer stores of its condition: only what its shared Setting lacks.
func (c Condition) WithoutSetting() json.RawMessage {
	own := struct {
		Examples []string `json:"examples,omitempty"`
		Prompt   string   `json:"prompt,omitempty"`
	}{c.Examples, strings.TrimPrefix(c.Prompt, c.rules())}
	data, _ := json.Marshal(own) // texts always encode
	return data
}

// rules is the text that starts every prompt under the setting.
func (s Setting) rules() string { return strings.TrimSpace(s.Template.Rules) }

// ConditionOf returns how an answer was asked, from its own record and its run's setting.
func (s Settings) ConditionOf(a store.Answer) (Condition, error) {
	var c Condition
	if a.Condition != nil {
		if err := json.Unmarshal(a.Condition, &c); err != nil {
			return Condition{}, fmt.Errorf("the condition of answer %s: %w", a.ID, err)
		}
	}

	if setting, shared := s[a.Setting]; shared {
		c.Setting = setting
		if c.Examples == nil {
			c.Examples = []string{}
		}
		if c.Prompt != "" {
			c.Prompt = setting.rules() + c.Prompt
		}
	}
	c.Respondent = By(a)
	return c, nil
}

// IsSampled reports whether a model may answer otherwise each time at a temperature. A provider's default is above 0.
func IsSampled(temperature *float64) bool { return temperature == nil || *temperature != 0 }
