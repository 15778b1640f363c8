package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

type compareFlags struct {
	from, out, mode, caption string
	with                     []string
	slide, width, height     int
	at                       float64
}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	c := &cobra.Command{
		Use: "compare (ITEM | --slide N) --out FILE", Short: "Draw answers to an item side by side, as the Compare screen does", Args: cobra.MaximumNArgs(1),
		Example: "  tangram compare builtin/cat/full --out cat.pdf\n  tangram compare builtin/cat/single-pos/3 --with gpt --view overlay --out rounds.gif\n" +
			"  tangram compare --from talk" + results.BundleExtension + " --slide 2 --out slide.svg",
		PreRunE: func(_ *cobra.Command, args []string) error {
			switch {
			case (len(args) == 0) == (f.slide == 0):
				return errors.New("give an item's id, or --slide with a deck")
			case !slices.Contains(compare.Formats(), strings.ToLower(filepath.Ext(f.out))):
				return errors.New("--out must name a .png, .svg, .pdf or .gif file")
			case !slices.Contains([]compare.Mode{"", compare.Panels, compare.Overlay, compare.Density}, compare.Mode(f.mode)):
				return errors.New("--view takes panels, overlay or density")
			case min(f.width, f.height) < 400 || max(f.width, f.height) > 4000 || !(f.at >= 0 && f.at <= 1):
				return errors.New("--width and --height must be from 400 to 4000, and --at from 0 to 1")
			}
			return nil
		},
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, s *store.Store) error {
			v := compare.NewView()
			e, err := f.exhibit(c.Context(), s, args, &v)
			if err != nil {
				return err
			}
			v.Mode, v.Caption, v.At, v.Provenance = cmp.Or(compare.Mode(f.mode), v.Mode), cmp.Or(f.caption, v.Caption), f.at, true
			return files.Write(f.out, func(w io.Writer) error {
				return e.Write(w, filepath.Ext(f.out), v, geom.Pt(float64(f.width), float64(f.height)))
			})
		}),
	}
	requiredFlag(c, &f.out, "out", "the .png, .svg, .pdf or .gif file to write")
	c.Flags().StringVar(&f.from, "from", "", `a run, an exported run or deck, or "sample" (default: the whole workspace)`)
	c.Flags().StringArrayVar(&f.with, "with", nil, "show the respondents whose names hold this text; may be repeated")
	c.Flags().StringVar(&f.mode, "view", "", "panels, overlay, or density for all the people's attempts (default panels)")
	c.Flags().StringVar(&f.caption, "caption", "", "a heading")
	c.Flags().IntVar(&f.slide, "slide", 0, "the number of one of the deck's slides")
	c.Flags().Float64Var(&f.at, "at", 1, "the time on the timeline, from 0 to 1")
	c.Flags().IntVar(&f.width, "width", 1200, "in pixels, at 96 to the inch; a PNG has twice as many")
	c.Flags().IntVar(&f.height, "height", 760, "in pixels, or less if the panels need less")
	return c
}

func (f compareFlags) exhibit(ctx context.Context, s *store.Store, args []string, v *compare.View) (*compare.Comparison, error) {
	set, slides, err := loadResults(ctx, s, slices.DeleteFunc([]string{f.from}, func(from string) bool { return from == "" }))
	if err != nil {
		return nil, err
	}
	rules := answers.NewBaselines(s)
	if len(args) == 0 {
		if f.slide < 1 || f.slide > len(slides) {
			return nil, fmt.Errorf("there is no slide %d: --from has %d", f.slide, len(slides))
		}
		v.Follow(slides[f.slide-1])
		return compare.OfSlide(ctx, set, rules, slides[f.slide-1])
	}
	item, err := itemIn(set, s, args[0])
	if err != nil {
		return nil, err
	}
	all, err := compare.Candidates(ctx, set, rules, item)
	answers := compare.Usual(compare.Typical(all))
	if f.with != nil {
		answers = nil
	}
	for _, text := range f.with {
		found := slices.DeleteFunc(compare.Typical(all), func(a *results.Answer) bool {
			return !strings.Contains(strings.ToLower(a.By.Label), strings.ToLower(text))
		})
		if answers = append(answers, found...); len(found) == 0 {
			err = cmp.Or(err, fmt.Errorf("no respondent with %q in its name has answered %s", text, item.ID))
		}
	}
	if err != nil {
		return nil, err
	}
	return compare.New(set, item, answers)
}

// itemIn returns the newest edition of an item that has answers, or else the workspace's own.
func itemIn(set *results.Set, s *store.Store, id string) (*results.Item, error) {
	for _, it := range slices.Backward(set.Items) {
		if it.ID == id {
			return it, nil
		}
	}
	it, err := items.NewFinder(s).ByID(id)
	if err != nil {
		return nil, err
	}
	return set.AddItem(it), nil
}
