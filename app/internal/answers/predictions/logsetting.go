package predictions

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/predictions/inspectlog"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// settingOf returns how a log's model was asked. It takes no address, header or path from the log.
func settingOf(name string, h inspectlog.Header, terms task.Terms, t task.Task) (answers.Setting, error) {
	c := h.Config
	reasoning, isAllOfIt := reasoningOf(c)
	o := refine.Options{
		Loops:       1,
		Temperature: c.Temperature,
		TopP:        c.TopP,
		TopK:        max(0, c.TopK), // some servers take -1 for none
		MaxTokens:   c.MaxTokens,
		Terms:       terms,
		Reasoning:   reasoning,
	}
	if err := o.Validate(); err != nil {
		return answers.Setting{}, err
	}

	others := otherSettingsOf(h)
	if isAllOfIt {
		others.ReasoningEffort = ""
		others.ReasoningTokens = 0
	}
	m := workspace.Model{Name: string(answers.Imported(cmp.Or(name, h.ShortModel()))), Upstream: hostOf(h)}
	m.Extras = model.Extras{System: c.SystemMessage, Body: others.object()}

	setting := answers.SettingFor(m, o, t)
	setting.Seed = uint64(c.Seed) // it only tells rows apart
	return setting, nil
}

var splitName = regexp.MustCompile(`^\w{0,40}$`)

// storedSplit returns a split as a setting holds it. A log that names none is taken to be of the test split.
func storedSplit(name string) (string, error) {
	if !splitName.MatchString(name) {
		return "", fmt.Errorf("no export has a split called %.50q", name)
	}
	if name == answers.TestSplit {
		return "", nil
	}
	return name, nil
}

// hostOf keeps two models apart, even if they are given one name, or their names differ only in a folder.
func hostOf(h inspectlog.Header) string {
	host := "Inspect AI's " + h.ShortModel()
	if h.ShortModel() != h.Model || h.ModelPath != "" {
		host += " " + answers.Digest(h.Model, h.ModelPath)[:6]
	}
	return host
}

// reasoningOf also reports whether one of our values says all that the log does.
func reasoningOf(c inspectlog.Config) (r model.Reasoning, isAllOfIt bool) {
	if c.ReasoningTokens > 0 {
		return model.Reasoning(strconv.Itoa(c.ReasoningTokens)), c.ReasoningEffort == ""
	}

	switch level := model.Reasoning(c.ReasoningEffort); level {
	case "none":
		return model.NoReasoning, true
	case "", model.LowReasoning, model.MediumReasoning, model.HighReasoning:
		return level, true
	default:
		return "", false
	}
}

// otherSettings are those that change what a model is sent, and for which our settings have no place of their own.
type otherSettings struct {
	inspectlog.Tuning
	// Solvers is empty for the exported task's own.
	Solvers []string `json:"solvers,omitempty"`
	// Digest stands for all that may hold a secret or a path.
	Digest string `json:"digest_of_other_settings,omitempty"`
}

func otherSettingsOf(h inspectlog.Header) otherSettings {
	others := otherSettings{Tuning: h.Config.Tuning}

	var unshown []string
	if free := h.Config.FreeForm; free != (inspectlog.FreeForm{}) {
		unshown = append(unshown, fmt.Sprintf("%q", free))
	}
	for _, step := range h.Solvers {
		others.Solvers = append(others.Solvers, step.Name)
		if step.Arguments != "" && step.Arguments != "{}" {
			unshown = append(unshown, string(step.Arguments))
		}
	}

	if slices.Equal(others.Solvers, []string{"generate"}) {
		others.Solvers = nil
	}
	if len(unshown) > 0 {
		others.Digest = answers.Digest(unshown...)
	}
	return others
}

func (s otherSettings) object() model.Object {
	data, _ := json.Marshal(s) // its numbers came from JSON, so they are finite
	if string(data) == "{}" {
		return ""
	}
	return model.Object(data)
}
