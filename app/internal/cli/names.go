package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

type namesCommand struct {
	*app
	name, colour string
	// setsName and setsColour tell an empty flag, which brings back the default, from one that was not given.
	setsName, setsColour bool
}

type nameLine struct {
	Respondent answers.Respondent `json:"respondent"`
	results.Look
}

func newNamesCommand(a *app) *cobra.Command {
	cmd := &namesCommand{app: a}
	c := &cobra.Command{
		Use:   "names [RESPONDENT]",
		Short: "List or change the names and colours with which respondents are shown",
		Long: "Lists or changes the names and colours that respondents have on screens, slides and reports.\n" +
			"RESPONDENT is an id or a name, or a part of one that no other respondent has.",
		Example: "  tangram names\n" +
			"  tangram names qwen2.5-vl-72b --name \"Qwen 72B\" --colour purple\n" +
			"  tangram names \"Qwen 72B\" --name \"\"",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: cmd.check,
		RunE:    a.workInWorkspace(cmd.run),
	}
	c.Flags().StringVar(&cmd.name, "name", "", `the name to show, or "" for the default`)
	c.Flags().StringVar(&cmd.colour, "colour", "", `a colour such as blue or "#1f6feb", or "" for the default`)
	return c
}

func (cmd *namesCommand) check(c *cobra.Command, args []string) error {
	cmd.setsName = c.Flags().Changed("name")
	cmd.setsColour = c.Flags().Changed("colour")
	if len(args) == 0 && (cmd.setsName || cmd.setsColour) {
		return errors.New("say which respondent to change")
	}

	_, err := results.Look{Name: cmd.name, Colour: results.Colour(cmd.colour)}.Checked()
	return err
}

func (cmd *namesCommand) run(_ context.Context, s *store.Store, args []string) error {
	names, err := results.LoadEveryName(s)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return cmd.list(names, names.Respondents())
	}

	who, err := findRespondent(names, args[0])
	if err != nil {
		return err
	}
	if cmd.setsName || cmd.setsColour {
		if err := results.SaveLook(s, who, cmd.changed(names.Chosen(who)), time.Now()); err != nil {
			return err
		}
	}

	names, err = results.LoadEveryName(s)
	if err != nil {
		return err
	}
	return cmd.list(names, []answers.Respondent{who})
}

func (cmd *namesCommand) changed(choice results.Look) results.Look {
	if cmd.setsName {
		choice.Name = cmd.name
	}
	if cmd.setsColour {
		choice.Colour = results.Colour(cmd.colour)
	}
	return choice
}

// findRespondent prefers a whole id or name to a part of one.
func findRespondent(names results.Names, text string) (answers.Respondent, error) {
	if slices.Contains(names.Respondents(), answers.Respondent(text)) {
		return answers.Respondent(text), nil
	}

	var found []answers.Respondent
	for _, who := range names.Respondents() {
		name := names.Of(who).Name
		if strings.EqualFold(name, text) {
			return who, nil
		}
		if strings.Contains(strings.ToLower(name+"\n"+string(who)), strings.ToLower(text)) {
			found = append(found, who)
		}
	}

	switch len(found) {
	case 0:
		return "", fmt.Errorf("no respondent is called %q; tangram names lists them", text)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("%q could be any of %q", text, found)
}

func (cmd *namesCommand) list(names results.Names, respondents []answers.Respondent) error {
	table := cmd.startTable("respondent\tname\tcolour")
	for _, who := range respondents {
		line := nameLine{Respondent: who, Look: names.Of(who)}
		if err := printRow(table, line, "%s\t%s\t%s", who, line.Name, line.Colour); err != nil {
			return err
		}
	}
	return table.Flush()
}
