package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const desktopEntry = `[Desktop Entry]
Type=Application
Name=Tangram Workbench
GenericName=Tangram benchmark
Comment=Measure how people and vision-language models place tangram pieces
Exec=tangram-workbench %F
Icon=tangram-workbench
StartupWMClass=Tangram Workbench
Categories=Science;Education;
Terminal=false
`

const debianControl = `Package: tangram-workbench
Version: %s
Architecture: %s
Maintainer: Tangram Workbench
Section: science
Priority: optional
Depends: %s
Description: Measure how people and vision-language models place tangram pieces
`

const debianDepends = "libc6, libgl1, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1, " +
	"libxkbcommon0, libwayland-client0"

var completions = []struct{ shell, path string }{
	{"bash", "share/bash-completion/completions/tangram"},
	{"zsh", "share/zsh/vendor-completions/_tangram"},
	{"fish", "share/fish/vendor_completions.d/tangram.fish"},
}

// linux makes a Debian package, and a tarball of the same files for other systems.
func (p packager) linux() error {
	if err := provide(toBuild); err != nil {
		return err
	}

	say("building for Linux; the first time takes about five minutes")
	files, err := p.linuxFiles()
	if err != nil {
		return err
	}

	name := "tangram-workbench_" + p.version + "_" + runtime.GOARCH
	if err := savePackage(name+".tar.gz", tarball(".", files...), 0o644); err != nil {
		return err
	}
	return savePackage(name+".deb", debianPackage(p.version, files), 0o644)
}

// linuxFiles returns what is installed, with paths below a prefix such as /usr.
func (p packager) linuxFiles() ([]file, error) {
	window, err := p.build("tangram-workbench", "")
	if err != nil {
		return nil, err
	}
	commandLine, err := p.build("tangram", "", withoutCgo...)
	if err != nil {
		return nil, err
	}
	icon, err := os.ReadFile(iconPath)
	if err != nil {
		return nil, err
	}

	files := []file{
		{path: "bin/tangram-workbench", data: window, executable: true},
		{path: "bin/tangram", data: commandLine, executable: true},
		{path: "share/applications/org.tangram.workbench.desktop", data: []byte(desktopEntry)},
		{path: "share/icons/hicolor/256x256/apps/tangram-workbench.png", data: icon},
	}
	for _, completion := range completions {
		script, err := outputOf(".", filepath.Join(p.scratch, "tangram"), "completion", completion.shell)
		if err != nil {
			return nil, err
		}
		files = append(files, file{path: completion.path, data: script})
	}
	return files, nil
}

func debianPackage(version string, files []file) []byte {
	control := fmt.Appendf(nil, debianControl, version, runtime.GOARCH, debianDepends)
	return arArchive(
		file{path: "debian-binary", data: []byte("2.0\n")},
		file{path: "control.tar.gz", data: tarball(".", file{path: "control", data: control})},
		file{path: "data.tar.gz", data: tarball("./usr", files...)},
	)
}
