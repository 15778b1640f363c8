package release

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

// A comparison lists the ways in which today's output breaks the promise that the release's output made.
type comparison func(t *testing.T, want, got []byte) []string

// check compares today's output with the release's, which is in the golden file of this name.
func check(t *testing.T, name string, got []byte, compare comparison) {
	t.Helper()
	want := unzip(t, fixture("golden/"+name+".gz"))
	complain(t, name, compare(t, want, got))
}

func complain(t *testing.T, name string, differences []string) {
	t.Helper()
	const mostShown = 5
	if len(differences) > 0 {
		shown := differences[:min(len(differences), mostShown)]
		t.Errorf("%s differs from what was kept in %d places:\n%s", name, len(differences), strings.Join(shown, "\n"))
	}
}

func unzip(t *testing.T, path string) []byte {
	t.Helper()
	zipped, err := gzip.NewReader(bytes.NewReader(readFile(t, path)))
	must(t, err)
	data, err := io.ReadAll(zipped)
	must(t, err)
	return data
}
