package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// go test passes when its pattern finds nothing, so a test that is renamed would leave the race check unseen.
func TestThePickedTestsExist(t *testing.T) {
	for dir, tests := range concurrentTests {
		source := sourceOfTests(t, filepath.Join("../../..", dir))
		for _, name := range tests {
			if !bytes.Contains(source, []byte("\nfunc "+name+"(")) {
				t.Errorf("%s has no %s: correct concurrentTests in race.go", dir, name)
			}
		}
	}
}

func sourceOfTests(t *testing.T, dir string) []byte {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*_test.go"))
	if err != nil {
		t.Fatal(err)
	}

	var source []byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source = append(source, data...)
	}
	return source
}
