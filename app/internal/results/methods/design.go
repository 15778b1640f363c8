package methods

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/task"
)

// mainItems returns a block's items in all the lists, or those of everyBlock.
func (d *Draft) mainItems(block int) []study.Item {
	var all []study.Item
	for _, list := range d.study.Lists {
		for b, own := range list {
			if block == everyBlock || b == block {
				all = append(all, own...)
			}
		}
	}
	return all
}

const everyBlock = -1

func distinct(all []study.Item, keyOf func(study.Item) string) []string {
	keys := map[string]bool{}
	for _, it := range all {
		keys[keyOf(it)] = true
	}
	return slices.Sorted(maps.Keys(keys))
}

func itemID(it study.Item) string     { return it.ID }
func itemFigure(it study.Item) string { return it.Figure }
func isQuestion(it study.Item) bool   { return it.Task.IsQuiz() }

func (d *Draft) placements() []study.Item {
	return slices.DeleteFunc(d.mainItems(everyBlock), isQuestion)
}

func (d *Draft) questions() []study.Item {
	return slices.DeleteFunc(d.mainItems(everyBlock), func(it study.Item) bool { return !isQuestion(it) })
}

// conditions returns none if every main trial is a question, to which no viewing condition applies.
func (d *Draft) conditions() []study.Condition {
	if len(d.placements()) == 0 {
		return nil
	}
	return d.protocol.Conditions
}

func (d *Draft) isWithin() bool { return d.protocol.Design == "within" && len(d.conditions()) > 1 }

func (d *Draft) writeStimuli() {
	d.heading("Stimuli")
	if len(d.placements()) > 0 {
		d.paragraph(d.describeFigures(), d.describeVariation())
	}
	if questions := d.questions(); len(questions) > 0 {
		sets := distinct(questions, func(it study.Item) string { return it.TaskItem().Figure.Set })
		d.paragraph(fmt.Sprintf("The study had %s about pictures, from %s %s.",
			plural.Count(len(distinct(questions, itemID)), "question"),
			files.InMarkdown(phrase.List("and", phrase.QuoteEach(sets)...)), toFillIn("their source")))
	}

	d.paragraph(d.describeLists(), d.nextTable()+" gives the tasks.")
	d.table("The blocks of main trials.", d.blocksTable())
}

func (d *Draft) describeFigures() string {
	p, placements := d.protocol, d.placements()
	source := "the set " + files.InMarkdown(phrase.Quote(p.Set)) + " " + toFillIn("the source of these figures")
	if p.Set == "builtin" {
		source = "the program's built-in set, whose figures were laid out by a language model"
	}

	return phrase.Join(" ",
		"Each item was the dark silhouette of tangram pieces on a square canvas of 10 × 10 units.",
		fmt.Sprintf("The study's lists of main trials held %s of this kind, cut from %s of %s.",
			plural.Count(len(distinct(placements, itemID)), "item"),
			plural.Count(len(distinct(placements, itemFigure)), "figure"), source),
		d.describeItemsAnswered(),
		phrase.If(p.Difficulty != "",
			fmt.Sprintf("Only figures that the program's solver rates %s were used.", p.Difficulty)),
		phrase.If(d.study.LeftOut > 0,
			fmt.Sprintf("The draw left out %s that had been rejected or awaited review.",
				plural.Count(d.study.LeftOut, "figure"))),
	)
}

// describeItemsAnswered is needed because a study with fewer participants than lists shows only some of its items.
func (d *Draft) describeItemsAnswered() string {
	answered := map[string]bool{}
	for key, trials := range d.cells {
		for _, t := range trials {
			if !key.task.IsQuiz() && !t.excluded {
				answered[t.item] = true
			}
		}
	}
	return fmt.Sprintf("The participants who were analysed answered %s.", plural.Count(len(answered), "distinct item"))
}

