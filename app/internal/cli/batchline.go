package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/formats"
)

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

// readCase reads a line whose truth and answer are poses, or strings that hold them, as a raw reply does. With an
// error, it gives the id if it can.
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

	if asked.task.IsQuiz() {
		return readQuestionCase(asked, fields)
	}

	truth, err := formats.Poses(textOf(fields.Truth))
	if err != nil {
		return scoreCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}
	if err := checkPieceCount(asked.task, truth); err != nil {
		return scoreCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}

	answer := asked.terms.Read(asked.task, textOf(fields.Answer), truth)
	return scoreCase{asking: asked, id: fields.ID, truth: truth, answer: answer}, nil
}

func readQuestionCase(asked asking, fields batchLine) (scoreCase, error) {
	quiz, err := items.QuestionFromTruth(asked.task, textOf(fields.Truth))
	if err != nil {
		return scoreCase{id: fields.ID}, fmt.Errorf("truth: %w", err)
	}
	return scoreCase{asking: asked, id: fields.ID, question: &questionCase{quiz, textOf(fields.Answer)}}, nil
}

// textOf returns what a JSON string holds, and any other value as it is written.
func textOf(field json.RawMessage) string {
	var text string
	if isStructure := field[0] == '{' || field[0] == '['; isStructure || json.Unmarshal(field, &text) != nil {
		return string(field)
	}
	return text
}

// syntaxFault prefers the account that a pose file's reader gives of a line that is no JSON, which has the column.
func syntaxFault(line string, decoderFault error) error {
	_, fault := formats.Poses(line)
	if fault == nil {
		return decoderFault
	}
	return errors.New(strings.TrimPrefix(fault.Error(), "line 1, "))
}
