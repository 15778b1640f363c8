package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
)

const mingwCompiler = "x86_64-w64-mingw32-gcc"

var toBuildForWindows = []need{{
	present:  onPath(mingwCompiler),
	packages: packageNames{apt: "gcc-mingw-w64-x86-64-win32", dnf: "mingw64-gcc", pacman: "mingw-w64-gcc"},
}}

// windows cross-compiles both programs with MinGW, and zips them.
func (p packager) windows() error {
	if err := provide(toBuildForWindows); err != nil {
		return err
	}

	say("building for Windows; the first time takes about ten minutes")
	iconObject, err := p.compileIcon()
	if err != nil {
		return err
	}
	window, err := p.build("tangram-workbench", "-H windowsgui -extldflags "+iconObject,
		"GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=1", "CC="+mingwCompiler)
	if err != nil {
		return err
	}
	commandLine, err := p.build("tangram", "", "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	if err != nil {
		return err
	}

	zipped := zipArchive(
		file{path: "tangram-workbench.exe", data: window},
		file{path: "tangram.exe", data: commandLine},
	)
	return savePackage("tangram-workbench_"+p.version+"_windows_amd64.zip", zipped, 0o644)
}

// compileIcon returns the path of an object file that gives the program its icon.
func (p packager) compileIcon() (string, error) {
	png, err := os.ReadFile(iconPath)
	if err != nil {
		return "", err
	}
	icon := filepath.Join(p.scratch, "icon.ico")
	if err := os.WriteFile(icon, wrapAsICO(png), 0o600); err != nil {
		return "", err
	}

	script := filepath.Join(p.scratch, "icon.rc")
	if err := os.WriteFile(script, fmt.Appendf(nil, "GLFW_ICON ICON %q\n", icon), 0o600); err != nil {
		return "", err
	}

	object := filepath.Join(p.scratch, "icon.o")
	if err := execute(nil, "x86_64-w64-mingw32-windres", script, "-o", object); err != nil {
		return "", err
	}
	return object, nil
}

// wrapAsICO takes a PNG of 256 x 256 pixels.
func wrapAsICO(png []byte) []byte {
	const headerSize = 22
	ico := []byte{
		0, 0, 1, 0, 1, 0, // an icon, with one image
		0, 0, 0, 0, // 256 wide and high, with no palette
		1, 0, 32, 0, // one plane, of 32 bits a pixel
	}
	ico = binary.LittleEndian.AppendUint32(ico, uint32(len(png)))
	ico = binary.LittleEndian.AppendUint32(ico, headerSize)
	return append(ico, png...)
}
