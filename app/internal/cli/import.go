package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

type importLine struct {
	ID     string       `json:"id,omitempty"`
	Effect store.Effect `json:"result,omitempty"`
	Flags  []fit.Flag   `json:"flags,omitzero"`
	SameAs string       `json:"same_as,omitempty"`
	// Questions counts those that were added, on a line of its own.
	Questions *int   `json:"questions,omitempty"`
	Error     string `json:"error,omitempty"`
}

func (a *app) importCommand() *cobra.Command {
	var set string
	var reader formats.Reader
	c := &cobra.Command{
		Use: "import PATH... --set NAME", Short: "Add drawings, silhouettes or questions to the workspace",
		Example: "  tangram import drawings --set animals\n  tangram import SpaCE-Eval --set space-eval",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if err := items.CheckSet(set); err != nil {
				return fmt.Errorf("--set: %w", err)
			}
			return nil
		},
		RunE: a.withWorkspace(func(c *cobra.Command, paths []string, s *store.Store) error {
			result, err := workspace.Import(c.Context(), s, reader, paths, set, progress(c, "importing"))
			return errors.Join(err, a.printImport(c, result))
		}),
	}
	c.Flags().StringVar(&set, "set", "", "the set to add the figures to")
	addPiecesFlag(c, &reader)
	return c
}

func (a *app) printImport(c *cobra.Command, result workspace.Imported) error {
	var lines []importLine
	for _, r := range result.Receipts {
		lines = append(lines, importLine{ID: r.Name, Effect: r.Effect, Flags: r.Flags, SameAs: r.SameAs})
	}
	if q := result.Questions; q.Added+q.Known > 0 {
		lines = append(lines, importLine{Questions: &q.Added})
	}
	for _, err := range result.Failures {
		a.report(c, err)
		lines = append(lines, importLine{Error: err.Error()})
	}
	if !a.json {
		_, err := fmt.Fprintln(c.OutOrStdout(), strings.Join(append(result.Remarks(), result.Summary()), "\n"))
		return err
	}
	for _, line := range lines {
		if err := json.NewEncoder(c.OutOrStdout()).Encode(line); err != nil {
			return err
		}
	}
	return nil
}
