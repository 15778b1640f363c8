package formats

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// DatasetFormat marks the JSON files of a data set that we wrote.
const DatasetFormat = "tangram-workbench-dataset/1"

// Find lists the files to read for a path, in a fixed order. A folder is
// searched for the known extensions, leaving out hidden files, pictures that
// belong to a JSON file of the same stem, and, in a data set that we wrote,
// all but the full figures. What cannot be searched is returned as errors.
func Find(path string) (files []string, errs []error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, []error{named(path, err)}
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	if files, errs = search(path); len(files)+len(errs) == 0 {
		errs = append(errs, named(path, errors.New("the folder holds no "+strings.Join(Extensions(), ", ")+" files")))
	}
	return files, errs
}

// search follows no links to folders, so it cannot go round in circles.
func search(dir string) (files []string, errs []error) {
	if manifest, err := ReadFile(filepath.Join(dir, "manifest.json")); err == nil && strings.Contains(string(manifest), DatasetFormat) {
		dir = filepath.Join(dir, "full")
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		errs = append(errs, named(dir, err))
	}
	described := map[string]bool{}
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), ".json") {
			described[Stem(e.Name())] = true
		}
	}
	for _, e := range entries {
		path, ext := filepath.Join(dir, e.Name()), strings.ToLower(filepath.Ext(e.Name()))
		switch {
		case strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX":
		case e.IsDir():
			more, moreErrs := search(path)
			files, errs = append(files, more...), append(errs, moreErrs...)
		case e.Type()&^fs.ModeSymlink != 0, slices.Contains(pictureExtensions, ext) && described[Stem(path)]:
		case slices.Contains(Extensions(), ext):
			files = append(files, path)
		}
	}
	return files, errs
}
