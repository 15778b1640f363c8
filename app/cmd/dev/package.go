package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
)

const (
	packageDir = "dist"
	iconPath   = "assets/icon.png"
)

var targets = map[string]func(packager) error{
	"cli":     packager.commandLine,
	"linux":   packager.linux,
	"windows": packager.windows,
}

// packager builds programs in a scratch folder, and writes packages to packageDir.
type packager struct{ scratch, version string }

// makePackages makes the targets that are named, or all three.
func makePackages(names []string) error {
	if len(names) == 0 {
		names = []string{"cli", "linux", "windows"}
	}
	version, err := appVersion()
	if err != nil {
		return err
	}

	scratch, err := os.MkdirTemp("", "tangram-package")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.MkdirAll(packageDir, 0o755); err != nil {
		return err
	}

	for _, name := range names {
		makeTarget, known := targets[name]
		possibleHere := name == "cli" || runtime.GOOS == "linux"
		if !known || !possibleHere {
			return fmt.Errorf("cannot make %q here: the targets are cli, and on Linux also linux and windows", name)
		}
		if err := makeTarget(packager{scratch: scratch, version: version}); err != nil {
			return err
		}
	}
	return nil
}

func appVersion() (string, error) {
	metadata, err := os.ReadFile("FyneApp.toml")
	if err != nil {
		return "", fmt.Errorf("run this in the project's top folder: %w", err)
	}

	match := regexp.MustCompile(`Version = "(.*)"`).FindSubmatch(metadata)
	if match == nil {
		return "", errors.New("FyneApp.toml has no Version")
	}
	return string(match[1]), nil
}

// build compiles a program of app/cmd to the file of its name in the scratch folder, and returns that file's bytes.
func (p packager) build(program, linkerFlags string, env ...string) ([]byte, error) {
	path := filepath.Join(p.scratch, program)
	err := execute(env, "go", "build", "-ldflags", "-s -w "+linkerFlags, "-trimpath", "-o", path, "./app/cmd/"+program)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func savePackage(name string, data []byte, mode fs.FileMode) error {
	path := filepath.Join(packageDir, name)
	say("writing %s", path)
	return os.WriteFile(path, data, mode)
}

func (p packager) commandLine() error {
	program, err := p.build("tangram", "", withoutCgo...)
	if err != nil {
		return err
	}
	return savePackage(executable("tangram"), program, 0o755)
}
