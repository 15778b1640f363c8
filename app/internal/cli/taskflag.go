package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// addTaskFlag is for the commands that take a truth and answers from files. Without it, an answer gives whole poses.
func addTaskFlag(c *cobra.Command, t *task.Task) {
	c.Flags().StringVar((*string)(t), "task", "",
		"take only the fields that this task asks for, such as single-pos or full")
}

func checkTaskFlag(t task.Task) error {
	if t == "" {
		return nil
	}
	if _, err := task.Parse(string(t)); err != nil {
		return err
	}
	if !results.KindOf(t).OnBoard() {
		return errors.New("this takes the tasks that place pieces; " +
			`import replies to questions with "tangram predictions"`)
	}
	return nil
}

// checkPieceCount reports a truth that cannot be an item of the task.
func checkPieceCount(t task.Task, truth []tangram.Piece) error {
	shown := t.Pieces()
	if shown != 0 && shown != len(truth) {
		return fmt.Errorf("task %s shows %d of a figure's pieces, and this truth has %d", t, shown, len(truth))
	}
	return nil
}

func readTruthFile(t task.Task, path string) ([]tangram.Piece, error) {
	truth, err := formats.ReadTruth(path)
	if err != nil {
		return nil, err
	}
	if err := checkPieceCount(t, truth); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return truth, nil
}

func readAnswerFile(t task.Task, terms task.Terms, path string, truth []tangram.Piece) (task.Answer, error) {
	data, err := formats.ReadFile(path)
	if err != nil {
		return task.Answer{}, err
	}
	return terms.Read(t, formats.Text(data), truth), nil
}
