package peers

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// runPython returns what a script in testdata prints for an input.
func runPython(t *testing.T, script string, input []byte, args ...string) []byte {
	t.Helper()
	python := os.Getenv("TANGRAM_TEST_PYTHON")
	if python == "" {
		t.Skip("TANGRAM_TEST_PYTHON is not set")
	}

	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), python, append([]string{filepath.Join("testdata", script)}, args...)...)
	command.Stdin = bytes.NewReader(input)
	command.Stderr = &stderr

	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	return output
}
