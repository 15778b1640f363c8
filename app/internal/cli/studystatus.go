package cli

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/core/store"
)

type studyStatusCommand struct {
	*app
	version       int
	watch, pilots bool
	audience      web.Audience
}

func newStudyStatusCommand(a *app) *cobra.Command {
	cmd := &studyStatusCommand{app: a}
	c := &cobra.Command{
		Use:     "status NAME",
		Short:   "Show who has come by link, how far each is, and how full each condition and list is",
		Example: "  tangram study status tangram-baseline\n  tangram study status tangram-baseline --watch --json",
		Args:    cobra.ExactArgs(1),
		PreRun:  cmd.chooseAudience,
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().BoolVar(&cmd.watch, "watch", false, "go on printing what changes, until it is interrupted")
	c.Flags().BoolVar(&cmd.pilots, "pilots", false,
		"show the pilots, or with =false the real participants (default: those last served)")
	c.Flags().IntVar(&cmd.version, "version", 0, "the study's version (default: the one last served)")
	return c
}

func (cmd *studyStatusCommand) chooseAudience(c *cobra.Command, _ []string) {
	switch {
	case cmd.pilots:
		cmd.audience = web.Pilots
	case c.Flags().Changed("pilots"):
		cmd.audience = web.RealParticipants
	}
}

func (cmd *studyStatusCommand) find(s *store.Store, name string) (*study.Study, error) {
	last, wasServed, err := web.LastServing(s, strings.TrimPrefix(name, study.Prefix))
	if err != nil {
		return nil, err
	}
	if wasServed && cmd.version == 0 {
		return study.Find(s, last.StudyID)
	}
	return study.FindVersion(s, name, cmd.version)
}

func (cmd *studyStatusCommand) run(ctx context.Context, s *store.Store, args []string) error {
	frozen, err := cmd.find(s, args[0])
	if err != nil {
		return err
	}
	live, err := web.Watch(s, frozen, cmd.audience, time.Now())
	if err != nil {
		return err
	}

	if err := cmd.printAll(live); err != nil || !cmd.watch {
		return err
	}
	return cmd.follow(ctx, s, frozen, live)
}

func (cmd *studyStatusCommand) follow(ctx context.Context, s *store.Store, frozen *study.Study, last web.Live) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(web.WatchEvery):
		}

		now := time.Now()
		live, err := web.Watch(s, frozen, cmd.audience, now)
		if err != nil {
			return err
		}
		if err := cmd.printChanges(last, live, now); err != nil {
			return err
		}
		last = live
	}
}

func (cmd *studyStatusCommand) printAll(live web.Live) error {
	if cmd.json {
		return printJSON(cmd.stdout, live)
	}

	table := newTable(cmd.stdout)
	if len(live.Cells) > 0 {
		fmt.Fprintln(table, "CONDITION\tLIST\tPLANNED\tWORKING\tFINISHED")
		for _, c := range live.Cells {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", cmp.Or(c.Condition, "-"), c.List, c.Planned, c.Working, c.Finished)
		}
		fmt.Fprintln(table)
	}
	if len(live.People) > 0 {
		fmt.Fprintln(table, "NUMBER\tCONDITION\tLIST\tTRIALS\tSTATUS\tLAST SEEN\tID")
		for _, p := range live.People {
			fmt.Fprintf(table, "%d\t%s\t%d\t%d of %d\t%s\t%s\t%s\n", p.Number, cmp.Or(p.Condition, "-"), p.List,
				p.TrialsDone, p.Trials, standingInWords(p), p.LastSeen.Local().Format(time.DateTime), p.ID)
		}
		fmt.Fprintln(table)
	}

	// The totals come last, where a long list does not push them off the terminal.
	fmt.Fprintf(table, "%s.\n%s\n%s\n", live.Headline(), totalsInWords(live), listeningInWords(live))
	return table.Flush()
}

// printChanges prints lines that read well in a log too. As JSON, it prints the whole status again.
func (cmd *studyStatusCommand) printChanges(last, live web.Live, now time.Time) error {
	switch {
	case reflect.DeepEqual(last, live):
		return nil
	case cmd.json:
		return printJSON(cmd.stdout, live)
	}

	var lines []string
	if listeningInWords(last) != listeningInWords(live) {
		lines = append(lines, listeningInWords(live))
	}
	for _, p := range live.People {
		isSame := func(was web.PersonStatus) bool {
			return was.ID == p.ID && was.Standing == p.Standing && was.TrialsDone == p.TrialsDone
		}
		if !slices.ContainsFunc(last.People, isSame) {
			const progress = "Number %d: %s, %d of %d trials."
			lines = append(lines, fmt.Sprintf(progress, p.Number, standingInWords(p), p.TrialsDone, p.Trials))
		}
	}
	if totalsInWords(last) != totalsInWords(live) {
		lines = append(lines, totalsInWords(live))
	}

	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.stdout, now.Format(time.TimeOnly), line); err != nil {
			return err
		}
	}
	return nil
}

func standingInWords(p web.PersonStatus) string {
	return strings.ReplaceAll(string(p.Standing), "_", " ")
}

func totalsInWords(live web.Live) string {
	totals := fmt.Sprintf("%d arrived: %d working, %d finished, %d dropped out, %d screened out, %d excluded, "+
		"%d declined, %d withdrew.", live.Arrived, live.Working, live.Finished, live.DroppedOut, live.ScreenedOut,
		live.Excluded, live.Declined, live.Withdrew)
	if filled, planned := web.CellsFilled(live.Cells); planned > 0 {
		totals += fmt.Sprintf(" Cells filled: %d of %d.", filled, planned)
	}
	return totals
}

func listeningInWords(live web.Live) string {
	if !live.Listening {
		return "It is not being served to these participants now."
	}
	return "It is being served at " + live.Link
}
