package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// Claim takes a name for this program until release, or until it ends in any way, and reports whether the name was
// free. Where the disk has no locks, every name is.
func (s *Store) Claim(name string) (release func(), free bool) {
	lock, got, err := tryLock(s.lockPath(name))
	return func() { _ = lock.Unlock() }, got || err != nil
}

// ClaimBriefly is Claim for names that are many and used once: release leaves no file behind.
func (s *Store) ClaimBriefly(name string) (release func(), free bool) {
	path := s.lockPath(name)
	lock, got, err := tryLock(path)
	if err != nil || !got {
		return func() {}, err != nil
	}

	if !isStillAt(lock, path) {
		_ = lock.Unlock()
		return s.ClaimBriefly(name)
	}
	return func() { removeAndUnlock(lock, path) }, true
}

func (s *Store) lockPath(name string) string { return filepath.Join(s.dir, "locks", name) }

// tryLock makes the lock's folder if that is missing.
func tryLock(path string) (lock *flock.Flock, got bool, err error) {
	lock = flock.New(path)
	got, err = lock.TryLock()
	if errors.Is(err, fs.ErrNotExist) {
		_ = os.MkdirAll(filepath.Dir(path), 0o750) // if this fails, so does the lock
		got, err = lock.TryLock()
	}
	return lock, got, err
}

// isStillAt is false if the last holder removed the file between our opening and our locking it.
func isStillAt(lock *flock.Flock, path string) bool {
	locked, err := lock.Stat()
	if err != nil {
		return true
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(locked, named)
}

func removeAndUnlock(lock *flock.Flock, path string) {
	err := os.Remove(path)
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(path) // Windows removes only a file that nobody has open
	}
}

// IsRunning reports whether any program, this one included, has claimed a shard of the run with an id.
// A shard's name is the run's id, a hyphen and anything.
func (s *Store) IsRunning(run string) bool {
	locks, _ := os.ReadDir(s.lockPath("")) // without the folder, nothing is claimed
	return slices.ContainsFunc(locks, func(lock os.DirEntry) bool {
		return strings.HasPrefix(lock.Name(), run+"-") && s.isClaimed(lock.Name())
	})
}

// isClaimed reports whether a running program has a name. It changes nothing in the workspace's folder.
func (s *Store) isClaimed(name string) bool {
	lock := flock.New(s.lockPath(filepath.Base(name)), flock.SetFlag(os.O_RDONLY))
	got, err := lock.TryRLock()
	_ = lock.Unlock()
	return err == nil && !got
}
