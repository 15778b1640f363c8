package studies

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
)

// inWords turns a name such as "gave_up" into "Gave up".
func inWords[Name ~string](name Name) string {
	return phrase.Capitalised(strings.NewReplacer("_", " ", "-", " ").Replace(string(name)))
}

func conditionsInWords(conditions []study.Condition) string {
	if len(conditions) == 0 {
		return "Questions only"
	}

	names := make([]string, len(conditions))
	for i, c := range conditions {
		names[i] = inWords(c)
	}
	return strings.Join(names, ", ")
}

func placeInWords(p results.Place) string {
	return fmt.Sprintf("number %d (%s; list %d)", p.Number, conditionsInWords(p.Conditions), p.List)
}

// trialInWords is such as "3. Cat · One piece: position · Overlay · IoU 0.912".
func trialInWords(t results.Trial) string {
	parts := []string{inWords(t.Answer.Item.Figure.Name), t.Task.Label(), inWords(t.Condition)}
	switch t.Phase {
	case study.Practice:
		parts = append(parts, "Practice")
	case study.Check:
		parts = append(parts, "Attention check")
	case study.Main:
	}
	if t.Outcome != score.Answered {
		parts = append(parts, inWords(t.Outcome))
	}

	parts = append(parts, "IoU "+score.Decimals(t.Answer.Value))
	return fmt.Sprintf("%d. %s", t.Number, strings.Join(parts, " · "))
}

func statusInWords(who *results.Participant) string {
	switch {
	case who.Has(study.ScreenedOut):
		return "Screened out"
	case who.IsOver():
		return "Finished"
	case who.IsWorking:
		return "Working"
	case who.Complete():
		return "Questions left"
	}
	return "Dropped out"
}

// nameOf tells the web's numbers from the lab's.
func nameOf(who *results.Participant) string {
	if who.CameByLink() {
		return fmt.Sprint("web participant ", who.Number)
	}
	return fmt.Sprint("participant ", who.Number)
}

func whereInWords(who *results.Participant) string {
	if setup, _ := who.Setup(); setup.Browser != "" {
		return "Web, " + setup.Browser
	}
	return inWords(who.Mode())
}

// webRemarks are sentences that each end in a space.
func webRemarks(who *results.Participant) string {
	var remarks string
	if who.Flags.Any() {
		remarks = "Flags (a flag does not exclude anyone): " + strings.Join(who.Flags.Names(), ", ") + ". "
	}
	if who.CameByLink() && !who.IsOver() {
		remarks += "They can go on only by their link. "
	}
	return remarks
}

func progressInWords(r *results.Roster) string {
	filled := fmt.Sprint(r.Standings().Filled, " counted")
	switch {
	case r.Web != nil && len(r.People) == 0:
		filled = fmt.Sprint(r.Web.Standings().Filled, " counted on the web,")
	case r.Web != nil:
		filled += fmt.Sprintf(" in the lab and %d on the web,", r.Web.Standings().Filled)
	}

	if r.Planned == 0 {
		return fmt.Sprintf("%s: %s, with no planned size", r.Pool.Title(), strings.TrimSuffix(filled, ","))
	}
	return fmt.Sprintf("%s: %s of %d planned", r.Pool.Title(), filled, r.Planned)
}

// balancesInWords has a line for the lab and one for the web, since each is balanced by itself.
func balancesInWords(r *results.Roster) []string {
	switch {
	case r.Web == nil:
		return []string{balanceInWords(r)}
	case len(r.People) == 0:
		return []string{balanceInWords(r.Web)}
	}
	return []string{"Lab. " + balanceInWords(r), "Web. " + balanceInWords(r.Web)}
}

func balanceInWords(r *results.Roster) string {
	var conditions []study.Condition
	counted := map[study.Condition]int{}
	for _, c := range r.Cells {
		if c.Condition != "" && !slices.Contains(conditions, c.Condition) {
			conditions = append(conditions, c.Condition)
		}
		counted[c.Condition] += c.Filled
	}

	filled, planned := r.CellsFilled()
	const cells = "Each person is put in a cell: one condition with one list of items. Cells filled: %d of %d."
	text := fmt.Sprintf(cells, filled, planned)
	if len(conditions) < 2 {
		return text
	}

	var counts []string
	for _, c := range conditions {
		counts = append(counts, fmt.Sprint(inWords(c), " ", counted[c]))
	}
	if r.Pool.Latest().Protocol.Design == "within" {
		return text + " By first condition: " + strings.Join(counts, ", ") + "."
	}
	return text + " By condition: " + strings.Join(counts, ", ") + "."
}

func lossesInWords(r *results.Roster) string {
	lab := r.Standings()
	var web results.Standings
	if r.Web != nil {
		web = r.Web.Standings()
	}

	text := fmt.Sprintf("Not counted: %d declined, %d withdrew, %d dropped out, %d screened out, %d excluded. Pilots: %d.",
		r.Tally.Declined, r.Tally.Withdrew, lab.DroppedOut+web.DroppedOut, lab.ScreenedOut+web.ScreenedOut,
		lab.Excluded+web.Excluded, lab.Pilots+web.Pilots)
	if web.Working > 0 {
		text += fmt.Sprintf(" Still working: %d.", web.Working)
	}
	return text
}
