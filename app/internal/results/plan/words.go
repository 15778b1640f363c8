package plan

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

const none = "–"

// PlusMinus writes a half-width, or a dash for none.
func PlusMinus(halfWidth *float64) string {
	if halfWidth == nil {
		return none
	}
	return fmt.Sprintf("±%.3f", *halfWidth)
}

// describePower flags a power that is under the wanted one, as it is rounded.
func describePower(power *float64) string {
	switch {
	case power == nil:
		return none
	case isLow(power):
		return fmt.Sprintf("%.0f%% (low)", 100**power)
	}
	return fmt.Sprintf("%.0f%%", 100**power)
}

func isLow(power *float64) bool { return power != nil && math.Round(100**power) < 100*wantedPower }

func (p *Plan) describeSize(size *Size) string {
	switch {
	case !p.hasSizes:
		return "…"
	case size == nil:
		return none
	case size.Outcome == TooFewItems:
		return "no number"
	case size.Outcome == TooManyPeople:
		return fmt.Sprint("over ", mostPeople)
	}
	return strconv.Itoa(size.Participants)
}

// Column is a column of the table for people to read.
type Column struct {
	// Heading has two lines.
	Heading [2]string
	Cells   []string
}

// Table returns a cell of each column for each line. It compares conditions only if the study does.
func (p *Plan) Table() []Column {
	var columns []Column
	add := func(upper, lower string, cell func(Line) string) {
		column := Column{Heading: [2]string{upper, lower}}
		for _, l := range p.Lines {
			column.Cells = append(column.Cells, cell(l))
		}
		columns = append(columns, column)
	}

	add("", "Task", func(l Line) string { return l.Task.Label() })
	add("", "Condition", func(l Line) string { return string(l.Condition) })
	add("", "Items", func(l Line) string { return strconv.Itoa(l.Items) })
	add("", "Answers", func(l Line) string { return strconv.Itoa(l.Answers) })
	add("95%", "interval", func(l Line) string { return PlusMinus(l.HalfWidth) })
	add("Interval", "at best", func(l Line) string { return PlusMinus(l.Floor) })
	add("What would", "narrow it", func(l Line) string { return "more " + string(l.Limit) })
	if slices.ContainsFunc(p.Lines, func(l Line) bool { return l.Versus != "" }) {
		add("Power against", "a condition", func(l Line) string { return describePower(l.PowerConditions) })
		add("People for", "80% power", func(l Line) string { return p.describeSize(l.SizeConditions) })
	}
	add("Power against", "a model", func(l Line) string { return describePower(l.PowerModel) })
	add("People for", "80% power", func(l Line) string { return p.describeSize(l.SizeModel) })
	return columns
}

// Caution warns of low power, or is "" if there is none.
func (p *Plan) Caution() string {
	if !slices.ContainsFunc(p.Lines, func(l Line) bool { return isLow(l.PowerConditions) || isLow(l.PowerModel) }) {
		return ""
	}
	const low = "Where the power is marked low, %d participants would miss a true difference of %g " +
		"in more than one study of five."
	return fmt.Sprintf(low, p.Request.Participants, p.Request.Difference)
}

// DescribeLength says how long a session takes, given what Minutes returned.
func DescribeLength(minutes map[study.Condition]float64) string {
	all := slices.Collect(maps.Values(minutes))
	shortest, longest := max(1, math.Round(slices.Min(all))), max(1, math.Round(slices.Max(all)))
	switch {
	case shortest != longest:
		return fmt.Sprintf("A session takes about %.0f to %.0f minutes, by condition.", shortest, longest)
	case longest == 1:
		return "A session takes about a minute."
	}
	return fmt.Sprintf("A session takes about %.0f minutes.", longest)
}

