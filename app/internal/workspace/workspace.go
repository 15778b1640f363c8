// Package workspace opens, fills and backs up a workspace, keeps its settings, and finds API keys.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"

	"tangram-workbench/core/store"
)

// Open opens the workspace in dir, or else in TANGRAM_WORKSPACE, or else in the
// user's data folder, and makes sure that it has the built-in figures and questions.
func Open(dir string) (*store.Store, error) {
	dir, err := folderOf(dir)
	if err != nil {
		return nil, err
	}

	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := addBuiltinSet(s); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: adding the built-in set: %w", dir, err), s.Close())
	}
	return s, nil
}

// CheckExists returns an error if Open would make a new workspace.
func CheckExists(dir string) error {
	dir, err := folderOf(dir)
	if err != nil {
		return err
	}

	if _, err := os.Stat(filepath.Join(dir, databaseFile)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no workspace in %s", dir)
	}
	return nil
}

func folderOf(dir string) (string, error) {
	if named := cmp.Or(dir, os.Getenv("TANGRAM_WORKSPACE")); named != "" {
		return named, nil
	}
	return defaultFolder()
}

func defaultFolder() (string, error) {
	data, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("there is no data folder, so give --workspace: %w", err)
	}
	return filepath.Join(data, "tangram-workbench"), nil
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam: SQLite needs a local disk
	case "darwin":
		return os.UserConfigDir()
	}

	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, ".local", "share"), nil
}

// Author returns the name that revisions are signed with: TANGRAM_AUTHOR, or else the login name.
func Author() string {
	login := "unknown"
	if u, err := user.Current(); err == nil {
		login = u.Username
	}
	return cmp.Or(os.Getenv("TANGRAM_AUTHOR"), login)
}
