package experiment

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// rule checks one value of an axis, which is at a path in the document, such as "shots.2".
type rule[T any] func(check *files.Checker, value T, path string)

func within[Number int | float64](least, most Number) rule[Number] {
	return func(check *files.Checker, n Number, path string) {
		check.Within(float64(n), float64(least), float64(most), path)
	}
}

func unsetOrUpTo(most float64) rule[*float64] {
	return func(check *files.Checker, n *float64, path string) {
		if n != nil {
			check.Within(*n, 0, most, path)
		}
	}
}

func oneOf[Name ~string](allowed ...Name) rule[Name] {
	return func(check *files.Checker, name Name, path string) {
		check.OneOf(string(name), path, phrase.Strings(allowed)...)
	}
}

func checkSet(check *files.Checker, set, path string) {
	check.Require(set != "", path, "a set needs a name")
}

func checkTask(check *files.Checker, t task.Task, path string) {
	_, err := task.Parse(string(t))
	check.NoError(err, path)
}

func checkPiece(check *files.Checker, piece, path string) {
	if piece != anyPiece {
		_, err := tangram.ParseKind(piece)
		check.NoError(err, path)
	}
}

func checkModel(check *files.Checker, m workspace.Model, path string) {
	if strings.HasPrefix(m.Name, string(model.Baseline)) { // a misspelt one, too, is told the baselines
		check.OneOf(m.Name, path, phrase.Strings(answers.AllBaselines())...)
		return
	}
	check.NoError(m.Validate(), path)
}

func checkJudge(check *files.Checker, judge workspace.Model, path string) {
	if judge.Name != "" {
		check.NoError(judge.Validate(), path)
	}
}

func checkFeedback(check *files.Checker, feedback refine.Feedback, path string) {
	problem := fmt.Sprintf("use iou, picture, both or none; there is no feedback %.40q", feedback)
	check.Require(slices.Contains(refine.Feedbacks(), feedback), path, problem)
}

func checkReasoning(check *files.Checker, reasoning model.Reasoning, path string) {
	check.NoError(reasoning.Validate(), path)
}

func checkPrompt(check *files.Checker, prompt Prompt, path string) {
	const longestName = 30

	isShort := utf8.RuneCountInString(prompt.Name) <= longestName
	fitsALabel := isShort && !strings.ContainsFunc(prompt.Name, unicode.IsControl)
	check.Require(fitsALabel, path+".name", fmt.Sprintf("use one line of at most %d characters", longestName))
	check.NoError(prompt.Validate(), path)
}