var variationsInWords = map[task.Change]string{
	task.Free:     "given a random turn, a random size from 0.75 to 3 that fits, and a random place on the canvas",
	task.Jittered: "turned by a random angle, scaled by 0.6 to 1.4, and shifted by up to 1.5 units on each axis",
	task.Rotated:  "turned about the canvas's centre by a random angle from 30° to 330°",
	task.Mirrored: "mirrored from left to right",
	task.Rescaled: "shrunk towards the canvas's centre to between 60% and 85% of its size",
}

func (d *Draft) describeVariation() string {
	change, isVaried := variationsInWords[d.protocol.Vary]
	if !isVaried {
		return "The pieces were shown in the poses that they have in their figures."
	}
	return "When the study was frozen, each item was " + change + ", and everyone who met it saw it so."
}

func (d *Draft) describeLists() string {
	var named, drawn bool
	for _, b := range d.protocol.Blocks {
		named = named || b.Items != nil
		drawn = drawn || b.Items == nil
	}
	chosen := phrase.List("or",
		phrase.If(named, "named in the protocol"),
		phrase.If(drawn, fmt.Sprintf("drawn at random (seed %d)", d.protocol.Seed)+d.describeBalance()))

	all, lists := d.mainItems(everyBlock), len(d.study.Lists)
	said := fmt.Sprintf("The items were %s, and everyone got the same %d.", chosen, len(all))
	if lists > 1 {
		said = fmt.Sprintf("The items were %s. They made %d lists of %d, and each participant got one list.",
			chosen, lists, len(all)/lists)
		said += phrase.If(len(distinct(all, itemID)) == len(all), " No item was in two lists.")
	}
	return said + phrase.If(!d.repeatsAFigure(), " Nobody met a "+d.cluster()+" twice.")
}

func (d *Draft) describeBalance() string {
	traits := phrase.List("and",
		phrase.If(len(d.placements()) > 0, "figure, type of piece and difficulty"),
		phrase.If(len(d.questions()) > 0, "category of question"))
	return phrase.If(d.protocol.SizesLists(), ", with the lists balanced as far as possible by "+traits)
}

// cluster names what several items can be made from.
func (d *Draft) cluster() string {
	return phrase.List("or", phrase.If(len(d.placements()) > 0, "figure"), phrase.If(len(d.questions()) > 0, "picture"))
}

func (d *Draft) repeatsAFigure() bool {
	return slices.ContainsFunc(d.study.Lists, func(blocks [][]study.Item) bool {
		met := slices.Concat(slices.Concat(blocks...), d.study.Practice, d.study.Checks)
		return len(distinct(met, itemFigure)) < len(met)
	})
}

func (d *Draft) blocksTable() [][]string {
	rows := [][]string{{"Task", "Shown", "To find", "Trials for each participant", "Items in all", "Time limit"}}
	for i, b := range d.protocol.Blocks {
		limit := "none"
		if seconds := d.protocol.LimitOf(b); seconds > 0 {
			limit = phrase.Number(seconds) + " s"
		}

		shown, asked := describeTask(b.Task)
		each, inAll := len(d.study.Lists[0][i]), len(distinct(d.mainItems(i), itemID))
		rows = append(rows, []string{string(b.Task), shown, asked, strconv.Itoa(each), strconv.Itoa(inAll), limit})
	}
	return rows
}

func describeTask(t task.Task) (shown, asked string) {
	if t.IsQuiz() {
		return "a picture and a question", "the right answer"
	}

	shown = "a whole figure"
	if t.Pieces() > 0 {
		shown = plural.Count(t.Pieces(), "piece")
	}
	inWords := strings.NewReplacer("pos", "position", "flip", "mirroring")
	return shown, inWords.Replace(phrase.List("and", t.Asked().Names()...))
}

func (d *Draft) writeDesign() {
	d.heading("Design")
	d.paragraph(d.describeFactors(), d.describeAssignment())
	d.paragraph(d.describeWebPlaces())
	d.paragraph(d.describeOrder(), d.describeAchievedBalance())
}

