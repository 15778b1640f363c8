package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// The origins of answers that were given under stated conditions.
const (
	// InRun is the origin of a run's answers.
	InRun = "run"
	// Elsewhere is the origin of predictions that were imported.
	Elsewhere = "imported"
)

// Setting is a respondent and all that decides how it is asked. The answers of a run share a stored one.
type Setting struct {
	Respondent string `json:"respondent"`
	// Server is the address, or the name that stands for it; it is empty for the provider's own.
	Server   string `json:"server,omitempty"`
	Upstream string `json:"upstream,omitempty"`
	Context  int    `json:"context,omitempty"`
	refine.Options
	Judge    string `json:"judge,omitempty"`
	JudgeAll bool   `json:"judge_all,omitempty"`
}

// JSON returns the stored form.
func (s Setting) JSON() json.RawMessage {
	data, _ := json.Marshal(s) // its numbers have been checked to be finite
	return data
}

// ID is the same for the same settings, on every machine.
func (s Setting) ID() string { return Digest(string(s.JSON())) }

// Digest returns a short name for some texts.
func Digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// Settings returns a workspace's stored settings by their ids.
func Settings(s *store.Store) (map[string]Setting, error) {
	stored, err := s.Conditions()
	settings := make(map[string]Setting, len(stored))
	for id, data := range stored {
		var setting Setting
		err = cmp.Or(err, json.Unmarshal(data, &setting))
		settings[id] = setting
	}
	return settings, err
}

// Posed is what a run's answer keeps beside its Setting.
type Posed struct {
	Examples []string `json:"examples,omitempty"`
	// Prompt is the first round's text after the template's rules, which the Setting has.
	Prompt string `json:"prompt,omitempty"`
}

// ConditionOf returns how an answer was asked, from its own record and its run's setting.
func ConditionOf(a store.Answer, settings map[string]Setting) (c Condition, err error) {
	if a.Condition != nil {
		err = json.Unmarshal(a.Condition, &c)
	}
	if setting, ok := settings[a.Setting]; ok {
		c.Setting = setting
		if c.Examples == nil {
			c.Examples = []string{}
		}
		if c.Prompt != "" {
			c.Prompt = strings.TrimSpace(setting.Template.Rules) + c.Prompt
		}
	}
	c.Respondent = a.Respondent
	return c, err
}

// Whole returns an answer with its steps as events, ready to commit.
func Whole(a store.Answer, steps []refine.Step) (store.Whole, error) {
	events := make([]store.Event, len(steps))
	for i, step := range steps {
		data, err := json.Marshal(step)
		if err != nil {
			return store.Whole{}, fmt.Errorf("step %d: %w", i+1, err)
		}
		events[i] = store.Event{At: a.At, Action: string(step.Stage), Data: data}
	}
	return store.Whole{Answer: a, Events: events}, nil
}

// Items finds the item that a stored answer was given to.
type Items struct{ questions map[string]store.Question }

// NewItems reads the workspace's questions.
func NewItems(s *store.Store) (Items, error) {
	questions, err := s.Questions("")
	items := Items{make(map[string]store.Question, len(questions))}
	for _, q := range questions {
		items.questions[q.Item().ID] = q
	}
	return items, err
}

// Of returns the item as the respondent was given it, and a quiz with its right answer as that now stands.
func (items Items) Of(a store.Answer) (it task.Item, dropped bool) {
	it = task.Item{ID: a.Item, Task: a.Task, Figure: tangram.Figure{Set: a.Set, Name: a.Figure, Revision: a.Revision}, Truth: a.Truth}
	return items.Current(it)
}

// Current gives a quiz its right answer as that now stands. One that the workspace lacks keeps its own.
func (items Items) Current(it task.Item) (_ task.Item, dropped bool) {
	if !it.Task.IsQuiz() {
		return it, false
	}
	original, variation := task.Unvaried(it.ID)
	q, ok := items.questions[original]
	if !ok {
		return it, it.Quiz == nil
	}
	now, ok := variation.Of(q.Item())
	return now, q.Dropped || !ok
}
