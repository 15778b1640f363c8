package predictions

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/score"
)

// Imported reports on an import.
type Imported struct {
	// Rows has one for each log, and one for all other files together.
	Rows []Row
	// Faults are the files and rows that were left out.
	Faults []error
	// Warnings are whole sentences about answers that were imported.
	Warnings []string
}

// Row reports on the predictions that went into one row of the results.
type Row struct {
	Respondent answers.Respondent `json:"respondent"`
	// Log is the name of the Inspect log that held them, if one did.
	Log string `json:"log,omitempty"`
	// Split is empty for the test split, and for files that are no logs.
	Split   string `json:"split,omitempty"`
	Answers int    `json:"answers"`
	// Unparseable counts the answers whose prediction cannot be read, and so scores 0.
	Unparseable int `json:"unparseable"`
	// Failed counts the answers with no prediction at all.
	Failed int `json:"failed"`
	// Repeats counts the answers to an item that an earlier line or epoch has answered too.
	Repeats int `json:"repeats"`
	// Version is the version of the name's predictions that has them, from 1, or 0 if there were none to import.
	Version int `json:"version"`
	// Added counts the answers that were not stored before, and Earlier those that the version had.
	Added   int `json:"added"`
	Earlier int `json:"earlier"`
	// Disagreeing counts the answers that differ from those of the version before, if that made this one new.
	Disagreeing int `json:"disagreeing"`
}

func rowOf(b batch, into match, disagreeing int) Row {
	r := Row{
		Respondent:  b.setting.Respondent,
		Log:         b.log,
		Split:       b.setting.Split,
		Answers:     len(b.answers),
		Version:     into.number(),
		Added:       len(into.lacking),
		Earlier:     len(into.stored),
		Disagreeing: disagreeing,
	}
	for _, in := range b.answers {
		if in.answer.Repeat > 0 {
			r.Repeats++
		}
		if in.failed() {
			r.Failed++
		} else if in.answer.Outcome != score.Answered {
			r.Unparseable++
		}
	}
	return r
}

func (i Imported) String() string {
	var lines []string
	switch len(i.Rows) {
	case 0:
		lines = []string{"Nothing was imported."}
	case 1:
		lines = []string{fmt.Sprintf("%s; %d could not be imported.%s", i.Rows[0].counts(), len(i.Faults), i.Rows[0].fate())}
	default:
		for _, r := range i.Rows {
			lines = append(lines, strings.TrimPrefix(r.Log+": "+r.counts()+"."+r.fate(), ": "))
		}
		lines = append(lines, fmt.Sprintf("%d could not be imported.", len(i.Faults)))
	}
	return strings.Join(slices.Concat(lines, i.Warnings), "\n")
}

func (r Row) counts() string {
	return fmt.Sprintf("%s%s: %s, of which %d %s unparseable and %d failed",
		r.Respondent, phrase.If(r.Split != "", " (split "+r.Split+")"), plural.Count(r.Answers, "answer"),
		r.Unparseable, plural.Pick(r.Unparseable, "is", "are"), r.Failed)
}

// fate returns the sentences that follow the counts, each after a space.
func (r Row) fate() string {
	var repeats string
	if r.Repeats > 0 {
		repeats = fmt.Sprintf(" Repeats of an item, which count by their mean: %d.", r.Repeats)
	}

	switch {
	case r.Disagreeing > 0:
		return fmt.Sprintf("%s Nothing was overwritten: %d %s with the stored predictions, "+
			"so all are version %d, a row of its own.", repeats, r.Disagreeing,
			plural.Pick(r.Disagreeing, "disagrees", "disagree"), r.Version)
	case r.Earlier == 0:
		return repeats
	case r.Added == 0:
		return fmt.Sprintf("%s Version %d has them already, so nothing changed.", repeats, r.Version)
	default:
		return fmt.Sprintf("%s They add %d to the %d of version %d.", repeats, r.Added, r.Earlier, r.Version)
	}
}
