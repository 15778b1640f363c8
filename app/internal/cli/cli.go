// Package cli is the tangram command, one file to a subcommand.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// Run runs a command line and returns its exit code: 0 if all was done, 1 if
// some input or call failed, and 2 for wrong usage.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{}
	root := &cobra.Command{
		Use: "tangram", Short: "Measure how people and vision-language models place tangram pieces",
		Version: assets.Version, SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().StringVar(&a.workspace, "workspace", "", "the workspace's folder (default: $TANGRAM_WORKSPACE, or the user's data folder)")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object a line")
	root.AddCommand(a.fitCommand(), a.scoreCommand(), a.importCommand(), a.renderCommand(), a.exportCommand(), a.studyCommand(), a.mergeCommand(),
		a.runCommand(), a.runsCommand(), presetCommand(), a.reportCommand(), a.rescoreCommand(), a.predictionsCommand(), a.compareCommand(), a.backupCommand(), a.solveCommand(), a.generateCommand(), a.polygonsCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if err != nil {
		root.PrintErrln("tangram:", err)
	}
	if _, ran := errors.AsType[failure](err); err != nil && !ran {
		root.PrintErrf("Run '%s --help' for usage.\n", command.CommandPath())
		return 2
	}
	if err != nil || a.failed {
		return 1
	}
	return 0
}

type app struct {
	workspace string
	json      bool
	failed    bool
}

// failure is an error from doing the work. Any other error is wrong usage.
type failure struct{ error }

func working(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(c *cobra.Command, args []string) error {
		if err := run(c, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// report tells of one input that failed, while the rest go on.
func (a *app) report(c *cobra.Command, err error) {
	a.failed = true
	c.PrintErrln("tangram:", err)
}

func (a *app) withWorkspace(run func(*cobra.Command, []string, *store.Store) error) func(*cobra.Command, []string) error {
	return working(func(c *cobra.Command, args []string) error {
		s, err := workspace.Open(a.workspace)
		if err != nil {
			return err
		}
		return errors.Join(run(c, args, s), s.Close())
	})
}

// terminal returns standard error, if that is a terminal.
func terminal(c *cobra.Command) (*os.File, bool) {
	out, ok := c.ErrOrStderr().(*os.File)
	return out, ok && term.IsTerminal(int(out.Fd()))
}

// progress draws a bar, if standard error is a terminal.
func progress(c *cobra.Command, label string) guard.Progress {
	out, ok := terminal(c)
	if !ok {
		return func(int, int) {}
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(label), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn stops nothing
	}
}

func dilateFlag(c *cobra.Command, dilate *int) {
	c.Flags().IntVar(dilate, "dilate", score.DefaultDilate, "the raster IoU's dilation in pixels, 0 to 2")
}

func checkDilate(dilate int) error {
	if dilate < 0 || dilate > score.MaxDilate {
		return fmt.Errorf("--dilate must be from 0 to %d", score.MaxDilate)
	}
	return nil
}

// inputError is the JSON line for an input that failed.
type inputError[ID any] struct {
	ID    ID     `json:"id"`
	Error string `json:"error"`
}

func requiredFlag(c *cobra.Command, value *string, name, usage string) {
	c.Flags().StringVar(value, name, "", usage)
	_ = c.MarkFlagRequired(name) // it fails only for a flag that does not exist
}

// tell prints a result as a line of JSON, or in words.
func tell[T any](a *app, c *cobra.Command, result T, words string) error {
	if a.json {
		return json.NewEncoder(c.OutOrStdout()).Encode(result)
	}
	_, err := fmt.Fprintln(c.OutOrStdout(), words)
	return err
}
