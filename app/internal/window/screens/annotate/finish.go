package annotate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// audit is a seeded sample of the figures that were accepted automatically.
type audit struct {
	Seed    uint64   `json:"seed"`
	Figures []string `json:"figures"`
}

func auditKey(set string) string { return "annotate.audit " + set }

func drawAudit(names []string, size int, seed uint64) audit {
	a := audit{Seed: seed}
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(names))[:min(size, len(names))] {
		a.Figures = append(a.Figures, names[i])
	}
	return a
}

func acceptedAutomatically(r store.Revision, author string) store.Revision {
	r.Action, r.Author, r.At, r.Status, r.Automatic = string(store.Accepted), author, time.Now(), store.Accepted, true
	return r
}

func (s *Screen) acceptUnflagged() {
	var names, earlier []string
	for _, e := range s.queue.entries {
		if e.Automatic {
			earlier = append(earlier, e.Name)
		}
		if e.Status == store.Unreviewed && len(e.Flags) == 0 {
			names = append(names, e.Name)
		}
	}
	if !s.EnsureSaved() || len(names) == 0 {
		s.Hint("No unflagged figure is waiting in this set.")
		return
	}
	set, size, seed := s.queue.sets.Selected, ui.Entry("20"), ui.Entry("1")
	intro := ui.Note(fmt.Sprintf("Accepts the %d unreviewed figures of %s that have no flag, marked as automatic. A seeded sample of all the automatic ones then opens for you to audit; 0 skips that.", len(names), set))
	s.Form("Accept all unflagged", "Accept them", intro, []*widget.FormItem{{Text: "Sample size", Widget: size}, {Text: "Seed", Widget: seed}}, func() error {
		var n, from uint64
		if err := errors.Join(ui.Number("the sample size", size, &n), ui.Number("the seed", seed, &from)); err != nil {
			return err
		}
		s.accept(set, names, drawAudit(slices.Concat(earlier, names), int(n), from))
		return nil
	})
}

func (s *Screen) accept(set string, names []string, sample audit) {
	revisions, author := make([]store.Revision, len(names)), workspace.Author()
	s.Work("Accepting", func(ctx context.Context, progress guard.Progress) error {
		for i, name := range names {
			r, err := s.Store.Current(set, name)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			revisions[i] = acceptedAutomatically(r, author)
			progress(i+1, len(names))
		}
		return nil
	}, func(err error) {
		if s.Failed(err) {
			return
		}
		hint := fmt.Sprintf("Accepted %d figures automatically.", len(names))
		if len(sample.Figures) > 0 {
			ui.Remember(s.Host, auditKey(set), sample)
			s.queue.setFilter(auditing)
			hint += " The queue now holds the audit sample: accept or reject each."
		}
		s.reviseAll(revisions, hint)
	})
}

func (s *Screen) export() {
	if !s.EnsureSaved() {
		return
	}
	set := s.queue.sets.Selected
	entries, err := s.Store.Entries(set)
	if s.Failed(err) {
		return
	}
	intro := ui.Note("")
	count := func(includeFlagged bool) {
		_, counts := figures.Exportable(entries, includeFlagged)
		intro.SetText(fmt.Sprintf("Writes the single, two and full splits, a manifest, an IoU log and COCO to a new folder.\n%s.", counts))
	}
	count(false)
	flagged := widget.NewCheck("Include flagged figures that nobody has reviewed", count)
	s.AskPath("Export data set", files.Stem(set)+"-dataset", intro, []*widget.FormItem{{Widget: flagged}}, func(dir string) error {
		var counts figures.ExportCounts
		includeFlagged := flagged.Checked
		s.Work("Exporting", func(ctx context.Context, progress guard.Progress) (err error) {
			counts, err = figures.Export(ctx, s.Store, set, dir, includeFlagged, progress)
			return err
		}, func(err error) {
			if !s.Failed(err) {
				s.Tell("Exported", fmt.Sprintf("%s.\nThey are in %s", counts, dir))
			}
		})
		return nil
	})
}
