package studies

import (
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
)

// check shows the protocol's first mistake, or else a summary of its design.
func (s *Screen) check() {
	p, err := s.protocolOnShow()
	s.editor.ShowFault(err)
	s.precision.update(s.protocolText())

	var problem, warnings, state string
	if err != nil {
		problem = s.editor.DescribeFault()
	} else {
		warnings = phrase.Join("\n\n", append(p.Warnings(), study.TranslationNote(p.Language))...)
		state = describeDesign(p) + "\n\n" + describeState(s.open)
	}

	ui.ShowText(s.problem, problem)
	ui.ShowText(s.warnings, warnings)
	ui.ShowText(s.state, state)
	ui.SetVisible(s.problemBar, err != nil)
	s.notes.Refresh()
}

func (s *Screen) protocolOnShow() (*study.Protocol, error) {
	if s.open != nil {
		return s.open.Protocol, nil
	}
	return study.Parse(s.editor.Text)
}

func describeState(frozen *study.Study) string {
	if frozen == nil {
		return "This draft has no mistakes. It is frozen as a version when you start a participant, " +
			"share a link or pack it."
	}

	state := fmt.Sprintf("%s is frozen, with the id %s. Editing it starts a new version.", frozen.Title(), frozen.ID)
	if frozen.LeftOut > 0 {
		state += " It leaves out " + plural.Count(frozen.LeftOut, "rejected or flagged figure") + "."
	}
	return state
}

func describeDesign(p *study.Protocol) string {
	conditions := phrase.Strings(p.Conditions)
	lines := []string{
		fmt.Sprintf("Conditions, %s participants: %s", p.Design, strings.Join(conditions, ", ")),
		fmt.Sprintf("Practice trials: %d. Attention checks: %d. Blocks:", p.Practice.Count, p.Attention.Count),
	}
	for _, b := range p.Blocks {
		lines = append(lines, fmt.Sprintf("   %d × %s", b.Count, b.Task.Label()))
	}
	if p.Vary != "" {
		lines = append(lines, fmt.Sprintf("Variation of the pieces: %s", p.Vary))
	}

	if !p.SizesLists() {
		const cover = "Together, %d consecutive participants cover every item once in every condition."
		lines = append(lines, "", fmt.Sprintf(cover, len(p.Conditions)*p.Lists))
	}
	return strings.Join(lines, "\n")
}
