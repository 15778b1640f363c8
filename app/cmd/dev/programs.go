package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

var withoutCgo = []string{"CGO_ENABLED=0"}

// execute runs a command on the terminal, with env added to the environment.
func execute(env []string, command ...string) error {
	c := exec.Command(command[0], command[1:]...)
	c.Env = append(os.Environ(), env...)
	c.Stdin = os.Stdin
	c.Stdout = os.Stdout
	c.Stderr = os.Stderr

	if err := c.Run(); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return nil
}

// outputOf runs a command in a folder and returns its standard output. Its standard error is told only if it fails.
func outputOf(dir string, command ...string) ([]byte, error) {
	var stderr bytes.Buffer
	c := exec.Command(command[0], command[1:]...)
	c.Dir = dir
	c.Stderr = &stderr

	output, err := c.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(command[0]), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}

func succeeds(command ...string) bool {
	return exec.Command(command[0], command[1:]...).Run() == nil
}

// executable returns the name of a program's file on this system.
func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

func cacheDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "tangram-workbench")
}

// tool is a Go program that a check needs. It is kept out of go.mod, whose versions it would otherwise raise.
type tool struct{ importPath, version string }

var (
	linter  = tool{"github.com/golangci/golangci-lint/v2/cmd/golangci-lint", "v2.14.0"}
	apidiff = tool{"golang.org/x/exp/cmd/apidiff", "v0.0.0-20261121134650-e1094eeca1b5"}
)

// install builds the tool into the user's cache, and returns its path. Each toolchain has its own copy, since a tool
// cannot read the standard library of a Go that is newer than the one that built it.
func (t tool) install() (string, error) {
	name := path.Base(t.importPath)
	dir := filepath.Join(cacheDir(), name+"-"+t.version+"-"+strings.Fields(runtime.Version())[0])
	program := filepath.Join(dir, executable(name))
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}

	say("building %s %s into %s", name, t.version, dir)
	if err := execute([]string{"GOBIN=" + dir}, "go", "install", t.importPath+"@"+t.version); err != nil {
		return "", err
	}
	return program, nil
}
