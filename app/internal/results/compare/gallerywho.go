package compare

import (
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
)

// Who picks answers by their respondent. The zero value picks all but the plain baselines.
// A helped answer is picked only by its own row.
type Who struct {
	Row *results.Row
	// Name picks all the settings of one respondent.
	Name      string
	AllPeople bool
}

// takes reports whether any of a row's answers may be picked.
func (w Who) takes(row *results.Row) bool {
	switch {
	case w.Row != nil:
		return row == w.Row
	case row.Helped:
		return false
	case w.AllPeople:
		return row.Role == answers.RolePerson
	case w.Name != "":
		return row.Name() == w.Name
	}
	return !row.IsPlainBaseline()
}

// Rows returns those of a set's rows whose answers are picked.
func (w Who) Rows(set *results.Set) []*results.Row {
	return slices.DeleteFunc(slices.Clone(set.Rows), func(row *results.Row) bool { return !w.takes(row) })
}

// picker has the rows whose answers are picked, so that nothing is worked out for each answer.
type picker map[*results.Row]bool

func pickerOf(rows []*results.Row) picker {
	p := picker{}
	for _, row := range rows {
		p[row] = true
	}
	return p
}

func (p picker) gave(a *results.Answer) bool { return p[a.By] && (a.By.Helped || !a.IsHelped()) }

// VariantAmong is a row's Variant, which is never empty if its respondent has other settings.
func VariantAmong(row *results.Row, settings []*results.Row) string {
	if row.Variant() == "" && len(settings) > 1 {
		return "usual settings"
	}
	return row.Variant()
}
