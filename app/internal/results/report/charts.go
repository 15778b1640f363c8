package report

import (
	"context"
	"strings"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
)

// Charts adds the baselines to a set, and returns the columns of its report's summary without building the rest.
func Charts(ctx context.Context, s *results.Set, progress guard.Progress) ([]results.Chart, error) {
	if _, err := s.AddBaselines(ctx, progress); err != nil {
		return nil, err
	}
	b, err := newBuilder(ctx, s, s.Metric)
	if err != nil {
		return nil, err
	}

	var charts []results.Chart
	for _, col := range b.summaryColumns() {
		if chart := b.chartOf(col); len(chart.Means) > 0 {
			charts = append(charts, chart)
		}
	}
	return charts, nil
}

func (b *builder) chartOf(col summaryColumn) results.Chart {
	c := col.cohort
	chart := results.Chart{
		Column:  strings.Join([]string{string(col.task), c.setID, c.variation.String()}, "|"),
		Title:   col.title(),
		Measure: "accuracy",
	}
	if c.family.onBoard() {
		chart.Measure = b.metricName()
	}

	for _, r := range b.summaryRows() {
		cell := c.cell(r, col.column, b.score())
		if cell.Value == nil {
			continue
		}
		chart.Means = append(chart.Means, results.ChartMean{
			Row: r.Key, Respondent: r.Respondent(), Name: r.Name(), Variant: r.Variant(), Colour: r.Colour(),
			Value: *cell.Value, Interval: cell.Interval, N: cell.N, Remark: cell.Remark,
		})
	}
	return chart
}
