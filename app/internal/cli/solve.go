package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

type solveLine struct {
	ID      string          `json:"id"`
	Pieces  []tangram.Piece `json:"pieces"`
	IoU     float64         `json:"iou"`
	Overlap float64         `json:"overlap"`
	Solved  bool            `json:"solved"`
	// Approximate is set unless the pieces tile the silhouette exactly.
	Approximate  bool    `json:"approximate"`
	Milliseconds float64 `json:"ms"`
	*allTilings
}

type allTilings struct {
	Tilings    [][]tangram.Piece `json:"tilings"`
	Capped     bool              `json:"capped"`
	Effort     int               `json:"effort"`
	Difficulty solver.Difficulty `json:"difficulty"`
}

// piecesFlag reads --pieces into a reader.
type piecesFlag struct {
	*formats.Reader
	text string
}

func (f *piecesFlag) String() string { return f.text }
func (f *piecesFlag) Type() string   { return "pieces" }

func (f *piecesFlag) Set(text string) (err error) {
	f.text = text
	f.Pieces, err = formats.ParsePieces(text)
	return err
}

func addPiecesFlag(c *cobra.Command, r *formats.Reader) {
	c.Flags().Var(&piecesFlag{r, "7"}, "pieces", "what a silhouette is made of: 1, 2, 7, or types such as square,small_triangle")
}

func (a *app) solveCommand() *cobra.Command {
	var reader formats.Reader
	var all bool
	c := &cobra.Command{
		Use: "solve FILE...", Short: "Find the pieces that make a silhouette, from its outline alone", Args: cobra.MinimumNArgs(1),
		Example: "  tangram solve runner.png --json\n  tangram solve outline.svg --all\n  tangram solve pair.png --pieces 2",
		RunE: working(func(c *cobra.Command, paths []string) error {
			table := tabwriter.NewWriter(c.OutOrStdout(), 0, 0, 2, ' ', 0)
			if !a.json {
				fmt.Fprintln(table, "figure\tIoU\toverlap\tms\tresult")
			}
			for _, path := range paths {
				start := time.Now()
				for f, err := range reader.Solve(c.Context(), path) {
					if err := cmp.Or(c.Context().Err(), a.printSolved(c, table, f, err, time.Since(start), all)); err != nil {
						return err
					}
					start = time.Now()
				}
			}
			return table.Flush()
		}),
	}
	addPiecesFlag(c, &reader)
	c.Flags().BoolVar(&all, "all", false, fmt.Sprintf("also list every tiling, up to %d, and rate the difficulty", solver.MaxTilings))
	c.Flags().DurationVar(&reader.Patience, "time", 10*time.Second, "the longest to spend on one figure")
	return c
}

func (a *app) printSolved(c *cobra.Command, table io.Writer, f formats.Figure, failed error, took time.Duration, all bool) error {
	if failed != nil {
		if a.report(c, failed); !a.json {
			return nil
		}
		return json.NewEncoder(c.OutOrStdout()).Encode(inputError[string]{f.Name, failed.Error()})
	}
	fitted := f.Check()
	line := solveLine{f.Name, f.Pieces, fitted.IoU, fitted.Overlap, score.Solved(fitted.IoU, fitted.Overlap), !fitted.Exact, float64(took.Microseconds()) / 1000, nil}
	result := map[bool]string{true: "exact", false: "approximate"}[fitted.Exact]
	if all && fitted.Exact {
		t := solver.TilingsOf(f.Pieces)
		line.allTilings = &allTilings{t.All, t.Capped, t.Effort, t.Difficulty()}
		result += fmt.Sprintf(", %s, tilings: %d%s", t.Difficulty(), len(t.All), map[bool]string{true: " or more"}[t.Capped])
	}
	if a.json {
		return json.NewEncoder(c.OutOrStdout()).Encode(line)
	}
	_, err := fmt.Fprintf(table, "%s\t%.4f\t%.4f\t%.1f\t%s\n", f.Name, line.IoU, line.Overlap, line.Milliseconds, result)
	return err
}
