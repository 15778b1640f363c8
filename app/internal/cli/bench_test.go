package cli_test

import (
	"fmt"
	"net/http"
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

// manyFigures imports so many figures, each a turned copy of a built-in one, as the set "many".
func manyFigures(b *testing.B, n int) {
	b.Setenv("TANGRAM_WORKSPACE", b.TempDir())
	s, err := workspace.Open("")
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	builtin, _, _ := s.Figures(items.Builtin)
	figures := make([]store.Incoming, n)
	for i := range figures {
		turned, _ := task.Variation{Change: task.Jittered, Seed: uint64(i)}.Of(task.Full.Items(builtin[i%len(builtin)])[0])
		figures[i] = store.Incoming{Name: strconv.Itoa(i), Figure: fit.Figure{Pieces: turned.Truth}}
	}
	if _, err := s.Import("many", figures, "benchmark", time.Now()); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkHarness runs zero-shot items through an instant server, in a process of their own, with the default settings.
func BenchmarkHarness(b *testing.B) {
	for _, items := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(items), func(b *testing.B) {
			manyFigures(b, items/7+1)
			server := serve(b, func(w http.ResponseWriter, _ *http.Request, _ []byte) { completion(w, `{"pos":[5,5]}`, "stop") })
			for i := 0; b.Loop(); i++ {
				process := child(b, "run", "--set", "many", "--task", "single-pos", "--limit", strconv.Itoa(items), "--model", fmt.Sprint("compat:m", i), "--base-url", server.url)
				if out, err := process.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				b.ReportMetric(peakMB(process), "peak-MB")
			}
			b.ReportMetric(float64(items*b.N)/b.Elapsed().Seconds(), "items/s")
		})
	}
}

// peakMB is 0 where the system does not tell.
func peakMB(process *exec.Cmd) float64 {
	if peak := reflect.ValueOf(process.ProcessState.SysUsage()).Elem().FieldByName("Maxrss"); peak.IsValid() && runtime.GOOS == "linux" {
		return float64(peak.Int()) / 1024
	}
	return 0
}

func BenchmarkThousandPolygons(b *testing.B) {
	for b.Loop() {
		if out, err := child(b, "polygons", "--count", "1000", "--out", b.TempDir()).CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
	}
}
