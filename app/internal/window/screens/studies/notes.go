package studies

import (
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
)

// check shows the protocol's first mistake, or else what it comes to.
func (s *Screen) check() {
	p, err := s.protocolOnShow()
	s.editor.ShowFault(err)
	s.precision.update(s.protocolText())

	var problem, warnings, state string
	if err != nil {
		problem = s.editor.DescribeFault()
	} else {
		warnings = strings.TrimSpace(strings.Join(append(p.Warnings(), study.TranslationNote(p.Language)), "\n\n"))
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
		return "This draft reads well. Its items are drawn when you preview or run it, " +
			"and it is frozen by its first participant, link or pack."
	}

	state := fmt.Sprintf("%s is frozen, with the id %s. Editing it starts a new version.", frozen.Title(), frozen.ID)
	if frozen.LeftOut > 0 {
		state += " It leaves out " + plural.Count(frozen.LeftOut, "rejected or flagged figure") + "."
	}
	return state
}

func describeDesign(p *study.Protocol) string {
	var conditions []string
	for _, c := range p.Conditions {
		conditions = append(conditions, string(c))
	}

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
		const cover = "Each run of %d participant numbers covers every item in every condition once."
		lines = append(lines, "", fmt.Sprintf(cover, len(p.Conditions)*p.Lists))
	}
	return strings.Join(lines, "\n")
}
