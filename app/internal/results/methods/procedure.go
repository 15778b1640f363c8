package methods

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/stats"
)

func (d *Draft) writeProcedure() {
	d.heading("Procedure")
	d.paragraph("The consent form and the instructions are given with the protocol, in codebook.md.",
		d.describeLanguages())
	d.paragraph(d.describeBriefing(), d.describeLesson(), d.describePractice())
	for _, c := range d.conditions() {
		d.paragraph(d.describeCondition(c))
	}
	d.paragraph(d.describeControls(), d.describeZoom())
	d.paragraph(d.describeTrialEnd(), d.describeScores(), d.describeChecks())
	d.paragraph(d.describeEnding(), d.describeLength())
	d.paragraph(d.describeWebInterruptions())
}

func (d *Draft) describeLanguages() string {
	var each, named []string
	for _, s := range d.pool.Versions {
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
	code := s.Language()
	language, ships := texts.Find(code)
	own := len(s.Protocol.Texts)
	if !ships {
		missing := len(texts.Missing(code, s.Protocol.Texts))
		return fmt.Sprintf("The program's own prompts and buttons were in the language with the code %s, "+
			"in a translation by %s.", files.InMarkdown(code), toFillIn("the translator")) +
			phrase.If(missing > 0,
				fmt.Sprintf(" The protocol lacked %s, which appeared in English.", plural.Count(missing, "text")))
	}

	return "The program's own prompts and buttons were in " + language.Name + "." +
		phrase.If(language.ModelTranslated, " A language model had translated them from English. For this study, the "+
			"translation was checked by "+toFillIn("who, if anyone; it ships unchecked")+".") +
		phrase.If(own > 0, fmt.Sprintf(" The protocol replaced %d of these texts.", own))
}

func (d *Draft) describeBriefing() string {
	p := d.protocol
	steps := phrase.List("and",
		phrase.If(p.Display.CardCheck, "were asked to measure their display with a bank card"),
		phrase.If(len(p.Questions) > 0, "were asked "+plural.Count(len(p.Questions), "question")),
		"read the instructions")
	said := "After consenting, participants " + steps + "." + d.describeOwnInstructions()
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
	first := d.count(func(p personFacts) bool { return isAnalysed(p) && p.tries == 1 })
	return said + fmt.Sprintf(" Of those analysed, %d passed at the first try.", first)
}

func (d *Draft) types() bool { return slices.Contains(d.conditions(), study.Numeric) }

func (d *Draft) drags() bool {
	return slices.ContainsFunc(d.conditions(), func(c study.Condition) bool { return c != study.Numeric })
}

func (d *Draft) describeLesson() string {
	if d.study.IsRelease1() {
		return phrase.If(d.drags() || len(d.study.Checks) > 0,
			"Those who had pieces to drag then used each control once in a lesson.") +
			phrase.If(d.types(), " There was no lesson on typing coordinates.")
	}

	return phrase.Join(" ",
		phrase.If(d.drags(), "In a lesson on dragging, participants used each control that they would need, and then "+
			"covered a target."),
		phrase.If(d.types(), "In a lesson on coordinates, those who were to type matched targets while an outline showed "+
			"what they had typed."),
	)
}

func (d *Draft) describePractice() string {
	n := len(d.study.Practice)
	if n == 0 {
		return ""
	}

	said := fmt.Sprintf("Participants then did %s (%s), with no time limit and with the score shown afterwards.",
		plural.Count(n, "practice trial"), strings.ToLower(d.protocol.Practice.Task.Label()))
	switch {
	case len(d.conditions()) < 2:
		return said
	case !d.isWithin():
		return said + " They practised in their own condition."
	}
	return said + " Practice went through the conditions in the order in which each participant was to meet them" +
		phrase.If(n < len(d.conditions()), ", so nobody practised in all of them") + "."
}

// describeOwnInstructions names the conditions and blocks for which the protocol has words of their own.
func (d *Draft) describeOwnInstructions() string {
	var parts []string
	for _, c := range d.conditions() {
		if d.protocol.ConditionInstructions[c] != "" {
			parts = append(parts, "the "+string(c)+" condition")
		}
	}
	for i, b := range d.protocol.Blocks {
		if b.Instructions != "" {
			parts = append(parts, fmt.Sprintf("block %d (%s)", i+1, b.Task))
		}
	}
	return phrase.If(len(parts) > 0, " There were further instructions for "+phrase.List("and", parts...)+".")
}

func (d *Draft) describeCondition(c study.Condition) string {
	lead := "In the " + string(c) + " condition, participants "
	copying := "copied the silhouette onto an empty canvas beside it, to the same place and with no piece on another"
	rules := d.protocol.Feedback

	switch {
	case c == study.Overlay:
		return lead + "dragged the pieces over the silhouette, to cover it exactly."
	case c == study.Apart:
		return lead + copying + ". " + d.describeOffset()
	case c == study.Feedback:
		working := copying + ". " + d.describeOffset()
		if slices.Contains(d.conditions(), study.Apart) {
			working = "worked as in the apart condition."
		}
		return lead + working + fmt.Sprintf(" They were told each submission's score (its IoU, defined below), and "+
			"had up to %s. The trial ended at an IoU of %g or more%s, and the best submission counted.",
			plural.Count(rules.Submissions, "submission"), rules.Threshold,
			phrase.If(!d.study.IsRelease1(), ", or when they chose to stop"))
	case d.study.IsRelease1():
		return lead + "saw the image and the very prompt that models are sent, and typed the numbers that it asks for. " +
			"They saw no drawing of their answer."
	}
	return lead + "saw the image that models are sent, with the facts of the models' prompt in plain words, and typed " +
		"the numbers that place the pieces. They saw no drawing of their answer."
}

func (d *Draft) describeOffset() string {
	offset := d.protocol.Display.Offset
	if offset == 0 {
		return "The two canvases were level with each other."
	}
	return fmt.Sprintf("The two canvases lay %g%% of their side apart in height, so that heights could not be read "+
		"across. The answer's was the higher one for a random half of the participant numbers.", 10*offset)
}

func (d *Draft) describeControls() string {
	if !d.drags() {
		return phrase.If(d.types(), "Whatever a task did not ask for was given.")
	}

	aids := d.protocol.Aids
	snapping := "Pieces did not snap into place"
	if aids.Snapping {
		snapping = "Pieces snapped to each other" +
			phrase.If(slices.Contains(d.conditions(), study.Overlay), " and, in the overlay condition, to the silhouette")
	}
	turning := "turned freely"
	if aids.RotationStep > 0 {
		turning = fmt.Sprintf("turned in steps of %g°", aids.RotationStep)
	}
	return "Whatever a task did not ask for was given and locked. Where pieces were dragged, they began in a tray if " +
		"their position was asked for, and any angle, size or mirroring that was asked for began at a random value. " +
		snapping + ", and they " + turning + ". Any move could be undone."
}

func (d *Draft) describeZoom() string {
	switch {
	case !d.drags():
		return ""
	case d.study.IsRelease1():
		hasTwo := slices.Contains(d.conditions(), study.Apart) || slices.Contains(d.conditions(), study.Feedback)
		return "Participants could zoom, which release 1 of the program did not record." +
			phrase.If(hasTwo, " In that release it changed only the answer's canvas, and not the silhouette's beside it.")
	case d.protocol.Aids.Zoom:
		return "Participants could zoom, which changed any two canvases alike and was recorded."
	}
	return "Participants could not zoom."
}

func (d *Draft) hasLimits() bool {
	return slices.ContainsFunc(d.study.Plan(1), func(t study.Trial) bool { return t.Limit > 0 })
}

func (d *Draft) describeTrialEnd() string {
	if !d.hasLimits() {
		return "A trial had no time limit, and ended when the participant handed in an answer or gave up."
	}

	warning := d.protocol.TimeWarning
	return "A trial ended when the participant handed in an answer, gave up, or reached the time limit." +
		phrase.If(warning > 0 && !d.study.IsRelease1(),
			fmt.Sprintf(" A warning came %g s before the limit, but never before half of the time had passed.", warning))
}

func (d *Draft) describeScores() string {
	if d.protocol.Aids.ShowScores {
		return "The result was shown after every trial."
	}
	if slices.Contains(d.conditions(), study.Feedback) {
		return phrase.If(len(d.conditions()) > 1, "Outside the feedback condition, no result of a main trial was shown.")
	}
	return "No result of a main trial was shown."
}

func (d *Draft) describeChecks() string {
	n := len(d.study.Checks)
	if n == 0 {
		return ""
	}

	said := fmt.Sprintf("Among the main trials, %d attention checks were spaced evenly. In each, ", n)
	if n == 1 {
		said = "An attention check came midway through the main trials. In it, "
	}

	const dragging = "one piece had to be dragged over its silhouette"
	switch {
	case !d.types() || d.isWithin() || d.study.IsRelease1():
		return said + dragging + "."
	case d.drags():
		return said + dragging + "; in the numeric condition, two given numbers had to be typed instead."
	}
	return said + "two given numbers had to be typed."
}

func (d *Draft) describeEnding() string {
	p := d.protocol
	hasBreaks := p.BreakEvery > 0 && p.BreakEvery < len(d.study.Plan(1))
	last := phrase.List("and",
		phrase.If(len(p.QuestionsAfter) > 0, plural.Count(len(p.QuestionsAfter), "more question")),
		phrase.If(strings.TrimSpace(p.Debrief) != "", "a debriefing"))

	return phrase.Join(" ",
		phrase.If(hasBreaks,
			fmt.Sprintf("An untimed break was offered after every %s.", plural.Count(p.BreakEvery, "trial"))),
		phrase.If(last != "", "The session ended with "+last+"."),
	)
}

func (d *Draft) describeLength() string {
	minutes := ofAnalysed(d.studyFacts, func(p personFacts) []float64 {
		if p.status != study.StandingFinished || p.minutes == 0 {
			return nil
		}
		return []float64{p.minutes}
	})
	interrupted := d.count(func(p personFacts) bool { return isAnalysed(p) && p.wasInterrupted })
	resumed := phrase.If(interrupted > 0, fmt.Sprintf(" For %s in the analysis, the session was interrupted and resumed.",
		d.people(interrupted)))

	if len(minutes) == 0 {
		return "A session took about " + toFillIn("its length, which was not recorded") + "." + resumed
	}
	return fmt.Sprintf("For those analysed who finished, a session took %s minutes from the consent to the last page "+
		"(median %.1f), not counting any interruption.", span(minutes, 1), stats.Median(minutes)) + resumed
}
