package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
)

const settingsFile = "settings.yaml"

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
	// KeyEnv names the environment variable that holds this model's key.
	KeyEnv string       `yaml:"key_env,omitempty"`
	Extras model.Extras `yaml:",inline"`
}

// UnmarshalYAML also takes a bare name. The older form of the method keeps unknown keys an error.
func (m *Model) UnmarshalYAML(decode func(any) error) error {
	if isBareName := decode(&m.Name) == nil; isBareName {
		return nil
	}

	type fields Model
	return decode((*fields)(m))
}

// Provider returns the part of the name before the colon.
func (m Model) Provider() model.Provider {
	provider, _ := model.Split(m.Name)
	return provider
}

// Validate reports why the model cannot be reached.
func (m Model) Validate() error {
	onlyProvider := strings.TrimSuffix(m.Name, ":") == string(m.Provider())
	if onlyProvider || !slices.Contains(model.Providers(), m.Provider()) {
		return fmt.Errorf("model %q must be %s and a name", m.Name, ProviderList(":"))
	}
	if err := m.ValidateSettings(); err != nil {
		return fmt.Errorf("model %q: %w", m.Name, err)
	}

	if m.BaseURL == "" {
		return nil
	}
	if err := model.CheckURL(m.BaseURL); err != nil {
		return fmt.Errorf("model %q: %w", m.Name, err)
	}
	return nil
}

// ValidateSettings is Validate without the name and the address.
func (m Model) ValidateSettings() error {
	if m.Context < 0 || (m.Price != nil && !plausible(*m.Price)) {
		return errors.New("its context and prices must be 0 or more")
	}
	if m.KeyEnv != "" && !variableName.MatchString(m.KeyEnv) { // it may be the key itself, so it is not repeated
		return errors.New("key_env takes the name of a variable, such as LAB_KEY, and never the key")
	}
	return m.Extras.Validate(m.Provider())
}

// variableName matches words in capitals that are joined by underscores. No key is written so.
var variableName = regexp.MustCompile(`^[A-Z][A-Z0-9]{0,19}(_+[A-Z0-9]{1,20})*$`)

// plausible is false for NaN and infinity too.
func plausible(p model.Price) bool { return p.Input >= 0 && p.Output >= 0 && p.Input+p.Output <= 1e6 }

// ProviderList names the providers as "a, b or c", each followed by the suffix.
func ProviderList(suffix string) string {
	var names []string
	for _, provider := range model.Providers() {
		names = append(names, string(provider)+suffix)
	}

	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Settings are the user's models and preferences, which a workspace keeps in a YAML file.
type Settings struct {
	Models []Model        `yaml:"models"`
	Refine refine.Options `yaml:"refine"`
	// TimeoutSeconds bounds each call to a model.
	TimeoutSeconds int `yaml:"timeout_seconds"`
}

// DefaultSettings returns the settings of a new workspace.
func DefaultSettings() Settings {
	s := Settings{Refine: refine.Recommended(), TimeoutSeconds: 600}
	s.Refine.Structured = true // as in a run
	return s
}

// Timeout returns the bound on each call.
func (s Settings) Timeout() time.Duration { return time.Duration(s.TimeoutSeconds) * time.Second }

// Fill returns a model with what it leaves unsaid taken from the user's model of that name, unless that one is at
// another address.
func (s Settings) Fill(m Model) Model {
	for _, own := range s.Models {
		elsewhere := m.BaseURL != "" && m.BaseURL != own.BaseURL
		if own.Name != m.Name || elsewhere {
			continue
		}

		return Model{
			Name:     m.Name,
			BaseURL:  own.BaseURL,
			Server:   cmp.Or(m.Server, own.Server),
			Upstream: cmp.Or(m.Upstream, own.Upstream),
			Context:  cmp.Or(m.Context, own.Context),
			Price:    cmp.Or(m.Price, own.Price),
			KeyEnv:   cmp.Or(m.KeyEnv, own.KeyEnv),
			Extras:   filledExtras(m.Extras, own.Extras),
		}
	}
	return m
}

func filledExtras(given, own model.Extras) model.Extras {
	return model.Extras{
		System:              cmp.Or(given.System, own.System),
		ImageDetail:         cmp.Or(given.ImageDetail, own.ImageDetail),
		Body:                cmp.Or(given.Body, own.Body),
		Headers:             cmp.Or(given.Headers, own.Headers),
		API:                 cmp.Or(given.API, own.API),
		APIVersion:          cmp.Or(given.APIVersion, own.APIVersion),
		MaxCompletionTokens: given.MaxCompletionTokens || own.MaxCompletionTokens,
		Tools:               cmp.Or(given.Tools, own.Tools),
	}
}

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
	path := filepath.Join(dir, settingsFile)
	data, err := formats.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return DefaultSettings(), nil
	}
	if err != nil {
		return DefaultSettings(), err
	}

	s, err := parseSettings(formats.Text(data))
	if err != nil {
		return DefaultSettings(), fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func parseSettings(text string) (Settings, error) {
	s := DefaultSettings()
	if err := files.DecodeYAML(text, &s); err != nil {
		return Settings{}, err
	}
	return s, s.Validate()
}

// Save writes the settings, unless that would replace a file that LoadSettings cannot read.
func (s Settings) Save(dir string) error {
	if _, err := LoadSettings(dir); err != nil {
		return fmt.Errorf("correct or delete the settings file first: %w", err)
	}
	if err := s.Validate(); err != nil {
		return err
	}

	encode := func(w io.Writer) error { return yaml.NewEncoder(w).Encode(s) }
	return files.Write(filepath.Join(dir, settingsFile), encode)
}
