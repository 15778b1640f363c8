package workspace

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

// mostListed keeps a list short, since a whole set of questions may be in it.
const mostListed = 8

// DescribeMerge says what a merge did.
func DescribeMerge(m store.Merged) string {
	text := fmt.Sprintf("Added %d participants, %d answers and %d questions; %d figures are new or changed.",
		m.Participants, m.Answers, m.Questions, m.Figures)
	if m.Participants > 0 {
		text += " Participants come with their trials, which are not among those answers."
	}
	if m.WentOn > 0 {
		text += fmt.Sprintf(" More came of %d of the participants who were here already.", m.WentOn)
	}
	if m.Decks > 0 {
		text += fmt.Sprintf(" Decks of slides that are new here: %d.", m.Decks)
	}
	if m.PassSteps > 0 {
		text += fmt.Sprintf(" %s of a second pass came in.", plural.Count(m.PassSteps, "step"))
	}
	text += describeHousekeeping(m)

	isQuestion := func(id string) bool { return slices.Contains(m.QuestionConflicts, id) }
	if figures := slices.DeleteFunc(slices.Clone(m.Conflicts), isQuestion); len(figures) > 0 {
		text += fmt.Sprintf(" Corrected or judged differently, and so back in the Annotate queue: %s.",
			strings.Join(figures, ", "))
	}
	if len(m.QuestionConflicts) > 0 {
		text += fmt.Sprintf(" In conflict, since the two have different right answers: %s. The latest correction "+
			"stands, or else this workspace's label; check them under Labels of questions on the Annotate screen.",
			plural.FirstFew(m.QuestionConflicts, mostListed))
	}

	var renamed []string
	for _, r := range m.Renamed {
		renamed = append(renamed, r.From+" to "+r.To)
	}
	if len(renamed) > 0 {
		text += fmt.Sprintf(" Renamed, with their answers, since their names stand for something else here: %s.",
			plural.FirstFew(renamed, mostListed))
	}
	return text
}

func describeHousekeeping(m store.Merged) string {
	list := func(things []store.Thing) string {
		names := make([]string, len(things))
		for i, t := range things {
			names[i] = fmt.Sprintf("the %s %s", t.Kind, t.ID)
		}
		return plural.FirstFew(names, mostListed)
	}

	var text string
	if m.Relabelled > 0 {
		text += fmt.Sprintf(" The other workspace renamed, tagged or moved %s.", plural.Count(m.Relabelled, "thing"))
	}
	if len(m.Removed) > 0 {
		text += fmt.Sprintf(" Now in the trash, since one of the two workspaces removed them: %s.", list(m.Removed))
	}
	if len(m.Restored) > 0 {
		text += fmt.Sprintf(" Back from the trash, since the other workspace restored them later: %s.", list(m.Restored))
	}
	return text
}
