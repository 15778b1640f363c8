package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/core/store"
)

type agreementCommand struct {
	*app
	set     string
	figures bool
}

type agreementLine struct {
	ID string `json:"pass"`
	store.Pass
	Drawn    time.Time `json:"drawn"`
	Judged   int       `json:"judged"`
	Finished bool      `json:"finished"`
	// Agreement is left out until the pass is finished.
	*secondpass.Agreement
}

func newAgreementCommand(a *app) *cobra.Command {
	cmd := &agreementCommand{app: a}
	c := &cobra.Command{
		Use:   "agreement",
		Short: "Say how well two annotators agree",
		Long: "In a second pass, made on the Annotate screen, another annotator judges a sample of a set without seeing\n" +
			"the first one's work. This says how well the two agree: on verdicts by Cohen's kappa, and on pieces by IoU.",
		Example: "  tangram agreement --set kilogram\n" +
			"  tangram agreement --figures > agreement.csv",
		Args: cobra.NoArgs,
		RunE: a.workInWorkspace(cmd.run),
	}
	c.Flags().StringVar(&cmd.set, "set", "", "only the passes over this set")
	c.Flags().BoolVar(&cmd.figures, "figures", false, "print a line for each figure of the finished passes, as CSV")
	return c
}

func (cmd *agreementCommand) run(_ context.Context, s *store.Store, _ []string) error {
	passes, err := cmd.load(s)
	if err != nil {
		return err
	}
	if len(passes) == 0 {
		return errors.New("there is no such second pass; start one in the window, under Annotate > Second pass")
	}
	if cmd.figures {
		return cmd.printFigures(passes)
	}

	for _, p := range passes {
		if err := cmd.printPass(p); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *agreementCommand) load(s *store.Store) ([]*secondpass.Pass, error) {
	listed, err := secondpass.List(s)
	if err != nil {
		return nil, err
	}
	names, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	var passes []*secondpass.Pass
	for _, p := range slices.Backward(listed) {
		if cmd.set != "" && names.SetName(cmd.set) != p.Set {
			continue
		}
		pass, err := secondpass.Load(s, p)
		if err != nil {
			return nil, err
		}
		passes = append(passes, pass)
	}
	return passes, nil
}

func (cmd *agreementCommand) printPass(p *secondpass.Pass) error {
	line := agreementLine{ID: p.ID, Pass: p.Pass, Drawn: p.At, Judged: p.Judged(), Finished: p.Finished}
	text := fmt.Sprintf("%s has judged %d of the %d drawn from “%s”. The pass is blind until it is finished.",
		p.Annotator, line.Judged, p.Size, p.Set)
	if p.Finished {
		agreement, err := p.Agreement()
		if err != nil {
			return err
		}
		line.Agreement = &agreement
		text = p.Describe(agreement)
	}

	if cmd.json {
		return printJSON(cmd.stdout, line)
	}
	_, err := fmt.Fprintf(cmd.stdout, "%s\n\n", text)
	return err
}

func (cmd *agreementCommand) printFigures(passes []*secondpass.Pass) error {
	var lines []secondpass.Line
	for _, p := range passes {
		more, err := p.Lines()
		if err != nil {
			cmd.notef("Left out %s's pass over “%s”: %v.", p.Annotator, p.Set, err)
		}
		lines = append(lines, more...)
	}
	if !cmd.json {
		return secondpass.WriteCSV(cmd.stdout, lines)
	}

	return printJSONLines(cmd.stdout, lines)
}
