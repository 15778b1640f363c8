package hub

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/task"
)

// Split is a named share of the figures, above 0 and up to 1.
type Split struct {
	Name  string
	Share float64
}

// Splits have shares that add up to 1.
type Splits []Split

// onlySplit holds everything if no splits are asked for.
var onlySplit = Split{Name: answers.TestSplit, Share: 1}

// ParseSplits reads "train=0.8,test=0.2". An empty text gives none.
func ParseSplits(text string) (Splits, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}

	var splits Splits
	for part := range strings.SplitSeq(text, ",") {
		name, number, _ := strings.Cut(part, "=")
		share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil {
			return nil, fmt.Errorf("write each split as NAME=SHARE, as in train=0.8,test=0.2, not %.40q", part)
		}
		splits = append(splits, Split{Name: strings.TrimSpace(name), Share: share})
	}

	if err := splits.Validate(); err != nil {
		return nil, err
	}
	return splits, nil
}

// String is the reverse of ParseSplits.
func (s Splits) String() string {
	parts := make([]string, len(s))
	for i, split := range s {
		parts[i] = fmt.Sprintf("%s=%g", split.Name, split.Share)
	}
	return strings.Join(parts, ",")
}

// splitName is what the datasets library takes, in one case only because it becomes part of a file's name.
var splitName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// Validate reports a name that cannot be used, or shares that do not add up.
func (s Splits) Validate() error {
	var sum float64
	for i, split := range s {
		isNamesake := func(other Split) bool { return other.Name == split.Name }
		switch {
		case !splitName.MatchString(split.Name):
			return fmt.Errorf("a split's name is a small letter and up to 39 more, digits or _, not %.50q", split.Name)
		case split.Name == "all":
			return fmt.Errorf("the datasets library keeps the name %q for all splits together", split.Name)
		case slices.ContainsFunc(s[:i], isNamesake):
			return fmt.Errorf("the split %s is named twice", split.Name)
		case math.IsNaN(split.Share) || split.Share <= 0 || split.Share > 1:
			return fmt.Errorf("the share of %s must be above 0 and at most 1, such as 0.8", split.Name)
		}
		sum += split.Share
	}

	const rounding = 0.0011 // three times 0.333 will do
	if len(s) > 0 && math.Abs(sum-1) > rounding {
		return fmt.Errorf("the splits' shares add up to %.6g, and must add up to 1", sum)
	}
	return nil
}

// forTraining returns "train", or else the first name that starts so, or else "".
func (s Splits) forTraining() string {
	var found string
	for _, split := range s {
		if split.Name == "train" || found == "" && strings.HasPrefix(split.Name, "train") {
			found = split.Name
		}
	}
	return found
}

// deal gives each group of subjects a split. It shuffles the groups, lays them end to end, and cuts that line by
// the shares. A group's rank depends only on the seed and its first subject's id.
func (s Splits) deal(groups [][]*subject, seed uint64, attempt int) {
	total := 0
	ranks := make(map[*subject]uint64, len(groups))
	for _, group := range groups {
		total += len(group)
		ranks[group[0]] = task.Random(fmt.Sprint("split ", attempt, " ", group[0].id), seed).Uint64()
	}
	byRank := func(a, b []*subject) int { return cmp.Compare(ranks[a[0]], ranks[b[0]]) }

	dealt := 0
	for _, group := range slices.SortedStableFunc(slices.Values(groups), byRank) {
		middle := float64(dealt) + float64(len(group))/2
		for _, member := range group {
			member.split = s.at(middle / float64(total))
		}
		dealt += len(group)
	}
}

// at returns the name of the split that covers a place from 0 to 1.
func (s Splits) at(place float64) string {
	var end float64
	for _, split := range s {
		end += split.Share
		if place < end {
			return split.Name
		}
	}
	return s[len(s)-1].Name
}
