package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

func newStudyCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "study",
		Short: "Make, rehearse and export studies with people",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New(`use "new", "texts", "plan", "dry-run", "serve", "links", "status", "export", ` +
				`"approvals", "pool" or "withdraw"`)
		},
	}
	c.AddCommand(newStudyNewCommand(a), newStudyDryRunCommand(a), newStudyExportCommand(a))
	c.AddCommand(newStudyPoolCommand(a), newStudyWithdrawCommand(a), newStudyApprovalsCommand(a))
	c.AddCommand(newStudyTextsCommand(a), newStudyPlanCommand(a))
	c.AddCommand(newStudyServeCommand(a))
	c.AddCommand(newStudyStatusCommand(a), newStudyLinksCommand(a))
	return c
}

// studyWordsCommand is either of the commands that write a study's words in a language.
type studyWordsCommand struct {
	*app
	language string
}

func (cmd *studyWordsCommand) addLanguageFlag(c *cobra.Command) {
	c.Flags().StringVar(&cmd.language, "language", texts.English,
		"en, es or zh; Spanish and Chinese are model-translated")
}

func newStudyNewCommand(a *app) *cobra.Command {
	cmd := &studyWordsCommand{app: a}
	c := &cobra.Command{
		Use:     "new FILE",
		Short:   "Write the ready 15-minute protocol to a new file, to edit",
		Example: "  tangram study new study.yaml\n  tangram study new estudio.yaml --language es",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    work(cmd.writeReadyProtocol),
	}

	cmd.addLanguageFlag(c)
	a.addForceFlag(c)
	return c
}

func newStudyTextsCommand(a *app) *cobra.Command {
	cmd := &studyWordsCommand{app: a}
	c := &cobra.Command{
		Use:     "texts",
		Short:   "Print every text that a participant sees, to paste into a protocol and edit",
		Example: "  tangram study texts --language es >> study.yaml",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    work(cmd.printTexts),
	}

	cmd.addLanguageFlag(c)
	return c
}

func (cmd *studyWordsCommand) check() error {
	_, err := study.ShippedLanguage(cmd.language)
	return err
}

// writeReadyProtocol takes any file that is there for the user's, since a protocol is written to be edited.
func (cmd *studyWordsCommand) writeReadyProtocol(_ context.Context, args []string) error {
	protocol, err := study.Ready(cmd.language)
	if err != nil {
		return err
	}

	cmd.noteTranslation(cmd.language)
	return cmd.output(args[0]).WriteFile(nil, func(w io.Writer) error {
		_, err := io.WriteString(w, protocol)
		return err
	})
}

func (cmd *studyWordsCommand) printTexts(context.Context, []string) error {
	block, err := study.TextsBlock(cmd.language)
	if err != nil {
		return err
	}

	cmd.noteTranslation(cmd.language)
	_, err = io.WriteString(cmd.stdout, block)
	return err
}

func (a *app) noteTranslation(language string) {
	if note := study.TranslationNote(language); note != "" {
		a.notef("%s", note)
	}
}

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
		Short:   "Rehearse a protocol with scripted participants, storing nothing",
		Example: "  tangram study dry-run study.yaml --participants 32 --out rehearsal",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().IntVar(&cmd.participants, "participants", 8, "how many scripted participants")
	c.Flags().BoolVar(&cmd.aims, "known-variances", false, "aim for scores from --mean and the --sd flags")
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
	path := args[0]
	protocol, err := formats.ReadFile(path)
	if err != nil {
		return err
	}
	frozen, err := study.Freeze(s, formats.Text(protocol))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	for _, warning := range frozen.Protocol.Warnings() {
		cmd.notef("%s: %s", path, warning)
	}
	cmd.noteTranslation(frozen.Protocol.Language)
	cmd.notef("Rehearsing %s with %d scripts, not people; %d figures of the set are left out as rejected or flagged.",
		frozen.Title(), cmd.participants, frozen.LeftOut)
	rehearsal := cmd.scores.rehearsal(cmd.participants, cmd.aims)
	if err := results.ExportRehearsalWith(frozen, rehearsal, cmd.output(cmd.out)); err != nil {
		return err
	}
	cmd.notef("%s", results.DescribeExport(cmd.out))
	return nil
}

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
	c.Flags().IntVar(&cmd.version, "version", 0, "which version, if there are several")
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
