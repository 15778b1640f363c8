package ui

import (
	"context"
	"errors"
	"testing"

	"fyne.io/fyne/v2/test"

	"tangram-workbench/app/internal/files"
)

func TestAnExportThatStopsTakesBackTheHintOfTheOneBefore(t *testing.T) {
	for want, cause := range map[string]error{
		"Cancelled. Did not save items": context.Canceled,
		"Did not save items":            errors.New("the disk is full"),
	} {
		host := &Host{Window: test.NewTempApp(t).NewWindow(""), HintLine: OneLine("")}
		host.Window.SetContent(host.HintBar())
		for _, err := range []error{nil, cause} {
			host.export(files.Output{Path: "items"}, func(_ files.Output, ended func(error)) { ended(err) }, nil)
		}

		if offered := host.offer.buttons.Visible(); host.HintLine.Text != want || offered {
			t.Errorf("after %q the hint is %q, and Open is offered: %v", cause, host.HintLine.Text, offered)
		}
	}
}
