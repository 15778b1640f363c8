package report

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
)

// wantInside also writes the plot in each format.
func wantInside(t *testing.T, p Plot) {
	t.Helper()
	d := p.draw(p.pens)

	var points []point
	for _, l := range d.lines {
		points = append(points, l.points...)
	}
	for _, o := range d.dots {
		points = append(points, o.at)
	}
	for _, l := range d.labels {
		start := l.start()
		points = append(points, start, point{start.x + textWidth(l.text, labelSize), start.y})
	}

	for _, at := range points {
		inside := at.x >= 0 && at.x <= d.width && at.y >= 0 && at.y <= d.height
		if !inside {
			t.Fatalf("%s: %v is outside %v by %v", p.Title, at, d.width, d.height)
		}
	}
	for _, format := range []string{"svg", "pdf", "png"} {
		if err := p.Write(io.Discard, format); err != nil {
			t.Errorf("%s as %s: %v", p.Title, format, err)
		}
	}
}

func lettering(p Plot) string {
	return strings.Join(mapped(p.draw(p.pens).labels, func(l label) string { return l.text }), "")
}

func TestAWildAnswerDoesNotStretchAnAxis(t *testing.T) {
	for _, c := range []struct {
		values []float64
		end    float64
		says   string
	}{
		{values: []float64{0.5, 1.5, 1e6}, end: 2, says: "1 of 3 answers"},
		{values: []float64{0.5, 0.6, 0.7, 90}, end: 1, says: "1 of 4 answers"},
		{values: []float64{1e6}, end: 1, says: "1 of 1 answers"},
		{values: []float64{0, 45, 90, 180}, end: 180},
		{values: []float64{0}, end: 1},
	} {
		if ticks := ticksFor(c.values); ticks[len(ticks)-1].value != c.end {
			t.Errorf("%v has the ticks %v, want them to end at %v", c.values, ticks, c.end)
		}

		p := distributionPlot("Error", "Error", []series{{name: "a", values: c.values}})
		wantInside(t, p)
		if !strings.Contains(lettering(p), c.says) {
			t.Errorf("%v: %q is not in %q", c.values, c.says, lettering(p))
		}
	}
	wantInside(t, distributionPlot("Error", "Error", []series{{name: "a", values: []float64{math.NaN(), math.Inf(1)}}}))
}

func TestAPlotHasTheWholeOfALongName(t *testing.T) {
	name := "compat:" + strings.Repeat("W", 120) + "/通义千问-τ"
	for _, p := range []Plot{
		roundsPlot("Rounds", "IoU", []series{{name: name, values: []float64{0.5}}, {name: "b", values: []float64{0, 1, 1}}}),
		distributionPlot("Error", "Error", []series{{name: name, values: []float64{1}}}),
		meansPlot("Means", "IoU", []plottedMean{{name: name, ours: number(1, 3), published: new(0.5)}}),
	} {
		wantInside(t, p)
		if !strings.Contains(lettering(p), name) {
			t.Errorf("%s has only %q", p.Title, lettering(p))
		}
	}
}

func TestARespondentHasOneColourInAllPlots(t *testing.T) {
	b := &builder{rows: []*results.Row{
		{Label: "a", Role: answers.RoleModel, Look: results.Look{Colour: "#aa0000"}},
		{Label: "b", Role: answers.RoleModel, Look: results.Look{Colour: "#0000aa"}},
	}}
	b.Plots = []Plot{
		meansPlot("Both", "IoU", []plottedMean{{name: "a", ours: number(1, 3)}, {name: "b", ours: number(0, 3)}}),
		roundsPlot("Only b", "IoU", []series{{name: "b", values: []float64{0, 1}}}),
	}
	b.colourPlots()

	both := b.Plots[0].draw(b.Plots[0].pens).dots
	alone := b.Plots[1].draw(b.Plots[1].pens).dots
	if both[0].colour == both[1].colour || alone[0].colour != both[1].colour {
		t.Errorf("the dots are %v, and %v", both, alone)
	}
}

func TestPlotsHaveSafeNamesOfTheirOwn(t *testing.T) {
	r := &Report{}
	for _, title := range []string{"IoU: ../Été (3 items)", "IoU, ete", "IoU ete 2", "通义"} {
		r.Plots = append(r.Plots, Plot{Topic: Errors, Title: title})
	}

	got := mapped(r.contents(true).plots(), func(p namedPlot) string { return p.Name })
	if want := []string{"iou-ete", "iou-ete-2", "iou-ete-2-2", "untitled"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
