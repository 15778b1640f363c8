package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type batchCase struct {
	id     json.RawMessage
	truth  []tangram.Piece
	answer task.Answer
}

// chunk is some lines of a batch, and then what is to be printed for them.
type chunk struct {
	first  int // the number of its first line
	lines  []string
	out    bytes.Buffer
	faults []error
	done   chan error
}

// scoreBatch scores chunks on every core, and prints them in order.
func (a *app) scoreBatch(c *cobra.Command, j judge, path string) error {
	in := c.InOrStdin()
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		in = f
	}
	ctx, stop := context.WithCancel(c.Context())
	defer stop()
	out, table := c.OutOrStdout(), tabwriter.NewWriter(c.OutOrStdout(), 0, 0, 2, ' ', 0)
	if !a.json {
		out = table
		fmt.Fprintln(out, "id\toutcome\tIoU")
	}
	chunks := make(chan *chunk, runtime.GOMAXPROCS(0))
	go split(ctx, in, chunks, func(k *chunk) error { return a.scoreChunk(j, k) })
	empty := true
	for k := range chunks {
		err := <-k.done
		for _, fault := range k.faults {
			a.report(c, fmt.Errorf("%s: %w", path, fault))
		}
		if _, writeErr := k.out.WriteTo(out); cmp.Or(err, writeErr) != nil {
			return fmt.Errorf("%s: %w", path, cmp.Or(err, writeErr))
		}
		empty = empty && len(k.lines)+len(k.faults) == 0
	}
	if empty {
		c.PrintErrf("tangram: %s is empty\n", path)
	}
	return cmp.Or(ctx.Err(), table.Flush())
}

func split(ctx context.Context, in io.Reader, chunks chan<- *chunk, score func(*chunk) error) {
	const size = 256
	defer close(chunks)
	lines := formats.TextLines(in)
	lines.Buffer(make([]byte, 1<<16), 8*task.MaxReply)
	for n, full := 1, true; full; n += size {
		k := &chunk{first: n, done: make(chan error, 1)}
		for len(k.lines) < size && lines.Scan() {
			k.lines = append(k.lines, lines.Text())
		}
		failure := lines.Err()
		full = len(k.lines) == size
		go func() {
			err := guard.Do(func() error { return score(k) })
			if failure != nil && !full {
				k.faults = append(k.faults, fmt.Errorf("line %d: %w", k.first+len(k.lines), failure))
			}
			k.done <- err
		}()
		select {
		case chunks <- k:
		case <-ctx.Done():
			return
		}
	}
}

func (a *app) scoreChunk(j judge, k *chunk) (err error) {
	scorer := j.newScorer() // each chunk has a goroutine of its own
	var bc batchCase
	for i := 0; i < len(k.lines) && err == nil; i++ {
		line := k.lines[i]
		if strings.TrimSpace(line) == "" {
			continue
		} else if k.first+i == 1 && strings.HasPrefix(line, "[") {
			return errors.New("line 1: this is a JSON array, and a batch has one object a line")
		}
		var fault error
		if j.task != "" || j.only == "" && a.json || !plainCase(line, &bc) { // only the general readers give notes
			bc, fault = j.readCase([]byte(line))
		}
		err = a.printCase(j, k, scorer, bc, fault, k.first+i)
	}
	return err
}

func (a *app) printCase(j judge, k *chunk, scorer *results.Scorer, bc batchCase, fault error, line int) (err error) {
	switch {
	case fault != nil:
		if k.faults = append(k.faults, fmt.Errorf("line %d: %w", line, fault)); a.json {
			err = json.NewEncoder(&k.out).Encode(inputError[json.RawMessage]{bc.id, k.faults[len(k.faults)-1].Error()})
		}
	case a.json:
		err = j.writeJSON(&k.out, scorer, bc)
	default:
		fmt.Fprintf(&k.out, "%s\t%s\t%.4f\n", strings.Trim(string(bc.id), `"`), bc.answer.Outcome, score.IoU(bc.truth, bc.answer.Pieces))
	}
	return err
}

// readCase reads a line whose answer is poses, or a raw reply as a string.
func (j judge) readCase(line []byte) (batchCase, error) {
	var fields struct{ ID, Truth, Answer json.RawMessage }
	if err := json.Unmarshal(line, &fields); err != nil || fields.Truth == nil || fields.Answer == nil {
		if !json.Valid(line) {
			_, err = formats.Poses(string(line)) // for its account of the fault
			return batchCase{}, errors.New(strings.TrimPrefix(err.Error(), "line 1, "))
		}
		return batchCase{id: fields.ID}, errors.New(`expected an object with "id", "truth" and "answer"`)
	}
	truth, err := formats.Poses(string(fields.Truth))
	if err = cmp.Or(err, j.fits(truth)); err != nil {
		return batchCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}
	var reply string
	if json.Unmarshal(fields.Answer, &reply) != nil {
		reply = string(fields.Answer)
	}
	return batchCase{fields.ID, truth, j.task.Read(reply, truth)}, nil
}
