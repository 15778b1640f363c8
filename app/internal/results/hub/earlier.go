package hub

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/phrase"
)

// DescribeEarlier names the export of items that a folder holds, or is "" if it holds none.
func DescribeEarlier(dir string) string {
	const mostLetters = 200

	tables := items.ExportTables(dir)
	if len(tables) == 0 {
		return ""
	}

	var configs []string
	for _, table := range tables {
		configs = append(configs, path.Base(path.Dir(table)))
	}

	// If the metadata cannot be read, the tasks alone are named.
	var metadata struct{ Name, Description string }
	text, _ := os.ReadFile(filepath.Join(dir, croissantFile))
	_ = json.Unmarshal(text, &metadata)
	counts, _, _ := strings.Cut(metadata.Description, afterCounts)

	return phrase.Join("\n",
		phrase.Excerpt(metadata.Name, mostLetters),
		phrase.Excerpt(counts, mostLetters),
		"Tasks: "+strings.Join(slices.Compact(configs), ", "),
	)
}
