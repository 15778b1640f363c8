package results

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/plural"
)

func (m *methods) writeProcedure() {
	m.heading("Procedure")
	m.paragraph("The consent form and the instructions are given with the protocol, in codebook.md.",
		m.describeLanguages())
	m.paragraph(m.describeBriefing(), m.describeLesson(), m.describePractice())
	for _, c := range m.conditions() {
		m.paragraph(m.describeCondition(c))
	}
	m.paragraph(m.describeControls(), m.describeZoom())
	m.paragraph(m.describeTrialEnd(), m.describeScores(), m.describeChecks())
	m.paragraph(m.describeEnding(), m.describeLength())
	m.paragraph(m.describeWebInterruptions())
}

func (m *methods) describeLanguages() string {
	var each, named []string
	for _, s := range m.pool.Versions {
		said := describeLanguage(s)
		each = append(each, said)
		named = append(named, fmt.Sprintf("In version %d, t%s", s.Version, strings.TrimPrefix(said, "T")))
	}
	if len(slices.Compact(each)) == 1 {
		return each[0]
	}
	return strings.Join(named, " ")
}

func describeLanguage(s *study.Study) string {
	code := languageOf(s)
	language, ships := texts.Find(code)
	own := len(s.Protocol.Texts)
	if !ships {
		missing := len(texts.Missing(code, s.Protocol.Texts))
		return fmt.Sprintf("The program's own prompts and buttons were in the language with the code %s, "+
			"in a translation by %s.", files.InMarkdown(code), toFillIn("the translator")) +
			sayIf(missing > 0, fmt.Sprintf(" The protocol lacked %s, which appeared in English.", plural.Count(missing, "text")))
	}

	return "The program's own prompts and buttons were in " + language.Name + "." +
		sayIf(language.ModelTranslated, " A language model had translated them from English. For this study, the "+
			"translation was checked by "+toFillIn("who, if anyone; it ships unchecked")+".") +
		sayIf(own > 0, fmt.Sprintf(" The protocol replaced %d of these texts.", own))
}

func (m *methods) describeBriefing() string {
	p := m.protocol
	steps := joined("and",
		sayIf(p.Display.CardCheck, "were asked to measure their display with a bank card"),
		sayIf(len(p.Questions) > 0, "were asked "+plural.Count(len(p.Questions), "question")),
		"read the instructions")
	said := "After consenting, participants " + steps + "." + m.describeOwnInstructions()
	if len(p.Comprehension.Questions) == 0 {
		return said
	}

	said += fmt.Sprintf(" A comprehension check of %s followed, which had to be answered without a mistake",
		plural.Count(len(p.Comprehension.Questions), "question"))
	if p.Comprehension.Tries == 1 {
		return said + " at the first try; whoever failed went no further."
	}
	said += fmt.Sprintf(" within %d tries. A wrong try led back to the instructions, and whoever failed the last went no "+
		"further.", p.Comprehension.Tries)
	first := m.count(func(p personFacts) bool { return isAnalysed(p) && p.tries == 1 })
	return said + fmt.Sprintf(" Of those analysed, %d passed at the first try.", first)
}

func (m *methods) types() bool { return slices.Contains(m.conditions(), study.Numeric) }

func (m *methods) drags() bool {
	return slices.ContainsFunc(m.conditions(), func(c study.Condition) bool { return c != study.Numeric })
}

func (m *methods) describeLesson() string {
	if m.study.IsRelease1() {
		return sayIf(m.drags() || len(m.study.Checks) > 0,
			"Those who had pieces to drag then used each control once in a lesson.") +
			sayIf(m.types(), " There was no lesson on typing coordinates.")
	}

	return strings.Join(withoutEmpty([]string{
		sayIf(m.drags(), "In a lesson on dragging, participants used each control that they would need, and then "+
			"covered a target."),
		sayIf(m.types(), "In a lesson on coordinates, those who were to type matched targets while an outline showed "+
			"what they had typed."),
	}), " ")
}

func (m *methods) describePractice() string {
	n := len(m.study.Practice)
	if n == 0 {
		return ""
	}

	said := fmt.Sprintf("Participants then did %s (%s), with no time limit and with the score shown afterwards.",
		plural.Count(n, "practice trial"), strings.ToLower(m.protocol.Practice.Task.Label()))
	switch {
	case len(m.conditions()) < 2:
		return said
	case !m.isWithin():
		return said + " They practised in their own condition."
	}
	return said + " Practice went through the conditions in the order in which each participant was to meet them" +
		sayIf(n < len(m.conditions()), ", so nobody practised in all of them") + "."
}

// describeOwnInstructions names the conditions and blocks for which the protocol has words of their own.
func (m *methods) describeOwnInstructions() string {
	var parts []string
	for _, c := range m.conditions() {
		if m.protocol.ConditionInstructions[c] != "" {
			parts = append(parts, "the "+string(c)+" condition")
		}
	}
	for i, b := range m.protocol.Blocks {
		if b.Instructions != "" {
			parts = append(parts, fmt.Sprintf("block %d (%s)", i+1, b.Task))
		}
	}
	return sayIf(len(parts) > 0, " There were further instructions for "+joined("and", parts...)+".")
}

