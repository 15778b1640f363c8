package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/assets"
)

func (m *methods) writeParticipants() {
	m.heading("Participants")
	m.paragraph(
		"Participants were "+toFillIn("the population, and who was eligible")+".",
		m.describeRecruiting(),
		"The study was approved by "+toFillIn("the ethics board and its reference number")+".",
		m.describeConsent(), m.describeWebPrivacy(),
	)
	m.paragraph(m.describePlannedSize(), m.describeDates(),
		fmt.Sprintf("The analysis rests on %s.", m.people(m.count(isAnalysed))))
}

func (m *methods) describeConsent() string {
	ticks := len(m.protocol.ConsentTicks)
	return "Everyone gave consent on the screen" + sayIf(ticks > 0, ", by ticking "+plural.Count(ticks, "statement")+",") +
		" before anything about them was stored. Their data were stored under a random id, " +
		"and they were given a code with which to have them erased."
}

func (m *methods) describePlannedSize() string {
	if m.protocol.Participants == 0 {
		return "The sample size was determined by " + toFillIn("the rule for stopping, or the power analysis") + "."
	}
	return fmt.Sprintf("The protocol planned for %s, because %s.",
		plural.Count(m.protocol.Participants, "participant"), toFillIn("the reason for that size"))
}

func (m *methods) describeDates() string {
	var days []string
	for _, p := range m.persons {
		days = append(days, p.started)
	}

	switch {
	case len(days) == 0 || m.origin == originRehearsal:
		return ""
	case slices.Min(days) == slices.Max(days):
		return fmt.Sprintf("The sessions began on %s (UTC).", days[0])
	}
	return fmt.Sprintf("The sessions began between %s and %s (UTC).", slices.Min(days), slices.Max(days))
}

// flowStep is a way to leave the analysis.
type flowStep struct {
	fate fate
	// label is for the table, and rule completes "Participants were excluded if they".
	label, rule string
	applies     bool
}

func (m *methods) flowSteps() []flowStep {
	p, rules := m.protocol, m.protocol.Exclude
	return []flowStep{
		{screenedOut, "Screened out by the comprehension check", "", len(p.Comprehension.Questions) > 0},
		{ruledOut, "Excluded by the experimenter", "", true},
		{stillWorking, "Still working when this was written", "", false},
		{incomplete, "Excluded: dropped out before the last trial", "did not finish every trial", rules.Incomplete},
		{
			failedPractice, "Excluded: failed the practice",
			fmt.Sprintf("had a mean IoU below %g in the practice", p.Practice.PassIoU),
			rules.FailedPractice && p.Practice.Count > 0,
		},
		{
			failedChecks, "Excluded: failed attention checks",
			fmt.Sprintf("scored an IoU below %g in at least %s", p.Attention.PassIoU,
				plural.Count(rules.FailedChecks, "attention check")),
			rules.FailedChecks > 0 && p.Attention.Count > 0,
		},
		{
			leftTheWindow, "Excluded: left the window",
			fmt.Sprintf("left the study's window at least %s during trials", plural.Count(rules.FocusLosses, "time")),
			rules.FocusLosses > 0,
		},
		{
			tooFast, "Excluded: too fast",
			fmt.Sprintf("had a median time under %g s in the main trials", rules.MedianSecondsUnder),
			rules.MedianSecondsUnder > 0,
		},
		{withoutTrials, "Not excluded, but without a main trial to analyse", "", m.having(withoutTrials) > 0},
	}
}

func (m *methods) having(f fate) int { return m.count(func(p personFacts) bool { return p.fate == f }) }

func (m *methods) withStatus(status string) int {
	return m.count(func(p personFacts) bool { return p.status == status })
}

func (m *methods) writeFlow() {
	var rules []string
	for _, step := range m.flowSteps() {
		rules = append(rules, sayIf(step.applies, step.rule))
	}
	excluding := "The protocol had no rule of exclusion."
	if all := joined("or", rules...); all != "" {
		excluding = "By the protocol's rules, participants were excluded if they " + all + "."
	}

	m.heading("Flow of participants and exclusions")
	m.paragraph(excluding, m.describeRulings())
	m.paragraph(m.describeTally(),
		fmt.Sprintf("Of the %s with a record, %s.", m.people(len(m.persons)), joined("and",
			fmt.Sprint(m.withStatus(statusFinished), " finished"),
			sayIf(len(m.protocol.Comprehension.Questions) > 0, screenedOutPhrase(m.withStatus(statusScreenedOut))),
			sayIf(m.withStatus(statusWorking) > 0, fmt.Sprint(m.withStatus(statusWorking), " had yet to finish")),
			fmt.Sprint(m.withStatus(statusDroppedOut), " dropped out"))),
		m.nextTable()+" follows them to the analysis.")
	m.table("The flow of participants. Someone who was left out for several reasons is counted under the first.",
		m.flowTable())
	m.paragraph(m.describeFlags())
}

