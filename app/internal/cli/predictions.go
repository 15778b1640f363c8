package cli

import (
	"context"
	"fmt"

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
		Use:   "predictions PATH... [--as NAME]",
		Short: "Import predictions made elsewhere, as the respondent imported:NAME",
		Long: `Takes lines of {"item", "answer"}, where the answer is poses or a raw reply; ` +
			"folders of STEM_pred_MODE.json files;\n" +
			"and SpaCE-Eval's result files. The last two need --set.\n" +
			`Also takes Inspect AI's logs of the task that "tangram export items" writes, which name their model.`,
		Example: "  tangram predictions answers.jsonl --as my-net\n" +
			"  tangram predictions out/ --as my-net --set animals\n" +
			"  tangram predictions logs/",
		Args: cmd.checkArgs,
		RunE: a.workInWorkspace(cmd.run),
	}

	c.Flags().StringVar(&cmd.name, "as", "", "the respondent's name; required for all but Inspect logs")
	c.Flags().StringVar(&cmd.set, "set", items.Builtin, "the set, for files that do not give an item's whole id")
	return c
}

func (cmd *predictionsCommand) checkArgs(c *cobra.Command, paths []string) error {
	for _, path := range paths {
		if c.Flags().Changed("as") || predictions.IsLog(path) {
			continue
		}
		if items.IsExport(path) {
			return fmt.Errorf("%s is an export of items with no Inspect log in its folder logs; evaluate a model first", path)
		}
		return fmt.Errorf("name the respondent with --as, since %s is no Inspect log", path)
	}
	return cobra.MinimumNArgs(1)(c, paths)
}

func (cmd *predictionsCommand) run(ctx context.Context, s *store.Store, paths []string) error {
	imported, err := predictions.Import(ctx, s, predictions.Source{Paths: paths, Name: cmd.name, Set: cmd.set})
	for _, fault := range imported.Faults { // they may be why nothing could be imported
		cmd.inputFailed(fault)
	}
	if err != nil {
		return err
	}
	if !cmd.json {
		_, err := fmt.Fprintln(cmd.stdout, imported)
		return err
	}

	for _, warning := range imported.Warnings {
		cmd.notef("%s", warning)
	}
	return printJSONLines(cmd.stdout, imported.Rows)
}
