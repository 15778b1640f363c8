package annotate

import (
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
)

// flagList says why a figure needs review. It is hidden while nothing does.
type flagList struct {
	content  *widget.Label
	relayout func() // called when the content's height may have changed
}

func newFlagList(relayout func()) *flagList {
	l := &flagList{content: ui.Warning(""), relayout: relayout}
	l.content.Hide()
	return l
}

// show runs for every mouse event of a drag, so it does nothing unless the flags have changed.
func (l *flagList) show(flags []fit.Flag, remarks ...string) {
	text := strings.TrimSpace(flagsText(flags) + "\n" + strings.Join(remarks, "\n"))
	if text == l.content.Text {
		return
	}

	ui.ShowText(l.content, text)
	l.relayout()
}

// flagsText sets the flag for work by hand apart, since no correction clears it.
func flagsText(flags []fit.Flag) string {
	var lines, faults []string
	for _, flag := range flags {
		if flag.Kind() == "hand" {
			lines = append(lines, "Placed by hand, so it is used only once it is accepted.")
		} else {
			faults = append(faults, "• "+flag.Label())
		}
	}

	if len(faults) > 0 {
		lines = append(lines, plural.Count(len(faults), "automatic flag"))
	}
	return strings.Join(append(lines, faults...), "\n")
}
