// Package report turns results into tables and plots, and writes them as
// Markdown, CSV, LaTeX and HTML.
package report

import (
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
)

// Topic groups a report's tables.
type Topic string

// The topics, in a report's order.
const (
	Scores      Topic = "Scores"
	Differences Topic = "Differences"
	Refinement  Topic = "Refinement"
	Stress      Topic = "Stress tests"
	Errors      Topic = "Errors"
	Outcomes    Topic = "Outcomes and cost"
)

// Topics returns the topics.
func Topics() []Topic { return []Topic{Scores, Differences, Refinement, Stress, Errors, Outcomes} }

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
}

// Empty reports whether there is neither a table nor a warning that says why.
func (r *Report) Empty() bool { return len(r.Tables) == 0 && len(r.Warnings) == 0 }

// remarks returns the warnings, marked as such, and then the notes.
func (r *Report) remarks() []string {
	var all []string
	for _, warning := range r.Warnings {
		all = append(all, "Warning: "+warning)
	}
	return append(all, r.Notes...)
}

// Table is rows of cells under a head. The first Keys columns name the row.
type Table struct {
	Topic       Topic
	Title, Text string
	Head        []string
	Keys        int
	Rows        [][]Cell
}

func (t *Table) addRow(cells ...Cell) { t.Rows = append(t.Rows, cells) }
