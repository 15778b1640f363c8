package itemexport

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
)

// askIfReplacing calls proceed, but asks first if the folder holds an export of items.
func (d *dialog) askIfReplacing(dir string, proceed func()) {
	earlier := describeEarlier(os.DirFS(dir))
	if earlier == "" {
		proceed()
		return
	}

	text := dir + " already holds exported items.\n\n" + earlier +
		"\n\nThe new export replaces them all. To keep them, choose another folder."
	d.Ask("Replace the earlier export?", "Replace", ui.Note(text), fyne.NewSize(560, 0), func() error {
		proceed()
		return nil
	})
}

// describeEarlier names the export of items that a folder holds, or is "" if it holds none.
func describeEarlier(folder fs.FS) string {
	const mostLetters = 200

	tables, _ := fs.Glob(folder, "data/*/*.parquet") // the pattern is sound
	if len(tables) == 0 {
		return ""
	}

	var configs []string
	for _, table := range tables {
		configs = append(configs, path.Base(path.Dir(table)))
	}

	// If the metadata cannot be read, the tasks alone are named.
	var metadata struct{ Name, Description string }
	text, _ := fs.ReadFile(folder, "croissant.json")
	_ = json.Unmarshal(text, &metadata)
	counts, _, _ := strings.Cut(metadata.Description, ", exported by")

	return phrase.Join("\n",
		phrase.Excerpt(metadata.Name, mostLetters),
		phrase.Excerpt(counts, mostLetters),
		"Tasks: "+strings.Join(slices.Compact(configs), ", "),
	)
}
