package results

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/task"
)

// mainItems returns a block's items in all the lists, or those of everyBlock.
func (m *methods) mainItems(block int) []study.Item {
	var all []study.Item
	for _, list := range m.study.Lists {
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

func (m *methods) placements() []study.Item {
	return slices.DeleteFunc(m.mainItems(everyBlock), isQuestion)
}

func (m *methods) questions() []study.Item {
	return slices.DeleteFunc(m.mainItems(everyBlock), func(it study.Item) bool { return !isQuestion(it) })
}

// conditions returns none if every main trial is a question, to which no viewing condition applies.
func (m *methods) conditions() []study.Condition {
	if len(m.placements()) == 0 {
		return nil
	}
	return m.protocol.Conditions
}

func (m *methods) isWithin() bool { return m.protocol.Design == "within" && len(m.conditions()) > 1 }

func (m *methods) writeStimuli() {
	m.heading("Stimuli")
	if len(m.placements()) > 0 {
		m.paragraph(m.describeFigures(), m.describeVariation())
	}
	if questions := m.questions(); len(questions) > 0 {
		sets := distinct(questions, func(it study.Item) string { return it.TaskItem().Figure.Set })
		m.paragraph(fmt.Sprintf("The study had %s about pictures, from %s %s.",
			plural.Count(len(distinct(questions, itemID)), "question"),
			files.InMarkdown(joined("and", quoted(sets)...)), toFillIn("their source")))
	}

	m.paragraph(m.describeLists(), m.nextTable()+" gives the tasks.")
	m.table("The blocks of main trials.", m.blocksTable())
}

func (m *methods) describeFigures() string {
	p, placements := m.protocol, m.placements()
	source := "the set " + files.InMarkdown(quote(p.Set)) + " " + toFillIn("the source of these figures")
	if p.Set == "builtin" {
		source = "the program's built-in set, whose figures were laid out by a language model"
	}

	return strings.Join(withoutEmpty([]string{
		"Each item was the dark silhouette of tangram pieces on a square canvas of 10 × 10 units.",
		fmt.Sprintf("The main trials drew on %s of this kind, cut from %s of %s.",
			plural.Count(len(distinct(placements, itemID)), "item"),
			plural.Count(len(distinct(placements, itemFigure)), "figure"), source),
		sayIf(p.Difficulty != "", fmt.Sprintf("Only figures that the program's solver rates %s were used.", p.Difficulty)),
		sayIf(m.study.LeftOut > 0,
			fmt.Sprintf("The draw left out %s that had been rejected or awaited review.",
				plural.Count(m.study.LeftOut, "figure"))),
	}), " ")
}

var variationsInWords = map[task.Change]string{
	task.Free:     "given a random turn, a random size from 0.75 to 3 that fits, and a random place on the canvas",
	task.Jittered: "turned by a random angle, scaled by 0.6 to 1.4, and shifted by up to 1.5 units on each axis",
	task.Rotated:  "turned about the canvas's centre by a random angle from 30° to 330°",
	task.Mirrored: "mirrored from left to right",
	task.Rescaled: "shrunk towards the canvas's centre to between 60% and 85% of its size",
}

func (m *methods) describeVariation() string {
	change, isVaried := variationsInWords[m.protocol.Vary]
	if !isVaried {
		return "The pieces were shown in the poses that they have in their figures."
	}
	return "When the study was frozen, each item was " + change + ", and everyone who met it saw it so."
}

func (m *methods) describeLists() string {
	var named, drawn bool
	for _, b := range m.protocol.Blocks {
		named = named || b.Items != nil
		drawn = drawn || b.Items == nil
	}
	chosen := joined("or",
		sayIf(named, "named in the protocol"),
		sayIf(drawn, fmt.Sprintf("drawn at random (seed %d)", m.protocol.Seed)+m.describeBalance()))

	all, lists := m.mainItems(everyBlock), len(m.study.Lists)
	said := fmt.Sprintf("The items were %s, and everyone got the same %d.", chosen, len(all))
	if lists > 1 {
		said = fmt.Sprintf("The items were %s. They made %d lists of %d, and each participant got one list.",
			chosen, lists, len(all)/lists)
		said += sayIf(len(distinct(all, itemID)) == len(all), " No item was in two lists.")
	}
	return said + sayIf(!m.repeatsAFigure(), " Nobody met a "+m.cluster()+" twice.")
}

func (m *methods) describeBalance() string {
	traits := joined("and",
		sayIf(len(m.placements()) > 0, "figure, type of piece and difficulty"),
		sayIf(len(m.questions()) > 0, "category of question"))
	return sayIf(m.protocol.SizesLists(), ", with the lists balanced as far as possible by "+traits)
}

// cluster names what several items can be made from.
func (m *methods) cluster() string {
	return joined("or", sayIf(len(m.placements()) > 0, "figure"), sayIf(len(m.questions()) > 0, "picture"))
}

func (m *methods) repeatsAFigure() bool {
	return slices.ContainsFunc(m.study.Lists, func(blocks [][]study.Item) bool {
		met := slices.Concat(slices.Concat(blocks...), m.study.Practice, m.study.Checks)
		return len(distinct(met, itemFigure)) < len(met)
	})
}

func (m *methods) blocksTable() [][]string {
	rows := [][]string{{"Task", "Shown", "To find", "Trials for each participant", "Items in all", "Time limit"}}
	for i, b := range m.protocol.Blocks {
		seconds := m.protocol.TimeLimit
		if b.TimeLimit != nil {
			seconds = *b.TimeLimit
		}
		limit := "none"
		if seconds > 0 {
			limit = inDigits(seconds) + " s"
		}

		shown, asked := describeTask(b.Task)
		each, inAll := len(m.study.Lists[0][i]), len(distinct(m.mainItems(i), itemID))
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
	return shown, inWords.Replace(joined("and", t.Asked().Names()...))
}

func (m *methods) writeDesign() {
	m.heading("Design")
	m.paragraph(m.describeFactors(), m.describeAssignment())
	m.paragraph(m.describeWebPlaces())
	m.paragraph(m.describeOrder(), m.describeAchievedBalance())
}

func (m *methods) describeFactors() string {
	conditions := joined("or", namesOf(m.conditions())...)
	tasks := sayIf(len(m.protocol.Blocks) > 1, " Every participant was given every task.")
	switch {
	case len(m.conditions()) == 0:
		return "Every main trial was a question, so there was no viewing condition." + tasks
	case len(m.conditions()) == 1:
		return "There was one viewing condition, " + conditions + "." + tasks
	case m.isWithin():
		return "The viewing condition (" + conditions + ") varied within participants." + tasks
	}
	return "The viewing condition (" + conditions + ") varied between participants." + tasks
}

func (m *methods) describeAssignment() string {
	hasLists := len(m.study.Lists) > 1
	var said []string
	if assigned := joined("and", sayIf(len(m.groups()) > 0, "conditions"), sayIf(hasLists, "lists")); assigned != "" {
		said = append(said, "Participants were assigned to "+assigned+" in rotation by their number, and not at random.")
	}
	if len(m.groups()) > 0 {
		said = append(said, fmt.Sprintf("Each run of %d consecutive numbers covered every item once in every condition.",
			len(m.groups())*len(m.study.Lists)))
	}
	if m.isWithin() {
		said = append(said, "Each participant finished one condition before the next, in an order from a balanced "+
			"Latin square. The items of each block were split evenly among the conditions, and which part fell to which "+
			"condition rotated with the participant's number.")
	}
	return strings.Join(said, " ")
}

func (m *methods) describeOrder() string {
	const shuffled = "The order of the items within a block was shuffled for each participant."
	if len(m.protocol.Blocks) == 1 {
		return shuffled
	}

	said := "The trials were blocked by task, and the participant's number chose the order of the blocks from the " +
		"rows of a balanced Latin square" + sayIf(m.isWithin(), ", the same in each condition") + ". "
	switch {
	case m.study.IsRelease1() && len(m.study.Lists)*len(m.protocol.Conditions) > 1:
		said += "As in release 1 of the program, the orders were not sure to come equally often within a condition. "
	case len(m.groups()) > 0:
		said += "The participants of each condition went through those orders in turn. "
	}
	return said + shuffled
}

// describeAchievedBalance gives what the rotation came to, after dropouts and exclusions.
func (m *methods) describeAchievedBalance() string {
	if m.count(isAnalysed) == 0 {
		return ""
	}

	var parts []string
	if lists := len(m.study.Lists); lists > 1 {
		parts = append(parts, "each list was met by "+m.spanOfCounts(lists, func(p personFacts) int { return p.list - 1 }))
	}
	if blocks := len(m.protocol.Blocks); blocks > 1 {
		first := func(p personFacts) int { return p.firstBlock - 1 }
		parts = append(parts, "each block came first for "+m.spanOfCounts(blocks, first))
	}
	if m.isWithin() {
		first := func(p personFacts) int { return slices.Index(m.conditions(), p.conditions[0]) }
		parts = append(parts, "each condition came first for "+m.spanOfCounts(len(m.conditions()), first))
	}

	where := sayIf(m.hasBothModes(), " from the lab and the web together") +
		sayIf(len(m.groups()) > 0, " in any one condition")
	return sayIf(len(parts) > 0, "Among those analysed"+where+", "+joined("and", parts...)+".")
}

// spanOfCounts says how many of the analysed fall into the emptiest and the fullest of some classes, in any group.
func (m *methods) spanOfCounts(classes int, classOf func(personFacts) int) string {
	groups := m.groups()
	counts := make([]int, classes*max(1, len(groups)))
	for _, p := range m.persons {
		if !isAnalysed(p) {
			continue
		}
		group := slices.IndexFunc(groups, func(c study.Condition) bool { return slices.Contains(p.conditions, c) })
		counts[max(group, 0)*classes+classOf(p)]++
	}

	least, most := slices.Min(counts), slices.Max(counts)
	if least+1 == most {
		return fmt.Sprint(least, " or ", m.people(most))
	}
	return sayIf(least < most, fmt.Sprint(least, " to ")) + m.people(most)
}
