package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/task"
)

const (
	linesPerChunk = 256
	maxLineBytes  = 8 * task.MaxReply // room for the longest reply, with every character escaped
)

var errArray = errors.New("this is a JSON array, and a batch has one object a line")

// numberedLine is a line of a batch, or why it could not be read. Lines count from 1.
type numberedLine struct {
	number int
	text   string
	fault  error
}

// chunk is some lines of a batch, which one goroutine scores.
type chunk struct {
	lines []numberedLine

	// The output and the faults are complete once scored has given its error, which ends the batch.
	output bytes.Buffer
	faults []error
	scored chan error
}

// scoreBatch is "score --batch". It scores chunks on every core, and prints them in order.
func (cmd *scoreCommand) scoreBatch(ctx context.Context) error {
	in := cmd.stdin
	if !cmd.isPiped() {
		file, err := os.Open(cmd.batch)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}

	// A batch keeps almost nothing, so at the usual pace its tiny heap would be collected all the time.
	usualPace := debug.SetGCPercent(400)
	defer debug.SetGCPercent(usualPace)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	chunks := make(chan *chunk, runtime.GOMAXPROCS(0)) // which also bounds how many are scored at once
	go cmd.startChunks(ctx, in, chunks)

	if err := cmd.printChunks(ctx, chunks); err != nil {
		return fmt.Errorf("%s: %w", cmd.batch, err)
	}
	return ctx.Err()
}

func (cmd *scoreCommand) isPiped() bool { return cmd.batch == "-" }

// beforeReading calls a function whenever more input is about to be waited for.
type beforeReading struct {
	io.Reader
	call func()
}

func (r beforeReading) Read(p []byte) (int, error) {
	r.call()
	return r.Reader.Read(p)
}

// startChunks cuts the batch up, and sends each chunk on as soon as its scoring has started. No line waits for a
// later one, since the writer of a pipe may be waiting for its score.
func (cmd *scoreCommand) startChunks(ctx context.Context, in io.Reader, chunks chan<- *chunk) {
	defer close(chunks)

	var waiting []numberedLine
	start := func() {
		if len(waiting) == 0 {
			return
		}
		k := &chunk{lines: waiting, scored: make(chan error, 1)}
		waiting = nil

		go func() { k.scored <- cmd.scoreChunk(k) }()
		select {
		case chunks <- k:
		case <-ctx.Done():
		}
	}
	if cmd.isPiped() {
		in = beforeReading{in, start}
	}

	number := 0
	for text, fault := range formats.TextLines(in, maxLineBytes) {
		if ctx.Err() != nil {
			return
		}

		number++
		waiting = append(waiting, numberedLine{number, text, fault})
		if len(waiting) == linesPerChunk {
			start()
		}
	}
	start()
}

func (cmd *scoreCommand) printChunks(ctx context.Context, chunks <-chan *chunk) error {
	table := cmd.startTable("id\toutcome\tIoU")
	var out io.Writer = table
	if cmd.json {
		out = cmd.stdout
	}

	for printed := 0; ; printed++ {
		var k *chunk
		select {
		case k = <-chunks:
		case <-ctx.Done(): // the input may never end
			return table.Flush()
		}

		if k == nil && printed == 0 {
			cmd.notef("tangram: %s is empty", cmd.batch)
		}
		if k == nil {
			return table.Flush()
		}
		if err := cmd.printChunk(out, k); err != nil {
			return err
		}

		if cmd.isPiped() {
			if err := table.Flush(); err != nil {
				return err
			}
		}
	}
}

func (cmd *scoreCommand) printChunk(out io.Writer, k *chunk) error {
	scoringErr := <-k.scored
	for _, fault := range k.faults {
		cmd.inputFailed(fmt.Errorf("%s: %w", cmd.batch, fault))
	}

	if _, err := k.output.WriteTo(out); err != nil {
		return err
	}
	return scoringErr
}

func (cmd *scoreCommand) scoreChunk(k *chunk) error {
	var c scoreCase
	for _, line := range k.lines {
		if line.fault == nil && strings.TrimSpace(line.text) == "" {
			continue
		}
		// Each line of a saved array would be a fault of its own. A pipe goes on, whatever it is sent.
		if line.number == 1 && strings.HasPrefix(line.text, "[") && !cmd.isPiped() {
			return fmt.Errorf("line 1: %w", errArray)
		}

		c.id = nil
		fault := guard.Do(func() error { return cmd.scoreLine(&k.output, line, &c) })
		if fault == nil {
			continue
		}
		if err := cmd.addFault(k, c.id, fmt.Errorf("line %d: %w", line.number, fault)); err != nil {
			return err
		}
	}
	return nil
}

// scoreLine reads a line into a case, whose memory it reuses, and prints its scores.
func (cmd *scoreCommand) scoreLine(out io.Writer, line numberedLine, c *scoreCase) error {
	switch {
	case errors.Is(line.fault, formats.ErrLongLine):
		return fmt.Errorf("%w; the limit is %d MiB", line.fault, maxLineBytes>>20)
	case line.fault != nil:
		return line.fault
	case strings.HasPrefix(line.text, "["):
		return errArray
	}

	if fault := cmd.readLine(line.text, c); fault != nil {
		return fault
	}
	if c.question != nil {
		return cmd.printQuestion(out, *c)
	}
	if cmd.json {
		return cmd.printCaseJSON(out, *c)
	}
	id := strings.Trim(string(c.id), `"`)
	_, err := fmt.Fprintf(out, "%s\t%s\t%.4f\n", id, c.answer.Outcome, c.iou())
	return err
}

// readLine tries the quickest reader first.
func (cmd *scoreCommand) readLine(line string, c *scoreCase) (fault error) {
	// That one knows no tasks or terms, and gives none of the notes that a whole JSON line holds.
	wantsOnlyIoU := cmd.task == "" && cmd.terms.Plain() == task.Terms{} && (cmd.only == onlyIoU || !cmd.json)
	if wantsOnlyIoU && readCaseQuickly(line, c) || readReplyQuickly(cmd.asking, line, c) {
		return nil
	}

	*c, fault = readCase(cmd.asking, line)
	return fault
}

func (cmd *scoreCommand) addFault(k *chunk, id json.RawMessage, fault error) error {
	k.faults = append(k.faults, fault)
	if !cmd.json {
		return nil
	}
	return printJSON(&k.output, errorLine[json.RawMessage]{ID: id, Error: fault.Error()})
}
