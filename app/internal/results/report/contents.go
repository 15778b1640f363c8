package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// section is what a document has on one topic.
type section struct {
	Topic  Topic
	Name   string
	Tables []namedTable
	Plots  []namedPlot
}

// namedTable has a name that is unique in its report, and safe in a link or a label. Numbers count from 1.
type namedTable struct {
	Table
	Name   string
	Number int
}

// namedPlot has a name that is also safe for a file.
type namedPlot struct {
	Plot
	Name   string
	Number int
}

// contents is a report in the order of a document. Its warnings come before, and its notes after.
type contents struct {
	Lead section
	Rest []section
}

// contents leaves out the topics that have nothing.
func (r *Report) contents(withPlots bool) contents {
	var c contents
	tableNames, plotNames := names{}, names{}
	for _, topic := range Topics() {
		s := section{Topic: topic, Name: slug(string(topic))}
		for _, t := range r.TablesOn(topic) {
			name := tableNames.take(cmp.Or(t.labelledTitle, t.Title))
			s.Tables = append(s.Tables, namedTable{Table: t.withoutEmptyColumns(), Name: name, Number: len(tableNames)})
		}
		if withPlots {
			for _, p := range r.PlotsOn(topic) {
				name := plotNames.take(cmp.Or(p.labelledTitle, p.Title))
				s.Plots = append(s.Plots, namedPlot{Plot: p, Name: name, Number: len(plotNames)})
			}
		}

		switch {
		case topic == Summary:
			c.Lead = s
		case len(s.Tables)+len(s.Plots) > 0:
			c.Rest = append(c.Rest, s)
		}
	}
	return c
}

// withoutEmptyColumns leaves out those that no row has anything in, such as the angle error where no angle is asked.
func (t Table) withoutEmptyColumns() Table {
	var kept []int
	for i := range t.Head {
		isFilled := func(row []Cell) bool { return row[i].String() != blank.Text }
		if i < t.Keys || slices.ContainsFunc(t.Rows, isFilled) {
			kept = append(kept, i)
		}
	}

	t.Head = mapped(kept, func(i int) string { return t.Head[i] })
	t.Rows = mapped(t.Rows, func(row []Cell) []Cell { return mapped(kept, func(i int) Cell { return row[i] }) })
	return t
}

func (c contents) plots() []namedPlot {
	plots := slices.Clone(c.Lead.Plots)
	for _, s := range c.Rest {
		plots = append(plots, s.Plots...)
	}
	return plots
}

// Extent says which tables and figures the section has, by their numbers.
func (s section) Extent() string {
	var parts []string
	if n := len(s.Tables); n > 0 {
		parts = append(parts, numbered("Table", s.Tables[0].Number, n))
	}
	if n := len(s.Plots); n > 0 {
		parts = append(parts, numbered("Figure", s.Plots[0].Number, n))
	}
	return strings.Join(parts, ", ")
}

func numbered(what string, first, n int) string {
	switch n {
	case 1:
		return fmt.Sprintf("%s %d", what, first)
	case 2:
		return fmt.Sprintf("%ss %d and %d", what, first, first+1)
	}
	return fmt.Sprintf("%ss %d to %d", what, first, first+n-1)
}

// names are those that have been given out.
type names map[string]bool

// A title's count of items is no part of its name, so that a paper's references hold when a run grows.
var itemCount = regexp.MustCompile(`\(\d+ items?\)`)

func (taken names) take(title string) string {
	stem := cmp.Or(slug(itemCount.ReplaceAllString(title, "")), "untitled")
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[name] = true
	return name
}

var (
	accents     = regexp.MustCompile(`\pM`)
	beyondASCII = regexp.MustCompile(`[^a-z0-9]+`)
)

// slug keeps to small letters, digits and hyphens, which every file system and LaTeX take.
func slug(title string) string {
	const longest = 80

	s := accents.ReplaceAllString(norm.NFD.String(strings.ToLower(title)), "")
	s = strings.Trim(beyondASCII.ReplaceAllString(s, "-"), "-")
	return strings.TrimRight(s[:min(len(s), longest)], "-")
}
