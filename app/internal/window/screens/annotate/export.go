package annotate

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
)

func (s *Screen) askExport() {
	if !s.EnsureSaved() {
		return
	}
	set := s.queue.set()
	entries, err := s.Store.Entries(set)
	if s.Failed(err) {
		return
	}

	intro := ui.Note("")
	showCounts := func(includeFlagged bool) {
		const format = "Writes the single, two and full splits, a manifest, an IoU log and COCO to a new folder.\n%s."
		_, counts := figures.Exportable(entries, includeFlagged)
		intro.SetText(fmt.Sprintf(format, counts))
	}
	showCounts(false)
	flagged := widget.NewCheck("Include figures that are flagged or unsure, and not yet accepted", showCounts)

	name := files.Stem(set) + "-dataset"
	s.AskPath("Export data set", name, intro, []*widget.FormItem{{Widget: flagged}}, func(dir string) error {
		s.export(set, files.Output{Path: dir}, flagged.Checked)
		return nil
	})
}

func (s *Screen) export(set string, out files.Output, includeFlagged bool) {
	var counts figures.ExportCounts
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		counts, err = figures.Export(ctx, s.Store, set, out, includeFlagged, progress)
		return err
	}

	s.Work("Exporting", work, func(err error) {
		if s.Wrote(out, err, func(out files.Output) { s.export(set, out, includeFlagged) }) {
			s.Tell("Exported", fmt.Sprintf("%s.\nThey are in %s", counts, out.Path))
		}
	})
}
