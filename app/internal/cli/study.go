package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

func newStudyCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "study",
		Short: "Plan, rehearse, serve and export studies with people",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New(`use "new", "texts", "plan", "dry-run", "serve", "links", "status", "export", ` +
				`"approvals", "pool" or "withdraw"`)
		},
	}
	c.AddCommand(
		newStudyNewCommand(a), newStudyTextsCommand(a), newStudyPlanCommand(a), newStudyDryRunCommand(a),
		newStudyServeCommand(a), newStudyLinksCommand(a), newStudyStatusCommand(a),
		newStudyExportCommand(a), newStudyApprovalsCommand(a), newStudyPoolCommand(a), newStudyWithdrawCommand(a),
	)
	return c
}

// openStudyFile reads a pack, or draws a protocol's items with study.Freeze or study.Sketch. It stores nothing.
func (a *app) openStudyFile(
	s *store.Store, path string, draw func(*store.Store, string) (*study.Study, error),
) (*study.Study, error) {
	data, err := formats.ReadFile(path)
	if err != nil {
		return nil, err
	}

	var opened *study.Study
	if text := formats.Text(data); study.IsPack(text) {
		opened, err = study.Unpack(data)
	} else {
		opened, err = draw(s, text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	for _, warning := range opened.Protocol.Warnings() {
		a.notef("%s: %s", path, warning)
	}
	return opened, nil
}
