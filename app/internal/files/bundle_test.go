package files_test

import (
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"testing"

	"tangram-workbench/app/internal/files"
)

func TestAnExportedRunReplacesOnlyItself(t *testing.T) {
	export := files.RunExport{Title: "r", Runs: []files.ExportedRun{
		{Name: "r", Experiment: "first"}, {Name: "r", Experiment: "joined later"},
	}}
	for head, isSame := range map[string]bool{
		`"title":"r","runs":[{"name":"r","experiment":"first"}]`:         true,
		`"title":"other","runs":[{"name":"other","experiment":"first"}]`: false,
		`"title":"r","runs":[{"name":"r","experiment":"another"}]`:       false,
		`"title":"a study"`:         false,
		`"title":"r","slides":[{}]`: false,
		`"title":`:                  false,
	} {
		fill := func(w io.Writer) error {
			zipped := gzip.NewWriter(w)
			_, err := io.WriteString(zipped, `{"format":"tangram-workbench-bundle/1",`+head+`,"respondents":[]}`)
			return errors.Join(err, zipped.Close())
		}
		out := files.Output{Path: filepath.Join(t.TempDir(), "x.tangram")}
		if err := out.WriteRun(export, fill); err != nil {
			t.Fatal(err)
		}

		err := out.WriteRun(export, fill)
		if _, isConflict := errors.AsType[*files.Conflict](err); isConflict == isSame {
			t.Errorf("over %s: got %v", head, err)
		}
		out.Force = true
		if err := out.WriteRun(export, fill); err != nil {
			t.Errorf("over %s, by force: %v", head, err)
		}
	}
}
