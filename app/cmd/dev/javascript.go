package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pageDir has the participant's page, with the settings of its two checkers.
const pageDir = "app/internal/web/page"

// playerDir has the script of an exported deck, which is checked with the page's settings.
const playerDir = "app/internal/results/decks/player"

var pageCheckers = []string{"eslint@10.17.0", "@eslint/js@10.0.1", "globals@17.15.1", "typescript@7.1.2"}

// pageCheckersDate fixes the versions of the packages that those need, without a lock file.
const pageCheckersDate = "2026-12-26"

// lintPage checks the page's and the player's style with ESLint, and their JSDoc types with TypeScript.
func lintPage() error {
	modules, err := installPageCheckers()
	if err != nil {
		return err
	}

	eslint := filepath.Join(modules, "eslint", "bin", "eslint.js")
	tsc := filepath.Join(modules, "typescript", "bin", "tsc")

	var faults []error
	for _, dir := range []string{pageDir, playerDir} {
		styleErr := execute([]string{"NODE_PATH=" + modules}, "node", eslint, "--max-warnings", "0", dir)
		typesErr := execute(nil, "node", tsc, "--checkJs", "--strict", "--noEmit", "--project", dir)
		faults = append(faults, styleErr, typesErr)
	}
	return errors.Join(faults...)
}

// installPageCheckers puts them into the user's cache, and returns their node_modules folder.
func installPageCheckers() (string, error) {
	if !installed("node") || !installed("npm") {
		return "", errors.New("to check the participant's page, install Node.js 20.19 or newer with npm: " +
			"the packages nodejs and npm on Linux, \"brew install node\", or \"winget install OpenJS.NodeJS.LTS\"")
	}

	names := strings.Join(pageCheckers, " ")
	versions := sha256.Sum256([]byte(names + pageCheckersDate))
	dir := filepath.Join(cacheDir(), fmt.Sprintf("page-checkers-%x", versions[:4]))
	modules := filepath.Join(dir, "node_modules")
	finished := filepath.Join(dir, "installed") // npm leaves a part behind when it is stopped
	if _, err := os.Stat(finished); err == nil {
		return modules, nil
	}

	say("installing %s into %s", names, dir)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	install := []string{"npm", "install", "--prefix", dir, "--no-save", "--no-audit", "--no-fund", "--ignore-scripts"}
	install = append(install, "--loglevel=error", "--before="+pageCheckersDate)
	if err := execute(nil, append(install, pageCheckers...)...); err != nil {
		return "", err
	}
	return modules, os.WriteFile(finished, []byte(names+"\n"), 0o600)
}
