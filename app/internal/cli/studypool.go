package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

type studyPoolCommand struct {
	*app
	reason    string
	undo      bool
	labAndWeb bool
}

// poolResult is the pool of the first version that was named, once the command is done.
type poolResult struct {
	Title         string                  `json:"title"`
	Studies       []string                `json:"studies"`
	Choices       []store.Pooling         `json:"choices"`
	Wording       []study.Difference      `json:"wording"`
	SharedNumbers []results.SharedNumbers `json:"shared_numbers"`
}

func newStudyPoolCommand(a *app) *cobra.Command {
	cmd := &studyPoolCommand{app: a}
	c := &cobra.Command{
		Use:   "pool STUDY... [--lab-and-web] [--reason TEXT] [--undo]",
		Short: "Count versions that differ only in wording, or the lab and the web, as one study",
		Long: "Count versions that differ only in wording as one study. A study's name stands for all its versions, " +
			"and a title or an id for one. Without --reason, this shows what differs and changes nothing.\n\n" +
			"With --lab-and-web, it counts one study's participants from the lab and from the web together.",
		Example: "  tangram study pool tangram-baseline\n" +
			`  tangram study pool "tangram-baseline v1" "tangram-baseline v2" --reason "v2 mends a typing error"` + "\n" +
			`  tangram study pool tangram-baseline --lab-and-web --reason "as preregistered"`,
		Args:    cobra.MinimumNArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().StringVar(&cmd.reason, "reason", "", "why; it is recorded with your name and the date")
	c.Flags().BoolVar(&cmd.undo, "undo", false, "take the versions out of their pool, or part the lab and the web")
	c.Flags().BoolVar(&cmd.labAndWeb, "lab-and-web", false, "pool the lab with the web, and not versions")
	return c
}

func (cmd *studyPoolCommand) check() error {
	if cmd.undo && cmd.reason == "" {
		return errors.New("--undo needs a --reason")
	}
	return nil
}

func (cmd *studyPoolCommand) run(_ context.Context, s *store.Store, names []string) error {
	if cmd.labAndWeb {
		return cmd.poolModes(s, names)
	}

	var versions []*study.Study
	for _, name := range names {
		named, err := study.Named(s, name)
		if err != nil {
			return err
		}
		versions = append(versions, named...)
	}

	if err := cmd.choose(s, versions); err != nil {
		return err
	}
	return cmd.print(s, versions)
}

func (cmd *studyPoolCommand) signature() study.Signature {
	return study.Signature{Author: workspace.Author(), Reason: cmd.reason, At: time.Now()}
}

func (cmd *studyPoolCommand) choose(s *store.Store, versions []*study.Study) error {
	by := cmd.signature()
	switch {
	case cmd.undo:
		return study.Separate(s, versions, by)
	case cmd.reason == "":
		return study.CheckPoolable(versions)
	}
	return study.Join(s, versions, by)
}

func (cmd *studyPoolCommand) print(s *store.Store, versions []*study.Study) error {
	first := versions[0]
	pool, err := first.Pool(s)
	if err != nil {
		return err
	}
	shared, err := results.FindSharedNumbers(s, []string{first.ID})
	if err != nil {
		return err
	}

	result := poolResult{
		Title:         pool.Title(),
		Studies:       pool.IDs(),
		Choices:       append([]store.Pooling{}, pool.Choices...),
		Wording:       []study.Difference{},
		SharedNumbers: shared,
	}
	var lines []string
	for _, other := range versions[1:] {
		for _, d := range study.Compare(first, other).Wording {
			result.Wording = append(result.Wording, d)
			before, after := d.Excerpts()
			lines = append(lines, fmt.Sprintf("%s\n  v%d: %q\n  v%d: %q",
				d.Key, first.Version, before, other.Version, after))
		}
	}

	lines = append(lines, pool.History()...)
	lines = append(lines, pool.ModeHistory()...)
	for _, numbers := range shared {
		lines = append(lines, numbers.Describe())
	}
	lines = append(lines, cmd.outcome(pool))
	return printResult(cmd.app, result, strings.Join(lines, "\n"))
}

func (cmd *studyPoolCommand) outcome(pool study.Pool) string {
	switch {
	case cmd.undo:
		return "These versions are reported apart again."
	case cmd.reason == "":
		return "Nothing was changed. These versions differ only in wording, so a --reason pools any that are not yet."
	}
	return fmt.Sprintf("They are now reported as %q.", pool.Title())
}

// modesResult is how a study counts the lab and the web, once the command is done.
type modesResult struct {
	Title   string          `json:"title"`
	Studies []string        `json:"studies"`
	Pooled  bool            `json:"lab_and_web_pooled"`
	Choices []store.Pooling `json:"choices"`
}

func (cmd *studyPoolCommand) poolModes(s *store.Store, names []string) error {
	if len(names) > 1 {
		return errors.New("--lab-and-web takes one study; if they ran different versions, pool those first")
	}
	frozen, err := study.Find(s, names[0])
	if err != nil {
		return err
	}
	if err := cmd.chooseModes(s, frozen); err != nil {
		return err
	}

	pool, err := frozen.Pool(s)
	if err != nil {
		return err
	}
	result := modesResult{
		Title:   pool.Title(),
		Studies: pool.IDs(),
		Pooled:  pool.JoinsModes(),
		Choices: append([]store.Pooling{}, pool.ModeChoices...),
	}

	outcome := fmt.Sprintf("The lab and the web of %s are reported apart.", pool.Title())
	if pool.JoinsModes() {
		outcome = fmt.Sprintf("The lab and the web of %s are reported together, as %q.", pool.Title(), study.BothModes)
	}
	if cmd.reason == "" {
		outcome += " Nothing was changed, since that takes a --reason."
	}
	return printResult(cmd.app, result, strings.Join(append(pool.ModeHistory(), outcome), "\n"))
}

func (cmd *studyPoolCommand) chooseModes(s *store.Store, frozen *study.Study) error {
	if cmd.reason == "" {
		return nil
	}
	roster, err := results.LoadRoster(s, frozen)
	if err != nil {
		return err
	}
	return roster.ChooseModes(s, !cmd.undo, cmd.signature())
}
