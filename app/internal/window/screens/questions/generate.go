package questions

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// The kinds of question that can be generated, as the form words them.
const (
	paperPolygons    = "Polygons, as in the paper"
	balancedPolygons = "Polygons, with 3 to 8 sides in turn"
	outlines         = "Which outline do these pieces make?"
)

// generation is what the user asks to have generated.
type generation struct {
	set, kind string
	pictures  int
	seed      uint64
}

func (s *Screen) askGenerate() {
	set := ui.Entry("generated")
	count := ui.Entry("20")
	seed := ui.Entry("1")
	kind := &widget.RadioGroup{
		Options:  []string{paperPolygons, balancedPolygons, outlines},
		Selected: paperPolygons,
		Required: true,
	}
	intro := ui.Note("Each polygon gives six questions. The same seed gives the same questions.")
	fields := []*widget.FormItem{
		{Text: "Into set", Widget: set},
		{Text: "Kind", Widget: kind},
		{Text: "Pictures", Widget: count},
		{Text: "Seed", Widget: seed},
	}

	s.Form("Generate questions", "Generate", intro, fields, func() error {
		g := generation{set: strings.TrimSpace(set.Text), kind: kind.Selected}
		err := errors.Join(
			items.CheckSet(g.set),
			ui.Number("the count", count, &g.pictures),
			ui.Number("the seed", seed, &g.seed),
		)
		if err != nil {
			return err
		}
		if g.pictures < 1 || g.pictures > questions.MaxPolygons {
			return fmt.Errorf("the count must be from 1 to %d", questions.MaxPolygons)
		}

		s.generate(g)
		return nil
	})
}

func (s *Screen) generate(g generation) {
	work := func(ctx context.Context, progress guard.Progress) error { return g.addTo(ctx, s.Store, progress) }
	s.Work("Generating", work, func(err error) {
		s.Failed(err)
		s.browser.Load(g.set) // polygons are stored in batches, so some may be there in any case
	})
}

// addTo stores nothing more once ctx has ended.
func (g generation) addTo(ctx context.Context, workspace *store.Store, progress guard.Progress) error {
	if g.kind != outlines {
		polygons := questions.Polygons{Set: g.set, Count: g.pictures, Seed: g.seed, Balanced: g.kind == balancedPolygons}
		return polygons.Generate(ctx, workspace, progress)
	}

	generated, err := questions.GenerateOutlines(ctx, g.pictures, g.seed, progress)
	if err != nil {
		return err
	}
	return questions.AddOutlines(workspace, g.set, generated)
}
