//go:build linux && !ci

package windowtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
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
	"tangram-workbench/core/tangram"
)

const patience = 60 * time.Second

// window is the application, running on an X server of its own.
type window struct {
	testing.TB
	workspace, screenFile string
	env                   []string
	process               *exec.Cmd
	questions             io.Writer
	answers               *json.Decoder
}

func newWindow(t testing.TB) *window {
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("TANGRAM_WINDOW_TESTS") == "required" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
	home := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-fbdir", home, "-nolisten", "tcp", "-noreset")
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
	w := &window{TB: t, workspace: filepath.Join(home, "work space"), screenFile: filepath.Join(home, "Xvfb_screen0")}
	// The environment is made afresh, so the test sees no real key, keyring or proxy.
	w.env = []string{"DISPLAY=:" + strings.TrimSpace(display), "HOME=" + home, "XDG_CACHE_HOME=" + home, "LANG=en_US.UTF-8", "FYNE_SCALE=1", "TANGRAM_AUTHOR=tester", childVariable + "=" + w.workspace}
	return w
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *window) start(files ...string) {
	process, log := exec.Command(os.Args[0], files...), &bytes.Buffer{}
	process.Env, process.Stderr = append(slices.Clip(w.env), fmt.Sprint("TANGRAM_TEST_STARTED=", time.Now().UnixMicro())), log
	questions, err := process.StdinPipe()
	must(w, err)
	answers, err := process.StdoutPipe()
	must(w, err)
	must(w, process.Start())
	w.process, w.questions, w.answers = process, questions, json.NewDecoder(answers)
	w.Cleanup(func() {
		_ = process.Process.Kill()
		// A process that is killed cannot fail by its exit code when it meets a race.
		if _ = process.Wait(); w.Failed() || strings.Contains(log.String(), "DATA RACE") {
			w.Error(log)
		}
	})
	w.do("search", "--sync", "--onlyvisible", "--name", "^Tangram Workbench$", "windowmove", "0", "0", "windowfocus", "--sync")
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

func (w *window) look() (s sight) {
	w.Helper()
	timer := time.AfterFunc(patience, func() { _ = w.process.Process.Signal(syscall.SIGQUIT) }) // a frozen window dumps its stacks
	defer timer.Stop()
	_, err := fmt.Fprintln(w.questions)
	must(w, err)
	must(w, w.answers.Decode(&s))
	return s
}

func (w *window) until(what string, holds func(sight) bool) {
	w.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		if s := w.look(); holds(s) {
			return
		} else if time.Now().After(deadline) {
			w.Fatalf("never saw %s; the window shows: %s\n%+v", what, s.words(), s.Pieces)
		}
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

func (w *window) moveTo(p geom.Point) {
	w.do("mousemove", fmt.Sprint(math.Round(p.X)), fmt.Sprint(math.Round(p.Y)))
}

// click clicks the topmost text that is exactly this.
func (w *window) click(label string) {
	w.Helper()
	var at geom.Point
	w.until(fmt.Sprintf("%q", label), func(s sight) bool {
		for _, t := range slices.Backward(s.Texts) {
			if t.Text == label {
				was := at
				at = t.At
				return at == was // it must have stopped moving
			}
		}
		return false
	})
	w.moveTo(at)
	w.do("click", "1")
}

func (w *window) keys(keys ...string) {
	for _, key := range keys {
		w.do("key", key)
	}
}

// write types text, and presses Enter if it ends in a newline.
func (w *window) write(text string) {
	text, enter := strings.CutSuffix(text, "\n")
	if w.do("type", "--", text); enter {
		w.keys("Return")
	}
}

func (s sight) pixel(p geom.Point) geom.Point {
	return s.Board.Min.Add(p.Mul(s.Board.Size().X / tangram.Side))
}

func (w *window) drag(from, to geom.Point) {
	w.moveTo(from)
	w.do("mousedown", "1")
	w.moveTo(from.Add(to).Mul(0.5))
	w.moveTo(to)
	w.do("mouseup", "1")
}

// pixelsOf counts the pixels of a colour in a part of the screen. Xvfb's file ends with its 32-bit pixels.
func (w *window) pixelsOf(c color.NRGBA, within geom.Rect) (count int) {
	data, err := os.ReadFile(w.screenFile)
	must(w, err)
	screen := image.Rect(0, 0, 1920, 1080)
	data = data[len(data)-4*screen.Dx()*screen.Dy():]
	for y := int(within.Min.Y); y < int(within.Max.Y); y++ {
		for x := int(within.Min.X); x < int(within.Max.X); x++ {
			if at := 4 * (y*screen.Dx() + x); slices.Equal(data[at:at+3], []byte{c.B, c.G, c.R}) {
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
	for _, p := range shapes.Transform(geom.Rotation(-90)) {
		svg += `<polygon points="` + strings.NewReplacer("{", "", "}", "", "[", "", "]", "").Replace(fmt.Sprint(p)) + `"/>`
	}
	must(w, os.WriteFile(path, []byte(svg+"</g></svg>"), 0o600))
	return path
}

// keep saves the screen as NAME.xwd, and the workspace as NAME, in the folder TANGRAM_TEST_SHOTS, if that is set, for a person to look at.
func (w *window) keep(name string) {
	if dir := os.Getenv("TANGRAM_TEST_SHOTS"); dir != "" {
		time.Sleep(time.Second)
		data, err := os.ReadFile(w.screenFile)
		must(w, err)
		must(w, os.WriteFile(filepath.Join(dir, name+".xwd"), data, 0o600))
		must(w, os.RemoveAll(filepath.Join(dir, name)))
		must(w, os.CopyFS(filepath.Join(dir, name), os.DirFS(w.workspace)))
	}
}
