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
		Use:   "preset " + strings.Join(names, "|"),
		Short: "Print a ready experiment, or the default prompt, to edit",
		Example: "  tangram preset table3 > mine.yaml\n" +
			"  tangram preset prompt",
		ValidArgs: names,
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE:      work(presetCommand{a}.run),
	}
}

func (cmd presetCommand) run(_ context.Context, args []string) error {
	text, isExperiment := experiment.Preset(args[0])
	if !isExperiment {
		text = experiment.DefaultPrompt()
	}
	_, err := fmt.Fprint(cmd.stdout, text)
	return err
}
