package store

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ClaimBriefly is Claim for names that are many and used once: release leaves no file behind.
func (s *Store) ClaimBriefly(name string) (release func(), free bool) {
	path := s.lockPath(name)
	lock := flock.New(path)
	got, err := lock.TryLock()
	if os.IsNotExist(err) {
		_ = os.MkdirAll(filepath.Dir(path), 0o750) // the lock then fails too
		got, err = lock.TryLock()
	}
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

// isClaimed reports whether a running program has a name. It changes nothing in the workspace's folder.
func (s *Store) isClaimed(name string) bool {
	lock := flock.New(s.lockPath(filepath.Base(name)), flock.SetFlag(os.O_RDONLY))
	got, err := lock.TryRLock()
	_ = lock.Unlock()
	return err == nil && !got
}
