package cli_test

import (
	"fmt"
	"os/exec"
	"reflect"
	"runtime"
	"strconv"
	"testing"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// importManyFigures fills the set "many" of a new workspace with turned copies of the built-in figures.
func importManyFigures(b *testing.B, count int) {
	b.Setenv("TANGRAM_WORKSPACE", b.TempDir())
	s, err := workspace.Open("")
	check(b, err)
	defer s.Close()
	builtin, _, err := s.Figures(items.Builtin)
	check(b, err)

	figures := make([]store.Incoming, count)
	for i := range figures {
		original := task.Full.Items(builtin[i%len(builtin)])[0]
		turned, _ := task.Variation{Change: task.Jittered, Seed: uint64(i)}.Of(original)
		figures[i] = store.Incoming{Name: strconv.Itoa(i), Figure: fit.Figure{Pieces: turned.Truth}}
	}
	_, err = s.Import("many", figures, "benchmark", time.Now())
	check(b, err)
}

func runProcess(b *testing.B, args ...string) *exec.Cmd {
	process := childProcess(b, args...)
	if printed, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, printed)
	}
	return process
}

// BenchmarkHarness runs zero-shot items through an instant server, in a process of their own,
// with the default settings.
func BenchmarkHarness(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			importManyFigures(b, count/7+1)
			server := serveText(b, func([]byte) string { return `{"pos":[5,5]}` })

			for i := 0; b.Loop(); i++ {
				process := runProcess(b, "run", "--set", "many", "--task", "single-pos", "--limit", strconv.Itoa(count),
					"--model", fmt.Sprint("compat:m", i), "--base-url", server.url)
				b.ReportMetric(peakMB(process), "peak-MB")
			}
			b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "items/s")
		})
	}
}

// peakMB is 0 where the system does not tell. It uses reflection, since Windows has no such field.
func peakMB(process *exec.Cmd) float64 {
	if runtime.GOOS != "linux" {
		return 0
	}
	kilobytes := reflect.ValueOf(process.ProcessState.SysUsage()).Elem().FieldByName("Maxrss").Int()
	return float64(kilobytes) / 1024
}

func BenchmarkThousandPolygons(b *testing.B) {
	for b.Loop() {
		runProcess(b, "polygons", "--count", "1000", "--out", b.TempDir())
	}
}
