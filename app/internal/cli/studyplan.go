package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/core/store"
)

// spreadFlags state a model of scores, in the same way for a plan and for a rehearsal.
type spreadFlags struct {
	spread study.Spread
	seed   uint64
	set    *pflag.FlagSet
}

func addSpreadFlags(c *cobra.Command) *spreadFlags {
	f := &spreadFlags{spread: study.AssumedSpread(), set: pflag.NewFlagSet("", pflag.ContinueOnError)}
	s := &f.spread
	f.set.Float64Var(&s.Mean, "mean", s.Mean, "the mean IoU, or the share of right answers")
	f.set.Float64Var(&s.Figure, "sd-figure", s.Figure, "the standard deviation of figures' effects")
	f.set.Float64Var(&s.Item, "sd-item", s.Item, "the standard deviation of items' effects within a figure")
	f.set.Float64Var(&s.Participant, "sd-participant", s.Participant, "the standard deviation of participants' effects")
	f.set.Float64Var(&s.Residual, "sd-residual", s.Residual, "the standard deviation of the remaining noise")
	f.set.Float64Var(&s.Correlation, "correlation", s.Correlation,
		"the correlation between two conditions of a figure's, an item's or a participant's effect")
	f.set.Uint64Var(&f.seed, "seed", 1, "the seed of the simulated scores")
	c.Flags().AddFlagSet(f.set)
	return f
}

// rehearsal aims for scores if that was asked for, or if any of the flags was given.
func (f *spreadFlags) rehearsal(participants int, aims bool) study.Rehearsal {
	f.set.VisitAll(func(flag *pflag.Flag) { aims = aims || flag.Changed })
	r := study.Rehearsal{Participants: participants, Seed: f.seed}
	if aims {
		r.Spread = &f.spread
	}
	return r
}

type studyPlanCommand struct {
	*app
	request plan.Request
	scores  *spreadFlags
	pilot   string
	flags   *pflag.FlagSet
}

func newStudyPlanCommand(a *app) *cobra.Command {
	cmd := &studyPlanCommand{app: a, request: plan.Assumed(&study.Protocol{})}
	c := &cobra.Command{
		Use:   "plan FILE [--participants N]",
		Short: "Say what intervals and power to expect of a protocol or pack",
		Example: "  tangram study plan study.yaml\n" +
			"  tangram study plan study.yaml --participants 78 --pilot tangram-baseline",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	r := &cmd.request
	cmd.flags = c.Flags()
	cmd.flags.IntVar(&r.Participants, "participants", 0,
		"the number of participants after exclusions (default: the protocol's)")
	cmd.flags.Float64Var(&r.Difference, "difference", r.Difference, "the difference in IoU or accuracy to detect")
	cmd.flags.Float64Var(&r.ModelSD, "sd-model", r.ModelSD,
		"the standard deviation, over items, of the gap between a model and people")
	cmd.flags.Float64Var(&r.Seconds, "seconds", 0, "the seconds that a trial takes (default: by task and condition)")
	cmd.flags.IntVar(&r.Simulations, "simulations", 0, "how many studies to simulate (default: 100 to 1000, by size)")
	cmd.flags.StringVar(&cmd.pilot, "pilot", "", "take the variances and times from this stored study")
	cmd.scores = addSpreadFlags(c)
	return c
}

func (cmd *studyPlanCommand) check() error {
	cmd.request.Spread = cmd.scores.spread
	cmd.request.Seed = cmd.scores.seed

	r := cmd.request
	if !cmd.flags.Changed("participants") {
		r.Participants = 1 // the protocol's number is checked when it is read
	}
	return r.Validate()
}

func (cmd *studyPlanCommand) run(ctx context.Context, s *store.Store, args []string) error {
	path := args[0]
	planned, err := cmd.openStudyFile(s, path, study.Sketch)
	if err != nil {
		return err
	}

	r := cmd.request
	if r.Participants == 0 {
		r.Participants = planned.Protocol.Participants
	}
	if r.Participants == 0 {
		return errors.New(path + ` does not say how many "participants" are planned; give --participants`)
	}
	r.Pilot, err = cmd.loadPilot(s)
	if err != nil {
		return err
	}

	p, err := plan.Make(ctx, planned, r)
	if err != nil {
		return err
	}
	p, err = p.WithSizes(ctx)
	if err != nil {
		return err
	}
	return cmd.print(p)
}

// loadPilot returns nil if none was named.
func (cmd *studyPlanCommand) loadPilot(s *store.Store) (*plan.Pilot, error) {
	if cmd.pilot == "" {
		return nil, nil
	}
	stored, err := study.Find(s, cmd.pilot)
	if err != nil {
		return nil, err
	}
	return plan.LoadPilot(s, stored)
}

func (cmd *studyPlanCommand) print(p *plan.Plan) error {
	if cmd.json {
		return cmd.printLines(p)
	}

	rows := make([][]string, 2+len(p.Lines))
	for _, column := range p.Table() {
		for i, cell := range slices.Concat(column.Heading[:], column.Cells) {
			rows[i] = append(rows[i], cell)
		}
	}

	table := newTable(cmd.stdout)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	if caution := p.Caution(); caution != "" {
		fmt.Fprintf(table, "\n%s\n", caution)
	}
	fmt.Fprintf(table, "\n%s\n", strings.Join(p.Notes(), "\n"))
	return table.Flush()
}

func (cmd *studyPlanCommand) printLines(p *plan.Plan) error {
	if err := printJSONLines(cmd.stdout, p.Lines); err != nil {
		return err
	}
	for _, note := range p.Notes() {
		cmd.notef("%s", note)
	}
	return nil
}
