package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"
)

//go:embed peer.py
var peerScript string

const referenceCases = "core/score/testdata/score-cases.jsonl"

// bench compares the scorer with Shapely, and then runs every benchmark unless told "shapely".
func bench(args []string) error {
	if err := besideShapely(); err != nil {
		say("the comparison with Shapely is left out: %v", err)
	}
	if slices.Contains(args, "shapely") {
		return nil
	}
	if err := provide(append(toBuild, toTest...)); err != nil {
		return err
	}
	return execute(nil, "go", "test", "-p", "1", "-run", "^$", "-bench", ".", "-benchmem", "-timeout", "30m", "./...")
}

// python returns an interpreter that has Shapely, which it installs from PyPI into the user's cache if need be.
func python() (string, error) {
	dir := filepath.Join(cacheDir(), "shapely")
	own := filepath.Join(dir, map[bool]string{false: "bin", true: "Scripts"}[runtime.GOOS == "windows"], "python")
	for _, program := range []string{"python3", own} {
		if exec.Command(program, "-c", "import shapely; shapely.union_all").Run() == nil {
			return program, nil
		}
	}
	say("installing Shapely into %s", dir)
	if err := execute(nil, "python3", "-m", "venv", dir); err != nil {
		return "", err
	}
	return own, execute(nil, own, "-m", "pip", "install", "--quiet", "shapely>=2")
}

func besideShapely() error {
	interpreter, err := python()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "tangram-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "exact IoU\tours, µs\tShapely, µs\ttimes as fast\tour allocations")
	return errors.Join(inMemory(table, interpreter), wholeProcesses(table, interpreter, scratch), table.Flush())
}

// inMemory times the two sides by turns and takes the median of each, since a shared machine's speed drifts.
func inMemory(table io.Writer, interpreter string) error {
	const turns = 9
	var ours, theirs []byte
	for range turns {
		own, err := exec.Command("go", "test", "-run", "^$", "-bench", "^BenchmarkIoU$", "-benchtime", "0.5s", "-benchmem", "./core/score").Output()
		peer, peerErr := exec.Command(interpreter, "-c", peerScript, "time", referenceCases).Output()
		if err = errors.Join(err, peerErr); err != nil {
			return err
		}
		ours, theirs = append(ours, own...), append(theirs, peer...)
	}
	for _, pieces := range []string{"7", "1"} {
		line := `BenchmarkIoU/` + pieces + `_.*\s(\S+) `
		own, peer := median(ours, line+"ns/op")/1000, median(theirs, `(?m)^`+pieces+` (\S+)`)
		fmt.Fprintf(table, "%s against %[1]s\t%.2f\t%.1f\t%.0f\t%.0f\n", pieces, own, peer, peer/own, median(ours, line+"allocs/op"))
	}
	return nil
}

// median is that of the numbers that a pattern's group finds, or NaN if it finds none.
func median(output []byte, pattern string) float64 {
	var values []float64
	for _, m := range regexp.MustCompile(pattern).FindAllSubmatch(output, -1) {
		if v, err := strconv.ParseFloat(string(m[1]), 64); err == nil {
			values = append(values, v)
		}
	}
	if slices.Sort(values); len(values) == 0 {
		return math.NaN()
	}
	return values[len(values)/2]
}

// wholeProcesses times both programs on the reference cases, many times over, and checks that they agree.
func wholeProcesses(table io.Writer, interpreter, scratch string) error {
	const copies = 60
	program, batch := filepath.Join(scratch, "tangram.exe"), filepath.Join(scratch, "batch.jsonl")
	cases, err := exec.Command(interpreter, "-c", peerScript, "cases", referenceCases).Output()
	if err = errors.Join(err, os.WriteFile(batch, bytes.Repeat(cases, copies), 0o600), execute([]string{"CGO_ENABLED=0"}, "go", "build", "-o", program, "./app/cmd/tangram")); err != nil {
		return err
	}
	var micros [2]float64
	var ious [2][]float64
	for i, command := range [][]string{{program, "score", "--batch", batch, "--json", "--only", "iou"}, {interpreter, "-c", peerScript, "batch", batch}} {
		start := time.Now()
		out, err := exec.Command(command[0], command[1:]...).Output()
		micros[i] = float64(time.Since(start).Microseconds()) / float64(copies*bytes.Count(cases, []byte("\n")))
		for line := range bytes.Lines(out) {
			var scored struct{ IoU float64 }
			err = errors.Join(err, json.Unmarshal(line, &scored))
			ious[i] = append(ious[i], scored.IoU)
		}
		if err != nil {
			return err
		}
	}
	differ := 0
	for i := range min(len(ious[0]), len(ious[1])) / copies {
		if math.Abs(ious[0][i]-ious[1][i]) > 1e-6 {
			differ++
		}
	}
	_, err = fmt.Fprintf(table, "a line of %d, whole process\t%.2f\t%.1f\t%.0f\t(%d of the cases differ)\n", len(ious[0]), micros[0], micros[1], micros[1]/micros[0], differ)
	return err
}
