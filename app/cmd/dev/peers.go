package main

import (
	"errors"
	"path/filepath"
	"runtime"
)

// peersPackage has the tests, and in its testdata their scripts and the packages that those need.
const peersPackage = "./app/internal/peers"

// checkWithPeers lets other people's software, from PyPI, judge what we write.
func checkWithPeers() error {
	scripts := filepath.Join(peersPackage, "testdata")
	python, err := installPython("peers", "--requirement", filepath.Join(scripts, "requirements.txt"))
	if err != nil {
		return err
	}

	const adapters = "assets/adapters"
	mypyCache := filepath.Join(cacheDir(), "mypy")
	return errors.Join(
		execute(nil, python, "-m", "ruff", "check", "--no-cache", scripts, adapters),
		execute(nil, python, "-m", "mypy", "--strict", "--cache-dir", mypyCache, scripts, adapters),
		execute([]string{"TANGRAM_TEST_PYTHON=" + python}, "go", "test", "-count=1", "-timeout=30m", "-v", peersPackage),
	)
}

// cachedPython returns the path of the interpreter of a virtual environment in the user's cache.
func cachedPython(name string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(cacheDir(), name, "Scripts", "python")
	}
	return filepath.Join(cacheDir(), name, "bin", "python")
}

// installPython makes such an environment if need be, installs into it what is missing, and returns its interpreter.
func installPython(name string, pipArgs ...string) (string, error) {
	venv := filepath.Join(cacheDir(), name)
	python := cachedPython(name)
	if !succeeds(python, "-m", "pip", "--version") {
		say("installing Python packages into %s", venv)
		if err := execute(nil, "python3", "-m", "venv", venv); err != nil {
			return "", err
		}
	}

	install := []string{python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"}
	return python, execute(nil, append(install, pipArgs...)...)
}
