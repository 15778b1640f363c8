package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// SharedNumbers are those that several people have in one study or pool, as when two laptops both began at 1.
type SharedNumbers struct {
	Study   string `json:"study"`
	Numbers []int  `json:"numbers"`
	// CountedTwice are those of the numbers under which more than one person counts.
	CountedTwice []int `json:"counted_twice"`
	// Fewest and Most are the people who count in a cell of condition by list.
	Fewest int `json:"fewest_in_a_cell"`
	Most   int `json:"most_in_a_cell"`
}

// SharedNumbers reports false if everyone has a number of their own.
func (r *Roster) SharedNumbers() (SharedNumbers, bool) {
	shared := SharedNumbers{Study: r.Pool.Title(), CountedTwice: []int{}, Fewest: len(r.People)}
	for _, number := range slices.Sorted(maps.Keys(r.holders)) {
		holders := slices.Clone(r.holders[number])
		if len(holders) > 1 {
			shared.Numbers = append(shared.Numbers, number)
		}
		if len(slices.DeleteFunc(holders, func(p *Participant) bool { return !p.FillsPlace() })) > 1 {
			shared.CountedTwice = append(shared.CountedTwice, number)
		}
	}

	for _, cell := range r.Cells {
		shared.Fewest = min(shared.Fewest, cell.Filled)
		shared.Most = max(shared.Most, cell.Filled)
	}
	return shared, len(shared.Numbers) > 0
}

// Describe names the numbers, and says what they mean for the balance.
func (s SharedNumbers) Describe() string {
	text := fmt.Sprintf("In %s, two or more people share %s. Nobody's data is lost.", s.Study, numbersInWords(s.Numbers))
	if len(s.CountedTwice) == 0 {
		return text + " At most one person counts under each number, so the balance is as it would have been."
	}

	text += " People with one number were dealt the same condition, list and order, so the trials of " +
		numbersInWords(s.CountedTwice) + " are repeated where the design would have gone on to others."
	if s.Fewest == s.Most {
		text += fmt.Sprintf(" Every cell of condition by list still has the same number of people who count: %d.", s.Most)
	} else {
		text += fmt.Sprintf(" The cells of condition by list now have from %d to %d people who count.", s.Fewest, s.Most)
	}
	return text + " Give each laptop a range of numbers of its own."
}

// numbersInWords is such as "the numbers 1 to 12, 15".
func numbersInWords(sorted []int) string {
	if len(sorted) == 1 {
		return fmt.Sprint("the number ", sorted[0])
	}

	var parts []string
	for len(sorted) > 0 {
		length := 1
		for length < len(sorted) && sorted[length] == sorted[0]+length {
			length++
		}

		if length > 2 {
			parts = append(parts, fmt.Sprintf("%d to %d", sorted[0], sorted[length-1]))
			sorted = sorted[length:]
		} else {
			parts = append(parts, fmt.Sprint(sorted[0]))
			sorted = sorted[1:]
		}
	}
	return "the numbers " + strings.Join(parts, ", ")
}

// FindSharedNumbers looks in the pools of the studies with these ids.
func FindSharedNumbers(workspace *store.Store, studyIDs []string) ([]SharedNumbers, error) {
	pools, err := study.Pools(workspace)
	if err != nil {
		return nil, err
	}

	all := []SharedNumbers{}
	for _, pool := range pools {
		repeats, err := repeatsANumber(workspace, pool)
		if err != nil {
			return nil, err
		}
		if !repeats || !slices.ContainsFunc(studyIDs, pool.Has) {
			continue
		}

		roster, err := LoadRoster(workspace, pool.Latest())
		if err != nil {
			return nil, err
		}
		if shared, found := roster.SharedNumbers(); found {
			all = append(all, shared)
		}
	}
	return all, nil
}

// repeatsANumber spares most pools the reading and judging of all their trials.
func repeatsANumber(workspace *store.Store, pool study.Pool) (bool, error) {
	taken := map[int]bool{}
	for _, s := range pool.Versions {
		enrolled, err := workspace.Participants(s.ID)
		if err != nil {
			return false, err
		}
		for _, p := range enrolled {
			if p.Pilot {
				continue
			}
			if taken[p.Number] {
				return true, nil
			}
			taken[p.Number] = true
		}
	}
	return false, nil
}
