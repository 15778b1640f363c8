package workspace_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// folderWithSettings returns a new folder whose settings file has this content.
func folderWithSettings(t *testing.T, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.yaml"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSettingsSurviveSaving(t *testing.T) {
	dir := t.TempDir()
	want := workspace.DefaultSettings()
	want.Models = []workspace.Model{{Name: "compat:a: b", BaseURL: "http://localhost:1/v1"}}
	want.Refine.Temperature = nil
	want.Refine.Structured = false

	if err := want.Save(dir); err != nil {
		t.Fatal(err)
	}
	if got, err := workspace.LoadSettings(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatTheSettingsLeaveOutIsTheDefault(t *testing.T) {
	got, err := workspace.LoadSettings(folderWithSettings(t, "models: [ollama:llava]\nrefine: {shots: 3}"))
	if err != nil {
		t.Fatal(err)
	}

	if got.Models[0].Name != "ollama:llava" || got.Refine.Shots != 3 {
		t.Errorf("what was given: %+v", got)
	}
	if got.Refine.Loops != 6 || got.TimeoutSeconds != 600 {
		t.Errorf("what was left out: %+v", got)
	}
}

func TestAFaultyFileIsReportedAndNotReplaced(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"refine:\n  shots: 3\n  loop: 2\n", `settings.yaml: line 3: unknown key "loop"`},
		{"refine: {threshold: .nan}", "from 0 to 1"},
		{"timeout_seconds: 0", "from 1 to 3600 seconds"},
		{"models: [gpt]", `"gpt" must be gemini:, openrouter:, openai:, anthropic:, ollama: or compat: and a name`},
		{"models: ['openai:']", `model "openai:" must be`},
		{"models: [{name: compat:m, price: {input: .inf}}]", "prices must be 0 or more"},
		{"models: [{name: compat:m, base_url: 'http://u:p@localhost/v1'}]", "must not hold a password"},
	} {
		dir := folderWithSettings(t, c.content)
		if _, err := workspace.LoadSettings(dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v", c.content, err)
		}
		if err := workspace.DefaultSettings().Save(dir); err == nil {
			t.Errorf("%q was replaced", c.content)
		}
	}
}

func TestAModelIsFilledInFromTheUsersOwnAtTheSameAddress(t *testing.T) {
	own := workspace.Model{Name: "compat:m", BaseURL: "http://localhost:1/v1", Context: 8, Price: &model.Price{}}
	settings := workspace.Settings{Models: []workspace.Model{own}}

	want := own
	want.Context = 16
	if got := settings.Fill(workspace.Model{Name: "compat:m", Context: 16}); got != want {
		t.Errorf("got %+v", got)
	}

	for _, other := range []workspace.Model{{Name: "compat:n"}, {Name: "compat:m", BaseURL: "http://localhost:2/v1"}} {
		if got := settings.Fill(other); got != other {
			t.Errorf("%+v became %+v", other, got)
		}
	}
}
