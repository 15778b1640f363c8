//go:build linux && !ci

package windowtest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// fill gives the workspace so many figures, with ten answers to each.
func (w *window) fill(figures int) {
	s, err := workspace.Open(w.workspace)
	must(w, err)
	defer s.Close()
	builtin, _, err := s.Figures(items.Builtin)
	must(w, err)

	incoming := make([]store.Incoming, figures)
	for i := range incoming {
		turned, _ := task.Variation{Change: task.Jittered, Seed: uint64(i)}.Of(task.Full.Items(builtin[i%len(builtin)])[0])
		incoming[i] = store.Incoming{Name: strconv.Itoa(i), Figure: fit.Figure{Pieces: turned.Truth}}
	}
	_, err = s.Import("many", incoming, "benchmark", time.Now())
	must(w, err)
	w.tangram("run", "--set", "many", "--task", "single-all", "--limit", strconv.Itoa(5*figures),
		"--model", "baseline:random,baseline:centre")
}

// status returns a number from the window's entry in /proc: a field of stat by its place, or of status by its name.
func (w *window) status(file, pattern string) (sum float64) {
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", w.process.Process.Pid, file))
	must(w, err)
	for _, field := range regexp.MustCompile(pattern).FindStringSubmatch(string(data))[1:] {
		v, _ := strconv.ParseFloat(field, 64)
		sum += v
	}
	return sum
}

func (w *window) megabytes() float64 { return w.status("status", `VmRSS:\s+(\d+)`) / 1024 }

func (w *window) busySeconds() float64 { return w.status("stat", `\)(?: \S+){11} (\d+) (\d+)`) / 100 }

// BenchmarkFirstGallery opens Compare on 100,000 answers, without the cache and then with it, each in a new window.
// They are two baselines' to single pieces, unless TANGRAM_BENCH_WORKSPACE names a workspace.
func BenchmarkFirstGallery(b *testing.B) {
	w := newWindow(b)
	if kept := os.Getenv("TANGRAM_BENCH_WORKSPACE"); kept != "" {
		must(b, os.CopyFS(w.workspace, os.DirFS(kept)))
	} else {
		w.fill(10_000)
	}

	for b.Loop() {
		must(b, os.RemoveAll(filepath.Join(w.workspace, "cache")))
		for _, opening := range []string{"uncached", "cached"} {
			w.start()
			w.see("builtin / cat")
			time.Sleep(2 * time.Second)
			b.ReportMetric(w.megabytes(), "MB-before-"+opening)

			busy := w.busySeconds()
			w.click("Compare")
			start := time.Now()
			w.see(" items")
			b.ReportMetric(time.Since(start).Seconds(), "s-"+opening)
			b.ReportMetric(w.busySeconds()-busy, "CPU-s-"+opening)

			time.Sleep(3 * time.Second)
			b.ReportMetric(w.megabytes(), "MB-"+opening)
			b.ReportMetric(w.status("status", `VmHWM:\s+(\d+)`)/1024, "peak-MB-"+opening)
			w.click("Solve") // where the next window is to start
			w.kill()
		}
	}
}

// BenchmarkWindow measures the real window, under software GL, at the usual size of a workspace and at ten times that.
func BenchmarkWindow(b *testing.B) {
	for _, figures := range []int{1000, 10_000} {
		b.Run(strconv.Itoa(figures), func(b *testing.B) {
			w := newWindow(b)
			w.fill(figures)
			for b.Loop() {
				w.start()
				w.see("builtin / cat")
				b.ReportMetric(w.look().Ready, "s-to-ready")

				time.Sleep(2 * time.Second)
				before := w.busySeconds()
				time.Sleep(5 * time.Second)
				b.ReportMetric(100*(w.busySeconds()-before)/5, "idle-%CPU")
				b.ReportMetric(w.megabytes(), "MB")
				b.ReportMetric(w.megabytesAfter(100), "MB-after-100")
				b.ReportMetric(w.megabytesAfter(500), "MB-after-600")
				b.ReportMetric(w.framesWhileDragging(), "frames/s")

				// The board is then over 1000 pixels wide.
				w.do("search", "--name", titlePattern, "windowsize", "1720", "1080")
				w.keys("Next")
				b.ReportMetric(w.framesWhileDragging(), "frames/s-enlarged")

				start := time.Now()
				w.click("Compare")
				w.see(" items")
				b.ReportMetric(time.Since(start).Seconds(), "s-to-gallery")
				b.ReportMetric(w.megabytes(), "MB-with-gallery")
				w.kill()
			}
		})
	}
}

// megabytesAfter pages through so many puzzles.
func (w *window) megabytesAfter(puzzles int) float64 {
	for range puzzles / 50 {
		w.do("key", "--repeat", "50", "--delay", "30", "Next")
	}
	time.Sleep(time.Second)
	return w.megabytes()
}

func (w *window) framesWhileDragging() float64 {
	time.Sleep(time.Second)
	s := w.look()
	w.moveTo(s.Grips[0])
	w.do("mousedown", "1")
	corner := w.frame().Min
	var moves []string
	for i := range 400 {
		at := s.pixel(geom.Pt(5, 5).Add(geom.Pt(3, 0).Rotate(float64(i))))
		moves = append(moves, "mousemove", fmt.Sprint(int(corner.X+at.X)), fmt.Sprint(int(corner.Y+at.Y)), "sleep", "0.008")
	}

	w.askProbe(countFrames)
	start := time.Now()
	w.do(moves...)
	frames := float64(w.look().Frames) / time.Since(start).Seconds()
	w.do("mouseup", "1")
	return frames
}
