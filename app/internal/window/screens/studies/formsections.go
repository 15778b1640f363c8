package studies

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// protocolForm has the pages of a protocol's form.
type protocolForm struct {
	*form.Form
	search textSearch
}

func newProtocolEditor(window fyne.Window, onEdit func(text string)) *form.Editor {
	sections := func(pages *form.Form) []form.Section {
		f := &protocolForm{Form: pages}
		f.OnReveal = f.searchFor
		return f.allSections()
	}
	return form.NewEditor(window, study.Defaults(), sections, onEdit)
}

func (f *protocolForm) allSections() []form.Section {
	return []form.Section{
		form.NewSection("About", f.aboutPage, "name", "language", "set", "difficulty", "vary", "seed"),
		form.NewSection("Consent", f.consentPage, "consent", "consent_ticks"),
		form.NewSection("Instructions", f.instructionsPage, "instructions", "condition_instructions", "debrief"),
		form.NewSection("Questions before", f.questionsBeforePage, "questions"),
		form.NewSection("Comprehension", f.comprehensionPage, "comprehension"),
		form.NewSection("Questions after", f.questionsAfterPage, "questions_after"),
		form.NewSection("Conditions", f.conditionsPage, "conditions", "design", "feedback"),
		form.NewSection("Aids and display", f.aidsPage, "aids", "display"),
		form.NewSection("Blocks", f.blocksPage, "blocks", "time_limit", "time_warning", "break_every"),
		form.NewSection("Practice", f.practicePage, "practice", "attention"),
		form.NewSection("Exclusions", f.exclusionsPage, "exclude"),
		form.NewSection("Size", f.sizePage, "participants", "lists"),
		form.NewSection("Other wording", f.textsPage, "texts"),
	}
}

func (f *protocolForm) aboutPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{
		ui.Heading("The study"),
		f.Line(form.At("name", "Name", "").IfEmpty("letters, digits and hyphens")),
	}
	page = append(page, f.languageFields()...)

	const vary = "Nearly all pieces of the figures lie on 45° steps, which a participant can learn."
	return append(page,
		ui.Heading("Its figures"),
		f.Line(form.At("set", "Set of figures", "")),
		f.Choice(form.At("difficulty", "Difficulty", ""),
			form.Offer("", "Any"),
			form.Offer("easy", "Only easy figures"),
			form.Offer("medium", "Only medium figures"),
			form.Offer("hard", "Only hard figures")),
		f.Choice(form.At("vary", "Vary the pieces", vary),
			f.unvaried(),
			form.Offer("free", "Any turn, size and place"),
			form.Offer("jittered", "Turned, resized and shifted"),
			form.Offer("rotated", "Only turned"),
			form.Offer("mirrored", "Only mirrored"),
			form.Offer("rescaled", "Only shrunk")),
		f.Number(form.At("seed", "Seed", "Another seed draws other items.")),
	)
}

// unvaried is the option that a protocol spells "none", or by leaving the key out.
func (f *protocolForm) unvaried() form.Option {
	option := form.Offer("none", "No, as in the figures")
	if f.Document().Text(files.Path{"vary"}) == "" {
		option.Value = ""
	}
	return option
}

func (f *protocolForm) consentPage() []fyne.CanvasObject {
	const text = "Use the text that your ethics board approves. Each line is a paragraph."
	return []fyne.CanvasObject{
		ui.Heading("Consent to take part"),
		f.Paragraphs(form.At("consent", "Consent text", text)),
		f.TextRows(form.At("consent_ticks", "Tick boxes", "Only someone who ticks them all can take part."),
			"Add a tick box", nil),
	}
}

func (f *protocolForm) instructionsPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{
		ui.Heading("Before the trials"),
		f.Paragraphs(form.At("instructions", "For everyone", "A lesson on the controls follows automatically.")),
	}
	for _, c := range formConditions {
		field := form.At("condition_instructions."+string(c.condition), "Also, in the condition "+c.name(), "")
		if f.hasCondition(c.condition) || f.Document().Has(field.Path) {
			page = append(page, f.Paragraphs(field.IfEmpty("Nothing more")))
		}
	}
	return append(page, ui.Heading("At the end"), f.Paragraphs(form.At("debrief", "Debrief", "")))
}

func (f *protocolForm) aidsPage() []fyne.CanvasObject {
	const step = "Unless the pieces are varied, a step of 15° or 45° gives the angle away."
	const offset = "In Apart and Feedback, one canvas lies this much higher, so that y cannot be read across."
	return []fyne.CanvasObject{
		ui.Heading("Aids"),
		f.Tick(form.At("aids.snapping", "Pieces snap into place",
			"In Overlay they snap to the target too, which gives the answer away.")),
		f.Tick(form.At("aids.show_scores", "Show the score of each trial", "People learn from scores as they go.")),
		f.Tick(form.At("aids.zoom", "Participants may zoom", "Each zoom is recorded.")),
		f.Number(form.At("aids.rotation_step", "Turn in steps of", step).In("degrees; 0 for smoothly")),
		ui.Heading("Display"),
		f.Number(form.At("display.offset", "Canvas offset", offset).In("canvas units, up to 3")),
		f.Tick(form.At("display.card_check", "Measure the screen with a bank card",
			"This records the canvas's physical size.")),
	}
}

func (f *protocolForm) practicePage() []fyne.CanvasObject {
	const failing = "Someone who fails still finishes the study. Exclusions says whether they count."
	return []fyne.CanvasObject{
		ui.Heading("Practice trials"),
		f.Choice(form.At("practice.task", "Task", ""), taskOptions(false)...),
		f.Number(form.At("practice.count", "Trials", "")),
		f.Number(form.At("practice.pass_iou", "Pass mark", failing).In("mean IoU, from 0 to 1")),
		ui.Heading("Attention checks"),
		f.Number(form.At("attention.count", "Checks", "These are easy Overlay trials among the others.")),
		f.Number(form.At("attention.pass_iou", "Pass mark of each", "").In("IoU, from 0 to 1")),
	}
}

func (f *protocolForm) exclusionsPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		form.Tight(ui.Heading("Leave out of the results whoever…"),
			form.HelpLine("Their data is kept and exported, with the reason. A number of 0 turns its rule off.")),
		f.Tick(form.At("exclude.incomplete", "did not finish", "")),
		f.Tick(form.At("exclude.failed_practice", "failed the practice", "")),
		f.Number(form.At("exclude.failed_checks", "failed at least", "").In("attention checks")),
		f.Number(form.At("exclude.focus_losses", "left the window", "").In("times or more")),
		f.Number(form.At("exclude.median_seconds_under", "took less than", "").In("seconds in their median trial")),
	}
}

func (f *protocolForm) sizePage() []fyne.CanvasObject {
	const lists = "Each participant gets one list. More lists cover more items, which narrows the intervals. " +
		"Left empty, it follows from the number of participants."
	return []fyne.CanvasObject{
		ui.Heading("The size of the study"),
		f.Number(form.At("participants", "Planned participants", "").IfEmpty("not planned").In("in all conditions")),
		f.Number(form.At("lists", "Lists of items", lists).IfEmpty("automatic")),
	}
}
