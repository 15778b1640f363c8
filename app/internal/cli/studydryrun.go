package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

type studyDryRunCommand struct {
	*app
	participants int
	out          string
	aims         bool
	scores       *spreadFlags
}

func newStudyDryRunCommand(a *app) *cobra.Command {
	cmd := &studyDryRunCommand{app: a}
	c := &cobra.Command{
		Use:     "dry-run FILE --participants N --out DIR",
		Short:   "Rehearse a protocol or a pack with scripted participants, storing nothing",
		Example: "  tangram study dry-run study.yaml --participants 32 --out rehearsal",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().IntVar(&cmd.participants, "participants", 8, "how many scripted participants")
	c.Flags().BoolVar(&cmd.aims, "known-variances", false, "draw the scripts' scores from --mean and the --sd flags")
	cmd.scores = addSpreadFlags(c)
	c.Flags().StringVar(&cmd.out, "out", "", "the folder for the tables")
	a.addForceFlag(c)
	return c
}

func (cmd *studyDryRunCommand) check() error {
	if cmd.out == "" || cmd.participants < 1 || cmd.participants > study.MaxRehearsed {
		return fmt.Errorf("give --out, and --participants from 1 to %d", study.MaxRehearsed)
	}
	return cmd.scores.spread.Validate()
}

func (cmd *studyDryRunCommand) run(_ context.Context, s *store.Store, args []string) error {
	frozen, err := cmd.openStudyFile(s, args[0], study.Freeze)
	if err != nil {
		return err
	}

	cmd.noteTranslation(frozen.Protocol.Language)
	cmd.notef("Rehearsing %s with %s, not people.", frozen.Title(), plural.Count(cmd.participants, "script"))
	if frozen.LeftOut > 0 {
		cmd.notef("Left out: %s of the set, as rejected or flagged.", plural.Count(frozen.LeftOut, "figure"))
	}

	rehearsal := cmd.scores.rehearsal(cmd.participants, cmd.aims)
	if err := results.ExportRehearsal(frozen, rehearsal, cmd.output(cmd.out)); err != nil {
		return err
	}
	cmd.notef("%s", results.DescribeExport(cmd.out))
	return nil
}
