package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// A report is built with the rows' labels, which programs read in CSV and JSON and which no renaming changes.
// Whatever people read has the rows' titles in their place.

// titles puts titles in place of labels. The zero value changes nothing.
type titles struct {
	byLabel map[string]string
	// labels also takes in the rest of a word, so that a label is not mistaken for the start of another name.
	labels *regexp.Regexp
}

func titlesOf(s *results.Set) titles {
	byLabel := map[string]string{}
	for _, baseline := range answers.AllBaselines() { // the fine print names them, whether or not they have rows
		byLabel[string(baseline)] = s.Names().Of(baseline).Name
	}
	for _, r := range s.Rows {
		byLabel[string(r.Respondent())] = r.Name()
		if judge := r.Setting.Judge; judge != "" {
			byLabel[string(judge)] = s.Names().Of(judge).Name
		}
	}
	for _, r := range s.Rows {
		byLabel[r.Label] = r.Title()
	}
	delete(byLabel, "")

	longestFirst := slices.SortedFunc(maps.Keys(byLabel), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	quoted := mapped(longestFirst, func(label string) string { return regexp.QuoteMeta(strings.ToValidUTF8(label, "")) })
	return titles{byLabel, regexp.MustCompile(`(?:` + strings.Join(quoted, "|") + `)(?:[.:/-]?\w)*`)}
}

func (t titles) in(text string) string {
	if t.labels == nil {
		return text
	}
	return t.labels.ReplaceAllStringFunc(text, func(label string) string { return cmp.Or(t.byLabel[label], label) })
}

func (t titles) inTable(table Table) Table {
	table.Title = t.in(table.Title)
	table.Text = t.in(table.Text)
	table.Head = mapped(table.Head, t.in)
	table.Rows = mapped(table.Rows, func(row []Cell) []Cell {
		return mapped(row, func(c Cell) Cell {
			c.Text = t.in(c.Text)
			c.Remark = t.in(c.Remark)
			return c
		})
	})
	return table
}

// ForPeople returns a copy to show, in which respondents have the names that they have now.
func (r *Report) ForPeople() *Report {
	if r.Set == nil || r.titles.labels != nil {
		return r
	}

	shown := *r
	shown.titles = titlesOf(r.Set)
	shown.Warnings = mapped(r.Warnings, shown.titles.in)
	shown.Notes = append(mapped(r.Notes, shown.titles.in), idsBehindNames(r.Rows())...)
	shown.Tables = mapped(r.Tables, func(t Table) Table {
		t.labelledTitle = t.Title
		return shown.titles.inTable(t)
	})

	pens := pensOf(r.Rows())
	pens.titles = shown.titles
	shown.Plots = mapped(r.Plots, func(p Plot) Plot {
		p.labelledTitle = p.Title
		p.Title = withTaskInWords(shown.titles.in(p.Title))
		p.pens = pens
		return p
	})
	return &shown
}

// withTaskInWords takes the title of a plot, which may end in a titleOfTask.
func withTaskInWords(title string) string {
	for _, t := range task.Every() {
		if before, after, found := strings.Cut(title, ": "+string(t)+", "); found && t.Label() != "" {
			return before + " (" + t.Label() + ", " + after + ")"
		}
	}
	return title
}

// idsBehindNames lets a reader find each model, whatever it has been called.
func idsBehindNames(rows []*results.Row) []string {
	var notes []string
	for _, own := range results.ByRespondent(rows) {
		if r := own[0]; r.WritesNumbers() {
			notes = append(notes, fmt.Sprintf("%s is %s.", r.Name(), r.Respondent()))
		}
	}
	return notes
}
