package workspace_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

func keyOf(keys *workspace.Keys, m workspace.Model, others ...workspace.Model) string {
	return keys.Connection(workspace.Settings{Models: others}, m).Key
}

func TestAKeyInTheKeyringBelongsToOneAddress(t *testing.T) {
	const here, there = "https://here.test/v1", "https://there.test/v1"
	keyring.MockInit()
	t.Setenv("TANGRAM_COMPAT_KEY", "")

	var first, later workspace.Keys
	if inKeyring := first.Keep(model.Compat, here, "k"); !inKeyring {
		t.Fatal("the keyring did not take the key")
	}
	if got := keyOf(&later, workspace.Model{Name: "compat:m", BaseURL: here + "/"}); got != "k" {
		t.Errorf("at its address: %q", got)
	}
	if got := keyOf(&first, workspace.Model{Name: "compat:m", BaseURL: there}); got != "" {
		t.Errorf("at another: %q", got)
	}
}

func TestKeysAreFoundInOrderOfPrecedence(t *testing.T) {
	keyring.MockInit()
	variables := []string{"TANGRAM_GEMINI_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"}
	for _, variable := range variables {
		t.Setenv(variable, "")
	}

	var earlier, keys workspace.Keys
	finds := func(want string) {
		t.Helper()
		if got := keyOf(&keys, workspace.Model{Name: "gemini:m"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	earlier.Keep(model.Gemini, "", "in the keyring")
	finds("in the keyring")
	for _, variable := range variables {
		t.Setenv(variable, "in "+variable)
		finds("in " + variable)
	}

	keyring.MockInitWithError(errors.New("no keyring"))
	if inKeyring := keys.Keep(model.Gemini, "", "typed"); inKeyring {
		t.Error("a key is said to be in a keyring that is not there")
	}
	finds("typed")
}

func TestNoServerIsSentAnothersKey(t *testing.T) {
	keyring.MockInit()
	for _, variable := range []string{"TANGRAM_COMPAT_KEY", "LAB_KEY", "OPENAI_API_KEY", "AZURE_OPENAI_API_KEY"} {
		t.Setenv(variable, "in "+variable)
	}
	t.Setenv("EMPTY_KEY", "")

	first := workspace.Model{Name: "compat:a", BaseURL: "https://first.test/v1"}
	neighbour := workspace.Model{Name: "compat:b", BaseURL: "https://first.test/v1/"}
	second := workspace.Model{Name: "compat:c", BaseURL: "https://second.test/v1"}
	lab := workspace.Model{Name: "compat:d", BaseURL: "https://lab.test/v1", KeyEnv: "LAB_KEY"}
	azure := workspace.Model{Name: "openai:e", BaseURL: "https://azure.test", Extras: model.Extras{APIVersion: "1"}}

	for name, c := range map[string]struct {
		models []workspace.Model
		want   string
	}{
		"the only server":            {[]workspace.Model{first, neighbour, azure}, "in TANGRAM_COMPAT_KEY"},
		"one of two servers":         {[]workspace.Model{first, second}, ""},
		"the other has its own":      {[]workspace.Model{first, lab}, "in TANGRAM_COMPAT_KEY"},
		"its own variable":           {[]workspace.Model{lab, first}, "in LAB_KEY"},
		"its own variable, if empty": {[]workspace.Model{{Name: "openai:m", KeyEnv: "EMPTY_KEY"}}, ""},
		"Azure":                      {[]workspace.Model{azure}, "in AZURE_OPENAI_API_KEY"},
	} {
		if got := keyOf(new(workspace.Keys), c.models[0], c.models...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// guarded starts a server that wants this authorization, if any, and returns its model and those that it is sent.
func guarded(t *testing.T, wanted string) (workspace.Model, *[]string) {
	var sent []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.Header.Get("Authorization"))
		if wanted != "" && r.Header.Get("Authorization") != wanted {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "hello"}}]}`)
	}))
	t.Cleanup(server.Close)
	return workspace.Model{Name: "compat:m", BaseURL: server.URL}, &sent
}

func askTwice(t *testing.T, keys *workspace.Keys, models ...workspace.Model) error {
	m, err := keys.Connect(workspace.Settings{Models: models}, models[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	_, firstErr := m.Ask(t.Context(), model.Request{})
	_, secondErr := m.Ask(t.Context(), model.Request{})
	return errors.Join(firstErr, secondErr)
}

func TestALocalServerGetsTheKeyringsKeyOnlyIfItAsks(t *testing.T) {
	const bearer = "Bearer made up"
	keyring.MockInit()
	t.Setenv("TANGRAM_COMPAT_KEY", "")

	for name, c := range map[string]struct {
		wanted    string
		justTyped bool
		sent      []string
	}{
		"typed in this run": {wanted: bearer, justTyped: true, sent: []string{bearer, bearer}},
		"asked for":         {wanted: bearer, sent: []string{"", bearer, bearer}},
		"not asked for":     {sent: []string{"", ""}},
	} {
		m, sent := guarded(t, c.wanted)
		keys := new(workspace.Keys)
		keys.Keep(model.Compat, m.BaseURL, "made up")
		if !c.justTyped {
			keys = new(workspace.Keys)
		}

		if err := askTwice(t, keys, m); err != nil || !slices.Equal(*sent, c.sent) {
			t.Errorf("%s: the server got %q, and the error is %v", name, *sent, err)
		}
	}
}

func TestAWithheldKeyIsExplained(t *testing.T) {
	keyring.MockInit()
	t.Setenv("TANGRAM_COMPAT_KEY", "made up")
	m, _ := guarded(t, "Bearer made up")
	other, _ := guarded(t, "")
	other.Name = "compat:other"

	err := askTwice(t, new(workspace.Keys), m, other)
	if err == nil || !strings.Contains(err.Error(), "key_env; TANGRAM_COMPAT_KEY is not sent") {
		t.Errorf("got %v", err)
	}
}
