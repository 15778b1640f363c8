package annotate

import (
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

// The choices of the queue's two filters, besides the statuses and the kinds of flag.
const (
	toReview  = "To review"
	automatic = "automatic"
	inAudit   = "Audit sample"
	anyStatus = "Any status"

	flaggedOrNot = "Flagged or not"
	anyFlag      = "With a flag"
	noFlag       = "Without flags"
)

func statusChoices() []string {
	return []string{
		toReview, string(store.Accepted), automatic, string(store.Flagged), string(store.Rejected), inAudit, anyStatus,
	}
}

func flagChoices() []string {
	return append([]string{flaggedOrNot, anyFlag, noFlag}, fit.FlagKinds()...)
}

// filter says which figures of a set are in the queue.
type filter struct {
	status, flag string
	audit        audit
}

func (f filter) matches(e store.Entry) bool { return f.matchesStatus(e) && f.matchesFlag(e) }

func (f filter) matchesStatus(e store.Entry) bool {
	switch f.status {
	case anyStatus:
		return true
	case toReview:
		return e.Status == store.Unreviewed || e.Status == store.Flagged
	case automatic:
		return e.Automatic
	case inAudit:
		return slices.Contains(f.audit.Figures, e.Name)
	}
	return f.status == string(e.Status)
}

func (f filter) matchesFlag(e store.Entry) bool {
	flagged := len(e.Flags) > 0 || e.Status == store.Flagged
	switch f.flag {
	case flaggedOrNot:
		return true
	case anyFlag:
		return flagged
	case noFlag:
		return !flagged
	}
	return slices.ContainsFunc(e.Flags, func(flag fit.Flag) bool { return flag.Kind() == f.flag })
}
