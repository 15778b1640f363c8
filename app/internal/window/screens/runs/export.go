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
		p.saveReport(r, files.Output{Path: dir}, withItems.Checked)
		return nil
	})
}

func (p *reportPane) saveReport(r *report.Report, out files.Output, withItems bool) {
	work := func(ctx context.Context, progress guard.Progress) error {
		return r.Save(ctx, out, withItems, progress)
	}

	p.Work("Exporting", work, func(err error) {
		if p.Wrote(out, err, func(out files.Output) { p.saveReport(r, out, withItems) }) {
			page := filepath.Join(out.Path, "report.html")
			p.Offer(page, "Saved "+page+", and the other formats beside it.")
		}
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
