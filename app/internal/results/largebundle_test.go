//go:build !race

package results_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results"
)

// The race detector would take minutes over this.
func TestARunLargerThan256MiBOpens(t *testing.T) {
	const answers = 260
	long := strings.Repeat(" ", 1<<20)
	item := `{"id":"s/f/single-pos/1","task":"single-pos","truth":[{"type":"square","pos":[5,5],"angle":0,"size":2}]}`

	var file bytes.Buffer
	zipped := must(gzip.NewWriterLevel(&file, gzip.BestSpeed))
	fmt.Fprintf(zipped, `{"format":"tangram-workbench-bundle/1","respondents":[{"key":"k"}],"items":[%s],`, item)
	fmt.Fprint(zipped, `"answers":[{"id":"first"}`)
	for i := range answers {
		fmt.Fprintf(zipped, `,{"id":"%d","prompt":"%s"}`, i, long)
	}
	fmt.Fprint(zipped, "]}")
	check(t, zipped.Close())

	set, _, err := results.ReadBundle(t.Context(), &file)
	check(t, err)
	if must(set.Detail(set.Answers[answers])).Prompt != long {
		t.Error("the last prompt is not whole")
	}
}
