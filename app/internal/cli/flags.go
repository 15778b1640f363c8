package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
)

func addRequiredFlag(c *cobra.Command, value *string, name, usage string) {
	c.Flags().StringVar(value, name, "", usage)
	_ = c.MarkFlagRequired(name) // it fails only for a flag that does not exist
}

// addForceFlag is for each command that writes a file or a folder.
func (a *app) addForceFlag(c *cobra.Command) {
	c.Flags().BoolVar(&a.force, "force", false, "also replace files that are not this program's own output")
}

func (a *app) output(path string) files.Output { return files.Output{Path: path, Force: a.force} }

func addDilateFlag(c *cobra.Command, dilate *int) {
	usage := fmt.Sprintf("the raster IoU's dilation in pixels, 0 to %d", score.MaxDilate)
	c.Flags().IntVar(dilate, "dilate", score.DefaultDilate, usage)
}

func checkDilateFlag(dilate int) error {
	if dilate < 0 || dilate > score.MaxDilate {
		return fmt.Errorf("--dilate must be from 0 to %d", score.MaxDilate)
	}
	return nil
}

// checkSetFlag is for a --set that is to be added to.
func checkSetFlag(set string) error {
	if err := items.CheckSet(set); err != nil {
		return fmt.Errorf("--set: %w", err)
	}
	return nil
}

func addPiecesFlag(c *cobra.Command, reader *formats.Reader) {
	c.Flags().Var(&piecesFlag{reader: reader, text: "7"}, "pieces",
		"what a silhouette is made of: 1, 2, 7, or types such as square,small_triangle")
}

// piecesFlag reads --pieces into a reader.
type piecesFlag struct {
	reader *formats.Reader
	text   string
}

func (f *piecesFlag) String() string { return f.text }

func (f *piecesFlag) Type() string { return "pieces" }

func (f *piecesFlag) Set(text string) error {
	pieces, err := formats.ParsePieces(text)
	if err != nil {
		return err
	}

	f.text = text
	f.reader.Pieces = pieces
	return nil
}
