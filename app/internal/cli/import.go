package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

type importCommand struct {
	*app
	set    string
	reader formats.Reader
}

type importLine struct {
	ID     string       `json:"id,omitempty"`
	Effect store.Effect `json:"result,omitempty"`
	Flags  []fit.Flag   `json:"flags,omitzero"`
	SameAs string       `json:"same_as,omitempty"`
	Solved bool         `json:"solved,omitempty"`
	Notes  []string     `json:"notes,omitempty"`
	// Questions counts those that were added, on a line of its own.
	Questions *int   `json:"questions,omitempty"`
	Error     string `json:"error,omitempty"`
}

func newImportCommand(a *app) *cobra.Command {
	cmd := &importCommand{app: a}
	c := &cobra.Command{
		Use:   "import PATH... --set NAME",
		Short: "Add drawings, silhouettes or questions to the workspace",
		Example: "  tangram import drawings --set animals\n" +
			"  tangram import SpaCE-Eval --set space-eval",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().StringVar(&cmd.set, "set", "", "the set to add the figures to")
	addPiecesFlag(c, &cmd.reader)
	return c
}

func (cmd *importCommand) check() error { return checkSetFlag(cmd.set) }

func (cmd *importCommand) run(ctx context.Context, s *store.Store, paths []string) error {
	imported, err := workspace.Import(ctx, s, cmd.reader, paths, cmd.set, cmd.progressBar("importing"))

	// An import that was stopped has saved a part, which is told too.
	return errors.Join(err, cmd.printImported(imported))
}

func (cmd *importCommand) printImported(imported workspace.Imported) error {
	for _, fault := range imported.Failures {
		cmd.inputFailed(fault)
	}

	if !cmd.json {
		lines := append(imported.Remarks(), imported.Summary())
		_, err := fmt.Fprintln(cmd.stdout, strings.Join(lines, "\n"))
		return err
	}
	for _, line := range importLines(imported) {
		if err := printJSON(cmd.stdout, line); err != nil {
			return err
		}
	}
	return nil
}

func importLines(imported workspace.Imported) []importLine {
	var lines []importLine
	for _, r := range imported.Receipts {
		lines = append(lines, importLine{
			ID: r.Name, Effect: r.Effect, Flags: r.Flags, SameAs: r.SameAs, Solved: r.Solved, Notes: r.Notes,
		})
	}
	if q := imported.Questions; q.Added+q.Known > 0 {
		lines = append(lines, importLine{Questions: &q.Added})
	}
	for _, fault := range imported.Failures {
		lines = append(lines, importLine{Error: fault.Error()})
	}
	return lines
}
