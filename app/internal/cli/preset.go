package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
)

type presetCommand struct{ *app }

func newPresetCommand(a *app) *cobra.Command {
	names := append(experiment.Presets(), "prompt")
	return &cobra.Command{
		Use:   "preset [" + strings.Join(names, "|") + "]",
		Short: "List the ready experiments, or print one (or the default prompt) as YAML",
		Example: "  tangram preset\n" +
			"  tangram preset table3 > mine.yaml\n" +
			"  tangram preset prompt",
		ValidArgs: names,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE:      work(presetCommand{a}.run),
	}
}

func (cmd presetCommand) run(_ context.Context, args []string) error {
	if len(args) == 0 {
		return cmd.list()
	}

	text, isExperiment := experiment.Preset(args[0])
	if !isExperiment {
		text = experiment.DefaultPrompt()
	}
	_, err := fmt.Fprint(cmd.stdout, text)
	return err
}

func (cmd presetCommand) list() error {
	table := cmd.startTable("preset\ttitle\twhat it does")
	for _, about := range experiment.AboutPresets() {
		if err := printRow(table, about, "%s\t%s\t%s", about.Name, about.Title, about.Sentence); err != nil {
			return err
		}
	}
	return table.Flush()
}
