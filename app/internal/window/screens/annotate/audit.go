package annotate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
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
	order := rand.New(rand.NewPCG(seed, 0)).Perm(len(names))

	sample := audit{Seed: seed}
	for _, i := range order[:min(size, len(names))] {
		sample.Figures = append(sample.Figures, names[i])
	}
	return sample
}

func acceptedAutomatically(r store.Revision, author string) store.Revision {
	r.Action = string(store.Accepted)
	r.Author = author
	r.At = time.Now()
	r.Status = store.Accepted
	r.Automatic = true
	return r
}

func (s *Screen) askAcceptUnflagged() {
	var unflagged, acceptedBefore []string
	for _, e := range s.queue.entries {
		if e.Automatic {
			acceptedBefore = append(acceptedBefore, e.Name)
		}
		if e.Status == store.Unreviewed && len(e.Flags) == 0 {
			unflagged = append(unflagged, e.Name)
		}
	}
	if !s.EnsureSaved() || len(unflagged) == 0 {
		s.Hint("No unflagged figure is waiting in this set.")
		return
	}

	set := s.queue.set()
	sizeField, seedField := ui.Entry("20"), ui.Entry("1")
	intro := ui.Note(fmt.Sprintf("Accepts the %d unreviewed figures of %s that have no flag, marked as automatic. "+
		"A seeded sample of all the automatic ones then opens for you to audit; 0 skips that.", len(unflagged), set))
	fields := []*widget.FormItem{{Text: "Sample size", Widget: sizeField}, {Text: "Seed", Widget: seedField}}

	s.Form("Accept all unflagged", "Accept them", intro, fields, func() error {
		var size, seed uint64
		err := errors.Join(ui.Number("the sample size", sizeField, &size), ui.Number("the seed", seedField, &seed))
		if err != nil {
			return err
		}

		sample := drawAudit(slices.Concat(acceptedBefore, unflagged), int(size), seed)
		s.acceptAll(set, unflagged, sample)
		return nil
	})
}

func (s *Screen) acceptAll(set string, names []string, sample audit) {
	var revisions []store.Revision
	author := workspace.Author()
	work := func(ctx context.Context, progress guard.Progress) error {
		return eachFigure(ctx, s.Store, set, names, progress, func(r store.Revision) {
			revisions = append(revisions, acceptedAutomatically(r, author))
		})
	}

	s.Work("Accepting", work, func(err error) {
		if s.Failed(err) {
			return
		}

		hint := fmt.Sprintf("Accepted %d figures automatically.", len(names))
		if len(sample.Figures) > 0 {
			ui.Remember(s.Host, auditKey(set), sample)
			s.queue.setFilter(inAudit)
			hint += " The queue now holds the audit sample: accept or reject each."
		}
		s.reviseAll(revisions, hint)
	})
}

// eachFigure visits the newest revisions of some figures of a set. It fails if ctx ends, even during the last.
func eachFigure(
	ctx context.Context, db *store.Store, set string, names []string, progress guard.Progress, visit func(store.Revision),
) error {
	for i, name := range names {
		r, err := db.Current(set, name)
		if err != nil {
			return err
		}

		visit(r)
		progress(i+1, len(names))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
