package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/tangram"
)

type fitCommand struct {
	*app
	reader formats.Reader
}

type fitLine struct {
	ID     string        `json:"id"`
	Pieces []fittedPiece `json:"pieces"`
	Flags  []fit.Flag    `json:"flags"`
	Solved bool          `json:"solved,omitempty"`
	Notes  []string      `json:"notes,omitempty"`
}

type fittedPiece struct {
	tangram.Piece
	Fit float64 `json:"fit"`
}

func newFitCommand(a *app) *cobra.Command {
	cmd := &fitCommand{app: a}
	c := &cobra.Command{
		Use:   "fit FILE...",
		Short: "Fit drawings to the five templates, and say which need review",
		Example: "  tangram fit drawings/*.svg\n" +
			"  tangram fit cat.svg --json > cat.json",
		Args: cobra.MinimumNArgs(1),
		RunE: work(cmd.run),
	}

	addPiecesFlag(c, &cmd.reader)
	return c
}

func (cmd *fitCommand) run(ctx context.Context, paths []string) error {
	table := cmd.startTable("figure\tpieces\tworst fit\tflags")
	for _, path := range paths {
		if err := cmd.fitFile(table, path); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (cmd *fitCommand) fitFile(table listing, path string) error {
	read, fault := cmd.reader.Read(path)
	if fault != nil {
		return cmd.figureFailed(formats.Stem(path), fault)
	}

	for _, figure := range read {
		if err := cmd.printFigure(table, figure); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *fitCommand) printFigure(table listing, figure formats.Figure) error {
	report := figure.Check()
	line := fitLine{ID: figure.Name, Flags: report.Flags, Solved: figure.Source.Solved, Notes: figure.Notes}
	for i, p := range figure.Pieces {
		line.Pieces = append(line.Pieces, fittedPiece{Piece: p, Fit: report.Fits[i]})
	}

	return printRow(table, line, "%s\t%d\t%.4f\t%s",
		figure.Name, len(figure.Pieces), report.Worst(), flagsAndNotes(report.Flags, figure))
}

func flagsAndNotes(flags []fit.Flag, figure formats.Figure) string {
	texts := make([]string, len(flags))
	for i, flag := range flags {
		texts[i] = flag.Label()
	}

	if figure.Source.Solved {
		texts = append(texts, "note: "+figures.SolvedNote)
	}
	for _, note := range figure.Notes {
		texts = append(texts, "note: "+note)
	}
	return strings.Join(texts, "; ")
}
