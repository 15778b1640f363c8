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

func percent(share *float64) string {
	if share == nil {
		return none
	}
	return fmt.Sprintf("%.0f%%", 100**share)
}

// Table returns the lines for people to read, under a row of headings.
func (p *Plan) Table() [][]string {
	rows := [][]string{
		{"Task", "Condition", "Items", "Answers", "Interval", "At best", "Limit", "Power: conditions", "Power: model"},
	}
	for _, l := range p.Lines {
		rows = append(rows, []string{
			string(l.Task), string(l.Condition), strconv.Itoa(l.Items), strconv.Itoa(l.Answers),
			PlusMinus(l.HalfWidth), PlusMinus(l.Floor), string(l.Limit),
			percent(l.PowerConditions), percent(l.PowerModel),
		})
	}
	return rows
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
	const reading = `"Interval" is the 95%% interval to expect with %d participants who count, from %d simulated ` +
		`studies. "At best" is what any number of people would give on the same items. The power is the chance of ` +
		"detecting a difference of %g from the first condition (for that one, from the second), or from a model."
	r := p.Request
	notes := []string{
		DescribeLength(Minutes(p.Study, r)),
		fmt.Sprintf(reading, r.Participants, p.Simulations, r.Difference),
	}
	return slices.Concat(notes, p.sourceNotes(), p.designNotes())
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
			lacking = append(lacking, string(l.Task))
		}
	}
	if len(lacking) > 0 {
		notes = append(notes, describeStated(", for "+strings.Join(slices.Compact(lacking), ", ")))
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