func screenedOutPhrase(n int) string {
	if n == 1 {
		return "1 was screened out"
	}
	return fmt.Sprint(n, " were screened out")
}

func (m *methods) describeRulings() string {
	out := m.having(ruledOut)
	kept := m.count(func(p personFacts) bool { return isAnalysed(p) && p.isKeptByRuling })
	if out+kept == 0 {
		return ""
	}

	rulings := joined("and",
		sayIf(out > 0, "excluded "+m.people(out)),
		sayIf(kept > 0, "kept "+m.people(kept)+" whom the rules would have excluded"))
	return "The experimenter " + rulings + ", because " + toFillIn("the reasons, which are in participants.csv") + "."
}

// countsDeclines is false where the program's count may be short, or there was nobody to count.
func (m *methods) countsDeclines() bool { return m.origin != originRehearsal && !m.study.IsRelease1() }

func (m *methods) describeTally() string {
	switch {
	case m.origin == originRehearsal:
		return ""
	case !m.countsDeclines():
		return fmt.Sprintf("In all, %s declined to take part, and %s withdrew and had their data erased.",
			uncounted(m.tally.Declined), uncounted(m.tally.Withdrew))
	}
	return fmt.Sprintf("At the consent page %d declined and %d consented, of whom %d later withdrew and had their data "+
		"erased.", m.tally.Declined, len(m.persons)+m.tally.Withdrew, m.tally.Withdrew)
}

func uncounted(since int) string {
	return toFillIn("how many; release 1 kept no count" + sayIf(since > 0, fmt.Sprintf(", and %d came later", since)))
}

// groups returns the conditions by which the participants are parted, if they are.
func (m *methods) groups() []study.Condition {
	if m.isWithin() || len(m.conditions()) < 2 {
		return nil
	}
	return m.conditions()
}

// flowColumn is a part of the participants.
type flowColumn struct {
	title string
	has   func(personFacts) bool
}

// flowColumns part the participants by condition, and then again by mode.
func (m *methods) flowColumns() []flowColumn {
	var columns []flowColumn
	for _, c := range m.groups() {
		columns = append(columns, flowColumn{string(c), func(p personFacts) bool { return slices.Contains(p.conditions, c) }})
	}
	if m.hasBothModes() {
		columns = append(columns, flowColumn{"All in the lab", isInLab}, flowColumn{"All on the web", isOnWeb})
	}
	return columns
}

func (m *methods) flowTable() [][]string {
	columns := m.flowColumns()
	head := []string{"Step"}
	for _, c := range columns {
		head = append(head, c.title)
	}

	rows := [][]string{append(head, "All")}
	addTotal := func(label string, n int) {
		unknown := slices.Repeat([]string{"–"}, len(columns))
		rows = append(rows, slices.Concat([]string{label}, unknown, []string{strconv.Itoa(n)}))
	}
	add := func(label string, holds func(personFacts) bool) {
		row := []string{label}
		for _, c := range columns {
			n := m.count(func(p personFacts) bool { return holds(p) && c.has(p) })
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, append(row, strconv.Itoa(m.count(holds))))
	}

	if m.countsDeclines() {
		addTotal("Declined", m.tally.Declined)
		addTotal("Consented", len(m.persons)+m.tally.Withdrew)
		addTotal("Withdrew", m.tally.Withdrew)
	}
	add("With a record", func(personFacts) bool { return true })
	for _, step := range m.flowSteps() {
		if step.applies || m.having(step.fate) > 0 {
			add(step.label, func(p personFacts) bool { return p.fate == step.fate })
		}
	}
	add("Analysed", isAnalysed)

	leftEarly := func(p personFacts) bool { return isAnalysed(p) && p.status == statusDroppedOut }
	if m.count(leftEarly) > 0 {
		add("Of those analysed, dropped out", leftEarly)
	}
	return rows
}

func (m *methods) writeQuestionnaires() {
	p := m.protocol
	if len(p.Questions)+len(p.QuestionsAfter) == 0 {
		return
	}

	rows := [][]string{{"Question", "Asked", "Replied", "Replies"}}
	firstAfter := len(m.replies) - len(p.QuestionsAfter)
	for i, q := range p.AllQuestions() {
		when := "before the trials"
		if i >= firstAfter {
			when = "after the trials"
		}
		if q.Answer == "" { // the comprehension check is told of in the procedure
			facts := m.replies[i]
			summary := files.InMarkdown(facts.summary(q))
			rows = append(rows, []string{files.InMarkdown(strings.TrimSpace(q.Text)), when, strconv.Itoa(facts.given), summary})
		}
	}

	m.heading("Questionnaires")
	m.paragraph(fmt.Sprintf("%s sums up the replies of the %s in the analysis.",
		m.nextTable(), m.people(m.count(isAnalysed))),
		sayIf(m.pool.IsPooled(), "The questions are worded as in the latest version."))
	m.table("Replies to the questionnaires.", rows)
}

