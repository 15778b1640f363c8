package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/gofrs/flock"
)

// Earlier says how to know an earlier export's files. Their names start at the folder, and have slashes.
// A file that has the very bytes that would replace it needs no more proof.
type Earlier struct {
	// IsOurs judges a file that the folder's list does not name, such as one of release 1. It may be nil.
	IsOurs func(name, path string) bool
	// Stale files would pass for part of the new export, so they are removed if they are ours.
	Stale []string
	// KeepList leaves a list of digests in the folder, by which the next export knows what has been edited.
	KeepList bool
}

// Folder gathers an export's files out of sight, until all are there. It is safe for concurrent use.
type Folder struct {
	dir, staging string

	mutex sync.Mutex
	names []string
}

// WriteFolder writes the output as a folder. Its files take their places, in the order in which they were added, only
// once fill has made them all and none is in conflict.
func (o Output) WriteFolder(earlier Earlier, fill func(*Folder) error) error {
	made := missingFolders(o.Path)
	err := o.stageAndReplace(earlier, fill)
	if err != nil {
		for _, dir := range made {
			_ = os.Remove(dir) // only if it is empty
		}
	}
	return err
}

// missingFolders returns dir and its parents, as far as they do not exist.
func missingFolders(dir string) []string {
	var missing []string
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func (o Output) stageAndReplace(earlier Earlier, fill func(*Folder) error) error {
	if belongsToWorkspace(filepath.Clean(o.Path)) {
		return fmt.Errorf("%s is part of a workspace; choose another name", o.Path)
	}
	if err := os.MkdirAll(o.Path, 0o750); err != nil {
		return cannotWrite(o.Path, err)
	}
	removeAbandoned(o.Path)

	staging := filepath.Join(o.Path, ".export-"+rand.Text())
	if err := os.Mkdir(staging, 0o750); err != nil {
		return cannotWrite(o.Path, err)
	}
	defer os.RemoveAll(staging)
	lock := stagingLock(staging)
	_, _ = lock.TryLock() // some disks have no locks
	defer lock.Close()

	folder := &Folder{dir: o.Path, staging: staging}
	if err := fill(folder); err != nil {
		return err
	}
	return folder.replace(earlier, o.Force)
}

var stagingName = regexp.MustCompile(`^\.export-[A-Z2-7]{26}$`)

func stagingLock(staging string) *flock.Flock { return flock.New(filepath.Join(staging, ".lock")) }

// removeAbandoned clears up after exports that were killed. One that is under way holds its lock.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir) // what cannot be cleared up stops nothing
	for _, e := range entries {
		if !e.IsDir() || !stagingName.MatchString(e.Name()) {
			continue
		}

		staging := filepath.Join(dir, e.Name())
		lock := stagingLock(staging)
		free, err := lock.TryLock()
		_ = lock.Close()
		if free || err != nil {
			_ = os.RemoveAll(staging)
		}
	}
}

// Write adds a file.
func (f *Folder) Write(name string, data []byte) error {
	return f.Make(name, func(path string) error { return os.WriteFile(path, data, 0o644) })
}

// Fill adds a file that is written bit by bit. The first failed write is reported even if fill does not check it.
func (f *Folder) Fill(name string, fill func(io.Writer) error) error {
	return f.Make(name, func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		defer file.Close()

		out := bufio.NewWriter(file)
		if err := fill(out); err != nil {
			return err
		}
		if err := out.Flush(); err != nil {
			return err
		}
		return file.Close()
	})
}

// Make adds the file that create makes at a temporary path.
func (f *Folder) Make(name string, create func(path string) error) error {
	path := filepath.Join(f.staging, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return cannotWrite(filepath.Join(f.dir, name), err)
	}
	if err := create(path); err != nil {
		return cannotWrite(filepath.Join(f.dir, name), err)
	}

	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.names = append(f.names, filepath.ToSlash(name))
	return nil
}

// replace puts the new files in their places. Meanwhile the folder's list has both the old and the new digests, so that
// it can be killed and run again.
func (f *Folder) replace(earlier Earlier, force bool) error {
	before := readList(f.dir)
	fresh := fileList{}
	for _, name := range f.names {
		fresh[name] = []string{SHA256(filepath.Join(f.staging, name))}
	}
	if err := f.checkConflicts(earlier, before, fresh, force); err != nil {
		return err
	}
	stale := f.staleFiles(earlier, before, fresh)

	if err := f.saveList(f.listMeanwhile(before, fresh)); err != nil {
		return err
	}
	for _, name := range stale {
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil {
			return err
		}
		delete(before, name)
	}
	if err := f.moveUp(); err != nil {
		return err
	}

	for name, digests := range fresh {
		delete(before, name)
		if earlier.KeepList {
			before[name] = digests
		}
	}
	return f.saveList(before)
}

func (f *Folder) checkConflicts(earlier Earlier, before, fresh fileList, force bool) error {
	var foreign []string
	for _, name := range f.names {
		path := filepath.Join(f.dir, name)
		there, err := occupant(path)
		if err != nil {
			return err
		}
		if there == nil || force {
			continue
		}

		isSame := slices.Contains(fresh[name], SHA256(path))
		if !isSame && !f.isOurs(name, earlier, before) {
			foreign = append(foreign, path)
		}
	}

	if len(foreign) > 0 {
		return &Conflict{Paths: foreign}
	}
	return nil
}

func (f *Folder) isOurs(name string, earlier Earlier, before fileList) bool {
	path := filepath.Join(f.dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if digests, isListed := before[name]; isListed {
		return slices.Contains(digests, SHA256(path))
	}
	return earlier.IsOurs != nil && earlier.IsOurs(name, path)
}

// staleFiles returns the earlier export's files that are to be removed. It checks each name, since they may come from
// an old manifest.
func (f *Folder) staleFiles(earlier Earlier, before, fresh fileList) []string {
	var stale []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(earlier.Stale))) {
		_, isReplaced := fresh[name]
		if isReplaced || !filepath.IsLocal(name) || belongsToWorkspace(filepath.Join(f.dir, name)) {
			continue
		}
		if f.isOurs(name, earlier, before) {
			stale = append(stale, name)
		}
	}
	return stale
}

// listMeanwhile has the digests of the files that are about to be replaced, and of those that replace them.
func (f *Folder) listMeanwhile(before, fresh fileList) fileList {
	both := maps.Clone(before)
	for name, digests := range fresh {
		both[name] = digests
		if old := SHA256(filepath.Join(f.dir, name)); old != "" {
			both[name] = append([]string{old}, digests...)
		}
	}
	return both
}

func (f *Folder) moveUp() error {
	for _, name := range f.names {
		path := filepath.Join(f.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return cannotWrite(path, err)
		}
		if err := os.Rename(filepath.Join(f.staging, name), path); err != nil {
			return cannotWrite(path, err)
		}
	}
	return nil
}
