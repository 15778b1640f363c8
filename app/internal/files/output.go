package files

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"tangram-workbench/app/internal/plural"
)

// Output is the file or folder that a user asked for. All that is written for a user goes through it, under one rule:
// it replaces only what is recognisably this program's own output, leaves the rest of a folder alone, and otherwise
// returns a Conflict and changes nothing.
type Output struct {
	Path string
	// Force replaces other files too, but never a workspace's.
	Force bool
}

// Conflict is the error for files that only Force would replace.
type Conflict struct {
	Paths []string
	// Reason, if set, takes the place of the usual one.
	Reason string
}

func (c *Conflict) Error() string {
	const mostNamed = 5
	names := plural.FirstFew(c.Paths, mostNamed)

	switch {
	case c.Reason != "":
		return names + " " + c.Reason
	case len(c.Paths) == 1:
		return names + " exists, and is not this program's output or has been changed since"
	}
	return names + " exist, and are not this program's output or have been changed since"
}

// WriteFile writes the output as one file, whole or not at all. isOurs judges a file that is there, and may be nil.
func (o Output) WriteFile(isOurs func(path string) bool, fill func(io.Writer) error) error {
	there, err := occupant(o.Path)
	if err != nil {
		return err
	}
	if there != nil && !o.Force {
		recognised := there.Mode().IsRegular() && isOurs != nil && isOurs(o.Path)
		if !recognised {
			return &Conflict{Paths: []string{o.Path}}
		}
	}

	removeTemporaries(o.Path)
	return Write(o.Path, func(w io.Writer) error {
		start := &startKeeper{}
		if err := fill(io.MultiWriter(w, start)); err != nil {
			return err
		}
		return checkExtension(o.Path, start.bytes)
	})
}

// occupant returns what is at a path, or nil. It is an error if not even Force may write there.
func occupant(path string) (fs.FileInfo, error) {
	if belongsToWorkspace(path) {
		return nil, fmt.Errorf("%s is a workspace's own file, which is never replaced; choose another name", path)
	}

	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, cannotWrite(path, err)
	}

	if target, err := os.Stat(path); err == nil && !target.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it is a folder or a device", path)
	}
	return info, nil
}

// workspaceFile ignores case, and dots and spaces at the end, as some file systems do.
var workspaceFile = regexp.MustCompile(
	`(?i)^(workspace\.db(-wal|-shm|-journal)?|workspace-format-\d+\.db|settings\.yaml|errors\.log|locks)[. ]*$`)

// belongsToWorkspace holds for any workspace, open or not, and follows links.
func belongsToWorkspace(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil && isWorkspaceFile(target) {
		return true
	}
	return isWorkspaceFile(path)
}

func isWorkspaceFile(path string) bool {
	dir, name := filepath.Split(path) // Dir would resolve ".." without regard to links
	if !workspaceFile.MatchString(name) {
		return false
	}
	_, err := os.Lstat(dir + "workspace.db")
	return err == nil
}

// SHA256 returns the digest of a file in hexadecimal, or "" if it cannot be read.
func SHA256(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()

	digest := sha256.New()
	if _, err := io.Copy(digest, f); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
