package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listName is the file that has a line for each file that was saved in its folder, as sha256sum writes it.
const listName = ".tangram-saved"

// fileList gives a name's digests. It has two while the file is being replaced.
type fileList map[string][]string

func readList(dir string) fileList {
	text, _ := os.ReadFile(filepath.Join(dir, listName)) // without a list, less is recognised
	list := fileList{}
	for line := range strings.Lines(string(text)) {
		digest, name, found := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if found && digest != "" {
			list[name] = append(list[name], digest)
		}
	}
	return list
}

// HasList reports whether a folder has a list of the files that were saved in it.
func HasList(dir string) bool { return len(readList(dir)) > 0 }

// IsAsSaved reports whether a file at the top of an exported folder has the digest that the folder's list gives it.
func IsAsSaved(path string) bool {
	return slices.Contains(readList(filepath.Dir(path))[filepath.Base(path)], SHA256(path))
}

// saveList writes the folder's list of digests, or removes it if it is empty.
func (f *Folder) saveList(list fileList) error {
	path := filepath.Join(f.dir, listName)
	if len(list) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}

	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(list)) {
		for _, digest := range list[name] {
			fmt.Fprintf(&text, "%s  %s\n", digest, name)
		}
	}
	return fillAndRename(filepath.Join(f.staging, listName), path, func(w io.Writer) error {
		_, err := io.WriteString(w, text.String())
		return err
	})
}
