// Package itemexport is the dialog that exports items as a data set for training and testing models.
package itemexport

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

const (
	title = "Export items"
	intro = "Writes a Hugging Face data set with each item's picture, prompt and right answer, " +
		"to train or test models in your own tools."
	// typingPause is how long the fields must stand before the items are counted.
	typingPause = 200 * time.Millisecond
)

type dialog struct {
	*ui.Host
	fields *fields
	to     *ui.Destination
	// offeredName is the folder's name as the dialog last wrote it. Until the user changes it, it follows the source.
	offeredName string

	content *fyne.Container
	// counts says what the export will hold, or problem why there can be none.
	counts, warnings, problem *widget.Label
	confirm                   *widget.Button
	stopCounting              context.CancelFunc
}

// Ask opens the dialog with a source chosen, or with the first if the workspace has no such items.
func Ask(host *ui.Host, wanted ui.Items) {
	if !host.EnsureSaved() {
		return
	}

	var sources []*source
	read := func() (err error) {
		sources, err = readSources(host.Store, wanted.Study)
		return err
	}
	host.Wait("Reading the workspace", read, func(err error) {
		if host.Failed(err) {
			return
		}
		i := slices.IndexFunc(sources, func(s *source) bool { return s.is(wanted) })
		newDialog(host, sources, sources[max(0, i)]).show() // there are always the built-in ones
	})
}

func newDialog(host *ui.Host, sources []*source, chosen *source) *dialog {
	d := &dialog{Host: host, counts: ui.BoldNote(""), warnings: ui.Warning(""), problem: ui.Problem("")}
	d.stopCounting = func() {}
	d.fields = newFields(sources, d.changed, d.sourceChosen)
	d.fields.from.Set(chosen)
	d.fields.offerTasks()

	d.offeredName = folderName(chosen)
	d.to = host.NewDestination(d.offeredName)
	d.to.Field.OnChanged = func(string) { d.changed() }

	rows := widget.NewForm(append(d.fields.rows(), d.to.Item)...)
	clearOfScrollBar := layout.NewCustomPaddedLayout(0, 0, 0, theme.InnerPadding())
	page := container.New(clearOfScrollBar, container.NewVBox(ui.Note(intro), rows, d.warnings))
	outcome := container.NewVBox(widget.NewSeparator(), container.NewStack(d.counts, d.problem))
	d.content = container.NewBorder(nil, outcome, nil, nil, container.NewVScroll(page))
	return d
}

func folderName(from *source) string {
	switch {
	case from.Study != nil:
		return files.Stem(from.Study.Protocol.Name) + "-items"
	case from.Questions:
		return files.Stem(from.Set) + "-questions"
	}
	return files.Stem(from.Set) + "-items"
}

func (d *dialog) show() {
	d.confirm = d.Ask(title, "Export", d.content, fyne.NewSize(840, 510), d.export)
	for _, entry := range append(d.fields.entries(), d.to.Field) {
		entry.OnSubmitted = func(string) { ui.Press(d.confirm) }
	}
	d.Window.Canvas().Focus(d.to.Field)
	d.changed()
}

func (d *dialog) sourceChosen() {
	d.fields.offerTasks()

	folder, isAsOffered := strings.CutSuffix(d.to.Field.Text, d.offeredName)
	if isAsOffered {
		d.offeredName = folderName(d.fields.from.Value())
		d.to.Field.SetText(folder + d.offeredName)
	}
}

func (d *dialog) options() (hub.Options, error) {
	options, err := d.fields.options()
	if err == nil && ui.PathOf(d.to.Field) == "" {
		return options, errors.New("give the folder a name")
	}
	return options, err
}

// changed takes the last counts away at once, so that none are read beside other fields than their own.
func (d *dialog) changed() {
	d.stopCounting()
	d.fields.disableUnused()
	options, err := d.options()
	if err != nil {
		d.showProblem(err)
		return
	}

	d.showCounts("Counting the items…", nil)
	ctx, cancel := context.WithCancel(d.Context)
	d.stopCounting = cancel
	d.After(typingPause, func() {
		if ctx.Err() == nil {
			d.count(ctx, options)
		}
	})
}

func (d *dialog) count(ctx context.Context, options hub.Options) {
	var summary hub.Summary
	prepare := func() error {
		plan, err := hub.Prepare(ctx, d.Store, options)
		if err == nil {
			summary = plan.Summary()
		}
		return err
	}

	d.Go(prepare, func(err error) {
		switch {
		case ctx.Err() != nil: // the fields have changed meanwhile
		case err != nil:
			d.showProblem(err)
		default:
			d.showCounts(form.AsSentence(summary.BySplit()), summary.Warnings)
		}
	})
}

func (d *dialog) showCounts(counts string, warnings []string) { d.showOutcome(counts, warnings, "") }

func (d *dialog) showProblem(err error) { d.showOutcome("", nil, form.AsSentence(err.Error())) }

func (d *dialog) showOutcome(counts string, warnings []string, problem string) {
	ui.ShowText(d.counts, counts)
	ui.ShowText(d.warnings, strings.Join(warnings, " "))
	ui.ShowText(d.problem, problem)
	ui.SetEnabled(problem == "", d.confirm)
	d.content.Refresh()
}

func (d *dialog) export() error {
	d.stopCounting()
	options, err := d.options()
	if err != nil {
		return err
	}

	typed, err := d.to.Take()
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(typed) // the result's lines are for use in any folder
	if err != nil {
		return err
	}

	// The offer stays only if the export fails or is cancelled.
	d.OfferAction("Back to Export items", theme.NavigateBackIcon(), d.show)
	d.askIfReplacing(dir, func() { d.write(dir, options) })
	return nil
}

// write prepares the items again, since another program may have changed them while the dialog was open.
func (d *dialog) write(dir string, options hub.Options) {
	var summary hub.Summary
	write := func(ctx context.Context, out files.Output, progress guard.Progress) error {
		plan, err := hub.Prepare(ctx, d.Store, options)
		if err != nil {
			return err
		}
		summary, err = plan.Write(ctx, out, progress)
		return err
	}

	d.Export("Exporting", dir, write, func() {
		d.WithdrawAction()
		showResult(d.Host, dir, summary)
	})
}
