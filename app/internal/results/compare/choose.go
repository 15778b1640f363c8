package compare

import (
	"cmp"
	"context"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
)

// Baselines are shown unasked only until there are enoughPanels, and in this order.
const enoughPanels = 3

var defaultBaselines = []answers.Respondent{
	answers.Constant, "baseline:solver", "baseline:moments", "baseline:centre", "baseline:random",
}

// Candidates returns an item's stored answers, and those of the baselines that have none.
func Candidates(
	ctx context.Context, set *results.Set, rules *answers.Baselines, item *results.Item,
) ([]*results.Answer, error) {
	return candidatesWith(ctx, set, rules, item, answers.AllBaselines())
}

// mostToFitUnasked is how many items a constant is fitted on in about a tenth of a second.
const mostToFitUnasked = 2000

// QuickCandidates is Candidates, but in a large set without the baselines that would first have to be fitted on it.
func QuickCandidates(
	ctx context.Context, set *results.Set, rules *answers.Baselines, item *results.Item,
) ([]*results.Answer, error) {
	quick := answers.AllBaselines()
	if len(set.Items) > mostToFitUnasked {
		quick = slices.DeleteFunc(slices.Clone(quick), answers.Respondent.IsFitted)
	}
	return candidatesWith(ctx, set, rules, item, quick)
}

func candidatesWith(
	ctx context.Context, set *results.Set, rules *answers.Baselines, item *results.Item, baselines []answers.Respondent,
) ([]*results.Answer, error) {
	worked, err := set.BaselinesOn(ctx, rules, item, baselines)
	if err != nil {
		return nil, err
	}
	return slices.Concat(item.Answers, worked), nil
}

// TypicalAnswers returns one answer for each row: people first, then models, then baselines.
func TypicalAnswers(all []*results.Answer) []*results.Answer {
	var rows []*results.Row
	byRow := map[*results.Row][]*results.Answer{}
	for _, a := range all {
		if byRow[a.By] == nil {
			rows = append(rows, a.By)
		}
		byRow[a.By] = append(byRow[a.By], a)
	}
	slices.SortStableFunc(rows, func(a, b *results.Row) int { return cmp.Compare(a.Role, b.Role) })

	var typical []*results.Answer
	for _, row := range rows {
		typical = append(typical, typicalOf(row, byRow[row]))
	}
	return typical
}

// typicalOf returns the median of a row's answers, so that a panel shows neither its best nor its worst.
// Only a row without any result shows a failed call.
func typicalOf(row *results.Row, own []*results.Answer) *results.Answer {
	if withResult := filter(own, (*results.Answer).HasResult); len(withResult) > 0 {
		own = withResult
	}
	if row.FreePlay {
		return own[len(own)-1] // the latest is the one just asked for
	}

	return medianAnswer(own)
}

// DefaultAnswers picks, among typical answers, those to show until the user picks:
// people, each model in its first setting, and then baselines, up to three in all.
func DefaultAnswers(typical []*results.Answer) []*results.Answer {
	var shown []*results.Answer
	for _, a := range typical {
		isSameModel := func(other *results.Answer) bool { return isRunOfModel(other) && other.By.Name() == a.By.Name() }
		isRepeat := isRunOfModel(a) && slices.ContainsFunc(shown, isSameModel)
		if !a.By.IsPlainBaseline() && !isRepeat {
			shown = append(shown, a)
		}
	}

	for _, baseline := range defaultBaselines {
		i := slices.IndexFunc(typical, func(a *results.Answer) bool { return a.By.IsBaseline(baseline) })
		if i >= 0 && len(shown) < enoughPanels {
			shown = append(shown, typical[i])
		}
	}
	return asManyAsFit(shown)
}

// isRunOfModel is false for free play, where each answer was asked for by itself.
func isRunOfModel(a *results.Answer) bool { return a.By.Role == answers.RoleModel && !a.By.FreePlay }

// AnswersOfRows returns the typical answers of the rows with some keys, or the default answers if those have none.
func AnswersOfRows(candidates []*results.Answer, rowKeys []string) []*results.Answer {
	typical := TypicalAnswers(candidates)
	shown := filter(typical, func(a *results.Answer) bool { return slices.Contains(rowKeys, a.By.Key) })
	if len(shown) == 0 {
		return DefaultAnswers(typical)
	}
	return shown
}

// PutFirst returns the answers with one more at their head, in place of any other of its row.
func PutFirst(first *results.Answer, shown []*results.Answer) []*results.Answer {
	others := filter(shown, func(a *results.Answer) bool { return a.By != first.By })
	return append([]*results.Answer{first}, others...)
}

// ModelsFirst returns the answers of models, and then the rest, each in the order that they had.
func ModelsFirst(all []*results.Answer) []*results.Answer {
	models := filter(all, func(a *results.Answer) bool { return a.By.Role == answers.RoleModel })
	others := filter(all, func(a *results.Answer) bool { return a.By.Role != answers.RoleModel })
	return append(models, others...)
}

func asManyAsFit(shown []*results.Answer) []*results.Answer {
	return shown[:min(len(shown), results.MaxPanels)]
}

// filter returns a new slice.
func filter(all []*results.Answer, keep func(*results.Answer) bool) []*results.Answer {
	var kept []*results.Answer
	for _, a := range all {
		if keep(a) {
			kept = append(kept, a)
		}
	}
	return kept
}
