package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/core/store"
)

type exportDeckCommand struct {
	*app
	from, out string
	holdBack  bool
}

func newExportDeckCommand(a *app) *cobra.Command {
	cmd := &exportDeckCommand{app: a}
	c := &cobra.Command{
		Use:   "deck [NAME] --out FILE",
		Short: "Write every slide of a deck as one PDF, HTML or " + results.BundleExtension + " file",
		Example: "  tangram export deck --out talk.pdf\n" +
			"  tangram export deck \"Lab meeting\" --hold-back --out talk.html\n" +
			"  tangram export deck --from talk" + results.BundleExtension + " --out talk.pdf",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: cmd.check,
		RunE:    a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.out, "out", "the .pdf, .html or "+results.BundleExtension+" file to write")
	c.Flags().StringVar(&cmd.from, "from", "", "an exported deck, in place of one of the workspace's")
	c.Flags().BoolVar(&cmd.holdBack, "hold-back", false, "in HTML, show each item without the truth at first")
	a.addForceFlag(c)
	return c
}

func (cmd *exportDeckCommand) check(_ *cobra.Command, args []string) error {
	if len(args) > 0 && cmd.from != "" {
		return errors.New("give a deck's name or --from, but not both")
	}
	if err := decks.CheckFormat(filepath.Ext(cmd.out)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}

func (cmd *exportDeckCommand) run(ctx context.Context, s *store.Store, args []string) error {
	var name string
	if len(args) > 0 {
		name = args[0]
	}
	reader := decks.NewReader(s)
	deck, err := findDeck(ctx, s, reader, name, cmd.from)
	if err != nil {
		return err
	}
	slides, err := reader.ReadAll(ctx, deck)
	if err != nil {
		return err
	}

	export := decks.Export{Name: deck.Name, Slides: slides, HoldBack: cmd.holdBack}
	write := func(w io.Writer) error { return export.Write(w, filepath.Ext(cmd.out)) }
	return cmd.output(cmd.out).WriteFile(isRedrawable, write)
}

// isRedrawable leaves out bundles, since one may hold the only copy of its answers.
func isRedrawable(path string) bool {
	return files.IsOurPicture(path) || decks.IsOurHTML(files.Text(path))
}

// findDeck returns the deck in a file, or else the workspace's of a name.
func findDeck(ctx context.Context, s *store.Store, reader *decks.Reader, name, file string) (decks.Deck, error) {
	switch {
	case file == "":
		return decks.Named(s, name)
	case !isFile(file):
		return decks.Deck{}, fmt.Errorf("%s is not a deck's file", file)
	}
	return reader.Open(ctx, file)
}

// drawSlide is "compare --slide".
func (cmd *compareCommand) drawSlide(ctx context.Context, s *store.Store) error {
	reader := decks.NewReader(s)
	deck, err := findDeck(ctx, s, reader, cmd.deck, cmd.from)
	if err != nil {
		return err
	}
	slide, err := reader.Read(ctx, deck, cmd.slide)
	if err != nil {
		return err
	}

	if slide.IsCard() {
		slide.Caption = cmp.Or(cmd.caption, slide.Caption)
		write := func(w io.Writer) error { return slide.Page().Write(w, filepath.Ext(cmd.out), 2) }
		return cmd.output(cmd.out).WriteFile(files.IsOurPicture, write)
	}

	view := compare.NewView()
	view.Follow(slide.Slide)
	return cmd.save(slide.Comparison, view)
}
