package methods

import (
	"fmt"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
)

func (d *Draft) writeParticipants() {
	d.heading("Participants")
	d.paragraph(
		"Participants were "+toFillIn("the population, and who was eligible")+".",
		d.describeRecruiting(),
		"The study was approved by "+toFillIn("the ethics board and its reference number")+".",
		d.describeConsent(), d.describeWebPrivacy(),
	)
	d.paragraph(d.describePlannedSize(), d.describeDates(),
		fmt.Sprintf("The analysis rests on %s.", d.people(d.count(isAnalysed))))
}

func (d *Draft) describeConsent() string {
	ticks := len(d.protocol.ConsentTicks)
	byTicking := phrase.If(ticks > 0, ", by ticking "+plural.Count(ticks, "statement")+",")
	return "Everyone gave consent on the screen" + byTicking +
		" before anything about them was stored. Their data were stored under a random id, " +
		"and they were given a code with which to have them erased."
}

func (d *Draft) describePlannedSize() string {
	if d.protocol.Participants == 0 {
		return "The sample size was determined by " + toFillIn("the rule for stopping, or the power analysis") + "."
	}
	return fmt.Sprintf("The protocol planned for %s, because %s.",
		plural.Count(d.protocol.Participants, "participant"), toFillIn("the reason for that size"))
}

func (d *Draft) describeDates() string {
	var days []string
	for _, p := range d.persons {
		days = append(days, p.started)
	}

	switch {
	case len(days) == 0 || d.origin == study.OriginRehearsal:
		return ""
	case slices.Min(days) == slices.Max(days):
		return fmt.Sprintf("The sessions began on %s (UTC).", days[0])
	}
	return fmt.Sprintf("The sessions began between %s and %s (UTC).", slices.Min(days), slices.Max(days))
}

// flowStep is a way to leave the analysis.
type flowStep struct {
	fate Fate
	// label is for the table, and rule completes "Participants were excluded if they".
	label, rule string
	applies     bool
}

func (d *Draft) flowSteps() []flowStep {
	p, rules := d.protocol, d.protocol.Exclude
	return []flowStep{
		{ScreenedOut, "Screened out by the comprehension check", "", len(p.Comprehension.Questions) > 0},
		{RuledOut, "Excluded by the experimenter", "", true},
		{StillWorking, "Still working when this was written", "", false},
		{Incomplete, "Excluded: dropped out before the last trial", "did not finish every trial", rules.Incomplete},
		{
			FailedPractice, "Excluded: failed the practice",
			fmt.Sprintf("had a mean IoU below %g in the practice", p.Practice.PassIoU),
			rules.FailedPractice && p.Practice.Count > 0,
		},
		{
			FailedChecks, "Excluded: failed attention checks",
			fmt.Sprintf("scored an IoU below %g in at least %s", p.Attention.PassIoU,
				plural.Count(rules.FailedChecks, "attention check")),
			rules.FailedChecks > 0 && p.Attention.Count > 0,
		},
		{
			LeftTheWindow, "Excluded: left the window",
			fmt.Sprintf("left the study's window at least %s during trials", plural.Count(rules.FocusLosses, "time")),
			rules.FocusLosses > 0,
		},
		{
			TooFast, "Excluded: too fast",
			fmt.Sprintf("had a median time under %g s in the main trials", rules.MedianSecondsUnder),
			rules.MedianSecondsUnder > 0,
		},
		{WithoutTrials, "Not excluded, but without a main trial to analyse", "", d.having(WithoutTrials) > 0},
	}
}

func (d *Draft) having(f Fate) int { return d.count(func(p personFacts) bool { return p.fate == f }) }

func (d *Draft) withStatus(status study.Standing) int {
	return d.count(func(p personFacts) bool { return p.status == status })
}

func (d *Draft) writeFlow() {
	var rules []string
	for _, step := range d.flowSteps() {
		rules = append(rules, phrase.If(step.applies, step.rule))
	}
	excluding := "The protocol had no rule of exclusion."
	if all := phrase.List("or", rules...); all != "" {
		excluding = "By the protocol's rules, participants were excluded if they " + all + "."
	}

	d.heading("Flow of participants and exclusions")
	d.paragraph(excluding, d.describeRulings())
	d.paragraph(d.describeTally(), d.describeStandings(), d.nextTable()+" follows them to the analysis.")
	d.table("The flow of participants. Someone who was left out for several reasons is counted under the first.",
		d.flowTable())
	d.paragraph(d.describeFlags())
}

