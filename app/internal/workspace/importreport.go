package workspace

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/plural"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/store"
)

// Summary counts the import in one line.
func (r Imported) Summary() string {
	q := r.Questions
	if len(r.Receipts) == 0 && q.Added+q.Known+len(q.Faults) > 0 {
		return fmt.Sprintf("Set %s: %d questions added, %d already there, %d unreadable.",
			r.Set, q.Added, q.Known, questions.CountFaults(r.Failures))
	}

	effects := map[store.Effect]int{}
	flagged := 0
	for _, receipt := range r.Receipts {
		effects[receipt.Effect]++
		if len(receipt.Flags) > 0 && (receipt.Effect == store.Added || receipt.Effect == store.Updated) {
			flagged++
		}
	}

	added := effects[store.Added] + q.Added
	known := effects[store.Unchanged] + effects[store.Kept] + q.Known
	return fmt.Sprintf("Set %s: %d added, %d updated, %d already there, %d flagged for review, %d unreadable.",
		r.Set, added, effects[store.Updated], known, flagged, questions.CountFaults(r.Failures))
}

// Remarks points out the columns of tables, solved figures, the readers' notes, twins,
// and changed files whose figures were left alone.
func (r Imported) Remarks() []string {
	var remarks []string
	if r.formerName != "" {
		const renamed = "%q is a former name of the set %q, so the files went there"
		remarks = append(remarks, fmt.Sprintf(renamed, r.formerName, r.Set))
	}
	for _, columns := range r.Questions.Columns {
		remarks = append(remarks, columns.String())
	}
	remarks = slices.Concat(remarks, r.Questions.Remarks,
		r.remarkOn(figures.SolvedNote, func(r store.Receipt) bool { return r.Solved }),
		r.remarkOn(byHandNote, func(r store.Receipt) bool { return r.ByHand && r.Effect == store.Added }),
		r.remarkOn(attachedNote, func(r store.Receipt) bool { return r.Attached }))

	for _, receipt := range r.Receipts {
		for _, note := range receipt.Notes {
			remarks = append(remarks, receipt.Name+": "+note)
		}
		if receipt.SameAs != "" {
			remarks = append(remarks, fmt.Sprintf("%s is the same figure as %s", receipt.Name, receipt.SameAs))
		}
		if receipt.Effect == store.Kept && !receipt.Attached {
			remarks = append(remarks, receipt.Name+": the file has changed, but the reviewed figure was kept")
		}
	}
	return remarks
}

const (
	byHandNote   = "nothing was read, so place the pieces by hand on the Annotate screen"
	attachedNote = "the file is now kept, and shown under the pieces; corrections and verdicts are as they were"
)

// remarkOn names the figures of which a note holds, in one line however many they are.
func (r Imported) remarkOn(note string, holds func(store.Receipt) bool) []string {
	const mostNamed = 5
	var names []string
	for _, receipt := range r.Receipts {
		if holds(receipt) {
			names = append(names, receipt.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{plural.FirstFew(names, mostNamed) + ": " + note}
}
