package results

import (
	"encoding/json"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// QuestionScores is a reply to a question that no workspace holds, read and judged as a run's reply is.
type QuestionScores struct{ *Scores }

// ScoreQuestion judges a raw reply.
func ScoreQuestion(q task.Quiz, reply string) QuestionScores {
	item := &Item{Item: task.Item{Task: q.Task(), Quiz: &q}}
	step := refine.Read(item.Item, model.Reply{Text: reply}, refine.Options{})

	a := &Answer{Item: item, By: &Row{Role: answers.RoleModel}, Outcome: step.Outcome, Said: step.Said, Notes: step.Notes}
	item.Kind().read(a, []refine.Step{step})
	return QuestionScores{scoresOf(a, 0)}
}

// TrainingReward is 1 for the right answer, and 0 for any other reply.
func (s QuestionScores) TrainingReward() float64 { return s.Value }

var questionLineColumns = slices.Concat(
	table[scoreLine]{{name: "id", cell: func(l scoreLine) value { return rawJSON(l.id) }}},
	scoresNamed[scoreLine]("right", "said", "correct", "paper_rule"),
	table[scoreLine]{
		{name: "training_reward", cell: func(l scoreLine) value { return number(QuestionScores{l.Scores}.TrainingReward()) }},
		{name: "outcome", cell: func(l scoreLine) value { return text(l.Answer.Outcome) }},
		{name: "notes", cell: func(l scoreLine) value { return list(l.Notes()) }},
	},
)

// AppendJSON appends the scores as a line of JSON, with the id unless that is empty.
func (s QuestionScores) AppendJSON(line []byte, id json.RawMessage) ([]byte, error) {
	line, err := questionLineColumns.appendJSON(line, scoreLine{s.Scores, id})
	return append(line, '\n'), err
}
