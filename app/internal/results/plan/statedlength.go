package plan

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
)

// statedMinutes finds "15 minutes" or "10 to 20 minutes", in the languages of the ready protocol.
var statedMinutes = regexp.MustCompile(`(\d+)(?:\s*(?:-|–|to|a|到)\s*(\d+))?[\s-]*(?:minut|分钟)`)

// LengthWarning says that a consent text promises another length than Minutes estimates, or is "". A text that
// states several lengths needs only one of them to be near.
func LengthWarning(consent string, minutes map[study.Condition]float64) string {
	const tolerance, slack = 0.25, 1 // a share of the estimate, which rests on assumed times, and a minute for rounding

	stated := statedMinutes.FindAllStringSubmatch(consent, -1)
	estimates := slices.Collect(maps.Values(minutes))
	if len(stated) == 0 || len(estimates) == 0 {
		return ""
	}

	shortest := slices.Min(estimates)*(1-tolerance) - slack
	longest := slices.Max(estimates)*(1+tolerance) + slack
	for _, match := range stated {
		from, _ := strconv.ParseFloat(match[1], 64) // the pattern takes only digits
		to, _ := strconv.ParseFloat(cmp.Or(match[2], match[1]), 64)
		if from <= longest && to >= shortest {
			return ""
		}
	}

	const warning = "The consent text says that the study takes %s minutes, which is far from the estimate. " +
		"Check the text before anyone takes part."
	return fmt.Sprintf(warning, phrase.Join(" to ", stated[0][1], stated[0][2]))
}
