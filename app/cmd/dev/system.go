package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// need is something that Linux must have.
type need struct {
	present  func() bool
	packages packageNames
}

// packageNames has, for each package manager, names parted by spaces.
type packageNames struct{ apt, dnf, pacman string }

var toBuild = []need{
	{onPath("gcc"), packageNames{apt: "gcc libc6-dev", dnf: "gcc", pacman: "gcc"}},
	{onPath("pkg-config"), packageNames{apt: "pkg-config", dnf: "pkgconf-pkg-config", pacman: "pkgconf"}},
	{library("gl"), packageNames{apt: "libgl1-mesa-dev", dnf: "mesa-libGL-devel", pacman: "libglvnd mesa"}},
	{library("x11", "xcursor", "xrandr", "xinerama", "xi", "xxf86vm"), packageNames{
		apt:    "xorg-dev",
		dnf:    "libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel",
		pacman: "xorgproto libx11 libxcursor libxrandr libxinerama libxi libxxf86vm",
	}},
	{library("xkbcommon"), packageNames{apt: "libxkbcommon-dev", dnf: "libxkbcommon-devel", pacman: "libxkbcommon"}},
	{library("wayland-client"), packageNames{apt: "libwayland-dev", dnf: "wayland-devel", pacman: "wayland"}},
}

var toTest = []need{
	{onPath("Xvfb"), packageNames{apt: "xvfb", dnf: "xorg-x11-server-Xvfb", pacman: "xorg-server-xvfb"}},
	{onPath("openbox"), packageNames{apt: "openbox", dnf: "openbox", pacman: "openbox"}},
	{onPath("xdotool"), packageNames{apt: "xdotool", dnf: "xdotool", pacman: "xdotool"}},
	{
		onPath("chromium", "chromium-browser", "google-chrome"),
		packageNames{apt: "chromium", dnf: "chromium", pacman: "chromium"},
	},
	{
		anyFile("/usr/lib*/dri/swrast_dri.so", "/usr/lib/*/dri/swrast_dri.so"),
		packageNames{apt: "libgl1-mesa-dri", dnf: "mesa-dri-drivers", pacman: "mesa"},
	},
}

type packageManager struct {
	program string
	// refresh comes before install, unless it is empty.
	refresh, install string
	namesIn          func(packageNames) string
}

var (
	apt = packageManager{
		program: "apt-get",
		refresh: "apt-get update",
		install: "env DEBIAN_FRONTEND=noninteractive apt-get install -y",
		namesIn: func(p packageNames) string { return p.apt },
	}
	dnf = packageManager{
		program: "dnf",
		install: "dnf install -y",
		namesIn: func(p packageNames) string { return p.dnf },
	}
	pacman = packageManager{
		program: "pacman",
		install: "pacman -S --needed --noconfirm",
		namesIn: func(p packageNames) string { return p.pacman },
	}
)

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// onPath is satisfied by any of the programs.
func onPath(programs ...string) func() bool {
	return func() bool { return slices.ContainsFunc(programs, installed) }
}

func library(names ...string) func() bool {
	command := append([]string{"pkg-config", "--exists"}, names...)
	return func() bool { return succeeds(command...) }
}

func anyFile(patterns ...string) func() bool {
	return func() bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			found, _ := filepath.Glob(pattern) // the patterns are constant
			return len(found) > 0
		})
	}
}

// provide installs what is missing on Linux, and elsewhere names the one thing to install.
func provide(needs []need) error {
	switch runtime.GOOS {
	case "darwin":
		if !succeeds("xcode-select", "-p") {
			return errors.New("install Apple's command-line tools, with: xcode-select --install")
		}
		return nil
	case "windows":
		if !installed("gcc") {
			return errors.New("install gcc, with: winget install BrechtSanders.WinLibs.POSIX.UCRT")
		}
		return nil
	}

	for _, manager := range []packageManager{apt, dnf, pacman} {
		if installed(manager.program) {
			return manager.provide(needs)
		}
	}
	if packages := apt.missing(needs); len(packages) > 0 {
		return fmt.Errorf("install your system's equivalents of these Debian packages: %s", strings.Join(packages, " "))
	}
	return nil
}

func (m packageManager) provide(needs []need) error {
	packages := m.missing(needs)
	if len(packages) == 0 {
		return nil
	}

	say("installing missing system packages: %s", strings.Join(packages, " "))
	for _, command := range m.installCommands(packages, os.Geteuid() == 0) {
		if err := execute(nil, command...); err != nil {
			return err
		}
	}
	return nil
}

func (m packageManager) missing(needs []need) []string {
	var packages []string
	for _, n := range needs {
		if !n.present() {
			packages = append(packages, strings.Fields(m.namesIn(n.packages))...)
		}
	}
	return packages
}

func (m packageManager) installCommands(packages []string, isRoot bool) [][]string {
	var sudo []string
	if !isRoot {
		sudo = []string{"sudo"}
	}

	var commands [][]string
	if m.refresh != "" {
		commands = append(commands, slices.Concat(sudo, strings.Fields(m.refresh)))
	}
	return append(commands, slices.Concat(sudo, strings.Fields(m.install), packages))
}
