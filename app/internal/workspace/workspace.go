// Package workspace opens, fills and backs up a workspace, keeps its settings, and finds API keys.
package workspace

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/assets"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// Open opens the workspace in dir, or else in TANGRAM_WORKSPACE, or else in the
// user's data folder, and makes sure that it has the built-in figures and questions.
func Open(dir string) (*store.Store, error) {
	if dir = cmp.Or(dir, os.Getenv("TANGRAM_WORKSPACE")); dir == "" {
		data, err := dataFolder()
		if err != nil {
			return nil, fmt.Errorf("there is no data folder, so give --workspace: %w", err)
		}
		dir = filepath.Join(data, "tangram-workbench")
	}
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := addBuiltins(s); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: adding the built-in set: %w", dir, err), s.Close())
	}
	return s, nil
}

// addBuiltins writes only when the built-in set is new to the workspace, so that opening one is quick and changes nothing.
func addBuiltins(s *store.Store) error {
	const key = "built-in set"
	sum := crc32.NewIEEE()
	for _, files := range []embed.FS{assets.Figures, assets.Questions} {
		paths, _ := fs.Glob(files, "*/*") // the pattern is constant, and the files are embedded
		for _, path := range paths {
			data, _ := files.ReadFile(path)
			_, _ = sum.Write(data)
		}
	}
	if held, err := store.State[uint32](s, key); err != nil || held == sum.Sum32() {
		return err
	}
	figures, err := builtins()
	if err == nil {
		_, err = s.Import(items.Builtin, figures, "Tangram Workbench", time.Now())
	}
	if err = cmp.Or(err, questions.Builtin(s, items.Builtin)); err != nil {
		return err
	}
	return store.SetState(s, key, sum.Sum32())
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
	return filepath.Join(home, ".local", "share"), err
}

func builtins() ([]store.Incoming, error) {
	paths, err := fs.Glob(assets.Figures, "figures/*.json")
	if err != nil {
		return nil, err
	}
	var all []store.Incoming
	for _, path := range paths {
		data, err := assets.Figures.ReadFile(path)
		if err != nil {
			return nil, err
		}
		read, err := formats.Decode(path, data)
		if err != nil {
			return nil, err
		}
		all = append(all, figures.Incoming(read, items.Builtin)...)
	}
	return all, nil
}

// Author returns the name that revisions are signed with: TANGRAM_AUTHOR, or else the login name.
func Author() string {
	login := "unknown"
	if u, err := user.Current(); err == nil {
		login = u.Username
	}
	return cmp.Or(os.Getenv("TANGRAM_AUTHOR"), login)
}

// DescribeMerge says what a merge did.
func DescribeMerge(m store.Merged) string {
	text := fmt.Sprintf("Added %d participants and %d answers; %d figures are new or changed.", m.Participants, m.Answers, m.Figures)
	if len(m.Conflicts) > 0 {
		text += " Corrected or judged differently, and so back in the Annotate queue: " + strings.Join(m.Conflicts, ", ") + "."
	}
	return text
}

// Backup copies a workspace, with its settings, to a new folder.
func Backup(s *store.Store, dir string) error {
	if err := s.Backup(dir); err != nil {
		return err
	}
	return copySettings(s.Dir(), dir)
}
