package experiment

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/task"
)

// The values of the axes piece, difficulty and vary that leave the items as they are.
const (
	anyPiece      = "any"
	anyDifficulty = "any"
	noVariation   = "none"
)

// axes is the one table of a grid's axes. The last varies fastest, so the order is that of a report's rows.
// Runs' ids follow from the defaults, so a new baseline does not join the default models.
var axes = []axis{
	newAxis("set", func(g *Grid) *Axis[string] { return &g.Set },
		func(p *point, v string) { p.selection.set = v }, checkSet, items.Builtin),
	newAxis("task", func(g *Grid) *Axis[task.Task] { return &g.Task },
		func(p *point, v task.Task) { p.selection.task = v }, checkTask),
	newAxis("piece", func(g *Grid) *Axis[string] { return &g.Piece },
		func(p *point, v string) { p.selection.piece = v }, checkPiece, anyPiece),
	newAxis("difficulty", func(g *Grid) *Axis[string] { return &g.Difficulty },
		func(p *point, v string) { p.selection.difficulty = v },
		oneOf(slices.Insert(phrase.Strings(solver.Difficulties()), 0, anyDifficulty)...), anyDifficulty),
	newAxis("vary", func(g *Grid) *Axis[string] { return &g.Vary },
		func(p *point, v string) { p.selection.vary = v },
		oneOf(slices.Insert(phrase.Strings(task.Changes()), 0, noVariation)...), noVariation),
	newAxis("limit", func(g *Grid) *TerseAxis[int] { return &g.Limit },
		func(p *point, v int) { p.selection.limit = v }, within(0, 10_000_000), 0),
	newAxis("repeats", func(g *Grid) *TerseAxis[int] { return &g.Repeats },
		func(p *point, v int) { p.selection.repeats = max(1, v) }, within(0, 1000), 1),
	newAxis("seed", func(g *Grid) *TerseAxis[uint64] { return &g.Seed },
		(*point).setSeed, nil, 0),

	newAxis("model", func(g *Grid) *Axis[workspace.Model] { return &g.Model },
		func(p *point, v workspace.Model) { p.model = v }, checkModel,
		workspace.Model{Name: "baseline:centre"}, workspace.Model{Name: "baseline:random"},
		workspace.Model{Name: "baseline:constant"}),
	newAxis("twin", func(g *Grid) *Axis[study.Condition] { return &g.Twin },
		func(p *point, v study.Condition) { p.twin = v },
		oneOf(noTwin, eachTwin, study.Numeric, study.Feedback, study.Apart, study.Overlay), noTwin),
	newAxis("shots", func(g *Grid) *Axis[int] { return &g.Shots },
		func(p *point, v int) { p.Shots = v }, within(0, 99), 0),
	newAxis("loops", func(g *Grid) *Axis[int] { return &g.Loops },
		func(p *point, v int) { p.Loops = v }, within(1, 100), 1),
	newAxis("feedback", func(g *Grid) *Axis[refine.Feedback] { return &g.Feedback },
		func(p *point, v refine.Feedback) { p.Feedback = v }, checkFeedback, refine.IoUFeedback),
	newAxis("threshold", func(g *Grid) *Axis[float64] { return &g.Threshold },
		func(p *point, v float64) { p.Threshold = v }, within(0.0, 1), 0.9),
	newAxis("lambda", func(g *Grid) *Axis[float64] { return &g.Lambda },
		func(p *point, v float64) { p.Lambda = v }, within(0.0, 100), 0.1),
	newAxis("temperature", func(g *Grid) *Axis[*float64] { return &g.Temperature },
		func(p *point, v *float64) { p.Temperature = v }, unsetOrUpTo(2), nil),
	newAxis("search", func(g *Grid) *Axis[bool] { return &g.Search },
		func(p *point, v bool) { p.Search = v }, nil, false),
	newAxis("polish", func(g *Grid) *Axis[bool] { return &g.Polish },
		func(p *point, v bool) { p.Polish = v }, nil, false),
	newAxis("image", func(g *Grid) *Axis[bool] { return &g.Image },
		func(p *point, v bool) { p.NoImage = !v }, nil, true),

	newAxis("frame", func(g *Grid) *Axis[task.Frame] { return &g.Frame },
		func(p *point, v task.Frame) { p.Frame = v }, oneOf(task.Frames()...), ""),
	newAxis("form", func(g *Grid) *Axis[task.PieceForm] { return &g.Form },
		func(p *point, v task.PieceForm) { p.Form = v }, oneOf(task.PieceForms()...), ""),
	newAxis("image_size", func(g *Grid) *Axis[int] { return &g.ImageSize },
		func(p *point, v int) { p.ImageSize = v }, within(task.LeastImageSize, task.MostImageSize), 0),
	newAxis("guides", func(g *Grid) *Axis[task.Guides] { return &g.Guides },
		func(p *point, v task.Guides) { p.Guides = v }, oneOf(task.AllGuides()...), ""),
	newAxis("reasoning", func(g *Grid) *Axis[model.Reasoning] { return &g.Reasoning },
		func(p *point, v model.Reasoning) { p.Reasoning = v }, checkReasoning, ""),
	newAxis("samples", func(g *Grid) *Axis[int] { return &g.Samples },
		func(p *point, v int) { p.Samples = v }, within(1, refine.MostSamples), 1),
	newAxis("moves", func(g *Grid) *Axis[int] { return &g.Moves },
		func(p *point, v int) { p.Moves = v }, within(0, refine.MostMoves), 0),
	newAxis("view", func(g *Grid) *Axis[task.View] { return &g.View },
		func(p *point, v task.View) { p.View = v }, oneOf(task.Views()...), ""),

	newAxis("example_set", func(g *Grid) *Axis[string] { return &g.ExampleSet },
		func(p *point, v string) { p.ExampleSet = v }, nil, ""),
	newAxis("same_piece", func(g *Grid) *Axis[bool] { return &g.SamePiece },
		func(p *point, v bool) { p.SamePiece = v }, nil, false),
	newAxis("examples", func(g *Grid) *TerseAxis[string] { return &g.Examples },
		func(p *point, v string) { p.FixedExamples = v == "fixed" }, oneOf("per-item", "fixed"), ""),
	newAxis("metric", func(g *Grid) *TerseAxis[refine.Metric] { return &g.Metric },
		func(p *point, v refine.Metric) { p.Metric = v }, oneOf(refine.Exact, refine.Raster), ""),
	newAxis("keep", func(g *Grid) *TerseAxis[string] { return &g.Keep },
		func(p *point, v string) { p.KeepByIoU = v == "iou" }, oneOf("reward", "iou"), ""),
	newAxis("retry_unreadable", func(g *Grid) *TerseAxis[int] { return &g.Retries },
		func(p *point, v int) { p.Retries = v }, within(0, 10), 0),
	newAxis("single_pass", func(g *Grid) *TerseAxis[bool] { return &g.SinglePass },
		func(p *point, v bool) { p.SinglePass = v }, nil, false),
	newAxis("top_p", func(g *Grid) *TerseAxis[*float64] { return &g.TopP },
		func(p *point, v *float64) { p.TopP = v }, unsetOrUpTo(1), nil),
	newAxis("top_k", func(g *Grid) *TerseAxis[int] { return &g.TopK },
		func(p *point, v int) { p.TopK = v }, within(0, 1000), 0),
	newAxis("max_tokens", func(g *Grid) *TerseAxis[int] { return &g.MaxTokens },
		func(p *point, v int) { p.MaxTokens = v }, within(0, 500_000), 0),
	newAxis("structured", func(g *Grid) *TerseAxis[bool] { return &g.Structured },
		func(p *point, v bool) { p.Structured = v }, nil, true),
	newAxis("prompt", func(g *Grid) *TerseAxis[Prompt] { return &g.Prompt },
		(*point).setPrompt, checkPrompt, Prompt{}),
	newAxis("judge", func(g *Grid) *TerseAxis[workspace.Model] { return &g.Judge },
		func(p *point, v workspace.Model) { p.judge = v }, checkJudge, workspace.Model{}),
	newAxis("judge_all", func(g *Grid) *TerseAxis[bool] { return &g.JudgeAll },
		func(p *point, v bool) { p.judgeAll = v }, nil, false),
}