func (m *methods) describeCondition(c study.Condition) string {
	lead := "In the " + string(c) + " condition, participants "
	copying := "copied the silhouette onto an empty canvas beside it, to the same place and with no piece on another"
	rules := m.protocol.Feedback

	switch {
	case c == study.Overlay:
		return lead + "dragged the pieces over the silhouette, to cover it exactly."
	case c == study.Apart:
		return lead + copying + ". " + m.describeOffset()
	case c == study.Feedback:
		working := copying + ". " + m.describeOffset()
		if slices.Contains(m.conditions(), study.Apart) {
			working = "worked as in the apart condition."
		}
		return lead + working + fmt.Sprintf(" They were told each submission's score (its IoU, defined below), and "+
			"had up to %s. The trial ended at an IoU of %g or more%s, and the best submission counted.",
			plural.Count(rules.Submissions, "submission"), rules.Threshold,
			sayIf(!m.study.IsRelease1(), ", or when they chose to stop"))
	case m.study.IsRelease1():
		return lead + "saw the image and the very prompt that models are sent, and typed the numbers that it asks for. " +
			"They saw no drawing of their answer."
	}
	return lead + "saw the image that models are sent, with the facts of the models' prompt in plain words, and typed " +
		"the numbers that place the pieces. They saw no drawing of their answer."
}

func (m *methods) describeOffset() string {
	offset := m.protocol.Display.Offset
	if offset == 0 {
		return "The two canvases were level with each other."
	}
	return fmt.Sprintf("The two canvases lay %g%% of their side apart in height, so that heights could not be read "+
		"across. The answer's was the higher one for a random half of the participant numbers.", 10*offset)
}

func (m *methods) describeControls() string {
	if !m.drags() {
		return sayIf(m.types(), "Whatever a task did not ask for was given.")
	}

	aids := m.protocol.Aids
	snapping := "Pieces did not snap into place"
	if aids.Snapping {
		snapping = "Pieces snapped to each other" +
			sayIf(slices.Contains(m.conditions(), study.Overlay), " and, in the overlay condition, to the silhouette")
	}
	turning := "turned freely"
	if aids.RotationStep > 0 {
		turning = fmt.Sprintf("turned in steps of %g°", aids.RotationStep)
	}
	return "Whatever a task did not ask for was given and locked. Where pieces were dragged, they began in a tray if " +
		"their position was asked for, and any angle, size or mirroring that was asked for began at a random value. " +
		snapping + ", and they " + turning + ". Any move could be undone."
}

func (m *methods) describeZoom() string {
	switch {
	case !m.drags():
		return ""
	case m.study.IsRelease1():
		hasTwo := slices.Contains(m.conditions(), study.Apart) || slices.Contains(m.conditions(), study.Feedback)
		return "Participants could zoom, which release 1 of the program did not record." +
			sayIf(hasTwo, " In that release it changed only the answer's canvas, and not the silhouette's beside it.")
	case m.protocol.Aids.Zoom:
		return "Participants could zoom, which changed any two canvases alike and was recorded."
	}
	return "Participants could not zoom."
}

func (m *methods) hasLimits() bool {
	return slices.ContainsFunc(m.study.Plan(1), func(t study.Trial) bool { return t.Limit > 0 })
}

func (m *methods) describeTrialEnd() string {
	if !m.hasLimits() {
		return "A trial had no time limit, and ended when the participant handed in an answer or gave up."
	}

	warning := m.protocol.TimeWarning
	return "A trial ended when the participant handed in an answer, gave up, or reached the time limit." +
		sayIf(warning > 0 && !m.study.IsRelease1(),
			fmt.Sprintf(" A warning came %g s before the limit, but never before half of the time had passed.", warning))
}

func (m *methods) describeScores() string {
	if m.protocol.Aids.ShowScores {
		return "The result was shown after every trial."
	}
	if slices.Contains(m.conditions(), study.Feedback) {
		return sayIf(len(m.conditions()) > 1, "Outside the feedback condition, no result of a main trial was shown.")
	}
	return "No result of a main trial was shown."
}

func (m *methods) describeChecks() string {
	n := len(m.study.Checks)
	if n == 0 {
		return ""
	}

	said := fmt.Sprintf("Among the main trials, %d attention checks were spaced evenly. In each, ", n)
	if n == 1 {
		said = "An attention check came midway through the main trials. In it, "
	}

	const dragging = "one piece had to be dragged over its silhouette"
	switch {
	case !m.types() || m.isWithin() || m.study.IsRelease1():
		return said + dragging + "."
	case m.drags():
		return said + dragging + "; in the numeric condition, two given numbers had to be typed instead."
	}
	return said + "two given numbers had to be typed."
}

func (m *methods) describeEnding() string {
	p := m.protocol
	hasBreaks := p.BreakEvery > 0 && p.BreakEvery < len(m.study.Plan(1))
	last := joined("and",
		sayIf(len(p.QuestionsAfter) > 0, plural.Count(len(p.QuestionsAfter), "more question")),
		sayIf(strings.TrimSpace(p.Debrief) != "", "a debriefing"))

	return strings.Join(withoutEmpty([]string{
		sayIf(hasBreaks, fmt.Sprintf("An untimed break was offered after every %s.", plural.Count(p.BreakEvery, "trial"))),
		sayIf(last != "", "The session ended with "+last+"."),
	}), " ")
}

func (m *methods) describeLength() string {
	minutes := ofAnalysed(m.studyFacts, func(p personFacts) []float64 {
		if p.status != statusFinished || p.minutes == 0 {
			return nil
		}
		return []float64{p.minutes}
	})
	interrupted := m.count(func(p personFacts) bool { return isAnalysed(p) && p.wasInterrupted })
	resumed := sayIf(interrupted > 0, fmt.Sprintf(" For %s in the analysis, the session was interrupted and resumed.",
		m.people(interrupted)))

	if len(minutes) == 0 {
		return "A session took about " + toFillIn("its length, which was not recorded") + "." + resumed
	}
	return fmt.Sprintf("For those analysed who finished, a session took %s minutes from the consent to the last page "+
		"(median %.1f), not counting any interruption.", span(minutes, 1), median(minutes)) + resumed
}
