package report

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// addFormats compares, for each cohort, the rows that differ only in their frames and forms.
func (b *builder) addFormats() {
	for _, c := range b.cohorts {
		if !c.family.onBoard() {
			continue
		}

		rows := rowsWithResultsOn(where(c.rows, isOneReply), c.items)
		alike := groupedBy(rows, func(r *results.Row) string {
			s := inAnyFrame(r.Setting)
			s.Form = ""
			return s.ID()
		})
		alike = where(alike, func(rows []*results.Row) bool { return len(rows) > 1 })

		b.add(b.formatsTable(c, alike))
		b.add(b.bestFormatTable(c, alike))
	}
}

func formOf(r *results.Row) task.PieceForm { return cmp.Or(r.Setting.Form, task.PoseForm) }

// plainest returns the row whose frame, and then whose form, comes first.
func plainest(rows []*results.Row) *results.Row {
	return slices.MinFunc(rows, func(x, y *results.Row) int {
		return cmp.Or(
			slices.Index(task.Frames(), frameOf(x))-slices.Index(task.Frames(), frameOf(y)),
			slices.Index(task.PieceForms(), formOf(x))-slices.Index(task.PieceForms(), formOf(y)),
		)
	})
}

func (b *builder) formatsTable(c cohort, alike [][]*results.Row) Table {
	t := Table{
		Topic: FairTrial,
		Title: "Frames and forms: " + c.title(),
		Text: "The mean " + b.metricName() + " of one reply, on the items that all of a model's frames and forms " +
			"share. The highest of so many means is partly luck; the next table allows for that.",
		Head: []string{"Model", "Form", "Items"},
		Keys: 2,
	}
	frames := where(task.Frames(), func(f task.Frame) bool { return frameSeries(slices.Concat(alike...)).in(f) != nil })
	for _, frame := range frames {
		t.Head = append(t.Head, string(frame))
	}

	for _, rows := range alike {
		items := answeredByAll(rows...).sharedWith(c.items)
		if len(items) == 0 {
			continue
		}
		for _, ofForm := range groupedBy(rows, formOf) {
			cells := []Cell{text(plainest(rows).Label), text(string(formOf(ofForm[0]))), integer(len(items))}
			for _, frame := range frames {
				cell := blank
				if r := frameSeries(ofForm).in(frame); r != nil {
					cell = b.meanOn(r, items)
				}
				cells = append(cells, cell)
			}
			t.addRow(cells...)
		}
	}
	return t
}

func (b *builder) bestFormatTable(c cohort, alike [][]*results.Row) Table {
	t := Table{
		Topic: FairTrial,
		Title: "What a model's own terms gain: " + c.title(),
		Text:  "The best pair of frame and form " + heldOutMethod + ".",
		Head:  []string{"Model", "Its best terms", "Items", "In the plainest", "In its best", "Gain"},
	}
	for _, rows := range alike {
		start := plainest(rows)
		asked := askedItems(c.asked[start])
		for _, r := range rows { // or one that was asked less would lose by what it was never asked
			asked = asked.sharedWith(askedItems(c.asked[r]))
		}
		aside := setAside(asked)

		rows = slices.Insert(rows, 0, start) // it wins a tie
		candidates := mapped(rows, func(r *results.Row) []*results.Row { return []*results.Row{r} })
		best := rows[b.bestOf(candidates, asked.where(aside.has))]

		items := answeredByAll(start, best).sharedWith(asked).where(aside.lacks)
		if len(items) == 0 {
			continue
		}
		gain := number(0, 3)
		if best != start {
			gain = b.differenceOn(best, start, items)
		}
		terms := text(string(frameOf(best)) + ", " + string(formOf(best)))
		t.addRow(text(start.Label), terms, integer(len(items)), b.meanOn(start, items), b.meanOn(best, items), gain)
	}
	return t
}
