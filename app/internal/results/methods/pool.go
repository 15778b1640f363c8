package results

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
)

func (m *methods) writePooling() {
	if !m.pool.IsPooled() {
		return
	}

	var sizes []string
	for _, s := range m.pool.Versions {
		n := m.count(func(p personFacts) bool { return isAnalysed(p) && p.study.ID == s.ID })
		sizes = append(sizes, fmt.Sprintf("%s from version %d", m.people(n), s.Version))
	}
	m.paragraph(
		fmt.Sprintf("The analysis pools %d versions of the protocol, with %s.", len(sizes), joined("and", sizes...)),
		"They had the same items, design and rules.", m.describeRewording(), describeHistory(m.pool.History()),
	)
}

func (m *methods) describeRewording() string {
	var parts []string
	for _, s := range m.pool.Versions {
		for _, d := range study.Compare(s, m.study).Wording {
			part, _, _ := strings.Cut(d.Key, ".")
			parts = append(parts, strings.ReplaceAll(part, "_", " "))
		}
	}
	slices.Sort(parts)
	parts = quoted(slices.Compact(parts))
	return sayIf(len(parts) > 0, "They differed only in the protocol's wording under "+joined("and", parts...)+".")
}

// describeHistory says who chose to pool, when and why.
func describeHistory(history []string) string {
	return "The choice is recorded as follows: " + files.InMarkdown(joined("and then", quoted(history)...)) + "."
}