func (d *Draft) describeFactors() string {
	conditions := phrase.List("or", phrase.Strings(d.conditions())...)
	tasks := phrase.If(len(d.protocol.Blocks) > 1, " Every participant was given every task.")
	switch {
	case len(d.conditions()) == 0:
		return "Every main trial was a question, so there was no viewing condition." + tasks
	case len(d.conditions()) == 1:
		return "There was one viewing condition, " + conditions + "." + tasks
	case d.isWithin():
		return "The viewing condition (" + conditions + ") varied within participants." + tasks
	}
	return "The viewing condition (" + conditions + ") varied between participants." + tasks
}

func (d *Draft) describeAssignment() string {
	hasLists := len(d.study.Lists) > 1
	assigned := phrase.List("and", phrase.If(len(d.groups()) > 0, "conditions"), phrase.If(hasLists, "lists"))

	var said []string
	if assigned != "" {
		said = append(said, "Participants were assigned to "+assigned+" in rotation by their number, and not at random.")
	}
	if len(d.groups()) > 0 {
		said = append(said, fmt.Sprintf("Each run of %d consecutive numbers covered every item once in every condition.",
			len(d.groups())*len(d.study.Lists)))
	}
	if d.isWithin() {
		said = append(said, "Each participant finished one condition before the next, in an order from a balanced "+
			"Latin square. The items of each block were split evenly among the conditions, and which part fell to which "+
			"condition rotated with the participant's number.")
	}
	return strings.Join(said, " ")
}

func (d *Draft) describeOrder() string {
	const shuffled = "The order of the items within a block was shuffled for each participant."
	if len(d.protocol.Blocks) == 1 {
		return shuffled
	}

	said := "The trials were blocked by task, and the participant's number chose the order of the blocks from the " +
		"rows of a balanced Latin square" + phrase.If(d.isWithin(), ", the same in each condition") + ". "
	switch {
	case d.study.IsRelease1() && len(d.study.Lists)*len(d.protocol.Conditions) > 1:
		said += "As in release 1 of the program, the orders were not sure to come equally often within a condition. "
	case len(d.groups()) > 0:
		said += "The participants of each condition went through those orders in turn. "
	}
	return said + shuffled
}

// describeAchievedBalance gives what the rotation came to, after dropouts and exclusions.
func (d *Draft) describeAchievedBalance() string {
	if d.count(isAnalysed) == 0 {
		return ""
	}

	var parts []string
	if lists := len(d.study.Lists); lists > 1 {
		parts = append(parts, "each list was met by "+d.spanOfCounts(lists, func(p personFacts) int { return p.list - 1 }))
	}
	if blocks := len(d.protocol.Blocks); blocks > 1 {
		first := func(p personFacts) int { return p.firstBlock - 1 }
		parts = append(parts, "each block came first for "+d.spanOfCounts(blocks, first))
	}
	if d.isWithin() {
		first := func(p personFacts) int { return slices.Index(d.conditions(), p.conditions[0]) }
		parts = append(parts, "each condition came first for "+d.spanOfCounts(len(d.conditions()), first))
	}

	where := phrase.If(d.hasBothModes(), " from the lab and the web together") +
		phrase.If(len(d.groups()) > 0, " in any one condition")
	return phrase.If(len(parts) > 0, "Among those analysed"+where+", "+phrase.List("and", parts...)+".")
}

// spanOfCounts says how many of the analysed fall into the emptiest and the fullest of some classes, in any group.
func (d *Draft) spanOfCounts(classes int, classOf func(personFacts) int) string {
	groups := d.groups()
	counts := make([]int, classes*max(1, len(groups)))
	for _, p := range d.persons {
		if !isAnalysed(p) {
			continue
		}
		group := slices.IndexFunc(groups, func(c study.Condition) bool { return slices.Contains(p.conditions, c) })
		counts[max(group, 0)*classes+classOf(p)]++
	}

	least, most := slices.Min(counts), slices.Max(counts)
	if least+1 == most {
		return fmt.Sprint(least, " or ", d.people(most))
	}
	return phrase.If(least < most, fmt.Sprint(least, " to ")) + d.people(most)
}
