package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
)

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
