package itemexport

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/app/internal/window/ui"
)

// askIfReplacing calls proceed, but asks first if the folder holds an export of items.
func (d *dialog) askIfReplacing(dir string, proceed func()) {
	earlier := hub.DescribeEarlier(dir)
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
