package solve

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/solver"
)

const anyDifficulty = "any"

func (s *Screen) askGenerate() {
	set := ui.Entry("fresh")
	count := ui.Entry("50")
	seed := ui.Entry("1")
	level := &widget.RadioGroup{
		Options:    []string{anyDifficulty},
		Selected:   anyDifficulty,
		Required:   true,
		Horizontal: true,
	}
	for _, d := range solver.Difficulties() {
		level.Options = append(level.Options, string(d))
	}
	var excluded []string
	excludedBoxes := ui.Toolbar()
	for _, name := range s.library.Sets() {
		excludedBoxes.Add(widget.NewCheck(ui.Quoted(name), func(isTicked bool) {
			excluded = slices.DeleteFunc(excluded, func(other string) bool { return other == name })
			if isTicked {
				excluded = append(excluded, name)
			}
		}))
	}

	intro := ui.Note("New seven-piece figures, which no model has been trained on. " +
		"The same seed gives the same figures.")
	fields := []*widget.FormItem{
		{Text: "Into set", Widget: set},
		{Text: "How many", Widget: count},
		{Text: "Seed", Widget: seed},
		{Text: "Difficulty", Widget: level},
		{Text: "Exclude", Widget: excludedBoxes, HintText: "No new figure has a silhouette of these sets."},
	}

	s.Form("Generate figures", "Generate", intro, fields, func() error {
		name := strings.TrimSpace(set.Text)
		var options figures.GenerateOptions
		if level.Selected != anyDifficulty {
			options.Difficulty = solver.Difficulty(level.Selected)
		}

		err := errors.Join(
			items.CheckSet(name),
			ui.Number("the count", count, &options.Count),
			ui.Number("the seed", seed, &options.Seed),
		)
		if err != nil {
			return err
		}
		if err := options.Validate(); err != nil {
			return err
		}

		s.generate(name, options, excluded)
		return nil
	})
}

func (s *Screen) generate(set string, options figures.GenerateOptions, excludedSets []string) {
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		options.Exclude, err = figures.SilhouettesOfSets(ctx, s.Store, excludedSets)
		if err != nil {
			return err
		}

		generated, err := figures.Generate(ctx, options, progress)
		if err != nil {
			return err
		}
		return figures.AddGenerated(s.Store, set, workspace.Author(), generated)
	}

	s.Work("Generating", work, func(err error) {
		if !s.Failed(err) {
			s.Enter(set, "")
		}
	})
}
