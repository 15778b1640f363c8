package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/task"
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
	)
	if err != nil {
		return asking{}, err
	}

	// Release 1 let a line keep an image_size of its own, in any form. Only an answer in pixels depends on it.
	sized, err := a.withImageSize(l.ImageSize)
	if err != nil && a.terms.Frame != task.PixelFrame {
		return a, a.check()
	}
	return sized, err
}

// withImageSize also takes 512.0 and "512", as a table of numbers may be saved.
func (a asking) withImageSize(field json.RawMessage) (asking, error) {
	const fault = "image_size must be a whole number"

	number := json.Number(strconv.Itoa(a.terms.ImageSize))
	if err := override(&number, field, fault); err != nil {
		return asking{}, err
	}
	side, err := number.Float64()
	if err != nil || side != float64(int32(side)) {
		return asking{}, errors.New(fault)
	}

	a.terms.ImageSize = cmp.Or(int(side), a.terms.ImageSize)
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
