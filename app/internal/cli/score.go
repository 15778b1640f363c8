package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results"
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
	// skipNearest is set where the nearest tiling is not worth its time: in a batch without a task.
	skipNearest bool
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
			j.skipNearest = batch != "" && j.task == ""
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

func (j judge) newScorer() *results.Scorer {
	return &results.Scorer{Task: j.task, Dilate: j.dilate, SkipNearest: j.skipNearest}
}

// writeJSON writes a case's line, with all its scores or only the IoU.
func (j judge) writeJSON(w io.Writer, scorer *results.Scorer, c batchCase) error {
	if j.only != "" {
		return json.NewEncoder(w).Encode(iouLine{c.id, score.IoU(c.truth, c.answer.Pieces), c.answer.Outcome})
	}
	line, err := scorer.Score(c.truth, c.answer).AppendJSON(nil, c.id)
	if err != nil {
		return err
	}
	_, err = w.Write(line)
	return err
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
		return j.writeJSON(c.OutOrStdout(), j.newScorer(), batchCase{truth: truth, answer: answer})
	}
	return printScore(c.OutOrStdout(), j.newScorer().Score(truth, answer))
}

func printScore(w io.Writer, s *results.Scores) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "outcome\t%s\n", s.Answer.Outcome)
	for _, r := range s.Readings() {
		fmt.Fprintf(table, "%s\t%s\n", r.Label, r.Text)
	}
	for _, note := range s.Answer.Notes {
		fmt.Fprintf(table, "note\t%s\n", note)
	}

	pieces := s.Exact.Pieces
	if n := s.Nearest(); n != nil && n.Tiling > 1 {
		pieces = n.Pieces
		fmt.Fprintf(table, "note\tthe errors below are against the nearest of %d valid tilings, "+
			"where the mean piece IoU is %.4f\n", n.Tilings, n.MeanPieceIoU)
	}
	fmt.Fprintln(table, "\npiece\tIoU\tposition\tangle\tsize\tinside\tflip")
	for _, p := range pieces {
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
