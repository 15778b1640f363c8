package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

type importCommand struct {
	*app
	set     string
	reader  formats.Reader
	numbers questions.Numbers
	byHand  bool
}

type importLine struct {
	ID     string       `json:"id,omitempty"`
	Effect store.Effect `json:"result,omitempty"`
	Flags  []fit.Flag   `json:"flags,omitzero"`
	SameAs string       `json:"same_as,omitempty"`
	Solved bool         `json:"solved,omitempty"`
	Notes  []string     `json:"notes,omitempty"`
	// ByHand is set for a picture from which nothing was read, and Attached if a figure has only now got its file.
	ByHand   bool `json:"by_hand,omitempty"`
	Attached bool `json:"attached,omitempty"`
	// Questions counts those that were added, on a line of its own.
	Questions *int `json:"questions,omitempty"`
	// Columns, Remarks and Outside, the pictures from outside a table's folder, are on that line too.
	Columns []questions.Columns `json:"columns,omitempty"`
	Remarks []string            `json:"remarks,omitempty"`
	Outside []string            `json:"pictures_outside,omitempty"`
	Error   string              `json:"error,omitempty"`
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
	c.Flags().StringVar((*string)(&cmd.numbers), "answers", "",
		"how to read a number as a right answer: as an option counted from-0 or from-1, or as text")
	c.Flags().BoolVar(&cmd.byHand, "by-hand", false,
		"keep each picture that cannot be read, such as a photograph, as a figure to annotate by hand in the window")
	addPiecesFlag(c, &cmd.reader)
	return c
}

func (cmd *importCommand) check() error {
	if err := cmd.numbers.Validate(); err != nil {
		return fmt.Errorf("--answers: %w", err)
	}
	return checkSetFlag(cmd.set)
}

func (cmd *importCommand) run(ctx context.Context, s *store.Store, paths []string) error {
	sources := workspace.FindSources(paths, cmd.numbers)
	imported, err := sources.Import(ctx, s, cmd.reader, cmd.set, cmd.progressBar("importing"))
	if err == nil && cmd.byHand {
		err = imported.AddByHand(ctx, s, cmd.progressBar("keeping pictures"))
	}

	// An import that was stopped has saved a part, which is told too.
	return errors.Join(err, cmd.printImported(imported))
}

func (cmd *importCommand) printImported(imported workspace.Imported) error {
	for _, fault := range imported.Failures {
		cmd.inputFailed(fault)
	}
	if outside := imported.Questions.Outside(); len(outside) > 0 {
		cmd.notef("tangram: warning: %s", workspace.OutsideWarning)
		for _, path := range outside {
			cmd.notef("  %s", path)
		}
	}

	if !cmd.json {
		lines := append(imported.Remarks(), imported.Summary())
		_, err := fmt.Fprintln(cmd.stdout, strings.Join(lines, "\n"))
		return err
	}
	return printJSONLines(cmd.stdout, importLines(imported))
}

func importLines(imported workspace.Imported) []importLine {
	var lines []importLine
	for _, r := range imported.Receipts {
		lines = append(lines, importLine{
			ID: r.Name, Effect: r.Effect, Flags: r.Flags, SameAs: r.SameAs, Solved: r.Solved, Notes: r.Notes,
			ByHand: r.ByHand, Attached: r.Attached,
		})
	}
	if q := imported.Questions; q.Added+q.Known > 0 {
		line := importLine{Questions: &q.Added, Columns: q.Columns, Remarks: q.Remarks, Outside: q.Outside()}
		lines = append(lines, line)
	}
	for _, fault := range imported.Failures {
		lines = append(lines, importLine{Error: fault.Error()})
	}
	return lines
}