// axis is all that is done with one field of a Grid, whatever the type of its values.
type axis struct {
	key         string
	length      func(*Grid) int
	copy        func(to, from *Grid)
	fillDefault func(*Grid)
	cross       func([]point, *Grid) []point
	// check takes the prefix of the grid's paths in the document.
	check func(check *files.Checker, g *Grid, prefix string)
}

// newAxis takes a field's key, the field, where a value goes in a point, its rule if it has one, and its default.
func newAxis[Values ~[]T, T any](
	key string, field func(*Grid) *Values, set func(*point, T), holds rule[T], usual ...T,
) axis {
	return axis{
		key:    key,
		length: func(g *Grid) int { return len(*field(g)) },
		copy:   func(to, from *Grid) { *field(to) = *field(from) },
		cross:  func(points []point, g *Grid) []point { return cross(points, *field(g), set) },
		fillDefault: func(g *Grid) {
			if len(*field(g)) == 0 {
				*field(g) = slices.Clone(usual)
			}
		},
		check: func(check *files.Checker, g *Grid, prefix string) {
			if holds == nil {
				return
			}
			for i, value := range *field(g) {
				holds(check, value, fmt.Sprintf("%s%s.%d", prefix, key, i))
			}
		},
	}
}

// point has one value of each axis.
type point struct {
	refine.Options
	selection    selection
	model, judge workspace.Model
	judgeAll     bool
	promptName   string
	twin         study.Condition
}

// setSeed gives one seed to the draw of the items and to the way of asking.
func (p *point) setSeed(seed uint64) {
	p.selection.seed = seed
	p.Seed = seed
}

func (p *point) setPrompt(prompt Prompt) {
	p.Template = prompt.Whole()
	p.promptName = prompt.Name
}

// setting returns how the point's model is asked on its task.
func (p point) setting() answers.Setting {
	t := p.selection.task
	s := answers.SettingFor(p.model, p.Options, t)
	if s.Respondent.IsBaseline() {
		return s
	}

	if isPlacement(t) {
		s.PromptName = p.promptName
	}
	if t == task.Choice && p.judge.Name != "" {
		s.Judge = answers.Respondent(p.judge.Name)
		s.JudgeAll = p.judgeAll
	}
	return s
}
