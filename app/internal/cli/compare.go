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
	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

type compareCommand struct {
	*app
	from, deck, out, caption string
	with                     []string
	mode                     compare.Mode
	slide, width, height     int
	at                       float64
	sizeName                 string
	layerNames               []string
	wholeCanvas              bool

	// These are nil unless their flags are given.
	size   *compare.Size
	layers *compare.Layers
}

func newCompareCommand(a *app) *cobra.Command {
	cmd := &compareCommand{app: a}
	c := &cobra.Command{
		Use:   "compare (ITEM | --slide N) --out FILE",
		Short: "Draw answers to an item side by side, as the Compare screen does",
		Example: "  tangram compare builtin/cat/full --size one-column --layers hatching,arrows --out cat.pdf\n" +
			"  tangram compare builtin/cat/single-pos/3 --with gpt --view overlay --out rounds.gif\n" +
			"  tangram compare --from talk" + results.BundleExtension + " --slide 2 --out slide.svg",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: cmd.check,
		RunE:    a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.out, "out", "the .png, .svg, .pdf or .gif file to write")
	addFromFlag(c, &cmd.from)
	flags := c.Flags()
	flags.StringArrayVar(&cmd.with, "with", nil,
		"show only the respondents whose names contain this text; may be repeated")
	flags.StringVar((*string)(&cmd.mode), "view", "",
		"panels, overlay, or density for all the people's attempts (default panels)")
	flags.StringVar(&cmd.caption, "caption", "", "a heading above the picture")

	flags.StringVar(&cmd.deck, "deck", "", "the name of the workspace's deck that --slide is in, if it has several")
	flags.IntVar(&cmd.slide, "slide", 0, "draw this slide of a deck, counted from 1, in place of an item")

	flags.Float64Var(&cmd.at, "at", 1, "the moment to draw, from 0 (the first step) to 1 (the final answers)")
	flags.StringSliceVar(&cmd.layerNames, "layers", nil,
		"any of "+strings.Join(compare.LayerNames(), ", ")+" (default: none, or the slide's)")
	flags.BoolVar(&cmd.wholeCanvas, "whole-canvas", false, "show the whole canvas, and do not zoom in on the pieces")

	flags.StringVar(&cmd.sizeName, "size", "", "one-column, two-columns or slide, in place of --width and --height")
	flags.IntVar(&cmd.width, "width", 1200, "the width in pixels, at 96 to the inch; a PNG has twice as many")
	flags.IntVar(&cmd.height, "height", 760, "the greatest height in pixels")
	a.addForceFlag(c)
	return c
}

func (cmd *compareCommand) check(c *cobra.Command, args []string) error {
	hasItem := len(args) > 0
	hasSlide := cmd.slide != 0
	sizeInRange := min(cmd.width, cmd.height) >= 400 && max(cmd.width, cmd.height) <= 4000
	timeInRange := cmd.at >= 0 && cmd.at <= 1

	switch {
	case hasItem == hasSlide:
		return errors.New("give an item's id, or --slide with a deck")
	case cmd.deck != "" && (hasItem || cmd.from != ""):
		return errors.New("--deck goes with --slide, and not with --from")
	case !slices.Contains(compare.Formats(), strings.ToLower(filepath.Ext(cmd.out))):
		return errors.New("--out must name a .png, .svg, .pdf or .gif file")
	case !slices.Contains([]compare.Mode{"", compare.Panels, compare.Overlay, compare.Density}, cmd.mode):
		return errors.New("--view takes panels, overlay or density")
	case !sizeInRange || !timeInRange:
		return errors.New("--width and --height must be from 400 to 4000, and --at from 0 to 1")
	}
	return cmd.parseLook(c.Flags())
}

// parseLook reads --layers and --size.
func (cmd *compareCommand) parseLook(flags *pflag.FlagSet) error {
	if flags.Changed("layers") {
		layers, err := compare.ParseLayers(cmd.layerNames)
		if err != nil {
			return fmt.Errorf("--layers: %w", err)
		}
		cmd.layers = &layers
	}

	if !flags.Changed("size") {
		return nil
	}
	if flags.Changed("width") || flags.Changed("height") {
		return errors.New("give either --size, or --width and --height")
	}
	size, err := compare.ParseSize(cmd.sizeName)
	if err != nil {
		return fmt.Errorf("--size: %w", err)
	}
	cmd.size = &size
	return nil
}

func (cmd *compareCommand) run(ctx context.Context, s *store.Store, args []string) error {
	if len(args) == 0 {
		return cmd.drawSlide(ctx, s)
	}

	set, err := loadToDraw(ctx, s, cmd.from)
	if err != nil {
		return err
	}
	return cmd.drawItem(ctx, s, set, args[0])
}

func (cmd *compareCommand) drawItem(ctx context.Context, s *store.Store, set *results.Set, id string) error {
	item, err := newestEdition(set, s, id)
	if err != nil {
		return err
	}
	candidates, err := compare.Candidates(ctx, set, answers.NewBaselines(s), item)
	if err != nil {
		return err
	}
	shown, err := cmd.chooseAnswers(item, compare.TypicalAnswers(candidates))
	if err != nil {
		return err
	}

	comparison, err := compare.New(set, item, shown)
	if err != nil {
		return err
	}
	return cmd.save(comparison, compare.NewView())
}

// newestEdition returns the newest edition of an item that has answers, or else the workspace's own.
func newestEdition(set *results.Set, s *store.Store, id string) (*results.Item, error) {
	names, err := items.LoadNames(s)
	if err != nil {
		return nil, err
	}
	for _, it := range slices.Backward(set.Items) {
		if it.ID == id || it.ID == names.ItemID(id) {
			return it, nil
		}
	}

	it, err := items.NewFinder(s).ByID(id)
	if err != nil {
		return nil, err
	}
	return set.AddItem(it), nil
}

// chooseAnswers follows the order of the --with flags.
func (cmd *compareCommand) chooseAnswers(item *results.Item, typical []*results.Answer) ([]*results.Answer, error) {
	if len(cmd.with) == 0 {
		return compare.DefaultAnswers(typical), nil
	}

	var chosen []*results.Answer
	for _, text := range cmd.with {
		found := answersWithLabel(typical, text)
		if len(found) == 0 {
			return nil, fmt.Errorf("no respondent with %q in its name has answered %s", text, item.ID)
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// answersWithLabel returns the answers whose respondent's label or name holds a text, in either case.
func answersWithLabel(all []*results.Answer, text string) []*results.Answer {
	var found []*results.Answer
	for _, a := range all {
		if a.By.Matches(text) {
			found = append(found, a)
		}
	}
	return found
}

// save lets the flags override the view.
func (cmd *compareCommand) save(comparison *compare.Comparison, view compare.View) error {
	view.Mode = cmp.Or(cmd.mode, view.Mode)
	view.Caption = cmp.Or(cmd.caption, view.Caption)
	view.At = cmd.at
	if cmd.layers != nil {
		view.Layers = *cmd.layers
	}
	if cmd.wholeCanvas {
		view.FitCanvas()
	}

	extension := filepath.Ext(cmd.out)
	return cmd.output(cmd.out).WriteFile(files.IsOurPicture, func(w io.Writer) error {
		if cmd.size != nil {
			return comparison.WriteFigure(w, extension, view, *cmd.size)
		}
		return comparison.Write(w, extension, view, geom.Pt(float64(cmd.width), float64(cmd.height)))
	})
}
