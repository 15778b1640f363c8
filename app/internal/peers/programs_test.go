package peers

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// scratch outlasts each test, and holds what they share.
var scratch string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tangram-peers")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)

	scratch = dir
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// python returns the interpreter that has the peers, or skips the test.
func python(t *testing.T) string {
	t.Helper()
	path := os.Getenv("TANGRAM_TEST_PYTHON")
	if path == "" {
		t.Skip("TANGRAM_TEST_PYTHON is not set")
	}
	return path
}

// pythonCommand keeps the peers from the network, the user's caches and the source tree.
func pythonCommand(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), python(t), args...)
	command.Env = append(os.Environ(),
		"HF_HUB_OFFLINE=1",
		"HF_HOME="+t.TempDir(),
		"XDG_DATA_HOME="+t.TempDir(),
		"XDG_CACHE_HOME="+t.TempDir(),
		"PYTHONDONTWRITEBYTECODE=1",
	)
	return command
}

// runPython returns what a script in testdata prints for an input.
func runPython(t *testing.T, script string, input []byte, args ...string) []byte {
	t.Helper()
	command := pythonCommand(t, append([]string{filepath.Join("testdata", script)}, args...)...)
	command.Stdin = bytes.NewReader(input)
	return outputOf(t, command)
}

var buildTangram = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "tangram")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}

	output, err := exec.Command("go", "build", "-o", path, "tangram-workbench/app/cmd/tangram").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// tangramProgram returns the path of the command line's program, or skips the test if there are no peers to use it.
func tangramProgram(t *testing.T) string {
	t.Helper()
	python(t)
	path, err := buildTangram()
	check(t, err)
	return path
}

// runTangram returns what a command prints.
func runTangram(t *testing.T, workspace string, args ...string) []byte {
	t.Helper()
	args = append([]string{"--workspace", workspace}, args...)
	return outputOf(t, exec.CommandContext(t.Context(), tangramProgram(t), args...))
}

func outputOf(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr

	output, err := command.Output()
	if err != nil {
		const mostShown = 4000
		t.Fatalf("%s: %v\n%s\n%s", command, err, output, stderr.Bytes()[max(0, stderr.Len()-mostShown):])
	}
	return output
}
