package studies

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

var (
	questionsBefore = files.Path{"questions"}
	questionsCheck  = files.Path{"comprehension", "questions"}
	questionsAfter  = files.Path{"questions_after"}
)

var questionTypes = []form.Option{
	form.Offer(string(study.ChoiceQuestion), "One of several options"),
	form.Offer(string(study.LikertQuestion), "A point on a Likert scale"),
	form.Offer(string(study.NumberQuestion), "A number"),
	form.Offer(string(study.TextQuestion), "Free text"),
}

func (f *protocolForm) questionsBeforePage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		ui.Heading("Questions before the trials"),
		f.questionCards(questionsBefore, f.questionFields),
	}
}

func (f *protocolForm) questionsAfterPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		ui.Heading("Questions after the trials"),
		f.questionCards(questionsAfter, f.questionFields),
	}
}

func (f *protocolForm) comprehensionPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		ui.Heading("A check that the instructions were understood"),
		f.Number(form.At("comprehension.tries", "Tries", "Whoever gets it wrong in every try goes no further.")),
		f.questionCards(questionsCheck, f.comprehensionFields),
	}
}

func (f *protocolForm) questionCards(list files.Path, fields func(files.Path) []fyne.CanvasObject) fyne.CanvasObject {
	return f.Cards(form.Cards{
		Path:   list,
		Fields: fields,
		Summary: func(q files.Path) string {
			return cmp.Or(strings.Join(strings.Fields(f.Document().Text(q.Key("text"))), " "), "A new question")
		},
		Add:      "Add a question",
		Fresh:    func() files.Value { return f.freshQuestion(list) },
		FirstKey: "text",
	})
}

func (f *protocolForm) freshQuestion(list files.Path) files.Value {
	var taken []string
	for _, page := range []files.Path{questionsBefore, questionsCheck, questionsAfter} {
		for i := range f.Document().Len(page) {
			taken = append(taken, f.Document().Text(page.Index(i).Key("id")))
		}
	}
	id := "q1"
	for n := 2; slices.Contains(taken, id); n++ {
		id = fmt.Sprint("q", n)
	}

	pairs := []files.Pair{{Key: "id", Value: files.TextValue(id)}, {Key: "text", Value: files.TextValue("")}}
	if slices.Equal(list, questionsCheck) {
		pairs = append(pairs, files.Pair{Key: "type", Value: files.TextValue(string(study.ChoiceQuestion))})
		pairs = append(pairs, files.Pair{Key: "options", Value: files.TextList("", "")})
	}
	return files.Mapping(pairs...)
}

func (f *protocolForm) wordingFields(q files.Path) []fyne.CanvasObject {
	field := form.FieldsOf(q)
	return []fyne.CanvasObject{
		f.Paragraphs(field("text", "Question", "")),
		f.Line(field("id", "Short name", "It names the question's column in the data.")),
	}
}

func (f *protocolForm) typeOf(q files.Path) study.QuestionType {
	switch {
	case f.Document().Text(q.Key("type")) != "":
		return study.QuestionType(f.Document().Text(q.Key("type")))
	case f.Document().Has(q.Key("options")):
		return study.ChoiceQuestion
	}
	return study.TextQuestion
}

func (f *protocolForm) questionFields(q files.Path) []fyne.CanvasObject {
	field, kind := form.FieldsOf(q), f.typeOf(q)
	chooser := f.Chooser(string(kind), questionTypes, func(chosen string) form.Edit {
		return f.changingType(q, study.QuestionType(chosen))
	})
	fields := append(f.wordingFields(q), f.Beside(field("type", "The reply is", ""), chooser))

	switch kind {
	case study.ChoiceQuestion:
		fields = append(fields, f.TextRows(field("options", "Options", ""), "Add an option", nil))
	case study.LikertQuestion:
		fields = append(fields,
			f.Number(field("points", "Points", "").IfEmpty("automatic").In("from 2 to 11")),
			f.TextRows(field("options", "Labels", "Name the two ends, or every point."), "Add a label", nil))
	case study.NumberQuestion:
		fields = append(fields,
			f.Number(field("min", "At least", "").IfEmpty("no limit")),
			f.Number(field("max", "At most", "").IfEmpty("no limit")),
			f.Tick(field("whole", "Whole numbers only", "")))
	}
	return append(fields, f.Tick(field("required", "A reply is required", "")))
}

// changingType gives a question another type, and takes out what only other types have.
func (f *protocolForm) changingType(q files.Path, kind study.QuestionType) form.Edit {
	edits := []form.Edit{form.Setting(q.Key("type"), files.TextValue(string(kind)))}
	for _, key := range []string{"points", "min", "max", "whole"} {
		edits = append(edits, form.Removing(q.Key(key)))
	}

	options := q.Key("options")
	switch {
	case kind == study.NumberQuestion || kind == study.TextQuestion:
		edits = append(edits, form.Removing(options))
	case f.Document().Len(options) == 0:
		edits = append(edits, form.Setting(options, files.TextList("", "")))
	}
	return form.InTurn(edits...)
}

func (f *protocolForm) comprehensionFields(q files.Path) []fyne.CanvasObject {
	field := form.FieldsOf(q)
	answer := q.Key("answer")

	// The right answer stays right while its option is reworded.
	followOption := func(option files.Path, typed string) form.Edit {
		return func(d *files.Document) (*files.Document, error) {
			if !d.Has(answer) || d.Text(answer) != d.Text(option) {
				return d, nil
			}
			return d.Set(answer, files.TextValue(typed))
		}
	}

	right := &widget.Select{PlaceHolder: "Choose one"}
	right.OnChanged = func(option string) { f.Changed(form.SettingText(answer)(option)) }
	f.Follow(func() {
		right.Options, right.Selected = f.Document().Texts(q.Key("options")), f.Document().Text(answer)
		right.Refresh()
	})

	return append(f.wordingFields(q),
		f.TextRows(field("options", "Options", ""), "Add an option", followOption),
		f.Beside(field("answer", "The right answer", ""), right))
}
