package questions

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
)

// Sources are the files under a path that have to do with questions.
type Sources struct {
	// Tables hold questions, Labels are side tables about them, and Polygons are the generator's metadata.
	Tables, Labels, Polygons []string
	// results are files of a model's predictions, which repeat their questions.
	results []string
}

// Empty reports whether there is nothing to import.
func (s Sources) Empty() bool { return len(s.Tables)+len(s.Labels)+len(s.Polygons) == 0 }

// Add takes in the files that were found under another path.
func (s *Sources) Add(other Sources) {
	s.Tables = append(s.Tables, other.Tables...)
	s.Labels = append(s.Labels, other.Labels...)
	s.Polygons = append(s.Polygons, other.Polygons...)
}

// Find looks at the start of each file under a path. A table that is named outright is taken
// even if it looks wrong, so that its fault is told.
func Find(root string) Sources {
	var found Sources
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // the figures' reader reports what cannot be opened
		}

		hidden := isHidden(entry.Name()) && filepath.Clean(path) != filepath.Clean(root)
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			found.classify(path, path == root)
		}
		return nil
	}
	_ = filepath.WalkDir(followingLink(root), visit) // visit returns no error

	if len(found.Tables) == 0 {
		found.Tables = found.results
	}
	return found
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// followingLink ends a folder's path in a separator, which makes WalkDir follow it if it is a link.
func followingLink(root string) string {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		return root + string(filepath.Separator)
	}
	return root
}

var (
	questionKey  = regexp.MustCompile(`(?i)"(question|prompt)"\s*:`)
	answerColumn = regexp.MustCompile(`(?i)answer|correct|label`)
	labelColumn  = regexp.MustCompile(`(?i)scale|option.?(type|modality)`)
)

func (s *Sources) classify(path string, namedOutright bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".parquet":
		s.Tables = append(s.Tables, path)
	case ".csv", ".tsv":
		s.classifyCSV(path, namedOutright)
	case ".jsonl", ".ndjson":
		s.classifyJSON(path, namedOutright)
	case ".json":
		s.classifyJSON(path, false) // one that does not look like questions is taken for a figure
	}
}

func (s *Sources) classifyCSV(path string, namedOutright bool) {
	header := files.Header(startOf(path))
	switch {
	case labelColumn.MatchString(header) && !answerColumn.MatchString(header):
		s.Labels = append(s.Labels, path)
	case namedOutright, strings.Contains(strings.ToLower(header), "question"):
		s.Tables = append(s.Tables, path)
	}
}

func (s *Sources) classifyJSON(path string, namedOutright bool) {
	start := startOf(path)
	mentions := func(key string) bool { return strings.Contains(start, `"`+key+`"`) }
	switch {
	case mentions("num_sides"):
		s.Polygons = append(s.Polygons, path)
	case mentions("pieces"), mentions("features"):
		// It is a figure, or describes a data set's columns.
	case mentions("predict"):
		s.results = append(s.results, path)
	case questionKey.MatchString(start), filepath.Base(path) == "label.json", namedOutright && !mentions("pos"):
		s.Tables = append(s.Tables, path)
	}
}

// startOf returns a file's first 16 KiB, or what can be read of them. Reading it whole reports any fault.
func startOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()

	data, _ := io.ReadAll(io.LimitReader(f, 16<<10))
	return formats.Text(data)
}
