package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

type check struct {
	name string
	run  func() error
}

// checks are in the order in which they run.
var checks = []check{
	{"lint", lint},
	{"api", checkAPI},
	{"build", buildWithoutCgo},
	{"tests", testEverything},
	{"race", testForRaces},
}

// optionalChecks run only if they are named.
var optionalChecks = []check{{"peers", checkWithPeers}}

// test runs the checks that are named, or all. One that fails does not stop the others.
func test(names []string) error {
	chosen, err := checksNamed(names)
	if err != nil {
		return err
	}
	if err := provide(slices.Concat(toBuild, toTest)); err != nil {
		return err
	}

	if len(names) == 0 {
		say("the first run of all the checks takes about forty minutes on two cores")
	}

	var failures []error
	for _, c := range chosen {
		start := time.Now()
		if err := c.run(); err != nil {
			failures = append(failures, fmt.Errorf("%s failed: %w", c.name, err))
		}
		say("%s took %s", c.name, time.Since(start).Round(time.Second))
	}
	return errors.Join(failures...)
}

func checksNamed(names []string) ([]check, error) {
	if len(names) == 0 {
		return checks, nil
	}

	known := slices.Concat(checks, optionalChecks)
	var chosen []check
	for _, name := range names {
		i := slices.IndexFunc(known, func(c check) bool { return c.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no check called %q\n%s", name, usage)
		}
		chosen = append(chosen, known[i])
	}
	return chosen, nil
}

func lint() error {
	program, err := linter.install()
	if err != nil {
		return err
	}

	vetErr := execute(nil, "go", "vet", "./...")
	lintErr := execute(nil, program, "run")
	return errors.Join(vetErr, lintErr, lintPage())
}

func buildWithoutCgo() error {
	return execute(withoutCgo, "go", "build", "-o", os.DevNull, "./app/cmd/tangram")
}

// testEverything takes one package at a time, since a window test needs both cores of a small machine.
func testEverything() error {
	env := []string{"TANGRAM_WINDOW_TESTS=required", "TANGRAM_BROWSER_TESTS=required", "RAPID_SEED=1"}
	return execute(env, "go", "test", "-p", "1", "-timeout", "30m", "./...")
}
