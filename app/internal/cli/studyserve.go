package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/core/store"
)

type studyServeCommand struct {
	*app
	options web.Options
}

func newStudyServeCommand(a *app) *cobra.Command {
	cmd := &studyServeCommand{app: a}
	c := &cobra.Command{
		Use:   "serve FILE",
		Short: "Serve a protocol or a pack to browsers, until it is interrupted",
		Example: "  tangram study serve study.yaml\n" +
			"  tangram study serve study.yaml --listen 0.0.0.0:8765\n" +
			"  tangram study serve study.study --url https://lab.example.org/shapes --prefix /shapes \\\n" +
			"      --platform prolific --complete C1A2B3C4",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.options.Check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	o, flags := &cmd.options, c.Flags()
	flags.StringVar(&o.Listen, "listen", web.DefaultListen, "the host and port to listen on; port 0 picks a free one")
	flags.StringVar(&o.Certificate, "cert", "", "a certificate's PEM file, for HTTPS")
	flags.StringVar(&o.Key, "key", "", "the PEM file of the certificate's key")
	flags.StringVar(&o.Prefix, "prefix", "", "the path to serve under, such as /shapes")
	flags.StringVar(&o.PublicURL, "url", "", "the link that participants get, if a proxy stands in front")

	flags.StringVar((*string)(&o.Platform), "platform", "",
		"prolific, sona or mturk: admit only links with that platform's id")
	flags.BoolVar(&o.SingleUse, "single-use", false, `admit only the links that "tangram study links" makes`)
	flags.BoolVar(&o.Pilot, "pilot", false, "mark everyone who comes as a pilot, who enters no report")
	flags.IntVar(&o.Participants, "participants", 0, "admit this many participants (default: the protocol's)")
	flags.DurationVar(&o.AbandonAfter, "abandon-after", web.DefaultAbandonAfter,
		"give a participant's place to the next arrival after they have been idle for this long")

	flags.StringVar(&o.Endings.Complete, "complete", "",
		"the completion code, or the address to go to, for those who finish")
	flags.StringVar(&o.Endings.NoConsent, "no-consent", "", "a code or an address for those who decline")
	flags.StringVar(&o.Endings.WrongDevice, "wrong-device", "", "a code or an address for those whose device is refused")
	flags.StringVar(&o.Endings.FailedCheck, "failed-check", "",
		"a code or an address for those who fail the comprehension check")

	flags.StringSliceVar(&o.Devices, "devices", web.DefaultDevices(), "the devices to admit: computer, tablet or phone")
	flags.IntVar(&o.LeastWidth, "min-width", web.DefaultLeastWidth, "the browser window's least width, in CSS pixels")
	flags.IntVar(&o.LeastHeight, "min-height", web.DefaultLeastHeight,
		"the browser window's least height, in CSS pixels")
	return c
}

func (cmd *studyServeCommand) run(ctx context.Context, s *store.Store, args []string) error {
	frozen, err := cmd.openStudyFile(s, args[0], study.Freeze)
	if err != nil {
		return err
	}

	var printing sync.Mutex
	var lastWarning string
	cmd.options.Warn = func(err error) {
		printing.Lock()
		defer printing.Unlock()
		if err.Error() != lastWarning { // every participant meets a full disk
			lastWarning = err.Error()
			cmd.notef("%v", err)
		}
	}
	server, err := web.Start(s, frozen, cmd.options)
	if err != nil {
		return err
	}

	printing.Lock()
	err = cmd.announce(frozen, server.Address())
	printing.Unlock()
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

func (cmd *studyServeCommand) announce(frozen *study.Study, address web.Address) error {
	line := struct {
		web.Address
		Study string `json:"study"`
		ID    string `json:"id"`
	}{address, frozen.Title(), frozen.ID}

	cmd.notef("Serving %s. %s", frozen.Title(), address.Reach)
	if cmd.options.Platform != "" {
		cmd.notef("Each person's id on the platform is stored, apart from their data. Your consent text should say so.")
	}
	if cmd.options.SingleUse {
		cmd.notef(`Only single-use links are admitted; "tangram study links" makes them.`)
	}
	cmd.notef("Ctrl+C stops. Participants who are under way go on when the study is served again.")
	return printResult(cmd.app, line, address.Link)
}
