package cli

import (
	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

func (a *app) predictionsCommand() *cobra.Command {
	var from predictions.Source
	c := &cobra.Command{
		Use: "predictions PATH... --as NAME", Short: "Import predictions made elsewhere, as the respondent imported:NAME", Args: cobra.MinimumNArgs(1),
		Long: `Takes lines of {"item", "answer"}, where the answer is poses or a raw reply; folders of STEM_pred_MODE.json files;` +
			"\nand SpaCE-Eval's result files. The last two need --set.",
		Example: "  tangram predictions answers.jsonl --as my-net\n  tangram predictions out/ --as my-net --set animals",
		RunE: a.withWorkspace(func(c *cobra.Command, paths []string, s *store.Store) error {
			from.Paths = paths
			done, err := predictions.Import(c.Context(), s, from)
			for _, fault := range done.Faults {
				a.report(c, fault)
			}
			if err != nil {
				return err
			}
			return tell(a, c, done, done.String())
		}),
	}
	requiredFlag(c, &from.Name, "as", "the respondent's name")
	c.Flags().StringVar(&from.Set, "set", items.Builtin, "the set, for files that do not give an item's whole id")
	return c
}
