// Package report turns results into tables and plots, and writes them as
// Markdown, CSV, LaTeX and HTML.
package report

import (
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
)

// Topic groups a report's tables.
type Topic string

// The topics, in a report's order.
const (
	Summary     Topic = "Summary"
	FairTrial   Topic = "Fair trial"
	Scores      Topic = "Scores"
	Differences Topic = "Differences"
	Refinement  Topic = "Refinement"
	Stress      Topic = "Stress tests"
	Errors      Topic = "Errors"
	Outcomes    Topic = "Outcomes and cost"
)

// Topics returns the topics.
func Topics() []Topic {
	return []Topic{Summary, FairTrial, Scores, Differences, Refinement, Stress, Errors, Outcomes}
}

// Report is all that is said about a set of results.
type Report struct {
	Title string
	// Warnings bear on how the numbers may be used, and Notes say what was assumed or left out.
	Warnings, Notes []string
	Tables          []Table
	Plots           []Plot
	Set             *results.Set
	Metric          refine.Metric
	// Comparison is what the paired differences were last made for.
	Comparison Comparison

	builder *builder
	// titles is set in a copy for people.
	titles titles
}

// Empty reports whether there is neither a table nor a warning that says why.
func (r *Report) Empty() bool { return len(r.Tables) == 0 && len(r.Warnings) == 0 }

// TablesOn returns the tables of a topic.
func (r *Report) TablesOn(topic Topic) []Table {
	return where(r.Tables, func(t Table) bool { return t.Topic == topic })
}

// PlotsOn returns the plots of a topic.
func (r *Report) PlotsOn(topic Topic) []Plot {
	return where(r.Plots, func(p Plot) bool { return p.Topic == topic })
}

// Table is rows of cells under a head. The first Keys columns name the row.
type Table struct {
	Topic       Topic
	Title, Text string
	Head        []string
	Keys        int
	Rows        [][]Cell
	// firstBaseline is the row above which a rule parts the baselines from the rest, or 0.
	firstBaseline int
	// labelledTitle is set in a copy for people. Links go by it, so that they outlast a renaming.
	labelledTitle string
}

func (t *Table) addRow(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// Explanation is the table's text, and what a format's mark of the best means, if a cell has it.
func (t Table) Explanation(mark string) string {
	for _, row := range t.Rows {
		if slices.ContainsFunc(row, func(c Cell) bool { return c.Best }) {
			return t.Text + " " + mark + " marks the highest mean of a model or of people, " +
				"unless failed calls could undo its lead; it is no test of significance."
		}
	}
	return t.Text
}

// isNumeric reports whether a column has numbers, and not names or sentences.
func (t Table) isNumeric(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[column].Value != nil })
}
