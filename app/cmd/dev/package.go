package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// file is one of a package's, with its path below the prefix.
type file struct {
	path string
	data []byte
	mode int64
}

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
Depends: libc6, libgl1, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1, libxkbcommon0, libwayland-client0
Description: Measure how people and vision-language models place tangram pieces
`

var mingw = need{onPath("x86_64-w64-mingw32-gcc"), [3]string{"gcc-mingw-w64-x86-64-win32", "mingw64-gcc", "mingw-w64-gcc"}}

// packer builds programs in a scratch folder, and writes packages to another.
type packer struct{ out, scratch, version string }

// pack makes the targets that are named, or all three, in the folder dist.
func pack(targets []string) error {
	makers := map[string]func(packer) error{"cli": packer.commandLine, "linux": packer.linux, "windows": packer.windows}
	if len(targets) == 0 {
		targets = []string{"cli", "linux", "windows"}
	}
	metadata, err := os.ReadFile("FyneApp.toml")
	if err != nil {
		return fmt.Errorf("run this in the project's top folder: %w", err)
	}
	p := packer{out: "dist", version: string(regexp.MustCompile(`Version = "(.*)"`).FindSubmatch(metadata)[1])}
	if p.scratch, err = os.MkdirTemp("", "tangram-package"); err != nil {
		return err
	}
	defer os.RemoveAll(p.scratch)
	err = os.MkdirAll(p.out, 0o755)
	for _, target := range targets {
		if makers[target] == nil || target != "cli" && runtime.GOOS != "linux" {
			return fmt.Errorf("cannot make %q here: the targets are cli, and on Linux also linux and windows", target)
		}
		if err == nil {
			err = makers[target](p)
		}
	}
	return err
}

func (p packer) build(program, flags string, env ...string) ([]byte, error) {
	path := filepath.Join(p.scratch, "program")
	if err := execute(env, "go", "build", "-ldflags", "-s -w "+flags, "-trimpath", "-o", path, "./app/cmd/"+program); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (p packer) save(name string, data []byte, mode fs.FileMode) error {
	say("writing %s", filepath.Join(p.out, name))
	return os.WriteFile(filepath.Join(p.out, name), data, mode)
}

func (p packer) commandLine() error {
	program, err := p.build("tangram", "", "CGO_ENABLED=0")
	if err != nil {
		return err
	}
	return p.save(map[bool]string{false: "tangram", true: "tangram.exe"}[runtime.GOOS == "windows"], program, 0o755)
}

func (p packer) linux() error {
	if err := provide(toBuild); err != nil {
		return err
	}
	say("building for Linux; the first time takes about five minutes")
	window, windowErr := p.build("tangram-workbench", "")
	command, commandErr := p.build("tangram", "", "CGO_ENABLED=0")
	icon, err := os.ReadFile("assets/icon.png")
	if err = errors.Join(windowErr, commandErr, err); err != nil {
		return err
	}
	files := []file{
		{"bin/tangram-workbench", window, 0o755}, {"bin/tangram", command, 0o755},
		{"share/applications/org.tangram.workbench.desktop", []byte(desktopEntry), 0o644}, {"share/icons/hicolor/256x256/apps/tangram-workbench.png", icon, 0o644},
	}
	for _, c := range [][2]string{{"bash", "bash-completion/completions/tangram"}, {"zsh", "zsh/vendor-completions/_tangram"}, {"fish", "fish/vendor_completions.d/tangram.fish"}} {
		script, scriptErr := exec.Command(filepath.Join(p.scratch, "program"), "completion", c[0]).Output()
		files, err = append(files, file{"share/" + c[1], script, 0o644}), errors.Join(err, scriptErr)
	}
	control := tarball(".", file{"control", fmt.Appendf(nil, debianControl, p.version, runtime.GOARCH), 0o644})
	name := "tangram-workbench_" + p.version + "_" + runtime.GOARCH
	return errors.Join(err, p.save(name+".tar.gz", tarball(".", files...), 0o644),
		p.save(name+".deb", archive(file{path: "debian-binary", data: []byte("2.0\n")}, file{path: "control.tar.gz", data: control}, file{path: "data.tar.gz", data: tarball("./usr", files...)}), 0o644))
}

// tarball ignores errors because it writes to memory.
func tarball(prefix string, files ...file) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	w, made := tar.NewWriter(zipped), map[string]bool{"./": true}
	for _, f := range files {
		name := prefix + "/" + f.path
		for i, letter := range name {
			if letter == '/' && !made[name[:i+1]] {
				made[name[:i+1]] = true
				_ = w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name[:i+1], Mode: 0o755, ModTime: time.Now()})
			}
		}
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(f.data)), Mode: f.mode, ModTime: time.Now()})
		_, _ = w.Write(f.data)
	}
	_ = errors.Join(w.Close(), zipped.Close())
	return out.Bytes()
}

// archive writes the ar format, which a Debian package is.
func archive(files ...file) []byte {
	out := []byte("!<arch>\n")
	for _, f := range files {
		out = append(fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8d%-10d`\n", f.path, 0, 0, 0, 100644, len(f.data)), f.data...)
		out = append(out, "\n"[:len(f.data)%2]...)
	}
	return out
}

func (p packer) windows() error {
	if err := provide([]need{mingw}); err != nil {
		return err
	}
	say("building for Windows; the first time takes about ten minutes")
	resource, err := p.windowsIcon()
	if err != nil {
		return err
	}
	window, windowErr := p.build("tangram-workbench", "-H windowsgui -extldflags "+resource, "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=1", "CC=x86_64-w64-mingw32-gcc")
	command, err := p.build("tangram", "", "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range []file{{path: "tangram-workbench.exe", data: window}, {path: "tangram.exe", data: command}} {
		entry, _ := w.CreateHeader(&zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: time.Now()}) // memory does not fail
		_, _ = entry.Write(f.data)
	}
	if err = errors.Join(windowErr, err, w.Close()); err != nil {
		return err
	}
	return p.save("tangram-workbench_"+p.version+"_windows_amd64.zip", out.Bytes(), 0o644)
}

// windowsIcon wraps the PNG as an icon, and compiles that to an object to link.
func (p packer) windowsIcon() (string, error) {
	png, err := os.ReadFile("assets/icon.png")
	header := binary.LittleEndian.AppendUint32([]byte{0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0}, uint32(len(png)))
	ico, script, object := filepath.Join(p.scratch, "icon.ico"), filepath.Join(p.scratch, "icon.rc"), filepath.Join(p.scratch, "icon.o")
	if err = errors.Join(err, os.WriteFile(ico, slices.Concat(header, []byte{22, 0, 0, 0}, png), 0o600), os.WriteFile(script, fmt.Appendf(nil, "GLFW_ICON ICON %q\n", ico), 0o600)); err != nil {
		return "", err
	}
	return object, execute(nil, "x86_64-w64-mingw32-windres", script, "-o", object)
}
