package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

const databaseFile = "workspace.db"

// Backup copies a workspace, with its settings, to a folder that holds none.
func Backup(s *store.Store, out files.Output) error {
	// SQLite would apply another database's log to the copy.
	for _, name := range []string{databaseFile, databaseFile + "-wal", databaseFile + "-journal"} {
		if _, err := os.Lstat(filepath.Join(out.Path, name)); err == nil {
			return fmt.Errorf("%s is a workspace already, for it has a %s; name a new folder", out.Path, name)
		}
	}
	if hasSettings(out.Path) && !hasSettings(s.Dir()) {
		return fmt.Errorf("%s would become the copy's settings, though this workspace has none; name another folder",
			filepath.Join(out.Path, settingsFile))
	}

	return out.WriteFolder(files.Earlier{}, func(folder *files.Folder) error {
		if err := copySettings(s.Dir(), folder); err != nil {
			return err
		}
		return folder.Make(databaseFile, func(path string) error { return s.Backup(filepath.Dir(path)) })
	})
}

func hasSettings(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, settingsFile))
	return err == nil
}

// copySettings copies a workspace's settings, if it has any.
func copySettings(from string, to *files.Folder) error {
	data, err := os.ReadFile(filepath.Join(from, settingsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return to.Make(settingsFile, func(path string) error { return os.WriteFile(path, data, 0o600) })
}
