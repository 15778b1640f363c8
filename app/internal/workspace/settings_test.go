package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

func TestSettingsSurviveSaving(t *testing.T) {
	dir, want := t.TempDir(), workspace.DefaultSettings()
	want.Models, want.Refine.Temperature = []workspace.Model{{Name: "compat:a: b", BaseURL: "http://localhost:1/v1"}}, nil
	if err := want.Save(dir); err != nil {
		t.Fatal(err)
	}
	if got, err := workspace.LoadSettings(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFaultyFileIsReportedAndNotReplaced(t *testing.T) {
	for content, want := range map[string]string{
		"refine:\n  shots: 3\n  loop: 2\n": `settings.yaml: line 3: unknown key "loop"`,
		"refine: {threshold: .nan}":        "from 0 to 1",
		"models: [{name: gpt}]":            `model "gpt" must be`,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "settings.yaml"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := workspace.LoadSettings(dir); err == nil || !strings.Contains(err.Error(), want) || workspace.DefaultSettings().Save(dir) == nil {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestKeys(t *testing.T) {
	const here, there = "http://localhost:1/v1", "http://localhost:2/v1"
	t.Setenv("OPENAI_API_KEY", "from the environment")
	keyring.MockInit()
	var first, later workspace.Keys
	if !first.Keep(model.Compat, here, "k") || later.Find(model.Compat, here+"/") != "k" || later.Find(model.Compat, there) != "" {
		t.Error("a key in the keyring must be found later, for its own address only")
	}
	keyring.MockInitWithError(errors.New("no keyring"))
	if first.Keep(model.OpenAI, "", "typed") || first.Find(model.OpenAI, "") != "typed" || later.Find(model.OpenAI, "") != "from the environment" {
		t.Error("without a keyring, a key must be held in memory only")
	}
}
