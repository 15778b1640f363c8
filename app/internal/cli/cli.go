// Package cli is the tangram command, one file to a subcommand. A subcommand is a struct of its flags, with a check
// for wrong usage and a run that does the work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
	"tangram-workbench/core/store"
)

const (
	exitDone       = 0
	exitFailed     = 1
	exitWrongUsage = 2
)

// app is what every subcommand shares.
type app struct {
	stdin          io.Reader
	stdout, stderr *textStream

	workspaceDir string
	json         bool
	force        bool
	// someInputFailed makes the exit code 1, although the command went on to its end.
	someInputFailed bool
}

// Run runs a command line and returns its exit code: 0 if all was done, 1 if
// some input or call failed, and 2 for wrong usage.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: &textStream{raw: stdout}, stderr: &textStream{raw: stderr}}
	defer func() { _ = a.stderr.finish() }() // there is nowhere to tell of its failure
	root := newRootCommand(a)
	root.SetArgs(args)

	command, err := root.ExecuteContextC(ctx)
	if failure := a.stdout.finish(); failure != nil && (err == nil || errors.Is(err, failure)) {
		err = workError{fmt.Errorf("cannot write to standard output: %w", failure)}
	}
	if err == nil && a.someInputFailed {
		return exitFailed
	}
	if err == nil {
		return exitDone
	}

	a.notef("tangram: %v", err)
	if _, isConflict := errors.AsType[*files.Conflict](err); isConflict {
		a.notef("Nothing was written. Choose another name, or give --force to replace.")
	}
	if _, fromWork := errors.AsType[workError](err); fromWork {
		return exitFailed
	}
	a.notef("Run '%s --help' for usage.", command.CommandPath())
	return exitWrongUsage
}

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:           "tangram",
		Short:         "Measure how people and vision-language models place tangram pieces",
		Version:       assets.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	flags := root.PersistentFlags()
	flags.StringVar(&a.workspaceDir, "workspace", "",
		"the workspace's folder (default: $TANGRAM_WORKSPACE, or the user's data folder)")
	flags.BoolVar(&a.json, "json", false, "print one JSON object a line")

	addGroup(root, "Figure and Question Commands:",
		newFitCommand(a), newGenerateCommand(a), newImportCommand(a), newPolygonsCommand(a), newSolveCommand(a),
		newTightenCommand(a), newAgreementCommand(a))
	addGroup(root, "Model and Study Commands:",
		newMCPCommand(a), newPredictionsCommand(a), newPresetCommand(a), newRunCommand(a), newRunsCommand(a),
		newStudyCommand(a))
	addGroup(root, "Score and Report Commands:",
		newCompareCommand(a), newExportCommand(a), newNamesCommand(a), newRenderCommand(a), newReportCommand(a),
		newRescoreCommand(a), newScoreCommand(a), newSheetCommand(a))
	addGroup(root, "Workspace Commands:",
		newBackupCommand(a), newMergeCommand(a), newMoveCommand(a), newRemoveCommand(a), newRenameCommand(a),
		newRestoreCommand(a), newSetsCommand(a), newTagCommand(a), newTrashCommand(a))
	return root
}

// addGroup adds commands that the help lists together, under a title. Like cobra's own, that ends in "Commands:",
// which is how a script finds the lists in the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, c := range commands {
		c.GroupID = title
		root.AddCommand(c)
	}
}

// workError is an error from doing the work. Any other error is wrong usage.
type workError struct{ error }

func (e workError) Unwrap() error { return e.error }

// hook is what cobra calls for a command.
type hook = func(*cobra.Command, []string) error

// usageCheck adapts a check of the flags to PreRunE.
func usageCheck(check func() error) hook {
	return func(*cobra.Command, []string) error { return check() }
}

// work adapts a command's work to RunE.
func work(run func(ctx context.Context, args []string) error) hook {
	return func(c *cobra.Command, args []string) error {
		if err := run(c.Context(), args); err != nil {
			return workError{err}
		}
		return nil
	}
}

// workInWorkspace is work for a command that always needs the workspace.
func (a *app) workInWorkspace(run func(ctx context.Context, s *store.Store, args []string) error) hook {
	return work(func(ctx context.Context, args []string) error {
		return a.withWorkspace(func(s *store.Store) error { return run(ctx, s, args) })
	})
}

// withWorkspace keeps the workspace open while use runs.
func (a *app) withWorkspace(use func(*store.Store) error) error {
	s, err := workspace.Open(a.workspaceDir)
	if err != nil {
		return err
	}

	err = use(s)
	return errors.Join(err, s.Close())
}
