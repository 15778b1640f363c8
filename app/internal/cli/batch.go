package cli

import (
	"bufio"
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

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/task"
)

const (
	linesPerChunk = 256
	maxLineBytes  = 8 * task.MaxReply // room for the longest reply, with every character escaped
)

// chunk is some lines of a batch, which one goroutine scores.
type chunk struct {
	firstLine int // counted from 1
	lines     []string
	// readFault is why the batch could not be read past these lines.
	readFault error

	// The output and the faults are complete once scored has given its error, which ends the batch.
	output bytes.Buffer
	faults []error
	scored chan error
}

// scoreBatch is "score --batch". It scores chunks on every core, and prints them in order.
func (cmd *scoreCommand) scoreBatch(ctx context.Context) error {
	in := cmd.stdin
	if cmd.batch != "-" {
		file, err := os.Open(cmd.batch)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	chunks := make(chan *chunk, runtime.GOMAXPROCS(0)) // which also bounds how many are scored at once
	go cmd.startChunks(ctx, in, chunks)

	table := cmd.startTable("id\toutcome\tIoU")
	var out io.Writer = table
	if cmd.json {
		out = cmd.stdout
	}
	if err := cmd.printChunks(out, chunks); err != nil {
		return fmt.Errorf("%s: %w", cmd.batch, err)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return ctx.Err()
}

// startChunks cuts the batch up, and sends each chunk on as soon as its scoring has started.
func (cmd *scoreCommand) startChunks(ctx context.Context, in io.Reader, chunks chan<- *chunk) {
	defer close(chunks)
	lines := formats.TextLines(in)
	lines.Buffer(make([]byte, 64<<10), maxLineBytes)

	for firstLine := 1; ; firstLine += linesPerChunk {
		k := readChunk(lines, firstLine)
		go func() {
			k.scored <- guard.Do(func() error { return cmd.scoreChunk(k) })
		}()

		select {
		case chunks <- k:
		case <-ctx.Done():
			return
		}
		if len(k.lines) < linesPerChunk {
			return
		}
	}
}

func readChunk(lines *bufio.Scanner, firstLine int) *chunk {
	k := &chunk{firstLine: firstLine, scored: make(chan error, 1)}
	for len(k.lines) < linesPerChunk && lines.Scan() {
		k.lines = append(k.lines, lines.Text())
	}

	if err := lines.Err(); err != nil && len(k.lines) < linesPerChunk {
		k.readFault = fmt.Errorf("line %d: %w", firstLine+len(k.lines), err)
	}
	return k
}

func (cmd *scoreCommand) printChunks(out io.Writer, chunks <-chan *chunk) error {
	empty := true
	for k := range chunks {
		scoringErr := <-k.scored
		if k.readFault != nil {
			k.faults = append(k.faults, k.readFault)
		}
		if len(k.lines) > 0 || len(k.faults) > 0 {
			empty = false
		}

		for _, fault := range k.faults {
			cmd.inputFailed(fmt.Errorf("%s: %w", cmd.batch, fault))
		}
		if _, err := k.output.WriteTo(out); err != nil {
			return err
		}
		if scoringErr != nil {
			return scoringErr
		}
	}

	if empty {
		cmd.notef("tangram: %s is empty", cmd.batch)
	}
	return nil
}

func (cmd *scoreCommand) scoreChunk(k *chunk) error {
	scorer := &results.Scorer{Dilate: cmd.dilate}
	// The quick reader knows no tasks or terms, and gives none of the notes that a whole JSON line holds.
	tryQuick := cmd.task == "" && cmd.terms.Plain() == task.Terms{} && (cmd.onlyIoU() || !cmd.json)

	var c scoreCase
	for i, line := range k.lines {
		number := k.firstLine + i
		if strings.TrimSpace(line) == "" {
			continue
		}
		if number == 1 && strings.HasPrefix(line, "[") {
			return errors.New("line 1: this is a JSON array, and a batch has one object a line")
		}

		var fault error
		if !tryQuick || !readCaseQuickly(line, &c) {
			c, fault = readCase(cmd.asking, line)
		}

		var err error
		if fault != nil {
			err = cmd.addFault(k, c.id, fmt.Errorf("line %d: %w", number, fault))
		} else {
			err = cmd.addScores(k, scorer, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (cmd *scoreCommand) addFault(k *chunk, id json.RawMessage, fault error) error {
	k.faults = append(k.faults, fault)
	if !cmd.json {
		return nil
	}
	return printJSON(&k.output, errorLine[json.RawMessage]{ID: id, Error: fault.Error()})
}

func (cmd *scoreCommand) addScores(k *chunk, scorer *results.Scorer, c scoreCase) error {
	if cmd.json {
		return cmd.printCaseJSON(&k.output, scorer, c)
	}

	id := strings.Trim(string(c.id), `"`)
	_, err := fmt.Fprintf(&k.output, "%s\t%s\t%.4f\n", id, c.answer.Outcome, c.iou())
	return err
}

// batchLine leaves each field unread, so that a fault in one does not lose the id.
type batchLine struct {
	ID, Truth, Answer json.RawMessage
	Task, Frame, Form json.RawMessage
	ImageSize         json.RawMessage `json:"image_size"`
}

// askingOver lays what the line says of how it was asked over what the flags say.
func (l batchLine) askingOver(flags asking) (asking, error) {
	a := flags
	err := cmp.Or(
		override(&a.task, l.Task, "task must be a text"),
		override(&a.terms.Frame, l.Frame, "frame must be a text"),
		override(&a.terms.Form, l.Form, "form must be a text"),
		override(&a.terms.ImageSize, l.ImageSize, "image_size must be a whole number"),
	)
	if err != nil {
		return asking{}, err
	}
	return a, a.check()
}

// override leaves a setting as it is if the field is missing, null or empty.
func override[T comparable](setting *T, field json.RawMessage, fault string) error {
	var own T
	if field != nil && json.Unmarshal(field, &own) != nil {
		return errors.New(fault)
	}
	*setting = cmp.Or(own, *setting)
	return nil
}

// readCase reads a line whose answer is poses, or a raw reply as a string. With an error, it gives the id if it can.
func readCase(flags asking, line string) (scoreCase, error) {
	var fields batchLine
	err := json.Unmarshal([]byte(line), &fields)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		return scoreCase{}, syntaxFault(line, err)
	}
	if err != nil || fields.Truth == nil || fields.Answer == nil {
		return scoreCase{id: fields.ID}, errors.New(`expected an object with "id", "truth" and "answer"`)
	}

	asked, err := fields.askingOver(flags)
	if err != nil {
		return scoreCase{id: fields.ID}, err
	}

	truth, err := formats.Poses(string(fields.Truth))
	if err != nil {
		return scoreCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}
	if err := checkPieceCount(asked.task, truth); err != nil {
		return scoreCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}

	var reply string
	if err := json.Unmarshal(fields.Answer, &reply); err != nil {
		reply = string(fields.Answer)
	}
	answer := asked.terms.Read(asked.task, reply, truth)
	return scoreCase{asking: asked, id: fields.ID, truth: truth, answer: answer}, nil
}

// syntaxFault prefers the account that a pose file's reader gives of a line that is no JSON, which has the column.
func syntaxFault(line string, decoderFault error) error {
	_, fault := formats.Poses(line)
	if fault == nil {
		return decoderFault
	}
	return errors.New(strings.TrimPrefix(fault.Error(), "line 1, "))
}
