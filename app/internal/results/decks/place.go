package decks

import (
	"fmt"
	"math"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
)

// Place tells a visitor where their answer comes among the models' that are on show, or else among all the others.
// Scores that agree to three decimals, as slides show them, tie, and a failed call does not compete.
func Place(visitor *results.Answer, shown []*results.Answer) string {
	rivals, lead := rivalsOf(visitor, shown)
	if len(rivals) == 0 {
		return "Your answer"
	}

	var ahead, level int
	for _, rival := range rivals {
		gap := math.Round(1000*rival.Value) - math.Round(1000*visitor.Value)
		switch {
		case gap > 0:
			ahead++
		case gap == 0:
			level++
		}
	}

	place := ordinal(ahead + 1)
	if level > 0 {
		place = "joint " + place
	}
	text := fmt.Sprintf("%s %s of %d", lead, place, len(rivals)+1)
	if len(visitor.Help) > 0 {
		text += ", having seen the answer"
	}
	return text
}

func rivalsOf(visitor *results.Answer, shown []*results.Answer) (rivals []*results.Answer, lead string) {
	var models, others []*results.Answer
	for _, a := range shown {
		switch {
		case a == visitor, !a.HasResult():
		case a.By.Role == answers.RoleModel:
			models = append(models, a)
		default:
			others = append(others, a)
		}
	}

	if len(models) == 0 {
		return others, "You come"
	}
	return models, "Against the models, you come"
}

// ordinal is right up to the twentieth, and a slide has fewer answers.
func ordinal(n int) string {
	switch n {
	case 1:
		return "1st"
	case 2:
		return "2nd"
	case 3:
		return "3rd"
	}
	return fmt.Sprintf("%dth", n)
}
