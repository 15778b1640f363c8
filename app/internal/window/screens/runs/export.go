package runs

import (
	"context"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
)

func (p *reportPane) exportReport() {
	r := p.report
	if r == nil || p.screen.openKey == editorKey {
		p.Hint("Open a run's results first.")
		return
	}

	intro := ui.Note("A folder with the report as HTML, Markdown, CSV and LaTeX, and its plots. " +
		"Its paired differences are those on the Differences tab.")
	withItems := &widget.Check{Text: "Also each prediction with its images, and iou-summary.csv"}
	p.AskPath("Export the report", "report", intro, []*widget.FormItem{{Widget: withItems}}, func(dir string) error {
		p.saveReport(r, dir, withItems.Checked)
		return nil
	})
}

func (p *reportPane) saveReport(r *report.Report, dir string, withItems bool) {
	write := func(ctx context.Context, out files.Output, progress guard.Progress) error {
		return r.Save(ctx, out, withItems, progress)
	}

	p.Export("Exporting", dir, write, func() {
		page := filepath.Join(dir, "report.html")
		p.Offer(page, "Saved "+page+", and the other formats beside it.")
	})
}

// exportBundle reads the source again, since its report may still be on its way.
func (p *reportPane) exportBundle() {
	from := p.source
	intro := ui.Note("One file with the answers and replies, which Compare opens on any computer.")

	p.SaveFile("Export the run", "run"+results.BundleExtension, intro, func(w io.Writer, _ string) error {
		set, err := from.read(p.Context, p.Store)
		if err != nil {
			return err
		}
		bundle, err := set.Bundle(p.Context, func(int, int) {})
		if err != nil {
			return err
		}
		return bundle.Write(w)
	})
}