func (f replyFacts) summary(q study.Question) string {
	switch {
	case f.given == 0:
		return "–"
	case q.Type == study.ChoiceQuestion:
		var parts []string
		for i, option := range q.Options {
			share := 100 * float64(f.chosen[i]) / float64(f.given)
			parts = append(parts, fmt.Sprintf("%s: %d (%.0f%%)", option, f.chosen[i], share))
		}
		return strings.Join(parts, "; ")
	case len(f.numbers) == 0:
		return "free text, not summed up"
	case q.Type == study.LikertQuestion:
		return describeNumbers(f.numbers) + ", on a scale " + describeScale(q)
	}
	return describeNumbers(f.numbers)
}

func describeNumbers(values []float64) string {
	if len(values) == 1 {
		return inDigits(values[0])
	}

	var squares float64
	average := mean(values)
	for _, v := range values {
		squares += (v - average) * (v - average)
	}
	deviation := math.Sqrt(squares / float64(len(values)-1))
	return fmt.Sprintf("M = %s, SD = %s, median %.6g, range %s to %s", inDecimals(average, 2), inDecimals(deviation, 2),
		median(values), inDigits(slices.Min(values)), inDigits(slices.Max(values)))
}

func (m *methods) writeApparatus() {
	shownBy := joined("and", slices.Sorted(maps.Keys(m.programs))...)
	m.heading("Apparatus")
	m.paragraph(
		"The study was run with Tangram Workbench "+files.InMarkdown(cmp.Or(shownBy, assets.Version))+".",
		sayIf(!m.hasWeb(), "It took place in "+m.describeLab()),
	)
	if m.hasBothModes() {
		m.paragraph("The lab's sessions took place in " + m.only(isInLab).describeLab())
	}
	if m.hasWeb() {
		web := m.only(isOnWeb)
		m.paragraph(describeWebPage(), web.describeComputers(), web.describeCanvas())
	}
}

func (m *methods) describeLab() string {
	setting := toFillIn("the setting, the supervision and the viewing distance") + "."
	return strings.Join(withoutEmpty([]string{setting, m.describeComputers(), m.describeCanvas()}), " ")
}

func (m *methods) describeComputers() string {
	tallied := func(lead string, of func(study.Setup) string) string {
		counts := describeCounts(ofAnalysed(m.studyFacts, func(p personFacts) []string {
			if p.setup == nil {
				return []string{""}
			}
			return []string{of(*p.setup)}
		}))
		return sayIf(counts != "", lead+" "+counts+".")
	}

	if m.hasWeb() && m.count(isAnalysed) == 0 {
		return ""
	}

	said := withoutEmpty([]string{
		tallied("Among those analysed, the operating system was", func(s study.Setup) string { return s.System }),
		tallied("The browser was", func(s study.Setup) string { return s.Browser }),
		tallied("The pointing device was", func(s study.Setup) string { return s.Pointer }),
		tallied("The display had", displayOf),
	})
	if len(said) == 0 {
		return "The computers were " + toFillIn("their systems, pointing devices and displays, which were not recorded") + "."
	}
	return strings.Join(said, " ")
}

// describeCounts names the commonest values first. It is empty if all the values are.
func describeCounts(values []string) string {
	const mostNamed = 6
	counts := map[string]int{}
	for _, v := range values {
		counts[v]++
	}
	unknown := counts[""]
	delete(counts, "")
	if len(counts) == 0 {
		return ""
	}

	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	var parts []string
	others := len(values) - unknown
	for _, v := range slices.SortedFunc(maps.Keys(counts), commonestFirst)[:min(len(counts), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%s (n = %d)", files.InMarkdown(v), counts[v]))
		others -= counts[v]
	}
	parts = append(parts, sayIf(others > 0, fmt.Sprintf("another (n = %d)", others)))
	return joined("or", parts...) + sayIf(unknown > 0, fmt.Sprintf(", and was not recorded for %d", unknown))
}

func (m *methods) describeCanvas() string {
	pixels := ofAnalysed(m.studyFacts, func(p personFacts) []float64 { return p.canvasPixels })
	if len(pixels) == 0 {
		return ""
	}
	said := fmt.Sprintf("The side of the square canvas measured %s pixels.", span(pixels, 0))

	varied := m.count(func(p personFacts) bool { return isAnalysed(p) && len(p.canvasPixels) > 1 })
	if varied > 0 {
		said += fmt.Sprintf(" For %s it was not the same in every trial.", m.people(varied))
	}

	mm := ofAnalysed(m.studyFacts, func(p personFacts) []float64 { return p.canvasMillimetres })
	if len(mm) == 0 {
		return said + " Its physical size was not measured."
	}
	measured := m.count(func(p personFacts) bool { return isAnalysed(p) && len(p.canvasMillimetres) > 0 })
	return said + fmt.Sprintf(" For the %s who matched a drawing to a bank card held against the screen, "+
		"it measured %s mm (median %.0f mm).", m.people(measured), span(mm, 0), median(mm))
}
