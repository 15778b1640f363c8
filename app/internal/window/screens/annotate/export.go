package annotate

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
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

	var inexact figures.InexactFigures
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		candidates, _ := figures.Exportable(entries, true)
		inexact, err = figures.FindInexact(ctx, s.Store, candidates, progress)
		return err
	}
	s.Work("Checking the figures", work, func(err error) {
		if !s.Failed(err) {
			s.confirmExport(set, entries, inexact)
		}
	})
}

func (s *Screen) confirmExport(set string, entries []store.Entry, inexact figures.InexactFigures) {
	summary := ui.Note("")
	warning := ui.Warning("")
	intro := container.NewVBox(summary, warning)

	showCounts := func(includeFlagged bool) {
		const format = "Writes each piece, each pair of neighbours and each whole figure as a picture with its poses, " +
			"and a manifest, an IoU log and a COCO file.\n%s."
		chosen, counts := figures.Exportable(entries, includeFlagged)
		summary.SetText(fmt.Sprintf(format, counts))
		warning.SetText(inexact.Among(chosen).Warning())
	}
	showCounts(false)
	ui.SetVisible(warning, len(inexact) > 0)
	flagged := widget.NewCheck("Include figures that are flagged or unsure, and not yet accepted", showCounts)

	name := files.Stem(set) + "-dataset"
	s.AskPath("Export data set", name, intro, []*widget.FormItem{{Widget: flagged}}, func(dir string) error {
		s.export(set, dir, flagged.Checked)
		return nil
	})
}

func (s *Screen) export(set, dir string, includeFlagged bool) {
	var counts figures.ExportCounts
	write := func(ctx context.Context, out files.Output, progress guard.Progress) (err error) {
		counts, err = figures.Export(ctx, s.Store, set, out, includeFlagged, progress)
		return err
	}

	s.Export("Exporting", dir, write, func() {
		written := fmt.Sprintf("%s.\nThey are in %s", counts, dir)
		s.Tell("Exported", phrase.Join("\n\n", written, counts.Inexact.Warning()))
	})
}
