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
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/task"
)

type formCondition struct {
	condition study.Condition
	meaning   string
}

func (c formCondition) name() string {
	return inWords(c.condition)
}

var formConditions = []formCondition{
	{study.Overlay, "The participant drags pieces over the silhouette."},
	{study.Apart, "They copy the silhouette onto an empty canvas beside it."},
	{study.Feedback, "They work as in Apart, and are told the IoU of each try."},
	{study.Numeric, "They type numbers for the picture that models get."},
}

var conditionsPath = files.Path{"conditions"}

func (f *protocolForm) conditions() []string {
	if f.Document().Has(conditionsPath) {
		return f.Document().Texts(conditionsPath)
	}
	return f.Defaults.Texts(conditionsPath)
}

func (f *protocolForm) hasCondition(c study.Condition) bool {
	return slices.Contains(f.conditions(), string(c))
}

func (f *protocolForm) conditionsPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{ui.Heading("How participants see and answer")}
	for _, c := range formConditions {
		check := &widget.Check{Text: c.name(), Checked: f.hasCondition(c.condition)}
		check.OnChanged = func(bool) { f.Ticked(conditionsPath, f.toggling(c.condition)) }
		page = append(page, form.Tight(container.NewHBox(check), form.UnderTick(form.HelpLine(c.meaning))))
	}

	const within = "Within participants, each block's trials are shared equally among the conditions."
	const threshold = "A figure counts as solved from an IoU of 0.95. " +
		"A lower threshold ends trials that do not count as solved."
	return append(page,
		f.Slot(conditionsPath),
		f.Choice(form.At("design", "Each person gets", within),
			form.Offer("between", "One condition (between)"),
			form.Offer("within", "Every condition (within)")),
		ui.Heading("In the condition Feedback"),
		f.Number(form.At("feedback.submissions", "Tries in a trial", "").In("at most; the best one counts")),
		f.Number(form.At("feedback.threshold", "Good enough at", threshold).In("IoU, which ends the trial")),
	)
}

func (f *protocolForm) toggling(c study.Condition) form.Edit {
	present := f.conditions()
	spelledOut := form.Setting(conditionsPath, files.TextList(present...))
	if i := slices.Index(present, string(c)); i >= 0 {
		return form.InTurn(spelledOut, form.Removing(conditionsPath.Index(i)))
	}
	return form.InTurn(spelledOut, func(d *files.Document) (*files.Document, error) {
		return d.Append(conditionsPath, files.TextValue(string(c)))
	})
}

func taskOptions(withQuestions bool) []form.Option {
	var options []form.Option
	for _, t := range task.Every() {
		if withQuestions || !t.IsQuiz() {
			options = append(options, form.Offer(string(t), t.Label()))
		}
	}
	return options
}

func (f *protocolForm) blocksPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		form.Tight(ui.Heading("Blocks of trials"), form.HelpLine("Their order is balanced across participants.")),
		f.Cards(form.Cards{
			Path:     files.Path{"blocks"},
			Summary:  f.blockSummary,
			Fields:   f.blockFields,
			Add:      "Add a block",
			Fresh:    freshBlock,
			FirstKey: "count",
		}),
		ui.Heading("Time"),
		f.Number(form.At("time_limit", "Time limit", "").In("seconds a trial; 0 for none")),
		f.Number(form.At("time_warning", "Warn", "").In("seconds before the limit")),
		f.Number(form.At("break_every", "A break after every", "").In("trials; 0 for none")),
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
	d := f.Document()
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
	field := form.FieldsOf(block)
	chosen := task.Task(f.Document().Text(block.Key("task")))
	tasks := f.Chooser(string(chosen), taskOptions(true), func(name string) form.Edit {
		edit := form.Setting(block.Key("task"), files.TextValue(name))
		if task.Task(name).IsQuiz() {
			return edit
		}
		return form.InTurn(edit, form.Removing(block.Key("set")), form.Removing(block.Key("category")))
	})

	fields := []fyne.CanvasObject{
		f.Beside(field("task", "Task", ""), tasks),
		f.Number(field("count", "Trials", "").In("for each participant")),
		f.Number(field("time_limit", "Its own time limit", "").IfEmpty("the study's").In("seconds; 0 for none")),
	}
	if chosen.IsQuiz() {
		fields = append(fields,
			f.Line(field("set", "Set of questions", "").IfEmpty("the study's set")),
			f.Line(field("category", "Category", "").IfEmpty("any")))
	}
	return append(fields,
		f.Paragraphs(field("instructions", "Instructions before this block", "").IfEmpty("None")),
		f.itemIDs(field("items", "Named items", "One id a line. They are shared among the lists, in this order.")))
}

// itemIDs is a field for a list that is long and pasted, so its rows are lines of one text.
func (f *protocolForm) itemIDs(field form.Field) fyne.CanvasObject {
	text := strings.Join(f.Document().Texts(field.Path), "\n")
	entry := f.Entry(field.Path, text, true, func(typed string) form.Edit {
		var ids []string
		for line := range strings.Lines(typed) {
			ids = append(ids, strings.TrimSpace(line))
		}
		ids = slices.DeleteFunc(ids, func(id string) bool { return id == "" })

		if len(ids) == 0 {
			return form.Removing(field.Path)
		}
		return form.Setting(field.Path, files.TextList(ids...))
	})
	entry.PlaceHolder = "None: a seeded sample is drawn"
	return f.Below(field, entry)
}
