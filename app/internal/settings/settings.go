// Package settings keeps the user's models and refinement options, in a YAML
// file in the workspace, and finds API keys, which never go there.
package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/safefile"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
)

const fileName = "settings.yaml"

// Model is a model that the user has added.
type Model struct {
	// Name is as on the command line, such as "openai:gpt-4o".
	Name string `yaml:"name"`
	// BaseURL is empty for the provider's usual address.
	BaseURL string `yaml:"base_url,omitempty"`
}

// Settings is the file's content.
type Settings struct {
	Models []Model        `yaml:"models"`
	Refine refine.Options `yaml:"refine"`
	// TimeoutSeconds bounds each call to a model.
	TimeoutSeconds int `yaml:"timeout_seconds"`
}

// Default returns the settings of a new workspace.
func Default() Settings { return Settings{Refine: refine.Recommended(), TimeoutSeconds: 120} }

// Timeout returns the bound on each call.
func (s Settings) Timeout() time.Duration { return time.Duration(s.TimeoutSeconds) * time.Second }

// Validate reports the first setting that cannot be used.
func (s Settings) Validate() error {
	for _, m := range s.Models {
		if provider, name := model.Split(m.Name); provider.Label() == "" || name == "" {
			return fmt.Errorf("model %q must be gemini:, openrouter:, openai: or compat: and a name", m.Name)
		}
		if err := model.CheckURL(m.BaseURL); err != nil && m.BaseURL != "" {
			return fmt.Errorf("model %q: %w", m.Name, err)
		}
	}
	if s.TimeoutSeconds < 1 || s.TimeoutSeconds > 3600 {
		return errors.New("the timeout must be from 1 to 3600 seconds")
	}
	return s.Refine.Validate()
}

var (
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal !!\w+(.*?) into .*`)
)

// Load reads a workspace's settings. With an error it returns the defaults.
func Load(dir string) (Settings, error) {
	path, s := filepath.Join(dir, fileName), Default()
	data, err := formats.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if err = Decode(formats.Text(data), &s); err == nil {
		err = s.Validate()
	}
	if err != nil {
		return Default(), fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Decode reads YAML over the defaults in a value. An unknown key is an error, with its line.
func Decode[T any](text string, into *T) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	cause := strings.NewReplacer("yaml: ", "", "unmarshal errors:\n  ", "",
		"found character that cannot start any token", "YAML allows no tab for indenting, and no ` or @ at the start of a value").Replace(err.Error())
	if !strings.HasPrefix(cause, "line ") && !strings.Contains(cause, "anchor") { // the library leaves line 1 unnamed
		cause = "line 1: " + cause
	}
	return errors.New(wrongType.ReplaceAllString(unknownField.ReplaceAllString(cause, `unknown key "$1"`), "this is the wrong kind of value here:$1"))
}

// Save writes the settings, unless that would replace a file that Load cannot read.
func (s Settings) Save(dir string) error {
	if _, err := Load(dir); err != nil {
		return fmt.Errorf("correct or delete the settings file first: %w", err)
	}
	if err := s.Validate(); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, fileName), func(w io.Writer) error { return yaml.NewEncoder(w).Encode(s) })
}
