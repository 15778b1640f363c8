//go:build linux && !ci

package windowtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tangram-workbench/app/internal/cli"
	"tangram-workbench/core/geom"
)

const (
	patience = 60 * time.Second
	// titlePattern finds the window, whichever workspace it has open.
	titlePattern = "Tangram Workbench$"
)

// window is the application, running on an X server of its own.
type window struct {
	testing.TB
	workspace, screenFile     string
	preferencesFile           string
	screenWidth, screenHeight int
	env                       []string
	process                   *exec.Cmd
	// The probe in the process answers each line with a sight.
	toProbe   io.Writer
	fromProbe *json.Decoder
}

func newWindow(t testing.TB) *window { return newWindowOn(t, 1920, 1080) }

// newWindowOn returns a window on a display of this size, under a window manager.
func newWindowOn(t testing.TB, width, height int) *window {
	needProgram(t, "Xvfb")
	needProgram(t, "openbox")
	needProgram(t, "xdotool")

	home := t.TempDir()
	w := &window{TB: t, workspace: filepath.Join(home, "work space"), screenFile: filepath.Join(home, "Xvfb_screen0")}
	w.screenWidth = width
	w.screenHeight = height
	// The environment is made afresh, so the test sees no real key, keyring or proxy.
	w.env = []string{
		"DISPLAY=:" + startXServer(t, home, width, height),
		"HOME=" + home,
		"XDG_CACHE_HOME=" + home,
		"LANG=en_US.UTF-8",
		"FYNE_SCALE=1",
		"TANGRAM_AUTHOR=tester",
		childVariable + "=" + w.workspace,
		// The window is this binary, so under -race it has the detector too. As it is killed in the end,
		// it cannot fail by its exit code, and must stop at the race.
		"GORACE=halt_on_error=1",
	}
	w.hideWelcome(home)
	w.startWindowManager()
	return w
}

// hideWelcome makes the user one who has been here before. Removing the file makes the next start a first launch.
func (w *window) hideWelcome(home string) {
	w.preferencesFile = filepath.Join(home, ".config", "org.tangram.workbench", "window.json")
	must(w, os.MkdirAll(filepath.Dir(w.preferencesFile), 0o700))
	must(w, os.WriteFile(w.preferencesFile, []byte(`{"welcome_hidden": true}`), 0o600))
}

func needProgram(t testing.TB, name string) {
	_, err := exec.LookPath(name)
	if err == nil {
		return
	}
	if os.Getenv("TANGRAM_WINDOW_TESTS") == "required" {
		t.Fatal(err)
	}
	t.Skip(err)
}

// startXServer returns the number of a new display, whose pixels are in a file in dir.
func startXServer(t testing.TB, dir string, width, height int) string {
	screen := fmt.Sprintf("%dx%dx24", width, height)
	server := exec.Command("Xvfb",
		"-displayfd", "1", "-screen", "0", screen, "-fbdir", dir, "-nolisten", "tcp", "-noreset")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})

	display, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(display)
}

// startWindowManager waits until openbox runs its start-up command, since it would not manage an earlier window.
func (w *window) startWindowManager() {
	manager := exec.Command("openbox", "--startup", "echo ready")
	manager.Env = append(slices.Clip(w.env), "PATH="+os.Getenv("PATH"))
	manager.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := manager.StdoutPipe()
	must(w, err)
	must(w, manager.Start())
	w.Cleanup(func() {
		_ = manager.Process.Kill()
		_ = manager.Wait()
	})

	_, err = bufio.NewReader(out).ReadString('\n')
	must(w, err)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *window) start(files ...string) {
	var log bytes.Buffer
	process := exec.Command(os.Args[0], files...)
	process.Env = append(slices.Clip(w.env), fmt.Sprint(startedVariable, "=", time.Now().UnixMicro()))
	process.Stderr = &log
	in, err := process.StdinPipe()
	must(w, err)
	out, err := process.StdoutPipe()
	must(w, err)

	must(w, process.Start())
	w.process = process
	w.toProbe = in
	w.fromProbe = json.NewDecoder(out)
	w.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
		if w.Failed() {
			w.Log(&log)
		}
	})

	w.do("search", "--sync", "--onlyvisible", "--name", titlePattern, "windowactivate", "--sync")
	w.until("the window", func(s sight) bool { return len(s.Texts) > 0 })
}

func (w *window) kill() {
	must(w, w.process.Process.Signal(syscall.SIGKILL))
	_ = w.process.Wait()
}

