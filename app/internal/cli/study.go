package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/assets"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

func (a *app) studyCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "study", Short: "Make, rehearse and export studies with people", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New(`use "new", "dry-run" or "export"`) },
	}
	c.AddCommand(a.dryRunCommand(), a.studyExportCommand(), &cobra.Command{
		Use: "new FILE", Short: "Write the ready 15-minute protocol to a new file, to edit", Args: cobra.ExactArgs(1),
		Example: "  tangram study new study.yaml",
		RunE: working(func(_ *cobra.Command, args []string) error {
			f, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
			if err != nil {
				return err
			}
			_, err = f.WriteString(assets.Protocol)
			return errors.Join(err, f.Close())
		}),
	})
	return c
}

func (a *app) dryRunCommand() *cobra.Command {
	var out string
	var participants int
	c := &cobra.Command{
		Use: "dry-run FILE --participants N --out DIR", Short: "Rehearse a protocol with scripted participants, storing nothing", Args: cobra.ExactArgs(1),
		Example: "  tangram study dry-run study.yaml --participants 32 --out rehearsal",
		PreRunE: func(*cobra.Command, []string) error {
			if out == "" || participants < 1 || participants > 10_000 {
				return errors.New("give --out, and --participants from 1 to 10000")
			}
			return nil
		},
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, workspace *store.Store) error {
			data, err := formats.ReadFile(args[0])
			if err != nil {
				return err
			}
			s, err := study.Freeze(workspace, formats.Text(data))
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			c.PrintErrf("Rehearsing %s with %d scripts, not people; %d figures of the set are left out as rejected or flagged.\n", s.Title(), participants, s.LeftOut)
			return results.ExportRehearsal(s, s.Rehearse(participants), out)
		}),
	}
	c.Flags().IntVar(&participants, "participants", 8, "how many scripted participants")
	c.Flags().StringVar(&out, "out", "", "the folder for the tables")
	return c
}

func (a *app) studyExportCommand() *cobra.Command {
	var out string
	var version int
	var pilots bool
	c := &cobra.Command{
		Use: "export NAME --out DIR", Short: "Write a study's participants, trials, events and codebook", Args: cobra.ExactArgs(1),
		Example: "  tangram study export tangram-baseline --out data",
		PreRunE: func(*cobra.Command, []string) error {
			if out == "" {
				return errors.New("--out is needed")
			}
			return nil
		},
		RunE: a.withWorkspace(func(_ *cobra.Command, args []string, workspace *store.Store) error {
			all, err := study.Stored(workspace)
			if err != nil {
				return err
			}
			all = slices.DeleteFunc(all, func(s *study.Study) bool {
				return s.ID != args[0] && (s.Protocol.Name != args[0] || version != 0 && s.Version != version)
			})
			if len(all) != 1 {
				return fmt.Errorf("%d studies match %q; give a study's name and --version, or its id from the Study screen", len(all), args[0])
			}
			return results.ExportStudy(workspace, all[0], out, pilots)
		}),
	}
	c.Flags().StringVar(&out, "out", "", "the folder for the tables")
	c.Flags().IntVar(&version, "version", 0, "which version, if there are several")
	c.Flags().BoolVar(&pilots, "pilots", false, "export the pilots in place of the real participants")
	return c
}
