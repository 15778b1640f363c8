package report

import "fmt"

// ladderPlot takes ladders that start from one row, and has a panel for each.
func (b *builder) ladderPlot(study string, ladders []ladder) Plot {
	const people = "People"
	names := [rungCount]string{"One reply", "+ native frame", "+ reasoning", "+ board or tries"}

	chart := meansChart{metric: b.summaryMeasure()}
	for _, l := range ladders {
		p := panel{title: conditionOf(l.people).Text}
		for rung, r := range l.rungs {
			mean := plottedMean{name: names[rung]}
			if rung == plainRung || l.wasTried(rung) {
				mean.ours = b.meanOn(r, l.items)
			}
			p.means = append(p.means, mean)
		}
		p.means = append(p.means, plottedMean{name: people, ours: b.meanOn(l.people, l.items)})
		chart.panels = append(chart.panels, p)
	}

	start := ladders[0].rungs[plainRung]
	draw := func(ofRows pens) *drawing {
		own := map[string]pen{people: ofRows.of(ladders[0].people.Label)}
		for _, name := range names {
			own[name] = ofRows.of(start.Label)
		}
		return chart.draw(pens{byLabel: own})
	}
	return Plot{Topic: FairTrial, Title: fmt.Sprintf("From %s to the people of %s", start.Label, study), draw: draw}
}
