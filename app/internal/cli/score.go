package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type scoreCommand struct {
	*app
	asking
	dilate      int
	batch, only string
	tilings     results.RecentTilings
}

// asking is what an answer was asked for, and in which terms.
type asking struct {
	task  task.Task
	terms task.Terms
}

func (a asking) check() error {
	if a.task.IsQuiz() {
		return a.terms.Validate()
	}
	return cmp.Or(checkTaskFlag(a.task), a.terms.Validate())
}

// scoreCase is an answer with its truth. Only a line of a batch has an id.
type scoreCase struct {
	asking
	id     json.RawMessage
	truth  []tangram.Piece
	answer task.Answer
	// question takes the place of the truth and the answer, under a task that asks one.
	question *questionCase
}

func (c scoreCase) iou() float64 { return score.IoU(c.truth, c.answer.Pieces) }

// iouLine is what --only iou prints. It passes the table of scores by, since that measures every piece.
type iouLine struct {
	ID      json.RawMessage `json:"id,omitempty"`
	IoU     float64         `json:"iou"`
	Outcome score.Outcome   `json:"outcome"`
}

// rewardLine is what --only training_reward prints.
type rewardLine struct {
	ID      json.RawMessage `json:"id,omitempty"`
	Reward  float64         `json:"training_reward"`
	Outcome score.Outcome   `json:"outcome"`
}

// The scores that --only takes.
const (
	onlyIoU    = "iou"
	onlyReward = "training_reward"
)

func newScoreCommand(a *app) *cobra.Command {
	cmd := &scoreCommand{app: a}
	c := &cobra.Command{
		Use:   "score TRUTH ANSWER | --batch FILE",
		Short: "Score an answer file, or a model's raw reply, against a figure",
		Example: "  tangram score cat.json reply.txt --task full\n" +
			"  tangram score cat.json reply.txt --task full --frame pixels --form corners\n" +
			"  tangram score --batch cases.jsonl --json --only iou\n" +
			"  trainer | tangram score --batch - --json --task full --only training_reward",
		Args: cmd.checkFlagsAndArgs,
		RunE: work(cmd.run),
	}

	addTaskFlag(c, &cmd.task)
	c.Flags().StringVar((*string)(&cmd.terms.Frame), "frame", string(task.CanvasFrame),
		"the answer's coordinates: canvas, unit, pixels, permille or permille-yx")
	c.Flags().StringVar((*string)(&cmd.terms.Form), "form", string(task.PoseForm),
		"how the answer writes a piece: pose or corners")
	c.Flags().IntVar(&cmd.terms.ImageSize, "image-size", tangram.ImageSide, "the image's side, for answers in pixels")
	addDilateFlag(c, &cmd.dilate)
	c.Flags().StringVar(&cmd.batch, "batch", "",
		`score lines of {"id", "truth", "answer"} from this file, or - for standard input`)
	c.Flags().StringVar(&cmd.only, "only", "", `"iou" or "training_reward" skips the other scores`)
	return c
}

func (cmd *scoreCommand) checkFlagsAndArgs(c *cobra.Command, args []string) error {
	files := 2
	if cmd.batch != "" {
		files = 0
	}
	return errors.Join(cmd.checkFlags(), cobra.ExactArgs(files)(c, args))
}

func (cmd *scoreCommand) checkFlags() error {
	if err := cmd.check(); err != nil {
		return err
	}
	if cmd.batch == "" && cmd.task.IsQuiz() {
		return errors.New(`replies to questions are scored with --batch, or imported with "tangram predictions"`)
	}
	if !slices.Contains([]string{"", onlyIoU, onlyReward}, cmd.only) {
		return errors.New(`--only takes "iou" or "training_reward"`)
	}
	if cmd.only == onlyReward && (!cmd.json || cmd.batch == "" && cmd.task == "") {
		return errors.New("--only training_reward needs --json and a task")
	}
	return checkDilateFlag(cmd.dilate)
}

func (cmd *scoreCommand) run(ctx context.Context, args []string) error {
	if cmd.batch != "" {
		return cmd.scoreBatch(ctx)
	}

	truth, err := readTruthFile(cmd.task, args[0])
	if err != nil {
		return err
	}
	answer, err := readAnswerFile(cmd.task, cmd.terms, args[1], truth)
	if err != nil {
		return err
	}

	c := scoreCase{asking: cmd.asking, truth: truth, answer: answer}
	if cmd.json {
		return cmd.printCaseJSON(cmd.stdout, c)
	}
	return printScoreTable(cmd.stdout, cmd.score(c))
}

func (cmd *scoreCommand) score(c scoreCase) *results.Scores {
	scorer := results.Scorer{Task: c.task, Terms: c.terms, Dilate: cmd.dilate, Tilings: &cmd.tilings}
	// The nearest tiling is not worth its time in a batch without a task.
	scorer.SkipNearest = cmd.batch != "" && c.task == ""
	return scorer.Score(c.truth, c.answer)
}

// printCaseJSON writes a whole line or nothing.
func (cmd *scoreCommand) printCaseJSON(w io.Writer, c scoreCase) error {
	switch {
	case cmd.only == onlyIoU:
		return printJSON(w, iouLine{ID: c.id, IoU: c.iou(), Outcome: c.answer.Outcome})
	case cmd.only == onlyReward && c.task == "":
		return errors.New(`training_reward needs a task: give --task, or "task" in the line`)
	case cmd.only == onlyReward:
		return printJSON(w, rewardLine{ID: c.id, Reward: cmd.score(c).TrainingReward(), Outcome: c.answer.Outcome})
	}

	line, err := cmd.score(c).AppendJSON(nil, c.id)
	if err != nil {
		return err
	}
	_, err = w.Write(line)
	return err
}

func printScoreTable(w io.Writer, s *results.Scores) error {
	table := newTable(w)
	fmt.Fprintf(table, "outcome\t%s\n", s.Answer.Outcome)
	for _, r := range s.Readings() {
		fmt.Fprintf(table, "%s\t%s\n", r.Label, r.Text)
	}
	for _, note := range s.Notes() {
		fmt.Fprintf(table, "note\t%s\n", note)
	}

	pieces := s.Exact.Pieces
	if nearest := s.Nearest(); nearest != nil && nearest.Tiling > 1 { // the first is the stored one
		pieces = nearest.Pieces
		fmt.Fprintf(table, "note\tthe errors below are against the nearest of %d valid tilings, "+
			"where the mean piece IoU is %.4f\n", nearest.Tilings, nearest.MeanPieceIoU)
	}

	inCorners := s.Answer.By.InCorners()
	head := "\npiece\tIoU\tposition\tangle\tsize\tinside\tflip"
	if inCorners {
		head += "\tdeformation"
	}
	fmt.Fprintln(table, head)
	for _, p := range pieces {
		flip := "-"
		if p.FlipError != nil && *p.FlipError {
			flip = "wrong"
		}
		fmt.Fprintf(table, "%s\t%.4f\t%s\t%s\t%s\t%s\t%s",
			p.Kind, p.IoU, orDash(p.PosError), orDash(p.AngleError), orDash(p.SizeError), orDash(p.Inside), flip)
		if inCorners {
			fmt.Fprintf(table, "\t%s", orDash(p.Deformation))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func orDash(v *float64) string {
	if v == nil {
		return "-"
	}
	return fmt.Sprintf("%.4f", *v)
}
