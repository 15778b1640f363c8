// Command dev runs, tests, benchmarks and packages the project on a machine that has only
// Go, installing the system packages that are missing. It uses only the
// standard library, so it builds before any of them are there.
package main

import (
	"fmt"
	"os"
)

const usage = `usage: go run ./app/cmd/dev COMMAND

  run [ARGUMENT...]  open the window
  test [CHECK...]    run all the checks, or those named:
                       lint   vet, the linter, and the checks of the participant's page, which need Node.js
                       api    core and widgets still export what each release did
                       build  the command line builds without a C compiler
                       tests  every test, in real windows and in Chromium too
                       race   the concurrent code, under the race detector
                       peers  only if named: others' Python packages, from PyPI, check what we write
  bench [shapely]    compare the scorer with Shapely, and run the benchmarks
  package [TARGET]   make cli, linux and windows packages in dist`

var commands = map[string]func(args []string) error{
	"run":     run,
	"test":    test,
	"bench":   bench,
	"package": makePackages,
}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}

	command := commands[os.Args[1]]
	if err := command(os.Args[2:]); err != nil {
		say("%v", err)
		os.Exit(1)
	}
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "dev: "+format+"\n", args...) }

func run(args []string) error {
	if err := provide(toBuild); err != nil {
		return err
	}

	say("building; the first time takes about five minutes")
	command := []string{"go", "run", "tangram-workbench/app/cmd/tangram-workbench"}
	return execute(nil, append(command, args...)...)
}
