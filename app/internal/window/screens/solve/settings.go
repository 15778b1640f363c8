package solve

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func (a *asker) editSettings() {
	settings, err := workspace.LoadSettings(a.Store.Dir())
	if a.Failed(err) {
		return
	}

	f := &form{}
	o := &settings.Refine
	o.Moves = cmp.Or(o.Moves, agent.UsualMoves)
	tabs := container.NewAppTabs(termsTab(f, o), callsTab(f, &settings), refineTab(f, o), playTab(f, o))

	f.confirm = a.Ask("How to ask", "Save", tabs, fyne.NewSize(640, 520), func() error {
		if err := f.read(); err != nil {
			return err
		}
		if o.Moves < 1 {
			return fmt.Errorf("moves must be from 1 to %d", refine.MostMoves)
		}

		defer a.showTerms()
		return settings.Save(a.Store.Dir())
	})
}

func tab(title, intro string, items ...*widget.FormItem) *container.TabItem {
	content := container.NewVBox(ui.Note(intro), widget.NewForm(items...))
	return container.NewTabItem(title, container.NewVScroll(content))
}

func termsTab(f *form, o *refine.Options) *container.TabItem {
	o.ImageSize = cmp.Or(o.ImageSize, tangram.ImageSide)
	return tab("Prompt", "What every model is shown, and how it answers. A chat page gets the same.",
		choice(f, "Frame", &o.Frame, task.Frames(), map[task.Frame]string{
			task.CanvasFrame:     "0 to 10",
			task.UnitFrame:       "0 to 1",
			task.PixelFrame:      "of the image as it is sent",
			task.PermilleFrame:   "0 to 1000",
			task.PermilleYXFrame: "0 to 1000, with y first",
		}),
		choice(f, "Form", &o.Form, task.PieceForms(), map[task.PieceForm]string{
			task.PoseForm:    "position, angle, size and flip",
			task.CornersForm: "each piece's corners, in any order",
		}),
		number(f, "Image size, pixels", &o.ImageSize),
		choice(f, "Guides", &o.Guides, task.AllGuides(), map[task.Guides]string{
			task.NoGuides:   "the silhouette alone",
			task.AxesGuides: "labelled in the frame's unit",
			task.GridGuides: "labelled in the frame's unit",
		}),
		choice(f, "View of its attempt", &o.View, task.Views(), map[task.View]string{
			task.OverlayView: "over the silhouette",
			task.ApartView:   "on an empty canvas",
		}),
	)
}

func callsTab(f *form, settings *workspace.Settings) *container.TabItem {
	o := &settings.Refine
	o.Samples = max(1, o.Samples)
	return tab("Thinking", "Reasoning is a level, or a number of tokens. "+
		"With several samples, the one most like the others is kept. Samples differ only above temperature 0.",
		f.reasoning(&o.Reasoning),
		number(f, "Samples", &o.Samples),
		f.temperature(&o.Temperature),
		f.maxTokens(&o.MaxTokens),
		number(f, "Timeout, seconds", &settings.TimeoutSeconds),
		number(f, "Seed", &o.Seed),
		f.check("Schema", "Ask for JSON by schema, where that is offered", &o.Structured),
	)
}

func refineTab(f *form, o *refine.Options) *container.TabItem {
	return tab("Refine", "Only Refine uses these. Ask is one round without examples.",
		number(f, "Examples, k", &o.Shots),
		number(f, "Rounds, T", &o.Loops),
		choice(f, "Feedback", &o.Feedback, refine.Feedbacks(), map[refine.Feedback]string{
			refine.IoUFeedback:     "its last answer and that answer's IoU",
			refine.PictureFeedback: "its own attempt; the last round counts",
			refine.BothFeedback:    "its own attempt and the IoU",
			refine.NoFeedback:      "it is asked afresh",
		}),
		number(f, "Stop at IoU, τ", &o.Threshold),
		number(f, "Distance weight, λ", &o.Lambda),
		f.check("Search", "Search nearby positions if still under τ", &o.Search),
		f.check("", "Only one pass at each step size", &o.SinglePass),
		f.check("Polish", "Finish by moving and turning the pieces onto the silhouette", &o.Polish),
	)
}

func playTab(f *form, o *refine.Options) *container.TabItem {
	return tab("Agent", "With Let it play, a model works the board by tool calls until it submits or its moves run out. "+
		"After each reply it sees the board, and never a score. Each move may be a paid call.",
		number(f, "Most moves", &o.Moves),
	)
}
