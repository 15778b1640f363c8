package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

type solveCommand struct {
	*app
	reader      formats.Reader
	listTilings bool
}

type solveLine struct {
	ID      string          `json:"id"`
	Pieces  []tangram.Piece `json:"pieces"`
	IoU     float64         `json:"iou"`
	Overlap float64         `json:"overlap"`
	Solved  bool            `json:"solved"`
	// Approximate is set unless the pieces tile the silhouette exactly.
	Approximate  bool    `json:"approximate"`
	Milliseconds float64 `json:"ms"`
	// Notes says what the reader skipped, or did not apply.
	Notes []string `json:"notes,omitempty"`
	*tilingList
}

// tilingList is what --all adds to an exact solution.
type tilingList struct {
	Tilings    [][]tangram.Piece `json:"tilings"`
	Capped     bool              `json:"capped"`
	Effort     int               `json:"effort"`
	Difficulty solver.Difficulty `json:"difficulty"`
}

func newSolveCommand(a *app) *cobra.Command {
	cmd := &solveCommand{app: a}
	c := &cobra.Command{
		Use:   "solve FILE...",
		Short: "Find the pieces that make a silhouette, from its outline alone",
		Example: "  tangram solve runner.png --json\n" +
			"  tangram solve outline.svg --all\n" +
			"  tangram solve pair.png --pieces 2",
		Args: cobra.MinimumNArgs(1),
		RunE: work(cmd.run),
	}

	addPiecesFlag(c, &cmd.reader)
	c.Flags().BoolVar(&cmd.listTilings, "all", false,
		fmt.Sprintf("count the tilings, up to %d, and rate the difficulty; with --json, list them", solver.MaxTilings))
	c.Flags().DurationVar(&cmd.reader.Patience, "time", 10*time.Second, "the longest to spend on one figure")
	return c
}

func (cmd *solveCommand) run(ctx context.Context, paths []string) error {
	table := cmd.startTable("figure\tIoU\toverlap\tms\tresult")
	for _, path := range paths {
		if err := cmd.solveFile(ctx, table, path); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (cmd *solveCommand) solveFile(ctx context.Context, table listing, path string) error {
	start := time.Now()
	for figure, fault := range cmd.reader.Solve(ctx, path) {
		if err := ctx.Err(); err != nil {
			return err
		}

		var err error
		if fault != nil {
			err = cmd.figureFailed(figure.Name, fault)
		} else {
			err = printSolution(table, cmd.lineOf(figure, time.Since(start)))
		}
		if err != nil {
			return err
		}
		start = time.Now()
	}
	return nil
}

func (cmd *solveCommand) lineOf(figure formats.Figure, took time.Duration) solveLine {
	fitted := figure.Check()
	line := solveLine{
		ID:           figure.Name,
		Pieces:       figure.Pieces,
		IoU:          fitted.IoU,
		Overlap:      fitted.Overlap,
		Solved:       score.Solved(fitted.IoU, fitted.Overlap),
		Approximate:  !fitted.Exact,
		Milliseconds: float64(took.Microseconds()) / 1000,
		Notes:        slices.Concat(figure.Source.Doubts, figure.Notes),
	}

	if cmd.listTilings && fitted.Exact {
		t := solver.TilingsOf(figure.Pieces)
		line.tilingList = &tilingList{Tilings: t.All, Capped: t.Capped, Effort: t.Effort, Difficulty: t.Difficulty()}
	}
	return line
}

func printSolution(table listing, line solveLine) error {
	result := strings.Join(append([]string{line.resultInWords()}, line.Notes...), "; note: ")
	return printRow(table, line, "%s\t%.4f\t%.4f\t%.1f\t%s", line.ID, line.IoU, line.Overlap, line.Milliseconds, result)
}

func (line solveLine) resultInWords() string {
	switch {
	case line.Approximate:
		return "approximate"
	case line.tilingList == nil:
		return "exact"
	}

	words := fmt.Sprintf("exact, %s, tilings: %d", line.Difficulty, len(line.Tilings))
	if line.Capped {
		words += " or more"
	}
	return words
}
