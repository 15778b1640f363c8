package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

const defaultName = "Default workspace"

// Usual returns the folder that both programs open when they are given none, or "" if there is no such folder.
func Usual() string {
	dir, err := folderOf("")
	if err != nil {
		return ""
	}
	absolute, _ := filepath.Abs(dir) // empty without a working folder
	return absolute
}

// IsDefault reports whether a folder is the workspace in the user's data folder.
func IsDefault(dir string) bool {
	own, err := defaultFolder()
	return err == nil && filepath.Clean(dir) == own
}

// Name returns what people call a workspace, which is its folder's name.
func Name(dir string) string {
	if IsDefault(dir) {
		return defaultName
	}
	return files.Printable(filepath.Base(dir))
}

// SameFolder reports whether two paths lead to one place, by links too.
func SameFolder(a, b string) bool {
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}

	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Find returns the folder of the workspace at a path, which may also be that of its database. It changes nothing.
func Find(path string) (string, error) {
	if path == "" {
		return "", errors.New("choose the workspace's folder")
	}
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}

	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s is not there; it may have been moved, or be on a disk that is not connected", dir)
	case err != nil:
		return "", fmt.Errorf("the folder cannot be read: %w", err)
	case !info.IsDir() && info.Name() == databaseFile:
		return filepath.Dir(dir), nil
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file, and a workspace is a folder", dir)
	}

	_, err = os.Stat(filepath.Join(dir, databaseFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s is not a workspace, since it holds no %s", dir, databaseFile)
	case err != nil:
		return "", fmt.Errorf("the folder cannot be read: %w", err)
	}
	return dir, nil
}

// OpenExisting is Open, but never makes a workspace.
func OpenExisting(path string) (*store.Store, error) {
	dir, err := Find(path)
	if err != nil {
		return nil, err
	}
	return Open(dir)
}

// NewFolder returns where a new workspace of this name would be, in a parent folder. That place must be free, or an
// empty folder. It changes nothing.
func NewFolder(parent, name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	if !filepath.IsAbs(parent) {
		return "", errors.New("choose the folder to put it in, or type that folder's whole path")
	}

	dir := filepath.Join(parent, name)
	if _, err := Find(dir); err == nil {
		return "", fmt.Errorf("%s is a workspace already; open it, or choose another name", dir)
	}

	held, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return dir, nil
	case err != nil:
		return "", fmt.Errorf("no workspace can be made there: %w", err)
	case len(held) > 0:
		return "", fmt.Errorf("%s holds other files; choose another name", dir)
	}
	return dir, nil
}

// checkName refuses a name that Windows would, so that the folder can be copied to any laptop.
func checkName(name string) error {
	const reserved = `/\:*?"<>|`
	switch {
	case name == "":
		return errors.New("give the workspace a name")
	case strings.ContainsAny(name, reserved) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name is also its folder's, so it can hold only plain text, and none of %s", reserved)
	case strings.HasSuffix(name, "."):
		return errors.New("the name is also its folder's, so it cannot end in a dot")
	}
	return nil
}
