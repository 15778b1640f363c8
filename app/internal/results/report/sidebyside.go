package report

import (
	"maps"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
)

// addSideBySide takes the rows of one study's people, and puts the twins of each below it.
func (b *builder) addSideBySide(people []*results.Row) {
	t := Table{
		Topic: FairTrial,
		Title: "People and their twins: " + people[0].Group.Study,
		Text: "Each model has the tries or the board of the people above it, and just the same items, of all tasks. " +
			"Tries, moves and seconds are means for an item. A person's move is a gesture or a field typed, and a " +
			"model's a tool call other than submit. A model's seconds are those of its calls.",
		Head: []string{
			"Respondent", "Condition", "Items", "Mean " + b.summaryMeasure(), "People's lead", "Tries", "Moves", "Seconds",
		},
		Keys: 2,
	}

	for _, group := range people {
		for _, block := range b.twinBlocks(group) {
			t.addRow(b.sideBySideRow(group, group, block.items)...)
			for _, twin := range block.twins {
				t.addRow(b.sideBySideRow(group, twin, block.items)...)
			}
		}
	}
	b.add(t)
}

// twinBlock is twins that all have a result on some items, as their people do.
type twinBlock struct {
	twins []*results.Row
	items itemSet
}

// twinBlocks keeps models apart unless they have the same items, so that one's failed calls take none from another.
func (b *builder) twinBlocks(people *results.Row) []twinBlock {
	type run struct {
		respondent answers.Respondent
		items      int
	}

	answered := itemsOf(people.Answers())
	twins := rowsWithResultsOn(where(b.rows, func(r *results.Row) bool { return isTwin(r, people.Group) }), answered)
	runOf := func(r *results.Row) run {
		return run{respondent: r.Setting.Respondent, items: len(askedItems(r.Answers()).sharedWith(answered))}
	}

	var blocks []twinBlock
	add := func(rows ...*results.Row) {
		items := answeredByAll(rows...).sharedWith(answered)
		i := slices.IndexFunc(blocks, func(other twinBlock) bool { return maps.Equal(other.items, items) })
		if i < 0 {
			blocks = append(blocks, twinBlock{twins: rows, items: items})
		} else {
			blocks[i].twins = slices.Concat(blocks[i].twins, rows)
		}
	}

	for _, rows := range groupedBy(twins, runOf) {
		if shareMost(answeredByAll(rows...).sharedWith(answered), runOf(rows[0]).items) {
			add(rows...)
			continue
		}
		for _, r := range rows {
			add(r)
		}
	}
	return blocks
}

// shareMost is false of rows that were asked other items, or of which one lost many of its calls.
func shareMost(shared itemSet, asked int) bool { return 2*len(shared) > asked }

func (b *builder) sideBySideRow(people, r *results.Row, items itemSet) []Cell {
	own := onItems(r.Answers(), items)
	name := text("People")
	name.Remark = strconv.Itoa(len(groupedBy(own, func(a *results.Answer) string { return a.Participant }))) + " counted"
	lead := blank
	if r != people {
		name = text(r.Label)
		lead = b.differenceOn(people, r, items)
	}

	return []Cell{
		name, conditionOf(people), integer(len(items)), b.meanOn(r, items), lead,
		effort(own, triesOf), effort(own, movesOf), effort(own, secondsOf),
	}
}

// effort is a mean over items without its interval, which would crowd the table.
func effort(answers []*results.Answer, of func(*results.Answer) (float64, bool)) Cell {
	_, sample := measure{of: of}.sample(answers)
	if len(sample) == 0 {
		return blank
	}

	c := number(stats.Mean(sample).Mean, 1)
	c.N = len(sample)
	return c
}

func triesOf(a *results.Answer) (tries float64, has bool) {
	return float64(max(1, len(a.Tries), a.Rounds)), true
}

func movesOf(a *results.Answer) (moves float64, has bool) {
	if a.Gestures != nil {
		return float64(*a.Gestures), true
	}
	return float64(a.Moves) - oneIf(a.Submitted), a.By.Setting.Moves > 0
}

func secondsOf(a *results.Answer) (seconds float64, has bool) { return a.Usage.Seconds, true }
