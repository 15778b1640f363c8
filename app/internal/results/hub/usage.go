package hub

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// LoadLine returns the Python that loads the export in dir.
func (s Summary) LoadLine(dir string) string {
	// The library makes the folder's name the data set's, so it fails on ".", and it takes "json" for its own loader.
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}

	// Python reads Go's escapes as Go does.
	return fmt.Sprintf("datasets.load_dataset(%q, %q)", dir, s.example().Config)
}

// InspectLine returns the command that has Inspect AI evaluate a model on the export in dir.
// It changes folder, because Inspect takes no absolute path to a task.
func (s Summary) InspectLine(dir string) string {
	example := s.example()
	return fmt.Sprintf("cd %s && inspect eval tangram_inspect.py -T config=%s -T split=%s --model PROVIDER/MODEL",
		inShell(dir), example.Config, example.Split)
}

// example returns the part of the first config to evaluate on: its split "test", or else its last.
func (s Summary) example() Part {
	var chosen Part
	for _, part := range s.Parts {
		if part.Config == s.Parts[0].Config && chosen.Split != onlySplit.Name {
			chosen = part
		}
	}
	return chosen
}

var plainInShell = regexp.MustCompile(`^[\w./][\w./-]*$`)

func inShell(path string) string {
	switch {
	case plainInShell.MatchString(path):
		return path
	case runtime.GOOS == "windows": // where no path holds a double quote
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
