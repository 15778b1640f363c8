package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

func newStudyWithdrawCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "withdraw CODE",
		Short:   "Erase the participant with this code from the workspace, for good",
		Example: "  tangram study withdraw 7KQ2-M4XD-9TBA",
		Args:    cobra.ExactArgs(1),
		RunE:    a.workInWorkspace(a.withdraw),
	}
}

func (a *app) withdraw(_ context.Context, s *store.Store, args []string) error {
	result := struct {
		Withdrawn string `json:"withdrawn"`
	}{study.IDOf(args[0])}
	if err := s.Withdraw(result.Withdrawn); err != nil {
		return err
	}

	return printResult(a, result, "The participant's data is erased from this workspace. If they were merged from "+
		`another, they are still there: "tangram merge --erase-withdrawn FOLDER" erases them from it. `+
		"Earlier exports and backups are yours to delete.")
}
