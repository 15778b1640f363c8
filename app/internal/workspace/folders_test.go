package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/workspace"
)

// placesToChoose returns a folder with the workspace "lab", the empty folder "empty", and "photos", which has a file.
func placesToChoose(t *testing.T) string {
	parent := t.TempDir()
	for _, err := range []error{
		must(workspace.Open(filepath.Join(parent, "lab"))).Close(),
		os.Mkdir(filepath.Join(parent, "empty"), 0o700),
		os.Mkdir(filepath.Join(parent, "photos"), 0o700),
		os.WriteFile(filepath.Join(parent, "photos", "cat.png"), nil, 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return parent
}

func TestOpeningAnExistingWorkspaceNeverMakesOne(t *testing.T) {
	parent := placesToChoose(t)
	for path, want := range map[string]string{
		"empty":          "is not a workspace",
		"photos":         "is not a workspace",
		"photos/cat.png": "is a file",
		"gone":           "is not there",
	} {
		path = filepath.Join(parent, path)
		_, err := workspace.OpenExisting(path)
		if err == nil || !strings.Contains(err.Error(), path+" "+want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if made := must(filepath.Glob(filepath.Join(parent, "*", "workspace.db"))); len(made) != 1 {
		t.Errorf("there are now the workspaces %v", made)
	}

	lab := filepath.Join(parent, "lab")
	for _, path := range []string{lab, lab + "/", filepath.Join(lab, "workspace.db")} {
		if dir, err := workspace.Find(path); dir != lab {
			t.Errorf("%s: got %q, %v", path, dir, err)
		}
	}
}

func TestANewWorkspaceNeedsAPlaceOfItsOwn(t *testing.T) {
	parent := placesToChoose(t)
	for _, c := range []struct{ parent, name, refusal string }{
		{parent, "Étude 2", ""},
		{parent, "empty", ""},
		{parent, "lab", "is a workspace already"},
		{parent, "photos", "holds other files"},
		{parent, "", "give the workspace a name"},
		{parent, "..", "cannot end in a dot"},
		{parent, "a/b", "none of"},
		{parent, "two\nlines", "only plain text"},
		{"", "pilot", "choose the folder"},
		{filepath.Join(parent, "photos", "cat.png"), "pilot", "no workspace can be made there"},
	} {
		dir, err := workspace.NewFolder(c.parent, c.name)
		switch {
		case c.refusal == "" && dir != filepath.Join(parent, c.name):
			t.Errorf("%q: got %q, %v", c.name, dir, err)
		case c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)):
			t.Errorf("%q: got %v, want %q", c.name, err, c.refusal)
		}
	}
}

// newUser returns the path of the preferences of someone who has none.
func newUser(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "AppData", "XDG_CONFIG_HOME"} {
		t.Setenv(name, home)
	}
	return filepath.Join(must(os.UserConfigDir()), "org.tangram.workbench", "window.json")
}

func change(t *testing.T, do func(*workspace.Preferences)) {
	t.Helper()
	if err := workspace.ChangePreferences(do); err != nil {
		t.Fatal(err)
	}
}

func TestTheTenLastWorkspacesAreRememberedOnceEach(t *testing.T) {
	newUser(t)
	parent := t.TempDir()
	folder := func(n int) string { return filepath.Join(parent, fmt.Sprint(n)) }

	change(t, func(p *workspace.Preferences) { p.Width = 900 })
	for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 5} {
		change(t, func(p *workspace.Preferences) { p.NoteOpened(folder(n)) })
	}
	change(t, func(p *workspace.Preferences) { p.Forget(folder(9)) })

	var want []string
	for _, n := range []int{5, 11, 10, 8, 7, 6, 4, 3, 2} {
		want = append(want, folder(n))
	}
	if got := workspace.LoadPreferences(); !slices.Equal(got.Recent, want) || got.Width != 900 {
		t.Errorf("got %+v", got)
	}
}

func TestDamagedPreferencesAreThoseOfAFirstLaunch(t *testing.T) {
	path := newUser(t)
	change(t, func(p *workspace.Preferences) { p.WelcomeHidden = true })
	if err := os.WriteFile(path, []byte(`{"welcome_hidden": true, "recent": 7}`), 0o600); err != nil {
		t.Fatal(err)
	}

	if got := workspace.LoadPreferences(); !reflect.DeepEqual(got, workspace.Preferences{}) {
		t.Errorf("got %+v", got)
	}
	change(t, func(p *workspace.Preferences) { p.WelcomeHidden = true })
	if !workspace.LoadPreferences().WelcomeHidden {
		t.Error("the file was not replaced")
	}
}
