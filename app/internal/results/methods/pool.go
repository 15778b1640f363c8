package methods

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
)

func (d *Draft) writePooling() {
	if !d.pool.IsPooled() {
		return
	}

	var sizes []string
	for _, s := range d.pool.Versions {
		n := d.count(func(p personFacts) bool { return isAnalysed(p) && p.study.ID == s.ID })
		sizes = append(sizes, fmt.Sprintf("%s from version %d", d.people(n), s.Version))
	}
	d.paragraph(
		fmt.Sprintf("The analysis pools %d versions of the protocol, with %s.", len(sizes), phrase.List("and", sizes...)),
		"They had the same items, design and rules.", d.describeRewording(), DescribeHistory(d.pool.History()),
	)
}

func (d *Draft) describeRewording() string {
	var parts []string
	for _, s := range d.pool.Versions {
		for _, change := range study.Compare(s, d.study).Wording {
			part, _, _ := strings.Cut(change.Key, ".")
			parts = append(parts, strings.ReplaceAll(part, "_", " "))
		}
	}
	slices.Sort(parts)
	parts = phrase.QuoteEach(slices.Compact(parts))
	keys := phrase.List("and", parts...)
	return phrase.If(keys != "", "They differed only in the protocol's wording under "+keys+".")
}

// DescribeHistory says who chose to pool, when and why.
func DescribeHistory(history []string) string {
	choices := phrase.List("and then", phrase.QuoteEach(history)...)
	return "The choice is recorded as follows: " + files.InMarkdown(choices) + "."
}
