package studies

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

func (f *protocolForm) allSections() []formSection {
	return []formSection{
		{"About", []string{"name", "language", "set", "difficulty", "vary", "seed"}, f.aboutPage},
		{"Consent", []string{"consent", "consent_ticks"}, f.consentPage},
		{"Instructions", []string{"instructions", "condition_instructions", "debrief"}, f.instructionsPage},
		{"Questions before", []string{"questions"}, f.questionsBeforePage},
		{"Comprehension", []string{"comprehension"}, f.comprehensionPage},
		{"Questions after", []string{"questions_after"}, f.questionsAfterPage},
		{"Conditions", []string{"conditions", "design", "feedback"}, f.conditionsPage},
		{"Aids and display", []string{"aids", "display"}, f.aidsPage},
		{"Blocks", []string{"blocks", "time_limit", "time_warning", "break_every"}, f.blocksPage},
		{"Practice", []string{"practice", "attention"}, f.practicePage},
		{"Exclusions", []string{"exclude"}, f.exclusionsPage},
		{"Size", []string{"participants", "lists"}, f.sizePage},
		{"Other wording", []string{"texts"}, f.textsPage},
	}
}

func (f *protocolForm) aboutPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{
		ui.Heading("The study"),
		f.line(fieldAt("name", "Name", "").ifEmpty("letters, digits and hyphens")),
	}
	page = append(page, f.languageFields()...)

	const vary = "Nearly all pieces of the figures lie on 45° steps, which a participant can learn."
	return append(page,
		ui.Heading("Its figures"),
		f.line(fieldAt("set", "Set of figures", "")),
		f.choice(fieldAt("difficulty", "Difficulty", ""),
			formOption{"", "Any"},
			formOption{"easy", "Only easy figures"},
			formOption{"medium", "Only medium figures"},
			formOption{"hard", "Only hard figures"}),
		f.choice(fieldAt("vary", "Vary the pieces", vary),
			f.unvaried(),
			formOption{"free", "Any turn, size and place"},
			formOption{"jittered", "Turned, resized and shifted"},
			formOption{"rotated", "Only turned"},
			formOption{"mirrored", "Only mirrored"},
			formOption{"rescaled", "Only shrunk"}),
		f.number(fieldAt("seed", "Seed", "Another seed draws other items.")),
	)
}

// unvaried is the option that a protocol spells "none", or by leaving the key out.
func (f *protocolForm) unvaried() formOption {
	option := formOption{"none", "No, as in the figures"}
	if f.document().Text(files.Path{"vary"}) == "" {
		option.value = ""
	}
	return option
}

func (f *protocolForm) consentPage() []fyne.CanvasObject {
	const text = "Use the text that your ethics board approves. Each line is a paragraph."
	return []fyne.CanvasObject{
		ui.Heading("Consent to take part"),
		f.paragraphs(fieldAt("consent", "Consent text", text)),
		f.textRows(fieldAt("consent_ticks", "Tick boxes", "Only someone who ticks them all can take part."),
			"Add a tick box", nil),
	}
}

func (f *protocolForm) instructionsPage() []fyne.CanvasObject {
	page := []fyne.CanvasObject{
		ui.Heading("Before the trials"),
		f.paragraphs(fieldAt("instructions", "For everyone", "A lesson on the controls follows by itself.")),
	}
	for _, c := range formConditions {
		field := fieldAt("condition_instructions."+string(c.condition), "Also, in the condition "+c.name(), "")
		if f.hasCondition(c.condition) || f.document().Has(field.path) {
			page = append(page, f.paragraphs(field.ifEmpty("Nothing more")))
		}
	}
	return append(page, ui.Heading("At the end"), f.paragraphs(fieldAt("debrief", "Debrief", "")))
}

func (f *protocolForm) aidsPage() []fyne.CanvasObject {
	const step = "Unless the pieces are varied, a step of 15° or 45° gives the angle away."
	const offset = "In Apart and Feedback, one canvas lies this much higher, so that y cannot be read across."
	return []fyne.CanvasObject{
		ui.Heading("Aids"),
		f.tick(fieldAt("aids.snapping", "Pieces snap into place",
			"In Overlay they snap to the target too, which gives the answer away.")),
		f.tick(fieldAt("aids.show_scores", "Show the score of each trial", "People learn from scores as they go.")),
		f.tick(fieldAt("aids.zoom", "Participants may zoom", "Each zoom is recorded.")),
		f.number(fieldAt("aids.rotation_step", "Turn in steps of", step).in("degrees; 0 for smoothly")),
		ui.Heading("Display"),
		f.number(fieldAt("display.offset", "Canvas offset", offset).in("canvas units, up to 3")),
		f.tick(fieldAt("display.card_check", "Measure the screen with a bank card",
			"This records the canvas's physical size.")),
	}
}

func (f *protocolForm) practicePage() []fyne.CanvasObject {
	const failing = "Someone who fails still finishes the study. Exclusions says whether they count."
	return []fyne.CanvasObject{
		ui.Heading("Practice trials"),
		f.choice(fieldAt("practice.task", "Task", ""), taskOptions(false)...),
		f.number(fieldAt("practice.count", "Trials", "")),
		f.number(fieldAt("practice.pass_iou", "Pass mark", failing).in("mean IoU, from 0 to 1")),
		ui.Heading("Attention checks"),
		f.number(fieldAt("attention.count", "Checks", "These are easy Overlay trials among the others.")),
		f.number(fieldAt("attention.pass_iou", "Pass mark of each", "").in("IoU, from 0 to 1")),
	}
}

func (f *protocolForm) exclusionsPage() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		tight(ui.Heading("Leave out of the results whoever…"),
			helpLine("Their data is kept and exported, with the reason. A number of 0 turns its rule off.")),
		f.tick(fieldAt("exclude.incomplete", "did not finish", "")),
		f.tick(fieldAt("exclude.failed_practice", "failed the practice", "")),
		f.number(fieldAt("exclude.failed_checks", "failed at least", "").in("attention checks")),
		f.number(fieldAt("exclude.focus_losses", "left the window", "").in("times or more")),
		f.number(fieldAt("exclude.median_seconds_under", "took less than", "").in("seconds in their median trial")),
	}
}

func (f *protocolForm) sizePage() []fyne.CanvasObject {
	const lists = "Each participant gets one list. More lists cover more items, which narrows the intervals. " +
		"Left empty, it follows from the number of participants."
	return []fyne.CanvasObject{
		ui.Heading("The size of the study"),
		f.number(fieldAt("participants", "Planned participants", "").ifEmpty("not planned").in("in all conditions")),
		f.number(fieldAt("lists", "Lists of items", lists).ifEmpty("automatic")),
	}
}
