// Package study runs human baselines: it checks a protocol, freezes its items,
// deals them to participants, and derives every table from their events.
package study

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/task"
)

// Condition is how a participant sees an item.
type Condition string

// The viewing conditions.
const (
	Overlay  Condition = "overlay"
	Apart    Condition = "apart"
	Feedback Condition = "feedback"
	Numeric  Condition = "numeric"
)

// Protocol is a study as its YAML file describes it.
type Protocol struct {
	Name, Set string
	// Difficulty, if it is set, keeps only the figures that the solver rates so.
	Difficulty                     solver.Difficulty
	Seed                           uint64
	Consent, Instructions, Debrief string
	Questions                      []Question
	Conditions                     []Condition
	Design                         string
	Feedback                       struct {
		Submissions int
		Threshold   float64
	}
	Aids struct {
		Snapping     bool
		RotationStep float64 `yaml:"rotation_step"`
		ShowScores   bool    `yaml:"show_scores"`
	}
	TimeLimit  float64 `yaml:"time_limit"`
	BreakEvery int     `yaml:"break_every"`
	Lists      int
	Practice   struct {
		Task    task.Task
		Count   int
		PassIoU float64 `yaml:"pass_iou"`
	}
	Attention struct {
		Count   int
		PassIoU float64 `yaml:"pass_iou"`
	}
	Blocks  []Block
	Exclude struct {
		Incomplete         bool
		FailedPractice     bool    `yaml:"failed_practice"`
		FailedChecks       int     `yaml:"failed_checks"`
		FocusLosses        int     `yaml:"focus_losses"`
		MedianSecondsUnder float64 `yaml:"median_seconds_under"`
	}

	files.Places `yaml:"-"`
}

// Question is optional, and is free text unless it has options.
type Question struct {
	ID, Text string
	Options  []string
}

// Block is trials of one task.
type Block struct {
	Task task.Task
	// Count is the trials that each participant gets. It follows from Items if they are given.
	Count     int
	Items     []string
	TimeLimit *float64 `yaml:"time_limit"`
	// Set and Category, or its start, choose the questions of a block of polygons or choice.
	Set, Category string
}

// Parse reads and checks a protocol. An error gives the line.
func Parse(text string) (*Protocol, error) {
	if len(text) > 1<<20 {
		return nil, errors.New("the protocol is larger than the limit of 1 MiB")
	}
	p := &Protocol{Set: "builtin", Design: "between", Lists: 1, Conditions: []Condition{Overlay}}
	p.Feedback.Submissions, p.Feedback.Threshold, p.Practice.Task, p.Exclude.Incomplete = 6, 0.9, task.SingleAll, true
	if err := files.DecodeYAML(text, p); err != nil {
		return nil, err
	}
	p.Places = files.PlacesIn(text)
	return p, cmp.Or(p.checkSettings(), p.checkLists(), p.checkBlocks())
}

var plainName = regexp.MustCompile(`^[A-Za-z][\w-]{0,39}$`)

func (p *Protocol) knownTask(t task.Task, path string) error {
	if _, err := task.Parse(string(t)); err != nil {
		return p.Fault(path, err.Error())
	}
	return nil
}

func (p *Protocol) checkSettings() error {
	return cmp.Or(
		p.Require(plainName.MatchString(p.Name), "name", "give a short name of letters, digits and hyphens"),
		p.Require(strings.TrimSpace(p.Consent) != "", "consent", "a study needs a consent text"),
		p.Require(p.Design == "between" || p.Design == "within", "design", "must be between or within"),
		p.Require(p.Difficulty == "" || slices.Contains(solver.Difficulties(), p.Difficulty), "difficulty", "must be easy, medium or hard"),
		p.Require(len(p.Conditions) > 0, "conditions", "name at least one"),
		p.Require(len(p.Blocks) > 0, "blocks", "name at least one"),
		p.knownTask(p.Practice.Task, "practice.task"), p.Require(!p.Practice.Task.IsQuiz(), "practice.task", "practice is with pieces"),
		p.Within(float64(p.Feedback.Submissions), 1, 100, "feedback.submissions"), p.Within(p.Feedback.Threshold, 0, 1, "feedback.threshold"),
		p.Within(p.Aids.RotationStep, 0, 90, "aids.rotation_step"), p.Within(p.TimeLimit, 0, 3600, "time_limit"),
		p.Within(float64(p.BreakEvery), 0, 1000, "break_every"), p.Within(float64(p.Lists), 1, 100, "lists"),
		p.Within(float64(p.Practice.Count), 0, 50, "practice.count"), p.Within(p.Practice.PassIoU, 0, 1, "practice.pass_iou"),
		p.Within(float64(p.Attention.Count), 0, 50, "attention.count"), p.Within(p.Attention.PassIoU, 0, 1, "attention.pass_iou"),
		p.Within(float64(p.Exclude.FailedChecks), 0, 50, "exclude.failed_checks"), p.Within(float64(p.Exclude.FocusLosses), 0, 1000, "exclude.focus_losses"),
		p.Within(p.Exclude.MedianSecondsUnder, 0, 3600, "exclude.median_seconds_under"),
	)
}

func (p *Protocol) checkLists() (err error) {
	for i, c := range p.Conditions {
		known := slices.Contains([]Condition{Overlay, Apart, Feedback, Numeric}, c)
		err = cmp.Or(err, p.Require(known && slices.Index(p.Conditions, c) == i, fmt.Sprint("conditions.", i), "use overlay, apart, feedback or numeric, each at most once"))
	}
	for i, q := range p.Questions {
		first := slices.IndexFunc(p.Questions, func(o Question) bool { return o.ID == q.ID })
		err = cmp.Or(err, p.Require(plainName.MatchString(q.ID) && first == i && q.Text != "", fmt.Sprint("questions.", i), "each needs a text, and an id of its own in letters and digits"))
	}
	return err
}

func (p *Protocol) checkBlocks() (err error) {
	for i := range p.Blocks {
		b, path := &p.Blocks[i], fmt.Sprint("blocks.", i)
		if b.Items != nil && p.Lists > 0 {
			b.Count = cmp.Or(b.Count, len(b.Items)/p.Lists)
			err = cmp.Or(err, p.Require(b.Count*p.Lists == len(b.Items), path+".items", fmt.Sprintf("they are dealt to %d lists, so there must be count times that many", p.Lists)))
		}
		err = cmp.Or(err, p.knownTask(b.Task, path+".task"), p.Require(b.Task.IsQuiz() || b.Set+b.Category == "", path, "only a block of questions has its own set or category"), p.Within(float64(b.Count), 1, 500, path+".count"),
			p.Within(*cmp.Or(b.TimeLimit, &p.TimeLimit), 0, 3600, path+".time_limit"),
			p.Require(p.Design != "within" || b.Count%max(1, len(p.Conditions)) == 0, path+".count", "within participants, it must be a multiple of the number of conditions"))
	}
	return err
}
