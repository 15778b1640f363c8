package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/tangram"
)

type fitLine struct {
	ID     string        `json:"id"`
	Pieces []fittedPiece `json:"pieces"`
	Flags  []fit.Flag    `json:"flags"`
}

type fittedPiece struct {
	tangram.Piece
	Fit float64 `json:"fit"`
}

func (a *app) fitCommand() *cobra.Command {
	var reader formats.Reader
	c := &cobra.Command{
		Use: "fit FILE...", Short: "Fit drawings to the five templates, and say which need review",
		Example: "  tangram fit drawings/*.svg\n  tangram fit cat.svg --json > cat.json",
		Args:    cobra.MinimumNArgs(1), RunE: working(func(c *cobra.Command, paths []string) error { return a.fit(c, reader, paths) }),
	}
	addPiecesFlag(c, &reader)
	return c
}

func (a *app) fit(c *cobra.Command, reader formats.Reader, paths []string) error {
	lines, table := json.NewEncoder(c.OutOrStdout()), tabwriter.NewWriter(c.OutOrStdout(), 0, 0, 2, ' ', 0)
	if !a.json {
		fmt.Fprintln(table, "figure\tpieces\tworst fit\tflags")
	}
	for _, path := range paths {
		figures, err := reader.Read(path)
		if err != nil {
			if a.report(c, err); a.json {
				err = lines.Encode(inputError[string]{formats.Stem(path), err.Error()})
			} else {
				err = nil
			}
		}
		for i := 0; i < len(figures) && err == nil; i++ {
			f, report := figures[i], figures[i].Check()
			if a.json {
				err = lines.Encode(lineOf(f, report))
			} else {
				fmt.Fprintf(table, "%s\t%d\t%.4f\t%s\n", f.Name, len(f.Pieces), report.Worst(), joinFlags(report.Flags))
			}
		}
		if err := cmp.Or(err, c.Context().Err()); err != nil {
			return err
		}
	}
	return table.Flush()
}

func lineOf(f formats.Figure, report fit.Report) fitLine {
	line := fitLine{ID: f.Name, Flags: report.Flags}
	for i, p := range f.Pieces {
		line.Pieces = append(line.Pieces, fittedPiece{p, report.Fits[i]})
	}
	return line
}

func joinFlags(flags []fit.Flag) string {
	texts := make([]string, len(flags))
	for i, flag := range flags {
		texts[i] = string(flag)
	}
	return strings.Join(texts, "; ")
}
