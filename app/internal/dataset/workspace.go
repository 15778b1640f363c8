// Package dataset moves figures into and out of a workspace, for the window
// and the command line alike.
package dataset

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
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/questions"
	"tangram-workbench/app/internal/settings"
	"tangram-workbench/assets"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// Builtin is the set that every workspace has.
const Builtin = "builtin"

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
		_, err = s.Import(Builtin, figures, "Tangram Workbench", time.Now())
	}
	if err = cmp.Or(err, questions.Builtin(s, Builtin)); err != nil {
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
		figures, err := formats.Decode(path, data)
		if err != nil {
			return nil, err
		}
		all = append(all, incoming(figures, Builtin)...)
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

// Pool returns the usable figures of a set to draw examples from, with the
// built-in ones if the set has fewer than want.
func Pool(s *store.Store, set string, want int) ([]tangram.Figure, error) {
	const most = 500 // plenty to draw from, and quick to shuffle for each item
	pool, _, err := s.Figures(set)
	if err != nil {
		return nil, err
	}
	if len(pool) > most {
		for i := range most {
			pool[i] = pool[i*len(pool)/most]
		}
		pool = slices.Clone(pool[:most])
	}
	if len(pool) > want || set == Builtin {
		return pool, nil
	}
	more, err := Pool(s, Builtin, want)
	return append(pool, more...), err
}

// Sets returns the names of the sets that the entries, in the store's order, belong to.
func Sets(entries []store.Entry) []string {
	var sets []string
	for _, e := range entries {
		if len(sets) == 0 || sets[len(sets)-1] != e.Set {
			sets = append(sets, e.Set)
		}
	}
	return sets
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
	return settings.Copy(s.Dir(), dir)
}
