package experiment

import (
	"fmt"
	"strconv"
	"strings"

	"tangram-workbench/core/task"
)

// Shard is part I of a run that is cut into N, counted from 0. The zero value is the whole.
type Shard struct{ I, N int }

// ParseShard reads "i/n". Job arrays count from 0 or from 1, so "n/n" is the same as "0/n".
func ParseShard(text string) (Shard, error) {
	indexText, countText, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(indexText)
	count, countErr := strconv.Atoi(countText)
	if indexErr != nil || countErr != nil || count < 1 || index < 0 || index > count {
		return Shard{}, fmt.Errorf("%q is no shard: write i/n, such as 2/8", text)
	}
	return Shard{I: index % count, N: count}, nil
}

// has goes by the item, so that conditions that share requests stay on one machine.
func (s Shard) has(it task.Item) bool {
	return s.N <= 1 || task.Random(it.ID, 0).IntN(s.N) == s.I
}
