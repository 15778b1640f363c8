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
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"
)

//go:embed peer.py
var peerScript string

const referenceCases = "core/score/testdata/score-cases.jsonl"

func compareWithShapely() error {
	python, err := pythonWithShapely()
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "exact IoU\tours, µs\tShapely, µs\ttimes as fast\tour allocations")
	inMemoryErr := timeInMemory(table, python)
	processErr := timeWholeProcesses(table, python)
	flushErr := table.Flush()
	return errors.Join(inMemoryErr, processErr, flushErr)
}

// pythonWithShapely returns an interpreter, after installing Shapely from PyPI into the user's cache if need be.
func pythonWithShapely() (string, error) {
	for _, python := range []string{"python3", cachedPython("shapely")} {
		if succeeds(python, "-c", "import shapely; shapely.union_all") {
			return python, nil
		}
	}
	return installPython("shapely", "shapely>=2")
}

// timeInMemory times the two sides by turns and takes the median of each, since a shared machine's speed drifts.
func timeInMemory(table io.Writer, python string) error {
	const turns = 9
	var ourOutput, theirOutput []byte
	for range turns {
		output, err := outputOf(".", "go", "test", "-run", "^$", "-bench", "^BenchmarkIoU$",
			"-benchtime", "0.5s", "-benchmem", "./core/score")
		if err != nil {
			return err
		}
		ourOutput = append(ourOutput, output...)

		output, err = outputOf(".", python, "-c", peerScript, "time", referenceCases)
		if err != nil {
			return err
		}
		theirOutput = append(theirOutput, output...)
	}

	for _, pieces := range []string{"7", "1"} {
		ourFigure := `BenchmarkIoU/` + pieces + `_.*\s(\S+) `
		ourMicros := median(ourOutput, ourFigure+"ns/op") / 1000
		allocations := median(ourOutput, ourFigure+"allocs/op")
		theirMicros := median(theirOutput, `(?m)^`+pieces+` (\S+)`)
		fmt.Fprintf(table, "%s against %[1]s\t%.2f\t%.1f\t%.0f\t%.0f\n",
			pieces, ourMicros, theirMicros, theirMicros/ourMicros, allocations)
	}
	return nil
}

// median is that of the numbers that a pattern's group finds, or NaN if it finds none.
func median(output []byte, pattern string) float64 {
	var values []float64
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(output, -1) {
		if value, err := strconv.ParseFloat(string(match[1]), 64); err == nil {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return math.NaN()
	}

	slices.Sort(values)
	return values[len(values)/2]
}

// timeWholeProcesses times both programs on the reference cases, many times over, and checks that they agree.
func timeWholeProcesses(table io.Writer, python string) error {
	const copies = 60
	scratch, err := os.MkdirTemp("", "tangram-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	cases, err := outputOf(".", python, "-c", peerScript, "cases", referenceCases)
	if err != nil {
		return err
	}
	batch := filepath.Join(scratch, "batch.jsonl")
	if err := os.WriteFile(batch, bytes.Repeat(cases, copies), 0o600); err != nil {
		return err
	}
	tangram := filepath.Join(scratch, executable("tangram"))
	if err := execute(withoutCgo, "go", "build", "-o", tangram, "./app/cmd/tangram"); err != nil {
		return err
	}

	ours, err := timeBatch(tangram, "score", "--batch", batch, "--json", "--only", "iou")
	if err != nil {
		return err
	}
	theirs, err := timeBatch(python, "-c", peerScript, "batch", batch)
	if err != nil {
		return err
	}

	differing := 0
	for i := range min(len(ours.ious), len(theirs.ious)) / copies {
		if math.Abs(ours.ious[i]-theirs.ious[i]) > 1e-6 {
			differing++
		}
	}
	_, err = fmt.Fprintf(table, "a line of %d, whole process\t%.2f\t%.1f\t%.0f\t(%d of the cases differ)\n",
		len(ours.ious), ours.microsPerLine, theirs.microsPerLine, theirs.microsPerLine/ours.microsPerLine, differing)
	return err
}

type scoredBatch struct {
	ious          []float64
	microsPerLine float64
}

// timeBatch runs a command that prints a line of JSON with an IoU for each case.
func timeBatch(command ...string) (scoredBatch, error) {
	start := time.Now()
	output, err := outputOf(".", command...)
	elapsed := time.Since(start)
	if err != nil {
		return scoredBatch{}, err
	}

	var batch scoredBatch
	for line := range bytes.Lines(output) {
		var scored struct{ IoU float64 }
		if err := json.Unmarshal(line, &scored); err != nil {
			return scoredBatch{}, err
		}
		batch.ious = append(batch.ious, scored.IoU)
	}
	batch.microsPerLine = float64(elapsed.Microseconds()) / float64(len(batch.ious))
	return batch, nil
}
