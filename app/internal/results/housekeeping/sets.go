package housekeeping

import (
	"slices"
	"strings"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// SetSummary counts what a set holds outside the trash. Its Answers are the lines that an export of them has.
type SetSummary struct {
	Set       string   `json:"set"`
	Figures   int      `json:"figures"`
	Questions int      `json:"questions"`
	Answers   int      `json:"answers"`
	Tags      []string `json:"tags,omitempty"`
}

// Sets lists the sets by name.
func (k Keeper) Sets() ([]SetSummary, error) {
	c, err := k.workspace.Catalogue()
	if err != nil {
		return nil, err
	}
	entries, err := k.workspace.Entries("")
	if err != nil {
		return nil, err
	}

	questions, err := k.workspace.Questions("")
	if err != nil {
		return nil, err
	}
	answerCounts, err := results.CountAnswers(k.workspace)
	if err != nil {
		return nil, err
	}

	names := items.Sets(entries)
	figureCounts, questionCounts := map[string]int{}, map[string]int{}
	for _, e := range entries {
		figureCounts[e.InSet]++
	}
	for _, q := range questions {
		name := c.SetName(q.Set)
		if questionCounts[name] == 0 {
			names = append(names, name)
		}
		questionCounts[name]++
	}
	slices.Sort(names)

	var sets []SetSummary
	for _, name := range slices.Compact(names) {
		sets = append(sets, SetSummary{
			Set:       name,
			Figures:   figureCounts[name],
			Questions: questionCounts[name],
			Answers:   answerCounts[c.SetID(name)],
			Tags:      strings.Fields(c.Tags(store.Thing{Kind: store.SetKind, ID: name})),
		})
	}
	return sets, nil
}
