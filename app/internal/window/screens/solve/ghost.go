package solve

import (
	"context"
	"hash/crc32"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// noStep is the step on show before the first has come.
const noStep = -1

// ghost is a respondent's answer to an item, finished or on its way.
type ghost struct {
	answerID   string
	origin     string
	title      string // that the user has given the answer, if any
	item       task.Item
	respondent answers.Respondent
	look       results.Look
	options    refine.Options
	prompt     string
	steps      []refine.Step

	// While it is running, it has no result.
	running bool
	outcome score.Outcome
	iou     float64
	notes   []string
	// outdated is set if the figure has been corrected since the answer was given.
	outdated *earlierRevision

	hidden bool
	// showsAsIf outlines the step on show in a frame that it fits much better, if there is one.
	showsAsIf bool
	// shownStep is the step on show, and pieces its pose, or one on the way to it.
	shownStep int
	pieces    []tangram.Piece
}

// earlierRevision is an item as it was when it was answered.
type earlierRevision struct {
	number int
	truth  []tangram.Piece
}

// storedGhosts returns the answers that models and baselines have given to an item, the oldest first.
func storedGhosts(ctx context.Context, workspace *store.Store, item task.Item) ([]*ghost, error) {
	set, loaded, err := results.LoadItem(ctx, workspace, item)
	if err != nil {
		return nil, err
	}

	var all []*ghost
	for _, a := range loaded.Answers {
		if a.Respondent().IsPerson() {
			continue
		}
		detail, err := set.Detail(a)
		if err != nil {
			return nil, err
		}

		g := judgedGhost(a, detail)
		if a.Outdated {
			given, err := workspace.Answer(a.ID) // a judged answer knows only the item as it now stands
			if err != nil {
				return nil, err
			}
			g.outdated = &earlierRevision{number: a.Revision, truth: given.Truth}
			g.hidden = true
		}
		all = append(all, g)
	}
	return all, nil
}

func judgedGhost(a *results.Answer, detail results.Detail) *ghost {
	g := &ghost{
		answerID:   a.ID,
		origin:     a.Origin,
		title:      a.Title,
		item:       a.Item.Item,
		respondent: a.Respondent(),
		options:    a.By.Setting.Options,
		prompt:     detail.Prompt,
		steps:      detail.Steps,
		outcome:    a.Outcome,
		iou:        a.Value,
		notes:      a.Notes,
	}
	g.showKept()
	return g
}

// runningGhost returns the ghost of an answer that has no steps yet.
func runningGhost(a store.Answer, item task.Item, o refine.Options) *ghost {
	return &ghost{
		answerID:   a.ID,
		origin:     a.Origin,
		item:       item,
		respondent: answers.By(a),
		options:    o,
		running:    true,
		shownStep:  noStep,
	}
}

// conclude gives a running ghost its result.
func (g *ghost) conclude(a store.Answer) {
	g.running = false
	g.outcome = a.Outcome
	g.iou = judge(a.Truth, a.Pieces).Value
	g.notes = a.Notes

	condition, _ := answers.Settings{}.ConditionOf(a) // it has only just been encoded
	g.prompt = condition.Prompt
}

// judge scores pieces against one tiling.
func judge(truth, pieces []tangram.Piece) *results.Scores {
	scorer := results.Scorer{SkipNearest: true}
	return scorer.Score(truth, task.Answer{Pieces: pieces})
}

// outdatedScore is that of the step on show, against the figure that the ghost was shown.
func (g *ghost) outdatedScore() score.Score {
	return judge(g.outdated.truth, g.steps[g.shownStep].Pieces).Exact
}

func (g *ghost) showStep(step int) {
	g.shownStep = step
	g.pieces = nil
	if step != noStep {
		g.pieces = g.steps[step].Pieces
	}
}

func (g *ghost) showKept() { g.showStep(refine.Kept(g.steps)) }

func (g *ghost) way() live.Way { return live.WayOf(g.options) }

// dash picks the pattern of its outline, the same in every workspace. Baselines share a colour, so each has its own.
// A model's colour says who it is, so its dashes also differ between the ways of asking it.
func (g *ghost) dash() int {
	if i := slices.Index(answers.AllBaselines(), g.respondent); i >= 0 {
		return i
	}

	who := uint16(crc32.ChecksumIEEE([]byte(g.respondent)))
	return int(who) + slices.Index([]live.Way{live.Once, live.Refined, live.Played}, g.way())
}

// hasTimeline reports whether it was asked in a way that takes several steps.
func (g *ghost) hasTimeline() bool { return g.way() != live.Once || g.options.Samples > 1 }

// betterFrame reads the step on show in another frame, if a model wrote its numbers and they fit that much better.
func (g *ghost) betterFrame() (task.Reframed, bool) {
	if !g.showsAStep() || g.outdated != nil || g.respondent.IsBaseline() {
		return task.Reframed{}, false
	}

	step := g.steps[g.shownStep]
	if step.Stage != refine.ByModel {
		return task.Reframed{}, false
	}
	return g.options.BetterFrame(g.item.Task, g.item.Truth, step.Pieces, step.Drawn)
}

func (g *ghost) showsAStep() bool { return g.shownStep != noStep }

func (g *ghost) failed() bool { return !g.running && g.outcome == score.Failed }

func (g *ghost) hasResult() bool { return !g.running && g.outcome != score.Failed }

func (g *ghost) canBeAdopted() bool { return g.showsAStep() && len(g.pieces) > 0 && g.outdated == nil }

// replaces reports whether g makes an earlier ghost pointless to list. A failed call replaces no result,
// and an answer that the user has named stays.
func (g *ghost) replaces(earlier *ghost) bool {
	if earlier.respondent != g.respondent || earlier.way() != g.way() || earlier.running || earlier.title != "" {
		return false
	}
	return earlier.failed() || g.hasResult()
}
