package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

type studyExportCommand struct {
	*app
	out     string
	version int
	pilots  bool
}

func newStudyExportCommand(a *app) *cobra.Command {
	cmd := &studyExportCommand{app: a}
	c := &cobra.Command{
		Use:     "export NAME --out DIR",
		Short:   "Write a study's participants, trials, events, codebook and a draft of its methods",
		Example: "  tangram study export tangram-baseline --out data",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().StringVar(&cmd.out, "out", "", "the folder for the tables")
	a.addForceFlag(c)
	c.Flags().IntVar(&cmd.version, "version", 0, "the study's version, if it has several")
	c.Flags().BoolVar(&cmd.pilots, "pilots", false, "export the pilots in place of the real participants")
	return c
}

func (cmd *studyExportCommand) check() error {
	if cmd.out == "" {
		return errors.New("--out is needed")
	}
	return nil
}

func (cmd *studyExportCommand) run(_ context.Context, s *store.Store, args []string) error {
	frozen, err := study.FindVersion(s, args[0], cmd.version)
	if err != nil {
		return err
	}
	if err := results.ExportStudy(s, frozen, cmd.output(cmd.out), cmd.pilots); err != nil {
		return err
	}
	cmd.notef("%s", results.DescribeExport(cmd.out))
	return nil
}
