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

// need is something that Linux must have, with its packages under apt, dnf and pacman.
type need struct {
	present  func() bool
	packages [3]string
}

var (
	toBuild = []need{
		{onPath("gcc"), [3]string{"gcc libc6-dev", "gcc", "gcc"}},
		{onPath("pkg-config"), [3]string{"pkg-config", "pkgconf-pkg-config", "pkgconf"}},
		{library("gl"), [3]string{"libgl1-mesa-dev", "mesa-libGL-devel", "libglvnd mesa"}},
		{library("x11", "xcursor", "xrandr", "xinerama", "xi", "xxf86vm"), [3]string{
			"xorg-dev",
			"libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel",
			"xorgproto libx11 libxcursor libxrandr libxinerama libxi libxxf86vm",
		}},
		{library("xkbcommon"), [3]string{"libxkbcommon-dev", "libxkbcommon-devel", "libxkbcommon"}},
		{library("wayland-client"), [3]string{"libwayland-dev", "wayland-devel", "wayland"}},
	}
	toTest = []need{
		{onPath("Xvfb"), [3]string{"xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"}},
		{onPath("xdotool"), [3]string{"xdotool", "xdotool", "xdotool"}},
		{anyFile("/usr/lib*/dri/swrast_dri.so", "/usr/lib/*/dri/swrast_dri.so"), [3]string{"libgl1-mesa-dri", "mesa-dri-drivers", "mesa"}},
	}

	// managers has, for each package manager, the commands that install packages.
	managers = [3][][]string{
		{{"apt-get", "update"}, {"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y"}},
		{{"dnf", "install", "-y"}},
		{{"pacman", "-S", "--needed", "--noconfirm"}},
	}
)

func onPath(program string) func() bool {
	return func() bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
}

func library(names ...string) func() bool {
	return func() bool { return exec.Command("pkg-config", append([]string{"--exists"}, names...)...).Run() == nil }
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
		if exec.Command("xcode-select", "-p").Run() != nil {
			return errors.New("install Apple's command-line tools, with: xcode-select --install")
		}
		return nil
	case "windows":
		if !onPath("gcc")() {
			return errors.New("install gcc, with: winget install BrechtSanders.WinLibs.POSIX.UCRT")
		}
		return nil
	}
	manager := slices.IndexFunc(managers[:], func(commands [][]string) bool { return onPath(commands[0][0])() })
	packages := missing(needs, max(manager, 0))
	if len(packages) == 0 {
		return nil
	}
	if manager < 0 {
		return fmt.Errorf("install your system's equivalents of these Debian packages: %s", strings.Join(packages, " "))
	}
	say("installing missing system packages: %s", strings.Join(packages, " "))
	for _, command := range installCommands(manager, packages, os.Geteuid() == 0) {
		if err := execute(nil, command...); err != nil {
			return err
		}
	}
	return nil
}

func missing(needs []need, manager int) (packages []string) {
	for _, n := range needs {
		if !n.present() {
			packages = append(packages, strings.Fields(n.packages[manager])...)
		}
	}
	return packages
}

func installCommands(manager int, packages []string, root bool) [][]string {
	commands := slices.Clone(managers[manager])
	commands[len(commands)-1] = slices.Concat(commands[len(commands)-1], packages)
	for i := 0; i < len(commands) && !root; i++ {
		commands[i] = append([]string{"sudo"}, commands[i]...)
	}
	return commands
}
