package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/core/store"
)

const defaultPage = "http://" + web.DefaultListen + "/"

type studyLinksCommand struct {
	*app
	count int
	page  string
}

func newStudyLinksCommand(a *app) *cobra.Command {
	cmd := &studyLinksCommand{app: a}
	c := &cobra.Command{
		Use:   "links NAME|FILE --count N",
		Short: "Make single-use links to a study, and list which have been used",
		Example: "  tangram study links study.yaml --count 200 --url https://lab.example.org/shapes\n" +
			"  tangram study links tangram-baseline --json",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().IntVar(&cmd.count, "count", 0,
		fmt.Sprintf("how many links the study is to have in all, at most %d (default: make none)", web.MostLinks))
	c.Flags().StringVar(&cmd.page, "url", "", "where participants reach the study (default: where it was last served)")
	return c
}

func (cmd *studyLinksCommand) check() error {
	return web.CheckLinks(cmd.count, cmp.Or(cmd.page, defaultPage))
}

func (cmd *studyLinksCommand) run(_ context.Context, s *store.Store, args []string) error {
	name, err := cmd.studyName(s, args[0])
	if err != nil {
		return err
	}
	last, wasServed, err := web.LastServing(s, name)
	if err != nil {
		return err
	}

	links, err := web.Links(s, name, cmd.count, cmp.Or(cmd.page, last.Page(), defaultPage), last.Platform)
	if err != nil {
		return err
	}
	if len(links) == 0 {
		return fmt.Errorf("%s has no single-use links yet; --count makes them", name)
	}

	if cmd.page == "" && !wasServed {
		cmd.notef("These open only on this computer. Give --url for the address at which you will serve the study.")
	}
	if !last.SingleUse {
		cmd.notef("They are single-use only while %s is served from this workspace with --single-use.", name)
	}
	return cmd.print(links)
}

// studyName needs no version, since a study's links serve all of them.
func (cmd *studyLinksCommand) studyName(s *store.Store, nameOrPath string) (string, error) {
	versions, notStored := study.Named(s, nameOrPath)
	if notStored == nil {
		return versions[0].Protocol.Name, nil
	}
	if _, err := os.Stat(nameOrPath); err != nil {
		return "", fmt.Errorf("%s is no file, and %w", nameOrPath, notStored)
	}

	frozen, err := cmd.openStudyFile(s, nameOrPath, study.Freeze)
	if err != nil {
		return "", err
	}
	return frozen.Protocol.Name, nil
}

func (cmd *studyLinksCommand) print(links []web.Link) error {
	table := cmd.startTable("NUMBER\tUSED\tLINK")
	for _, link := range links {
		used := "no"
		if link.Used {
			used = "yes"
		}
		if err := printRow(table, link, "%d\t%s\t%s", link.Number, used, link.URL); err != nil {
			return err
		}
	}
	return table.Flush()
}
