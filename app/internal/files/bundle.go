package files

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
)

// RunExport says whose answers an exported run holds.
type RunExport struct {
	Title string
	Runs  []ExportedRun
}

// ExportedRun is a run's name and its experiment as YAML.
type ExportedRun struct {
	Name       string `json:"name"`
	Experiment string `json:"experiment"`
}

// WriteRun is WriteFile for an exported run. It replaces an export of the same run, but no other's and no deck.
func (o Output) WriteRun(export RunExport, fill func(io.Writer) error) error {
	if o.Force || !isOurBundle(o.Path) {
		return o.WriteFile(isOurBundle, fill)
	}

	earlier, isDeck, err := readRunExport(o.Path)
	isDropped := func(run ExportedRun) bool { return !slices.Contains(export.Runs, run) }
	reason := ""
	switch {
	case err != nil:
		reason = "is an export that cannot be read"
	case isDeck:
		reason = fmt.Sprintf("holds the deck %.80q", earlier.Title)
	case earlier.Title != export.Title:
		reason = fmt.Sprintf("holds another run, %.80q", earlier.Title)
	case slices.ContainsFunc(earlier.Runs, isDropped):
		reason = fmt.Sprintf("holds a run that is also called %.80q, but has another experiment", earlier.Title)
	default:
		return o.WriteFile(isOurBundle, fill)
	}
	return &Conflict{Paths: []string{o.Path}, Reason: reason}
}

// readRunExport reads a bundle only as far as its long lists.
func readRunExport(path string) (export RunExport, isDeck bool, err error) {
	f, err := os.Open(path)
	if err != nil {
		return RunExport{}, false, err
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return RunExport{}, false, err
	}

	decoder := json.NewDecoder(io.LimitReader(unzipped, maxRecognised))
	if _, err := decoder.Token(); err != nil {
		return RunExport{}, false, err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return RunExport{}, false, err
		}

		switch key {
		case "slides":
			return export, true, nil
		case "respondents", "items", "answers":
			return export, false, nil
		case "title":
			err = decoder.Decode(&export.Title)
		case "runs":
			err = decoder.Decode(&export.Runs)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return RunExport{}, false, err
		}
	}
	return export, false, nil
}
