package study

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/task"
)

var plainName = regexp.MustCompile(`^[A-Za-z][\w-]{0,39}$`)

func checkTask(check *files.Checker, t task.Task, path string) {
	_, err := task.Parse(string(t))
	check.NoError(err, path)
}

func (p *Protocol) checkSettings(check *files.Checker) {
	knownDesign := p.Design == betweenParticipants || p.Design == withinParticipants
	knownDifficulty := p.Difficulty == "" || slices.Contains(solver.Difficulties(), p.Difficulty)

	check.Require(plainName.MatchString(p.Name), "name", "give a short name of letters, digits and hyphens")
	check.Require(strings.TrimSpace(p.Consent) != "", "consent", "a study needs a consent text")
	check.Require(knownDesign, "design", "must be between or within")
	check.Require(knownDifficulty, "difficulty", "must be easy, medium or hard")
	check.Require(p.Vary == "" || p.Vary == noChange || slices.Contains(changes, p.Vary), "vary",
		"use none, free, jittered, rotated, mirrored or rescaled")
	check.Require(len(p.Conditions) > 0, "conditions", "name at least one")
	check.Require(len(p.Blocks) > 0, "blocks", "name at least one")
	checkTask(check, p.Practice.Task, "practice.task")
	check.Require(!p.Practice.Task.IsQuiz(), "practice.task", "practice is with pieces")
}

const mostSeconds = 3600

func (p *Protocol) checkNumbers(check *files.Checker) {
	check.IntWithin(p.Feedback.Submissions, 1, 100, "feedback.submissions")
	check.Within(p.Feedback.Threshold, 0, 1, "feedback.threshold")
	check.Within(p.Aids.RotationStep, 0, 90, "aids.rotation_step")
	check.Within(p.TimeLimit, 0, mostSeconds, "time_limit")
	check.Within(p.TimeWarning, 0, mostSeconds, "time_warning")
	check.Within(p.Display.Offset, 0, 3, "display.offset")
	check.IntWithin(p.Participants, 0, MaxRehearsed, "participants")
	check.IntWithin(p.BreakEvery, 0, 1000, "break_every")
	check.IntWithin(p.Lists, 1, mostLists, "lists")

	check.IntWithin(p.Practice.Count, 0, 50, "practice.count")
	check.Within(p.Practice.PassIoU, 0, 1, "practice.pass_iou")
	check.IntWithin(p.Attention.Count, 0, 50, "attention.count")
	check.Within(p.Attention.PassIoU, 0, 1, "attention.pass_iou")

	check.IntWithin(p.Exclude.FailedChecks, 0, 50, "exclude.failed_checks")
	check.IntWithin(p.Exclude.FocusLosses, 0, 1000, "exclude.focus_losses")
	check.Within(p.Exclude.MedianSecondsUnder, 0, mostSeconds, "exclude.median_seconds_under")
}

func (p *Protocol) checkConditions(check *files.Checker) {
	for i, c := range p.Conditions {
		known := slices.Contains([]Condition{Overlay, Apart, Feedback, Numeric}, c)
		repeated := slices.Contains(p.Conditions[:i], c)
		check.Require(known && !repeated, fmt.Sprint("conditions.", i),
			"use overlay, apart, feedback or numeric, each at most once")
	}
	for _, c := range slices.Sorted(maps.Keys(p.ConditionInstructions)) {
		check.Require(slices.Contains(p.Conditions, c), "condition_instructions."+string(c),
			"that is not one of the study's conditions")
	}
}

func (p *Protocol) checkBlocks(check *files.Checker) {
	for i, b := range p.Blocks {
		path := fmt.Sprint("blocks.", i)
		if b.Items != nil {
			check.Require(b.Count*p.Lists == len(b.Items), path+".items",
				fmt.Sprintf("they are dealt to %d lists, so there must be count times that many", p.Lists))
		}

		checkTask(check, b.Task, path+".task")
		check.Require(b.Task.IsQuiz() || b.Set+b.Category == "", path,
			"only a block of questions has its own set or category")
		check.IntWithin(b.Count, 1, 500, path+".count")
		check.Within(p.LimitOf(b), 0, mostSeconds, path+".time_limit")

		if p.Design == withinParticipants && len(p.Conditions) > 0 {
			const problem = "within participants, a block's trials must be a multiple of %d, the number of conditions"
			check.Require(b.Count%len(p.Conditions) == 0, path+".count", fmt.Sprintf(problem, len(p.Conditions)))
		}
	}
}

// Warnings say where the protocol may not have been read as it was meant, shows another language than its own,
// or treats its conditions unequally.
func (p *Protocol) Warnings() []string {
	return slices.Concat(p.places.Warnings(), p.languageWarnings(), p.englishWarnings(), p.practiceWarnings())
}

func (p *Protocol) practiceWarnings() []string {
	conditions := len(p.Conditions)
	hasPieces := slices.ContainsFunc(p.Blocks, func(b Block) bool { return !b.Task.IsQuiz() })
	if p.isRelease1 || conditions < 2 {
		return nil
	}

	var warnings []string
	if p.Design == withinParticipants && hasPieces && p.Practice.Count < conditions {
		const unpractised = "Each person gets %[1]d conditions but practises %[2]d, so some are first met " +
			"in trials that count. Give at least %[1]d practice trials."
		warnings = append(warnings, fmt.Sprintf(unpractised, conditions, p.Practice.Count))
	}
	if p.Exclude.FailedPractice && p.Practice.Count > 0 && p.Practice.PassIoU > 0 {
		warnings = append(warnings, "Leaving out whoever failed the practice excludes on unequal tasks, "+
			"since people do a practice trial in different conditions, and some conditions are harder.")
	}
	return warnings
}
