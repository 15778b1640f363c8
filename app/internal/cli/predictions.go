package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

type predictionsCommand struct {
	*app
	name, set string
}

func newPredictionsCommand(a *app) *cobra.Command {
	cmd := &predictionsCommand{app: a}
	c := &cobra.Command{
		Use:   "predictions PATH... --as NAME",
		Short: "Import predictions made elsewhere, as the respondent imported:NAME",
		Long: `Takes lines of {"item", "answer"}, where the answer is poses or a raw reply; ` +
			"folders of STEM_pred_MODE.json files;\n" +
			"and SpaCE-Eval's result files. The last two need --set.",
		Example: "  tangram predictions answers.jsonl --as my-net\n" +
			"  tangram predictions out/ --as my-net --set animals",
		Args: cobra.MinimumNArgs(1),
		RunE: a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.name, "as", "the respondent's name")
	c.Flags().StringVar(&cmd.set, "set", items.Builtin, "the set, for files that do not give an item's whole id")
	return c
}

func (cmd *predictionsCommand) run(ctx context.Context, s *store.Store, paths []string) error {
	imported, err := predictions.Import(ctx, s, predictions.Source{Paths: paths, Name: cmd.name, Set: cmd.set})
	for _, fault := range imported.Faults { // they may be why nothing could be imported
		cmd.inputFailed(fault)
	}
	if err != nil {
		return err
	}
	return printResult(cmd.app, imported, imported.String())
}
