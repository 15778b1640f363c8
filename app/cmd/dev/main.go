// Command dev runs, tests, benchmarks and packages the project on a machine that has only
// Go, installing the system packages that are missing. It uses only the
// standard library, so it builds before any of them are there.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	linterVersion = "v2.14.0"
	usage         = `usage: go run ./app/cmd/dev COMMAND

  run [ARGUMENT...]  open the window
  test               lint, vet and test everything, in real windows too
  bench [shapely]    compare the scorer with Shapely, and run the benchmarks
  package [TARGET]   make cli, linux and windows packages in dist`
)

func main() {
	commands := map[string]func([]string) error{"run": run, "test": test, "bench": bench, "package": pack}
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "dev:", err)
		os.Exit(1)
	}
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "dev: "+format+"\n", args...) }

func execute(env []string, command ...string) error {
	c := exec.Command(command[0], command[1:]...)
	c.Stdin, c.Stdout, c.Stderr, c.Env = os.Stdin, os.Stdout, os.Stderr, append(os.Environ(), env...)
	if err := c.Run(); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return nil
}

func run(args []string) error {
	if err := provide(toBuild); err != nil {
		return err
	}
	say("building; the first time takes about five minutes")
	return execute(nil, append([]string{"go", "run", "tangram-workbench/app/cmd/tangram-workbench"}, args...)...)
}

func test([]string) error {
	if err := provide(append(toBuild, toTest...)); err != nil {
		return err
	}
	say("linting and testing; the first time takes about ten minutes")
	linter, err := installLinter()
	if err != nil {
		return err
	}
	return errors.Join(
		execute(nil, "go", "vet", "./..."),
		execute(nil, linter, "run"),
		execute([]string{"CGO_ENABLED=0"}, "go", "build", "-o", os.DevNull, "./app/cmd/tangram"),
		execute([]string{"TANGRAM_WINDOW_TESTS=required", "RAPID_SEED=1"}, "go", "test", "-p", "1", "./..."), // a window test needs both cores of a small machine
	)
}

func cacheDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "tangram-workbench")
}

// installLinter builds golangci-lint into the user's cache, apart from go.mod, whose versions it would otherwise raise.
func installLinter() (string, error) {
	dir := filepath.Join(cacheDir(), "golangci-lint-"+linterVersion)
	linter := filepath.Join(dir, "golangci-lint")
	if runtime.GOOS == "windows" {
		linter += ".exe"
	}
	if _, err := os.Stat(linter); err == nil {
		return linter, nil
	}
	say("building golangci-lint %s into %s", linterVersion, dir)
	return linter, execute([]string{"GOBIN=" + dir}, "go", "install", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@"+linterVersion)
}
