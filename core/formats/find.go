package formats

import (
	"fmt"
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
		return nil, []error{errorInFile(path, err)}
	}
	if !info.IsDir() {
		return []string{path}, nil
	}

	files, errs = search(path)
	if len(files) == 0 && len(errs) == 0 {
		return nil, []error{fmt.Errorf("%s: the folder holds no %s files", path, strings.Join(Extensions(), ", "))}
	}
	return files, errs
}

// search follows no links to folders, so it cannot go round in circles.
func search(dir string) (files []string, errs []error) {
	if isDataset(dir) {
		dir = filepath.Join(dir, "full")
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		errs = append(errs, errorInFile(dir, err)) // the entries before the fault are still searched
	}

	jsonStems := map[string]bool{}
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), ".json") {
			jsonStems[Stem(e.Name())] = true
		}
	}

	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX" {
			continue
		}

		path := filepath.Join(dir, e.Name())
		if e.IsDir() {
			moreFiles, moreErrs := search(path)
			files = append(files, moreFiles...)
			errs = append(errs, moreErrs...)
		} else if isFigureFile(e, jsonStems) {
			files = append(files, path)
		}
	}
	return files, errs
}

func isDataset(dir string) bool {
	manifest, err := ReadFile(filepath.Join(dir, "manifest.json"))
	return err == nil && strings.Contains(string(manifest), DatasetFormat)
}

func isFigureFile(e fs.DirEntry, jsonStems map[string]bool) bool {
	if !e.Type().IsRegular() && e.Type() != fs.ModeSymlink {
		return false
	}

	ext := strings.ToLower(filepath.Ext(e.Name()))
	belongsToJSON := slices.Contains(pictureExtensions, ext) && jsonStems[Stem(e.Name())]
	return slices.Contains(Extensions(), ext) && !belongsToJSON
}
