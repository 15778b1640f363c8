package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/record"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// judge holds the options by which answers are read and scored.
type judge struct {
	task   task.Task
	dilate int
	only   string
	// tiler is nil where the nearest tiling is not worth its time: in a batch without a task.
	tiler *record.Tiler
}

type scoreLine struct {
	ID json.RawMessage `json:"id,omitempty"`
	score.Score
	Nearest  *record.Nearest `json:"nearest,omitempty"`
	Failures []string        `json:"failures"`
	Outcome  score.Outcome   `json:"outcome"`
	Answer   *record.Poses   `json:"answer"`
	Notes    []string        `json:"notes"`
}

type iouLine struct {
	ID      json.RawMessage `json:"id,omitempty"`
	IoU     float64         `json:"iou"`
	Outcome score.Outcome   `json:"outcome"`
}

func (a *app) scoreCommand() *cobra.Command {
	var j judge
	var batch string
	c := &cobra.Command{
		Use: "score TRUTH ANSWER | --batch FILE", Short: "Score an answer file, or a model's raw reply, against a figure",
		Example: "  tangram score cat.json reply.txt --task full\n  tangram score --batch cases.jsonl --json --only iou",
		Args: func(c *cobra.Command, args []string) error {
			if batch != "" {
				return errors.Join(j.check(), cobra.ExactArgs(0)(c, args))
			}
			return errors.Join(j.check(), cobra.ExactArgs(2)(c, args))
		},
		RunE: working(func(c *cobra.Command, args []string) error {
			if batch == "" || j.task != "" {
				j.tiler = &record.Tiler{}
			}
			if batch != "" {
				return a.scoreBatch(c, j, batch)
			}
			return a.scoreFiles(c, j, args[0], args[1])
		}),
	}
	taskFlag(c, &j.task)
	dilateFlag(c, &j.dilate)
	c.Flags().StringVar(&batch, "batch", "", `score lines of {"id", "truth", "answer"} from this file, or - for standard input`)
	c.Flags().StringVar(&j.only, "only", "", `"iou" skips the other scores`)
	return c
}

func taskFlag(c *cobra.Command, t *task.Task) {
	c.Flags().StringVar((*string)(t), "task", "", "take only the fields that this task asks for, such as single-pos or full")
}

func (j judge) check() error {
	if j.task != "" {
		if _, err := task.Parse(string(j.task)); err != nil {
			return err
		} else if j.task.IsQuiz() {
			return errors.New("this takes the tasks that place pieces; import replies to questions with \"tangram predictions\"")
		}
	}
	if j.only != "" && j.only != "iou" {
		return errors.New(`--only takes "iou"`)
	}
	return checkDilate(j.dilate)
}

// fits reports a truth that cannot be an item of the task.
func (j judge) fits(truth []tangram.Piece) error {
	if want := j.task.Pieces(); want != 0 && want != len(truth) {
		return fmt.Errorf("task %s shows %d of a figure's pieces, and this truth has %d", j.task, want, len(truth))
	}
	return nil
}

func (j judge) readTruth(path string) ([]tangram.Piece, error) {
	truth, err := formats.ReadTruth(path)
	if err == nil {
		if err = j.fits(truth); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}
	return truth, err
}

func (j judge) readAnswer(path string, truth []tangram.Piece) (task.Answer, error) {
	data, err := formats.ReadFile(path)
	return j.task.Read(formats.Text(data), truth), err
}

func (j judge) encode(out *json.Encoder, id json.RawMessage, truth []tangram.Piece, answer task.Answer) error {
	if j.only != "" {
		return out.Encode(iouLine{id, score.IoU(truth, answer.Pieces), answer.Outcome})
	}
	return out.Encode(j.line(id, truth, answer))
}

func (j judge) line(id json.RawMessage, truth []tangram.Piece, answer task.Answer) scoreLine {
	line := scoreLine{ID: id, Score: score.Of(truth, answer.Pieces, j.dilate), Outcome: answer.Outcome, Answer: record.PosesOf(answer.Pieces), Notes: append([]string{}, answer.Notes...)}
	if line.Failures = score.Diagnose(truth, answer.Pieces, line.Score).Names(); j.tiler != nil {
		line.Nearest = j.tiler.Nearest(truth, j.task, answer.Pieces)
	}
	return line
}

func (a *app) scoreFiles(c *cobra.Command, j judge, truthPath, answerPath string) error {
	truth, err := j.readTruth(truthPath)
	if err != nil {
		return err
	}
	answer, err := j.readAnswer(answerPath, truth)
	if err != nil {
		return err
	}
	if a.json {
		return j.encode(json.NewEncoder(c.OutOrStdout()), nil, truth, answer)
	}
	return printScore(c.OutOrStdout(), j.line(nil, truth, answer))
}

func printScore(w io.Writer, s scoreLine) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "outcome\t%s\nIoU\t%.4f\nraster IoU\t%.4f\noverlap\t%s\nmean piece IoU\t%.4f\nHausdorff\t%s\nsolved\t%t\n",
		s.Outcome, s.IoU, s.RasterIoU, orDash(s.Overlap), s.MeanPieceIoU, orDash(s.Hausdorff), s.Solved)
	if len(s.Failures) > 0 {
		fmt.Fprintf(table, "failures\t%s\n", strings.Join(s.Failures, ", "))
	}
	if n := s.Nearest; n != nil && n.Tiling > 1 {
		s.Pieces, s.Notes = n.Pieces, append(s.Notes, fmt.Sprintf("the errors below are against the nearest of %d valid tilings, where the mean piece IoU is %.4f", n.Tilings, n.MeanPieceIoU))
	}
	for _, note := range s.Notes {
		fmt.Fprintf(table, "note\t%s\n", note)
	}
	fmt.Fprintln(table, "\npiece\tIoU\tposition\tangle\tsize\tinside\tflip")
	for _, p := range s.Pieces {
		flip := "-"
		if p.FlipError != nil && *p.FlipError {
			flip = "wrong"
		}
		fmt.Fprintf(table, "%s\t%.4f\t%s\t%s\t%s\t%s\t%s\n", p.Kind, p.IoU, orDash(p.PosError), orDash(p.AngleError), orDash(p.SizeError), orDash(p.Inside), flip)
	}
	return table.Flush()
}

func orDash(v *float64) string {
	if v == nil {
		return "-"
	}
	return fmt.Sprintf("%.4f", *v)
}
