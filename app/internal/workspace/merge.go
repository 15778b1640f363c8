package workspace

import (
	"fmt"
	"strings"

	"tangram-workbench/core/store"
)

// DescribeMerge says what a merge did.
func DescribeMerge(m store.Merged) string {
	text := fmt.Sprintf("Added %d participants and %d answers; %d figures are new or changed.",
		m.Participants, m.Answers, m.Figures)
	if len(m.Conflicts) > 0 {
		text += fmt.Sprintf(" Corrected or judged differently, and so back in the Annotate queue: %s.",
			strings.Join(m.Conflicts, ", "))
	}
	return text
}
