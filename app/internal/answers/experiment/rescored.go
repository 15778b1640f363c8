package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/store"
)

// Rescored says what reading the stored replies again did.
type Rescored struct {
	Answers int `json:"answers"`
	Changed int `json:"changed"`
	// Changes are sorted by respondent, and their counts add up to Changed.
	Changes []Change `json:"changes"`
}

// Change is the answers of one respondent that went from one reading to another.
type Change struct {
	Respondent string `json:"respondent"`
	// From and To are a letter, count or word, or else an outcome. To is "other pieces" if only those differ.
	// They are the same if the answer stands, and only a step before it reads otherwise.
	From  string `json:"from"`
	To    string `json:"to"`
	Count int    `json:"count"`
	// Items has the item of each answer.
	Items []string `json:"items"`
}

func (r Rescored) String() string {
	return fmt.Sprintf("Read %d answers again; %d changed.", r.Answers, r.Changed)
}

// Report returns the counts, and under each respondent's name a line for each of its changes.
func (r Rescored) Report() string {
	lines := []string{r.String()}
	for i, c := range r.Changes {
		if i == 0 || c.Respondent != r.Changes[i-1].Respondent {
			lines = append(lines, c.Respondent)
		}

		if c.From == c.To {
			lines = append(lines, fmt.Sprintf("  %d still %s, but an earlier step reads otherwise", c.Count, c.To))
		} else {
			lines = append(lines, fmt.Sprintf("  %d from %s to %s", c.Count, c.From, c.To))
		}
	}
	return strings.Join(lines, "\n")
}

func (r *Rescored) add(change Change) {
	r.Changed += change.Count
	i, found := slices.BinarySearchFunc(r.Changes, change, compareChanges)
	if !found {
		r.Changes = slices.Insert(r.Changes, i, change)
		return
	}

	r.Changes[i].Count += change.Count
	r.Changes[i].Items = append(r.Changes[i].Items, change.Items...)
}

func compareChanges(a, b Change) int {
	return cmp.Or(cmp.Compare(a.Respondent, b.Respondent), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
}

func changeOf(before, after store.Answer) Change {
	change := Change{
		Respondent: before.Respondent,
		From:       cmp.Or(before.Said, string(before.Outcome)),
		To:         cmp.Or(after.Said, string(after.Outcome)),
		Count:      1,
		Items:      []string{before.Item},
	}
	if change.From == change.To && !slices.Equal(before.Pieces, after.Pieces) {
		change.To = "other pieces"
	}
	return change
}
