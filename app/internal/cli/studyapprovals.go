package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

type studyApprovalsCommand struct {
	*app
	out       string
	version   int
	approvals results.Approvals
}

func newStudyApprovalsCommand(a *app) *cobra.Command {
	cmd := &studyApprovalsCommand{app: a}
	c := &cobra.Command{
		Use:   "approvals NAME --out DIR",
		Short: "Write the lists for approving and paying those who came by link, with their platform ids",
		Example: "  tangram study approvals tangram-baseline --out pay\n" +
			"  tangram study approvals tangram-baseline --out pay --bonus 1.50",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	flags := c.Flags()
	flags.StringVar(&cmd.out, "out", "", "the folder for the lists")
	a.addForceFlag(c)
	flags.IntVar(&cmd.version, "version", 0, "the study's version, if it has several")
	flags.BoolVar(&cmd.approvals.Pilots, "pilots", false, "list the pilots in place of the real participants")
	flags.Float64Var(&cmd.approvals.Bonus, "bonus", 0, "a bonus of this amount times the mean IoU")
	flags.Float64Var(&cmd.approvals.BonusPerSolved, "bonus-per-solved", 0,
		"a bonus of this amount for each main trial that was solved or right")
	return c
}

func (cmd *studyApprovalsCommand) check() error {
	if cmd.out == "" {
		return errors.New("--out is needed")
	}
	return cmd.approvals.Validate()
}

func (cmd *studyApprovalsCommand) run(_ context.Context, s *store.Store, args []string) error {
	frozen, err := study.FindVersion(s, args[0], cmd.version)
	if err != nil {
		return err
	}
	summary, err := cmd.approvals.Export(s, frozen, cmd.output(cmd.out))
	if err != nil {
		return err
	}
	return printResult(cmd.app, summary, summary.Describe(cmd.out))
}
