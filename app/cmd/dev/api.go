package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// releasedSources finds each release's go.mod, go.sum, core and widgets. They are kept as source, and not as apidiff's
// export data, so that one toolchain compiles both sides and a change in the standard library is not taken for ours.
// The README in testdata says how to add a release.
const releasedSources = "app/internal/release/testdata/*/api.zip"

// publicPackages are those that other programs may import, each with all that is below it.
var publicPackages = []string{"tangram-workbench/core", "tangram-workbench/widgets"}

// checkAPI fails if a program that compiled against a release might not compile against today's code.
func checkAPI() error {
	archives, _ := filepath.Glob(releasedSources) // the pattern is constant
	if len(archives) == 0 {
		return errors.New("run this in the project's top folder: there is no " + releasedSources)
	}
	program, err := apidiff.install()
	if err != nil {
		return err
	}

	for _, archive := range archives {
		released, err := unpack(archive)
		if err != nil {
			return err
		}
		changes, err := incompatibleChanges(program, released, ".")
		if err != nil {
			return err
		}
		if len(changes) > 0 {
			return fmt.Errorf("these changes break what %s exports:\n%s", archive, changes)
		}
	}
	return nil
}

// unpack unzips into the user's cache, and returns the folder. Go's build cache knows a package by its folder, so a
// release is compiled only once.
func unpack(archive string) (string, error) {
	data, err := os.ReadFile(archive)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cacheDir(), fmt.Sprintf("release-%.8x", sha256.Sum256(data)))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}

	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", fmt.Errorf("%s: %w", archive, err)
	}

	// The folder gets its name only when it is whole: half a release would have half the exports to compare.
	partial, err := os.MkdirTemp(cacheDir(), "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := os.CopyFS(partial, files); err != nil {
		return "", err
	}
	return dir, os.Rename(partial, dir)
}

// incompatibleChanges compares the modules in two folders, and returns a line for each change.
func incompatibleChanges(apidiffPath, before, after string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "tangram-api")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	exports := filepath.Join(scratch, "exports")

	var changes []byte
	for _, packages := range publicPackages {
		if _, err := outputOf(before, apidiffPath, "-m", "-w", exports, packages); err != nil {
			return nil, err
		}
		// apidiff exits with 0 whatever it finds.
		found, err := outputOf(after, apidiffPath, "-m", "-incompatible", exports, packages)
		if err != nil {
			return nil, err
		}
		changes = append(changes, found...)
	}
	return bytes.TrimSpace(changes), nil
}
