package workspace_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

func TestAKeyInTheKeyringBelongsToOneAddress(t *testing.T) {
	const here, there = "http://localhost:1/v1", "http://localhost:2/v1"
	keyring.MockInit()
	t.Setenv("TANGRAM_COMPAT_KEY", "")

	var first, later workspace.Keys
	if inKeyring := first.Keep(model.Compat, here, "k"); !inKeyring {
		t.Fatal("the keyring did not take the key")
	}
	if got := later.Find(model.Compat, here+"/"); got != "k" {
		t.Errorf("at its address: %q", got)
	}
	if got := first.Find(model.Compat, there); got != "" {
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
		if got := keys.Find(model.Gemini, ""); got != want {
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

func TestAModelIsReachedAtItsOwnAddressWithItsKey(t *testing.T) {
	keyring.MockInit()
	authorization := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		authorization <- r.Header.Get("Authorization")
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "hello"}}]}`)
	}))
	defer server.Close()

	var keys workspace.Keys
	keys.Keep(model.Compat, server.URL, "made up")
	settings := workspace.Settings{Models: []workspace.Model{{Name: "compat:m", BaseURL: server.URL}}}
	m, err := keys.Connect(settings, "compat:m")
	if err != nil {
		t.Fatal(err)
	}

	if _, err := m.Ask(t.Context(), model.Request{}); err != nil {
		t.Fatal(err)
	}
	if got := <-authorization; got != "Bearer made up" {
		t.Errorf("the server got %q", got)
	}
}
