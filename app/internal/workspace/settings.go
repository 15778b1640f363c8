package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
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
	// Server stands for the address in a run's conditions, where one model is served at several.
	Server string `yaml:"server,omitempty"`
	// Upstream pins OpenRouter to one host, and Context sets Ollama's context in tokens.
	Upstream string       `yaml:"upstream,omitempty"`
	Context  int          `yaml:"context,omitempty"`
	Price    *model.Price `yaml:"price,omitempty"`
}

// UnmarshalYAML also takes a bare name. The older form of the method keeps unknown keys an error.
func (m *Model) UnmarshalYAML(decode func(any) error) error {
	type fields Model
	if decode(&m.Name) == nil {
		return nil
	}
	return decode((*fields)(m))
}

// Validate reports why the model cannot be reached.
func (m Model) Validate() error {
	provider, name := model.Split(m.Name)
	switch {
	case provider.Label() == "" || name == "":
		return fmt.Errorf("model %q must be gemini:, openrouter:, openai:, anthropic:, ollama: or compat: and a name", m.Name)
	case m.Context < 0 || m.Price != nil && (!(m.Price.Input >= 0) || !(m.Price.Output >= 0) || m.Price.Input+m.Price.Output > 1e6):
		return fmt.Errorf("model %q: its context and prices must be 0 or more", m.Name)
	}
	if err := model.CheckURL(m.BaseURL); err != nil && m.BaseURL != "" {
		return fmt.Errorf("model %q: %w", m.Name, err)
	}
	return nil
}

// Fill returns a model with what it leaves unsaid taken from the user's model of that name.
func (s Settings) Fill(m Model) Model {
	for _, own := range s.Models {
		if own.Name == m.Name && cmp.Or(m.BaseURL, own.BaseURL) == own.BaseURL {
			return Model{m.Name, own.BaseURL, cmp.Or(m.Server, own.Server), cmp.Or(m.Upstream, own.Upstream), cmp.Or(m.Context, own.Context), cmp.Or(m.Price, own.Price)}
		}
	}
	return m
}

// Settings is the file's content.
type Settings struct {
	Models []Model        `yaml:"models"`
	Refine refine.Options `yaml:"refine"`
	// TimeoutSeconds bounds each call to a model.
	TimeoutSeconds int `yaml:"timeout_seconds"`
}

// DefaultSettings returns the settings of a new workspace.
func DefaultSettings() Settings { return Settings{Refine: refine.Recommended(), TimeoutSeconds: 120} }

// Timeout returns the bound on each call.
func (s Settings) Timeout() time.Duration { return time.Duration(s.TimeoutSeconds) * time.Second }

// Validate reports the first setting that cannot be used.
func (s Settings) Validate() error {
	for _, m := range s.Models {
		if err := m.Validate(); err != nil {
			return err
		}
	}
	if s.TimeoutSeconds < 1 || s.TimeoutSeconds > 3600 {
		return errors.New("the timeout must be from 1 to 3600 seconds")
	}
	return s.Refine.Validate()
}

// LoadSettings reads a workspace's settings. With an error it returns the defaults.
func LoadSettings(dir string) (Settings, error) {
	path, s := filepath.Join(dir, fileName), DefaultSettings()
	data, err := formats.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if err = files.DecodeYAML(formats.Text(data), &s); err == nil {
		err = s.Validate()
	}
	if err != nil {
		return DefaultSettings(), fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Save writes the settings, unless that would replace a file that LoadSettings cannot read.
func (s Settings) Save(dir string) error {
	if _, err := LoadSettings(dir); err != nil {
		return fmt.Errorf("correct or delete the settings file first: %w", err)
	}
	if err := s.Validate(); err != nil {
		return err
	}
	return files.Write(filepath.Join(dir, fileName), func(w io.Writer) error { return yaml.NewEncoder(w).Encode(s) })
}

// copySettings copies a workspace's settings, if it has any, to another's folder.
func copySettings(from, to string) error {
	data, err := os.ReadFile(filepath.Join(from, fileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, fileName), data, 0o600)
}