// do sends input, and waits for two turns of the window's loop so that it has been handled.
func (w *window) do(args ...string) {
	w.Helper()
	c := exec.CommandContext(w.Context(), "xdotool", args...)
	c.Env = w.env
	timer := time.AfterFunc(patience, func() { _ = c.Process.Kill() })
	defer timer.Stop()
	if out, err := c.CombinedOutput(); err != nil {
		w.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	for range 2 {
		time.Sleep(25 * time.Millisecond)
		w.look()
	}
}

func (w *window) look() sight {
	w.Helper()
	return w.askProbe("")
}

func (w *window) askProbe(request string) (s sight) {
	w.Helper()
	dumpStacks := func() { _ = w.process.Process.Signal(syscall.SIGQUIT) }
	frozen := time.AfterFunc(patience, dumpStacks)
	defer frozen.Stop()

	_, err := fmt.Fprintln(w.toProbe, request)
	must(w, err)
	must(w, w.fromProbe.Decode(&s))
	return s
}

func (w *window) until(what string, holds func(sight) bool) {
	w.Helper()
	deadline := time.Now().Add(patience)
	for {
		s := w.look()
		if holds(s) {
			return
		}
		if time.Now().After(deadline) {
			menus := sight{Texts: s.Menu}.words()
			w.Fatalf("never saw %s; the window shows: %s\nits menus: %s\n%+v", what, s.words(), menus, s.Pieces)
		}
		time.Sleep(30 * time.Millisecond)
	}
}

func (s sight) words() string {
	var all []string
	for _, t := range s.Texts {
		all = append(all, strings.Fields(t.Text)...)
	}
	return strings.Join(all, " ")
}

func (w *window) see(words string) {
	w.Helper()
	w.until(fmt.Sprintf("%q", words), func(s sight) bool { return strings.Contains(s.words(), words) })
}

// screenshot returns the colour at each place of the window. Xvfb's file ends with its 32-bit pixels.
func (w *window) screenshot() func(geom.Point) color.NRGBA {
	corner := w.frame().Min
	data, err := os.ReadFile(w.screenFile)
	must(w, err)
	data = data[len(data)-4*w.screenWidth*w.screenHeight:]

	return func(p geom.Point) color.NRGBA {
		p = p.Add(corner)
		at := 4 * (int(p.Y)*w.screenWidth + int(p.X))
		return color.NRGBA{B: data[at], G: data[at+1], R: data[at+2], A: 255}
	}
}

// pixelsOf counts the pixels of a colour in a part of the window.
func (w *window) pixelsOf(c color.NRGBA, within geom.Rect) (count int) {
	c.A = 255
	colourAt := w.screenshot()
	for y := math.Floor(within.Min.Y); y < math.Floor(within.Max.Y); y++ {
		for x := math.Floor(within.Min.X); x < math.Floor(within.Max.X); x++ {
			if colourAt(geom.Pt(x, y)) == c {
				count++
			}
		}
	}
	return count
}

// tangram runs the command line on the window's workspace.
func (w *window) tangram(args ...string) string {
	w.Helper()
	var out, errs bytes.Buffer
	if cli.Run(w.Context(), append(args, "--workspace", w.workspace), nil, &out, &errs) != 0 {
		w.Fatal(errs.String())
	}
	return out.String()
}

// drawing writes pieces as an SVG file, as a drawing program would, in other units.
func (w *window) drawing(path string, shapes geom.Region) string {
	svg := `<svg xmlns="http://www.w3.org/2000/svg"><g transform="rotate(90) scale(30)">`
	for _, polygon := range shapes.Transform(geom.Rotation(-90)) {
		var points []string
		for _, corner := range polygon {
			points = append(points, fmt.Sprint(corner.X, corner.Y))
		}
		svg += `<polygon points="` + strings.Join(points, " ") + `"/>`
	}
	must(w, os.WriteFile(path, []byte(svg+"</g></svg>"), 0o600))
	return path
}

// keep saves the screen as NAME.xwd, and the workspace as NAME, for a person to look at.
// They go in the folder TANGRAM_TEST_SHOTS, if that is set.
func (w *window) keep(name string) {
	dir := os.Getenv("TANGRAM_TEST_SHOTS")
	if dir == "" {
		return
	}

	time.Sleep(time.Second)
	data, err := os.ReadFile(w.screenFile)
	must(w, err)
	must(w, os.WriteFile(filepath.Join(dir, name+".xwd"), data, 0o600))

	must(w, os.RemoveAll(filepath.Join(dir, name)))
	must(w, os.CopyFS(filepath.Join(dir, name), os.DirFS(w.workspace)))
}
