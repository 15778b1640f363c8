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
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// audit is a seeded sample of the figures that were accepted automatically. It is kept by the two parts of their
// ids, the set in its key and the names here, so it outlasts renaming and moving.
type audit struct {
	Seed    uint64   `json:"seed"`
	Figures []string `json:"figures"`
}

func auditKey(set string) string { return "annotate.audit " + set }

// drawAudit returns the ids of a sample.
func drawAudit(entries []store.Entry, size int, seed uint64) map[string]bool {
	order := rand.New(rand.NewPCG(seed, 0)).Perm(len(entries))

	sample := map[string]bool{}
	for _, i := range order[:min(size, len(entries))] {
		sample[entries[i].ID()] = true
	}
	return sample
}

// recallAudits returns the audits that some figures may be in, by the sets of their ids.
func (s *Screen) recallAudits(entries []store.Entry) map[string]audit {
	audits := map[string]audit{}
	for _, e := range entries {
		if _, read := audits[e.Set]; !read {
			audits[e.Set] = ui.Recall(s.Host, auditKey(e.Set), audit{})
		}
	}
	return audits
}

// recallAudit returns the ids of the sample that was last drawn from some figures.
func (s *Screen) recallAudit(entries []store.Entry) map[string]bool {
	sample := map[string]bool{}
	for set, a := range s.recallAudits(entries) {
		for _, name := range a.Figures {
			sample[store.Entry{Set: set, Name: name}.ID()] = true
		}
	}
	return sample
}

// rememberAudit replaces the sample of the set under review. Figures that have moved to other sets stay in theirs.
func (s *Screen) rememberAudit(sample map[string]bool, seed uint64) {
	for set, old := range s.recallAudits(s.queue.entries) {
		isHere := func(name string) bool { return s.queue.byID[store.Entry{Set: set, Name: name}.ID()] != nil }
		names := slices.DeleteFunc(old.Figures, isHere)
		for _, e := range s.queue.entries {
			if e.Set == set && sample[e.ID()] {
				names = append(names, e.Name)
			}
		}
		ui.Remember(s.Host, auditKey(set), audit{Seed: seed, Figures: names})
	}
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
	if !s.EnsureSaved() {
		return
	}

	var unflagged, acceptedBefore []store.Entry
	for _, e := range s.queue.entries {
		if e.Automatic {
			acceptedBefore = append(acceptedBefore, e)
		}
		if e.Status == store.Unreviewed && len(e.Flags) == 0 {
			unflagged = append(unflagged, e)
		}
	}
	if len(unflagged) == 0 {
		s.Hint("No unflagged figure is waiting in this set.")
		return
	}

	sizeField, seedField := ui.Entry("20"), ui.Entry("1")
	intro := ui.Note(fmt.Sprintf("This accepts the %s of “%s” with no flag and no verdict, and records that no "+
		"person looked. A random sample of such figures then opens for you to check. A sample size of 0 skips that.",
		plural.Count(len(unflagged), "figure"), s.queue.set()))
	fields := []*widget.FormItem{{Text: "Sample size", Widget: sizeField}, {Text: "Seed", Widget: seedField}}

	s.Form("Accept all unflagged", "Accept them", intro, fields, func() error {
		var size, seed uint64
		err := errors.Join(ui.Number("the sample size", sizeField, &size), ui.Number("the seed", seedField, &seed))
		if err != nil {
			return err
		}

		sample := drawAudit(slices.Concat(acceptedBefore, unflagged), int(size), seed)
		s.acceptAll(unflagged, sample, seed)
		return nil
	})
}

func (s *Screen) acceptAll(entries []store.Entry, sample map[string]bool, seed uint64) {
	var revisions []store.Revision
	author := workspace.Author()
	work := func(ctx context.Context, progress guard.Progress) error {
		return eachFigure(ctx, s.Store, entries, progress, func(r store.Revision) {
			revisions = append(revisions, acceptedAutomatically(r, author))
		})
	}

	s.Work("Accepting", work, func(err error) {
		if s.Failed(err) {
			return
		}

		s.saveStep(revisions, func(step) {
			hint := "Accepted " + plural.Count(len(entries), "figure") + " automatically." + undoHint
			if len(sample) > 0 {
				s.rememberAudit(sample, seed)
				s.queue.filters.reset(inAudit, "")
				hint += " The queue now holds the audit sample: accept or reject each."
			}
			s.reload(s.queue.set(), "")
			s.Hint(hint)
		})
	})
}

// eachFigure visits the newest revisions of some figures. It fails if ctx ends, even during the last.
func eachFigure(
	ctx context.Context, db *store.Store, entries []store.Entry, progress guard.Progress, visit func(store.Revision),
) error {
	for i, e := range entries {
		r, err := db.Current(e.Set, e.Name)
		if err != nil {
			return err
		}

		visit(r)
		progress(i+1, len(entries))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
