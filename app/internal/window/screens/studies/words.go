package studies

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
)

// inWords turns a name such as "gave_up" into "Gave up".
func inWords[Name ~string](name Name) string {
	spaced := strings.NewReplacer("_", " ", "-", " ").Replace(string(name))
	first, size := utf8.DecodeRuneInString(spaced)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + spaced[size:]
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
	case who.Complete():
		return "Questions left"
	}
	return "Dropped out"
}

func progressInWords(r *results.Roster) string {
	filled := r.Standings().Filled
	if r.Planned == 0 {
		return fmt.Sprintf("%s: %d counted, with no planned size", r.Pool.Title(), filled)
	}
	return fmt.Sprintf("%s: %d counted of %d planned", r.Pool.Title(), filled, r.Planned)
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
	text := fmt.Sprintf("Cells of condition by list that are filled: %d of %d.", filled, planned)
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
	s := r.Standings()
	return fmt.Sprintf("Not counted: %d declined, %d withdrew, %d dropped out, %d screened out, %d excluded. Pilots: %d.",
		r.Tally.Declined, r.Tally.Withdrew, s.DroppedOut, s.ScreenedOut, s.Excluded, s.Pilots)
}
