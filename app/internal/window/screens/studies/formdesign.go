package studies

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/task"
)

type formCondition struct {
	condition study.Condition
	meaning   string
}

func (c formCondition) name() string {
	return strings.ToUpper(string(c.condition[:1])) + string(c.condition[1:])
}

var formConditions = []formCondition{
	{study.Overlay, "The participant drags pieces over the silhouette."},
	{study.Apart, "They copy the silhouette onto an empty canvas beside it."},
	{study.Feedback, "They work as in Apart, and are told the IoU of each try."},
	{study.Numeric, "They type numbers for the picture that models get."},
}

var conditionsPath = files.Path{"conditions"}

func (f *protocolForm) conditions() []string {
	if f.document().Has(conditionsPath) {
		return f.document().Texts(conditionsPath)
	}
	return f.defaults.Texts(conditionsPath)
}

func (f *protocolForm) hasCondition(c study.Condition) bool {
	return slices.Contains(f.conditions(), string(c))
}

func (f *protocolForm) conditionsPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{ui.Heading("How participants see and answer")}
	for _, c := range formConditions {
		check := &widget.Check{Text: c.name(), Checked: f.hasCondition(c.condition)}
		check.OnChanged = func(bool) { f.ticked(conditionsPath, f.toggling(c.condition)) }
		page = append(page, tight(container.NewHBox(check), underTick(helpLine(c.meaning))))
	}

	const within = "Within participants, each block's trials are shared equally among the conditions."
	const threshold = "A figure counts as solved from an IoU of 0.95. " +
		"A lower threshold ends trials that do not count as solved."
	return append(page,
		f.slot(conditionsPath),
		f.choice(fieldAt("design", "Each person gets", within),
			formOption{"between", "One condition (between)"},
			formOption{"within", "Every condition (within)"}),
		ui.Heading("In the condition Feedback"),
		f.number(fieldAt("feedback.submissions", "Tries in a trial", "").in("at most; the best one counts")),
		f.number(fieldAt("feedback.threshold", "Good enough at", threshold).in("IoU, which ends the trial")),
	)
}

func (f *protocolForm) toggling(c study.Condition) documentEdit {
	present := f.conditions()
	spelledOut := setting(conditionsPath, files.TextList(present...))
	if i := slices.Index(present, string(c)); i >= 0 {
		return inTurn(spelledOut, removing(conditionsPath.Index(i)))
	}
	return inTurn(spelledOut, func(d *files.Document) (*files.Document, error) {
		return d.Append(conditionsPath, files.TextValue(string(c)))
	})
}

func taskOptions(withQuestions bool) []formOption {
	var options []formOption
	for _, t := range task.Every() {
		if withQuestions || !t.IsQuiz() {
			options = append(options, formOption{string(t), t.Label()})
		}
	}
	return options
}

func (f *protocolForm) blocksPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		tight(ui.Heading("Blocks of trials"), helpLine("Their order is balanced across participants.")),
		f.cards(formCards{
			path:     files.Path{"blocks"},
			summary:  f.blockSummary,
			fields:   f.blockFields,
			add:      "Add a block",
			fresh:    freshBlock,
			firstKey: "count",
		}),
		ui.Heading("Time"),
		f.number(fieldAt("time_limit", "Time limit", "").in("seconds a trial; 0 for none")),
		f.number(fieldAt("time_warning", "Warn", "").in("seconds before the limit")),
		f.number(fieldAt("break_every", "A break after every", "").in("trials; 0 for none")),
	}
}

func freshBlock() files.Value {
	count, _ := files.NumberValue("4")
	return files.Mapping(
		files.Pair{Key: "task", Value: files.TextValue(string(task.SingleAll))},
		files.Pair{Key: "count", Value: count},
	)
}

func (f *protocolForm) blockSummary(block files.Path) string {
	d := f.document()
	name := d.Text(block.Key("task"))
	summary := cmp.Or(task.Task(name).Label(), name, "No task yet")

	if count := d.Text(block.Key("count")); count != "" {
		summary = count + " × " + summary
	}
	if items := d.Len(block.Key("items")); items > 0 {
		summary += fmt.Sprintf(", from %d named items", items)
	}
	if limit := d.Text(block.Key("time_limit")); limit != "" && limit != "0" {
		summary += ", " + limit + " s each"
	}
	return summary
}

func (f *protocolForm) blockFields(block files.Path) []fyne.CanvasObject {
	field := fieldsOf(block)
	chosen := task.Task(f.document().Text(block.Key("task")))
	tasks := f.chooser(string(chosen), taskOptions(true), func(name string) documentEdit {
		edit := setting(block.Key("task"), files.TextValue(name))
		if task.Task(name).IsQuiz() {
			return edit
		}
		return inTurn(edit, removing(block.Key("set")), removing(block.Key("category")))
	})

	fields := []fyne.CanvasObject{
		f.beside(field("task", "Task", ""), tasks),
		f.number(field("count", "Trials", "").in("for each participant")),
		f.number(field("time_limit", "Its own time limit", "").ifEmpty("the study's").in("seconds; 0 for none")),
	}
	if chosen.IsQuiz() {
		fields = append(fields,
			f.line(field("set", "Set of questions", "").ifEmpty("the study's set")),
			f.line(field("category", "Category", "").ifEmpty("any")))
	}
	return append(fields,
		f.paragraphs(field("instructions", "Instructions before this block", "").ifEmpty("None")),
		f.itemIDs(field("items", "Named items", "One id a line. They are shared among the lists, in this order.")))
}

// itemIDs is a field for a list that is long and pasted, so its rows are lines of one text.
func (f *protocolForm) itemIDs(field formField) fyne.CanvasObject {
	text := strings.Join(f.document().Texts(field.path), "\n")
	entry := f.entry(field.path, text, true, func(typed string) documentEdit {
		var ids []string
		for line := range strings.Lines(typed) {
			ids = append(ids, strings.TrimSpace(line))
		}
		ids = slices.DeleteFunc(ids, func(id string) bool { return id == "" })

		if len(ids) == 0 {
			return removing(field.path)
		}
		return setting(field.path, files.TextList(ids...))
	})
	entry.PlaceHolder = "None: a seeded sample is drawn"
	return f.below(field, entry)
}
