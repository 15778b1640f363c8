package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

type tightenCommand struct {
	*app
	set    string
	dryRun bool
}

// tightenLine is about one figure that is not exact. The numbers and flags after are those of the tightened figure,
// whether or not that was stored.
type tightenLine struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Result is "tightened", "would_tighten" or "held_back".
	Result string `json:"result"`
	Reason string `json:"reason,omitempty"`
	// The fits are the worst piece's, and null for a figure without a source to measure.
	FitBefore   *float64   `json:"fit_before"`
	FitAfter    *float64   `json:"fit_after"`
	Move        float64    `json:"move"`
	Turn        float64    `json:"turn"`
	FlagsBefore []fit.Flag `json:"flags_before"`
	FlagsAfter  []fit.Flag `json:"flags_after"`
}

func newTightenCommand(a *app) *cobra.Command {
	cmd := &tightenCommand{app: a}
	c := &cobra.Command{
		Use:   "tighten --set NAME",
		Short: "Make a set's figures exact: one size, true angles, no hairline gaps and no overlap",
		Long: "Makes each figure of a set the nearest exact tangram, as a new revision. A figure is held back if that " +
			"would flag it for review\nor make it fit its drawing much worse, or if a person has accepted it. " +
			"Rejected figures are skipped.",
		Example: "  tangram tighten --set animals --dry-run\n" +
			"  tangram tighten --set animals",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(func() error { return checkSetFlag(cmd.set) }),
		RunE:    a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.set, "set", "the set to tighten; \""+items.Builtin+"\" is exact already")
	c.Flags().BoolVar(&cmd.dryRun, "dry-run", false, "say what would change, and change nothing")
	return c
}

func (cmd *tightenCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	entries, err := s.Entries(cmd.set)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return fmt.Errorf("the workspace has no figures in a set %q", cmd.set)
	}
	plan, err := figures.PlanTightening(ctx, s, entries, cmd.progressBar("tightening"))
	if err != nil {
		return err
	}

	var applied []figures.Tightening
	var revisions []store.Revision
	for _, t := range plan {
		if t.HeldBack() == "" {
			applied = append(applied, t)
			revisions = append(revisions, t.Revision(workspace.Author(), time.Now()))
		}
	}
	if !cmd.dryRun {
		if err := s.Revise(revisions...); err != nil {
			return err
		}
	}

	summary := cmd.summary(entries, applied, len(plan)-len(applied))
	if cmd.json {
		cmd.notef("%s", summary)
		return cmd.printLines(plan)
	}
	return cmd.printHeldBack(plan, summary)
}

func (cmd *tightenCommand) summary(entries []store.Entry, applied []figures.Tightening, heldBack int) string {
	format := "Set %s: tightened %s and held back %d. Flagged or unsure: %d before, %d now."
	if cmd.dryRun {
		format = "Set %s: would tighten %s and hold back %d. Flagged or unsure: %d now, %d after. Nothing was changed."
	}
	before, after := figures.AwaitingReview(entries, applied)
	return fmt.Sprintf(format, cmd.set, plural.Count(len(applied), "figure"), heldBack, before, after)
}

func (cmd *tightenCommand) printHeldBack(plan []figures.Tightening, summary string) error {
	table := newTable(cmd.stdout)
	for _, t := range plan {
		if reason := t.HeldBack(); reason != "" {
			fmt.Fprintf(table, "%s\theld back\t%s\n", t.Title, reason)
		}
	}
	fmt.Fprintln(table, summary)
	return table.Flush()
}

func (cmd *tightenCommand) printLines(plan []figures.Tightening) error {
	for _, t := range plan {
		line := tightenLine{
			ID: t.Before.Truth().ID(), Name: t.Title, Reason: t.HeldBack(),
			Move: t.Move, Turn: t.Turn, FlagsBefore: t.Was.Flags, FlagsAfter: t.Now.Flags,
		}
		switch {
		case line.Reason != "":
			line.Result = "held_back"
		case cmd.dryRun:
			line.Result = "would_tighten"
		default:
			line.Result = "tightened"
		}
		if t.Now.Measured {
			line.FitBefore = new(t.Was.Worst())
			line.FitAfter = new(t.Now.Worst())
		}

		if err := printJSON(cmd.stdout, line); err != nil {
			return err
		}
	}
	return nil
}