func (d *Draft) describeStandings() string {
	working, screenedOut := d.withStatus(study.StandingWorking), d.withStatus(study.StandingScreenedOut)
	screening := fmt.Sprint(screenedOut, " were screened out")
	if screenedOut == 1 {
		screening = "1 was screened out"
	}

	standings := phrase.List("and",
		fmt.Sprint(d.withStatus(study.StandingFinished), " finished"),
		phrase.If(len(d.protocol.Comprehension.Questions) > 0, screening),
		phrase.If(working > 0, fmt.Sprint(working, " had yet to finish")),
		fmt.Sprint(d.withStatus(study.StandingDroppedOut), " dropped out"))
	return fmt.Sprintf("Of the %s with a record, %s.", d.people(len(d.persons)), standings)
}

func (d *Draft) describeRulings() string {
	out := d.having(RuledOut)
	kept := d.count(func(p personFacts) bool { return isAnalysed(p) && p.isKeptByRuling })
	if out+kept == 0 {
		return ""
	}

	rulings := phrase.List("and",
		phrase.If(out > 0, "excluded "+d.people(out)),
		phrase.If(kept > 0, "kept "+d.people(kept)+" whom the rules would have excluded"))
	return "The experimenter " + rulings + ", because " + toFillIn("the reasons, which are in participants.csv") + "."
}

// countsDeclines is false where the program's count may be short, or there was nobody to count.
func (d *Draft) countsDeclines() bool {
	return d.origin != study.OriginRehearsal && !d.study.IsRelease1()
}

func (d *Draft) describeTally() string {
	switch {
	case d.origin == study.OriginRehearsal:
		return ""
	case !d.countsDeclines():
		return fmt.Sprintf("In all, %s declined to take part, and %s withdrew and had their data erased.",
			uncounted(d.tally.Declined), uncounted(d.tally.Withdrew))
	}
	return fmt.Sprintf("At the consent page %d declined and %d consented, of whom %d later withdrew and had their data "+
		"erased.", d.tally.Declined, len(d.persons)+d.tally.Withdrew, d.tally.Withdrew)
}

func uncounted(since int) string {
	return toFillIn("how many; release 1 kept no count" + phrase.If(since > 0, fmt.Sprintf(", and %d came later", since)))
}

// groups returns the conditions by which the participants are parted, if they are.
func (d *Draft) groups() []study.Condition {
	if d.isWithin() || len(d.conditions()) < 2 {
		return nil
	}
	return d.conditions()
}

// flowColumn is a part of the participants.
type flowColumn struct {
	title string
	has   func(personFacts) bool
}

// flowColumns part the participants by condition, and then again by mode.
func (d *Draft) flowColumns() []flowColumn {
	var columns []flowColumn
	for _, c := range d.groups() {
		columns = append(columns, flowColumn{string(c), func(p personFacts) bool { return slices.Contains(p.conditions, c) }})
	}
	if d.hasBothModes() {
		columns = append(columns, flowColumn{"All in the lab", isInLab}, flowColumn{"All on the web", isOnWeb})
	}
	return columns
}

func (d *Draft) flowTable() [][]string {
	columns := d.flowColumns()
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
			n := d.count(func(p personFacts) bool { return holds(p) && c.has(p) })
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, append(row, strconv.Itoa(d.count(holds))))
	}

	if d.countsDeclines() {
		addTotal("Declined", d.tally.Declined)
		addTotal("Consented", len(d.persons)+d.tally.Withdrew)
		addTotal("Withdrew", d.tally.Withdrew)
	}
	add("With a record", func(personFacts) bool { return true })
	for _, step := range d.flowSteps() {
		if step.applies || d.having(step.fate) > 0 {
			add(step.label, func(p personFacts) bool { return p.fate == step.fate })
		}
	}
	add("Analysed", isAnalysed)

	leftEarly := func(p personFacts) bool { return isAnalysed(p) && p.status == study.StandingDroppedOut }
	if d.count(leftEarly) > 0 {
		add("Of those analysed, dropped out", leftEarly)
	}
	return rows
}