// Notes say how to read the table, and what it rests on.
func (p *Plan) Notes() []string {
	const interval = "The interval is the one to expect with %d participants who count, from %d simulated studies. " +
		`"At best" is what any number of people would give on the same items.`
	const power = "The power is the chance of detecting a difference of %g from the first condition " +
		"(for that one, from the second), or from a model that answers the same items."
	r := p.Request
	notes := []string{
		DescribeLength(Minutes(p.Study, r)),
		fmt.Sprintf(interval, r.Participants, p.Simulations),
		fmt.Sprintf(power, r.Difference),
	}
	return slices.Concat(notes, p.sizeNotes(), p.sourceNotes(), p.designNotes())
}

func (p *Plan) sizeNotes() []string {
	if !p.hasSizes {
		return []string{"The people for 80% power are still being worked out."}
	}

	note := `"People for 80% power" is a rough count of those in all conditions together, on these same items.`
	lacksItems := func(size *Size) bool { return size != nil && size.Outcome == TooFewItems }
	hasNoNumber := func(l Line) bool { return lacksItems(l.SizeConditions) || lacksItems(l.SizeModel) }
	if slices.ContainsFunc(p.Lines, hasNoNumber) {
		note += ` "No number" says that no number of people reaches it with these items: ` +
			"give the study more lists or more trials, or look for a larger difference."
	}
	return []string{note}
}

func (p *Plan) sourceNotes() []string {
	const stated = "Assumed, and not measured%s: a mean of %g, with standard deviations of %g for figures, " +
		"%g for items, %g for participants and %g for the rest."
	const always = "Effects are assumed to correlate by %g between conditions, and a model's distance from people " +
		"to vary by %g between items."
	r, s := p.Request, p.Request.Spread
	describeStated := func(scope string) string {
		return fmt.Sprintf(stated, scope, s.Mean, s.Figure, s.Item, s.Participant, s.Residual)
	}
	last := fmt.Sprintf(always, s.Correlation, r.ModelSD)
	if r.Pilot == nil {
		return []string{describeStated("") + " " + last}
	}

	notes := []string{r.Pilot.describe()}
	var lacking []string
	for _, l := range p.Lines {
		if _, isMeasured := r.Pilot.task(l.Task); !isMeasured {
			lacking = append(lacking, l.Task.Label())
		}
	}
	if len(lacking) > 0 {
		notes = append(notes, describeStated(", for "+strings.Join(slices.Compact(lacking), "; ")))
	}
	return append(notes, last)
}

func (p *Pilot) describe() string {
	const few = 20
	text := fmt.Sprintf("The variances and the times of trials are those of %d people in %s.", p.Participants, p.Title)
	if p.Participants < few {
		text += " So few give only a rough guide."
	}
	if len(p.Unmeasured) > 0 {
		text += " Too few answers have the same " + strings.Join(p.Unmeasured, " or ") +
			" to measure that share of the variance, so the default share is used."
	}
	return text
}

func (p *Plan) designNotes() []string {
	protocol, lists, people := p.Study.Protocol, len(p.Study.Lists), p.Request.Participants

	var notes []string
	if run := lists * len(protocol.Conditions); people%run != 0 {
		const uneven = "Items are answered equally often only when the number of participants is a multiple of %d."
		notes = append(notes, fmt.Sprintf(uneven, run))
	}
	if protocol.SizesLists() && protocol.Participants != people {
		const resize = `The protocol's lists are sized for %d participants. To size them for %d, change "participants".`
		notes = append(notes, fmt.Sprintf(resize, protocol.Participants, people))
	}
	if slices.ContainsFunc(protocol.Blocks, func(b study.Block) bool { return b.Task == task.Polygons }) {
		notes = append(notes, "A report gives each category of polygon questions apart. "+
			"If the study has several, each one's interval is wider than that of all together, which is shown here.")
	}
	if slices.ContainsFunc(p.Lines, func(l Line) bool { return l.HalfWidth == nil }) {
		notes = append(notes, "An interval needs at least two figures and two participants.")
	}
	return notes
}
