package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 8*task.MaxReply)
	out := bufio.NewWriter(c.OutOrStdout())
	encoder, table := json.NewEncoder(out), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if !a.json {
		fmt.Fprintln(table, "id\toutcome\tIoU")
	}
	n := 1
	for ; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if n == 1 && bytes.HasPrefix(lines.Bytes(), []byte("[")) {
			return fmt.Errorf("%s: line 1: this is a JSON array, and a batch has one object a line", path)
		}
		bc, err := j.readCase(lines.Bytes())
		switch {
		case err != nil:
			err = a.badCase(c, encoder, bc.id, fmt.Errorf("%s: line %d: %w", path, n, err))
		case a.json:
			err = j.encode(encoder, bc.id, bc.truth, bc.answer)
		default:
			fmt.Fprintf(table, "%s\t%s\t%.4f\n", strings.Trim(string(bc.id), `"`), bc.answer.Outcome, score.IoU(bc.truth, bc.answer.Pieces))
		}
		if err := cmp.Or(err, c.Context().Err()); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		a.report(c, fmt.Errorf("%s: line %d: %w", path, n, err))
	}
	if n == 1 && !a.failed {
		c.PrintErrf("tangram: %s is empty\n", path)
	}
	return cmp.Or(table.Flush(), out.Flush())
}

func (a *app) badCase(c *cobra.Command, out *json.Encoder, id json.RawMessage, err error) error {
	if a.report(c, err); !a.json {
		return nil
	}
	return out.Encode(inputError[json.RawMessage]{id, err.Error()})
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
