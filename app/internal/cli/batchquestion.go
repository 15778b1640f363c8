package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// questionCase is what a batch's line has in place of pieces, if its task asks a question.
type questionCase struct {
	task.Quiz
	reply string
}

// printQuestion writes a whole line or nothing.
func (cmd *scoreCommand) printQuestion(w io.Writer, c scoreCase) error {
	s := results.ScoreQuestion(c.question.Quiz, c.question.reply)
	switch {
	case !cmd.json:
		return printQuestionRow(w, strings.Trim(string(c.id), `"`), s)
	case cmd.only == onlyIoU:
		return errors.New("a question has no IoU: use --only training_reward")
	case cmd.only == onlyReward:
		return printJSON(w, rewardLine{ID: c.id, Reward: s.TrainingReward(), Outcome: s.Answer.Outcome})
	}

	line, err := s.AppendJSON(nil, c.id)
	if err != nil {
		return err
	}
	_, err = w.Write(line)
	return err
}

func printQuestionRow(w io.Writer, id string, s results.QuestionScores) error {
	verdict := "wrong"
	if s.Solved {
		verdict = "right"
	}
	_, err := fmt.Fprintf(w, "%s\t%s\t%s\n", id, s.Answer.Outcome, verdict)
	return err
}
