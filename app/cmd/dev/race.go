package main

import (
	"errors"
	"slices"
	"strings"
)

// concurrentPackages are tested whole under the race detector.
var concurrentPackages = []string{
	"./core/model",
	"./core/store",
	"./app/internal/guard",
	"./app/internal/items/...",
	"./app/internal/workspace",
	"./app/internal/answers",
	"./app/internal/answers/experiment",
	"./app/internal/answers/live",
	"./app/internal/results",
}

// concurrentTests are picked from packages that would take minutes, since the detector slows SQLite and drawing
// tenfold. Runs and reports are also what calls the solver and the scorer from several goroutines.
var concurrentTests = map[string][]string{
	"./app/internal/web": {
		"TestAKilledServerLosesNothingThatItAcknowledged",
		"TestPlacesAreDealtInTurnGivenAwayAndClosed",
	},
	"./app/internal/cli": {
		"TestAKilledRunAgainstAnUnrulyServerLosesAndRepeatsNothing",
		"TestAPipedBatchInEveryEncoding",
		"TestCommands",
		"TestRunsStopForKeysCapsAndDeadServers",
	},
	"./app/internal/release": {
		"TestAReportsFolderKeepsItsTables",
		"TestFreshRunsSendTheSameBytesUnderTheSameKeys",
	},
}

func testForRaces() error {
	env := []string{"RAPID_SEED=1"}
	goTest := []string{"go", "test", "-race", "-vet=off", "-timeout", "30m"}
	wholeErr := execute(env, slices.Concat(goTest, concurrentPackages)...)

	var packages, names []string
	for dir, tests := range concurrentTests {
		packages = append(packages, dir)
		names = append(names, tests...)
	}
	// Go reuses an earlier result only for the same pattern.
	slices.Sort(packages)
	slices.Sort(names)
	pattern := "^(" + strings.Join(names, "|") + ")$"
	pickedErr := execute(env, slices.Concat(goTest, []string{"-run", pattern}, packages)...)

	return errors.Join(wholeErr, pickedErr)
}
