package compare_test

import (
	"slices"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/task"
)

// works has an agent make calls on an item's board, as an outside one does: without a reply.
func (l *lab) works(by answers.Respondent, item task.Item, calls ...model.ToolCall) {
	setting := answers.SingleReply(by)
	setting.Moves = 9
	board := agent.NewBoard(item, setting.Options)

	var steps []refine.Step
	for _, call := range calls {
		steps = append(steps, board.Do(call))
	}
	l.commit(setting, item, nil, steps...)
}

func (l *lab) saysIn(terms task.Terms, figure, text string) {
	setting := answers.SingleReply("compat:a")
	setting.Terms = terms
	l.commit(setting, squareItem(figure), nil, refine.Read(squareItem(figure), model.Reply{Text: text}, setting.Options))
}

// outlines reports whether a page's last board has a thin outline with this corner.
func outlines(p *compare.Page, corner geom.Point) bool {
	isCorner := func(at geom.Point) bool { return at.Dist(corner) < 1e-6 }
	isOutline := func(layer render.Layer) bool {
		return layer.Style.Width == 1.5 && slices.ContainsFunc(slices.Concat(layer.Polygons...), isCorner)
	}
	return slices.ContainsFunc(p.Insets[len(p.Insets)-1].Scene, isOutline)
}

func TestAnEpisodeReplaysMoveByMove(t *testing.T) {
	for _, by := range []answers.Respondent{"compat:a", answers.Outside("a")} {
		l := newLab(t)
		l.works(by, squareItem("f"),
			model.ToolCall{Name: "place", Arguments: `{"piece": 1, "pos": [6, 5]}`},
			model.ToolCall{Name: "turn", Arguments: `{"piece": 1, "degrees": 5}`},
			model.ToolCall{Name: "move", Arguments: `{"piece": 1, "by": [-0.5, 0]}`},
			model.ToolCall{Name: "submit"})
		c := comparisonOf(l.load(), "f")

		view := compare.NewView()
		view.At = 0
		for _, want := range []string{
			"IoU 0.000\nbefore its first move\n",
			"IoU 0.333\nmove 1: place piece 1\n",
			"IoU 0.333\nmove 2: a bad call\n",
			"IoU 0.600\nmove 3: move piece 1\n",
			"IoU 0.600\nmove 4: submit\n",
			"IoU 0.600\nmisplaced\n",
		} {
			contains(t, textOf(c.Page(view, pageSize)), want)
			view.At = c.NextChange(view.At)
		}
		contains(t, c.Tracks[0].Transcript(), "Move 2, a bad call: turn", "Result: Nothing changed: angle is given")
	}
}

func TestABadFirstCallLeavesTheStartingBoardOnShow(t *testing.T) {
	l := newLab(t)
	item := generatedItems(task.SingleAngle)[0]
	l.works("compat:a", item, model.ToolCall{Name: "jump"}, model.ToolCall{Name: "submit"})
	set := l.load()

	frames := must(compare.New(set, set.Items[0], set.Answers)).Tracks[0].Frames
	for _, f := range frames {
		if len(f.Pieces) != 1 || f.Pieces[0] != set.Answers[0].Pieces[0] {
			t.Errorf("%q shows %v", f.Label, f.Pieces)
		}
	}
}

func TestABetterFrameIsNotedAndOutlinedBesideTheScore(t *testing.T) {
	l := newLab(t)
	l.saysIn(task.Terms{}, "f", `{"pos": [500, 500]}`)
	l.saysIn(task.Terms{Frame: task.PermilleFrame}, "right", `{"pos": [500, 500]}`)
	set := l.load()
	c := comparisonOf(set, "f")
	equal(t, "a better frame for a right answer", comparisonOf(set, "right").HasBetterFrame(), false)

	view := compare.NewView()
	view.Layers = compare.Tables
	contains(t, textOf(c.Page(view, pageSize)), "\n>99\n")

	view.Mode = compare.Overlay
	contains(t, textOf(c.Page(view, pageSize)), "its numbers fit 0–1000; off the canvas, far past the bottom right")
	equal(t, "outlined unasked", outlines(c.Page(view, pageSize), geom.Pt(4, 4)), false)

	view.Layers = compare.AsIf
	contains(t, textOf(c.Page(view, pageSize)), "IoU 0.000\ndotted: read as 0–1000, it would score 1.000")
	equal(t, "outlined", outlines(c.Page(view, pageSize), geom.Pt(4, 4)), true)

	view.Withheld = true
	lacks(t, textOf(c.Page(view, pageSize)), "0–1000")
	equal(t, "outlined while the truth is held back", outlines(c.Page(view, pageSize), geom.Pt(4, 4)), false)
}

func TestCornersCanBeOutlinedAsDrawn(t *testing.T) {
	l := newLab(t)
	l.saysIn(task.Terms{Form: task.CornersForm, ImageSize: 256}, "f",
		`{"pieces": [{"type": "square", "corners": [[3, 4], [7, 4], [7, 6], [3, 6]]}]}`)
	c := comparisonOf(l.load(), "f")

	view := compare.NewView()
	view.Mode = compare.Overlay
	equal(t, "outlined unasked", outlines(c.Page(view, pageSize), geom.Pt(7, 6)), false)
	view.Layers = compare.AsDrawn
	equal(t, "outlined", outlines(c.Page(view, pageSize), geom.Pt(7, 6)), true)
	contains(t, textOf(c.Page(view, pageSize)), "IoU 1.000\noutlined as drawn")

	equal(t, "the side of its image", must(c.ImageSent(c.Tracks[0].By.Setting.Terms)).Bounds().Dx(), 256)
}
