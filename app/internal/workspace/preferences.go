package workspace

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
)

const mostRecent = 10

// Preferences are what the window remembers of its user, whichever workspace is open.
type Preferences struct {
	// Recent has the folders of the workspaces that were opened, the last first.
	Recent []string `json:"recent"`
	// Width and Height are the window's when it was last closed, before the display's scale. They are 0 at first.
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
	// WelcomeHidden is set once the pointers to the three jobs have been dismissed.
	WelcomeHidden bool `json:"welcome_hidden"`
}

// preferencesPath is not in a folder named tangram-workbench, which on macOS is the default workspace.
func preferencesPath() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(config, "org.tangram.workbench", "window.json"), nil
}

// LoadPreferences returns those of a first launch if the file cannot be read, since it holds nobody's work.
func LoadPreferences() Preferences {
	path, err := preferencesPath()
	if err != nil {
		return Preferences{}
	}
	data, err := formats.ReadFile(path)
	if err != nil {
		return Preferences{}
	}

	var p Preferences
	if err := json.Unmarshal(data, &p); err != nil {
		return Preferences{}
	}
	p.Recent = slices.DeleteFunc(p.Recent, func(dir string) bool { return !filepath.IsAbs(dir) })
	p.Recent = p.Recent[:min(len(p.Recent), mostRecent)]
	return p
}

// ChangePreferences changes them as they are on disk, so that what another window has stored is kept.
func ChangePreferences(change func(*Preferences)) error {
	p := LoadPreferences()
	before := p
	change(&p)
	if reflect.DeepEqual(p, before) { // as at most launches, which then wait for no disk
		return nil
	}

	path, err := preferencesPath()
	if err != nil {
		return fmt.Errorf("the window's preferences have no folder: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("the window's preferences have no folder: %w", err)
	}
	return files.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(p) })
}

// NoteOpened puts a workspace first among the recent ones.
func (p *Preferences) NoteOpened(dir string) {
	p.Forget(dir)
	p.Recent = slices.Insert(p.Recent, 0, dir)
	p.Recent = p.Recent[:min(len(p.Recent), mostRecent)]
}

// Forget takes a workspace off the recent ones. It looks at no folder, since one may be on a share that hangs.
func (p *Preferences) Forget(dir string) {
	p.Recent = slices.DeleteFunc(slices.Clone(p.Recent), func(other string) bool { return other == dir })
}
