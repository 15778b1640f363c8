package experiment

import (
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// Forecast is what a start of a run will take, for a table with a row for each respondent.
type Forecast struct {
	Rows []ForecastRow
	// Paid is what earlier starts have spent.
	Paid Spending
}

// ForecastRow is an estimate with what it rests on.
type ForecastRow struct {
	Estimate
	// Items counts each once, under however many settings it is asked. Stored counts the answers that have a result.
	Items, Stored int
}

// LacksPrice reports whether the row has calls whose cost is not known.
func (r ForecastRow) LacksPrice() bool { return r.Calls > 0 && r.Cost == nil }

// MayListPrice reports whether Prepare will ask the row's provider for the price that it lacks.
func (r ForecastRow) MayListPrice() bool {
	return r.LacksPrice() && answers.Respondent(r.Model).Provider() == model.OpenRouter
}

// Forecast needs no key and contacts no server, so it knows only the prices that the user has given.
// Like Prepare, it refuses a cap that could never stop the run.
func (p *Plan) Forecast() (Forecast, error) {
	unconnected := func(m workspace.Model) (*respondent, error) {
		who := &respondent{model: m}
		if err := p.experiment.Cap.checkStops(m); err != nil && !who.isBaseline() {
			return nil, p.experiment.places.Fault("cap.cost", err.Error())
		}
		return who, nil
	}

	r, err := p.newRunner(Shard{}, unconnected)
	if err != nil {
		return Forecast{}, err
	}
	return r.Forecast(), nil
}

// Forecast has the prices that providers list too. It is for a runner that has not been started.
func (r *Runner) Forecast() Forecast {
	f := Forecast{Paid: r.Progress().Spending}
	for _, who := range r.respondents {
		row := ForecastRow{Estimate: r.estimate(who)}
		items := map[string]bool{}
		for j := range r.inShard(who) {
			items[j.item.ID] = true
			if r.finished[j.answerID] {
				row.Stored++
			}
		}

		row.Items = len(items)
		f.Rows = append(f.Rows, row)
	}
	return f
}

// Total adds the rows up, but for their items, which they may share. Its cost is that of the rows that have a price,
// and is nil if there are calls and none has.
func (f Forecast) Total() ForecastRow {
	var total ForecastRow
	var cost, mostCost float64
	hasPricedCalls := false

	for _, row := range f.Rows {
		total.Answers += row.Answers
		total.Stored += row.Stored
		total.Calls += row.Calls
		total.MostCalls += row.MostCalls
		total.Tokens += row.Tokens
		total.MostTokens += row.MostTokens
		if row.Calls > 0 && row.Cost != nil {
			cost += *row.Cost
			mostCost += *row.MostCost
			hasPricedCalls = true
		}
		for _, left := range row.LeavesOut {
			if !slices.Contains(total.LeavesOut, left) {
				total.LeavesOut = append(total.LeavesOut, left)
			}
		}
	}

	if hasPricedCalls || total.Calls == 0 {
		total.Cost, total.MostCost = &cost, &mostCost
	}
	return total
}

// TokensInWords gives the range, such as "12k to 40k".
func (e Estimate) TokensInWords() string { return span(shortCount(e.Tokens), shortCount(e.MostTokens)) }
