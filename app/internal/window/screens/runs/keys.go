package runs

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// axis is a key of an experiment that takes several values, in people's words.
type axis struct {
	key, label, help string
	// It is ticked if it has options, and else typed. empty is what an empty field means, where no default says it.
	choices form.Choices
	kind    form.Kind
	empty   string
}

func typed(key string, kind form.Kind, label, help string) axis {
	return axis{key: key, kind: kind, label: label, help: help}
}

func (a axis) ifEmpty(meaning string) axis {
	a.empty = meaning
	return a
}

func ticked(key, label, help string, options ...form.Option) axis {
	return axis{key: key, label: label, help: help, choices: form.Choices{Options: options}}
}

// orAny puts first the value that leaves the items as they are.
func (a axis) orAny() axis {
	a.choices.Any = "any"
	a.choices.Options = append([]form.Option{form.Offer("any", "Any")}, a.choices.Options...)
	return a
}

func onOrOff(key, label, help, on, off string) axis {
	a := ticked(key, label, help, form.Offer("true", on), form.Offer("false", off))
	a.choices.AreBools = true
	return a
}

// fieldIn returns the axis's field in the grid at a path, which is nil for the experiment's own.
func (a axis) fieldIn(f *form.Form, grid files.Path) fyne.CanvasObject {
	field := form.FieldsOf(grid)(a.key, a.label, a.help).IfEmpty(a.empty)
	if grid != nil {
		field = field.IfEmpty("as for the whole run")
		a.choices.Usual = func() []string { return nil } // without a tick it follows the whole run too
	}

	if a.choices.Options != nil {
		return f.TickEach(field, a.choices)
	}
	return f.TypeEach(field, a.kind)
}

// inWords gives a written value as the form shows it.
func (a axis) inWords(value string) string {
	for _, option := range a.choices.Options {
		if option.Value == value {
			return option.Label
		}
	}
	return value
}

var (
	taskAxis = ticked("task", "Tasks", "What the image shows, and what must be answered.", taskOptions()...)

	limitAxis = typed("limit", form.WholeNumbers, "How many items",
		"For each set and task. Everyone gets the same sample.").ifEmpty("all")

	twinAxis = ticked("twin", "Twins", "A model is asked as the study's people were, with their tries or their board.",
		form.Offer("none", "Not matched"), form.Offer("each", "Every condition"), form.Offer("numeric", "Numeric"),
		form.Offer("feedback", "Feedback"), form.Offer("apart", "Apart"), form.Offer("overlay", "Overlay"))
)

var howAxes = []axis{
	typed("shots", form.WholeNumbers, "Solved examples", "Shown before each item, and taken from other figures."),
	typed("loops", form.WholeNumbers, "Rounds", "The most tries that a model has at one item."),
	ticked("feedback", "Feedback", "What a model is told of its last try, between rounds.",
		form.Offer("iou", "Its score"), form.Offer("picture", "A picture"),
		form.Offer("both", "Both"), form.Offer("none", "Nothing")),
	ticked("frame", "Frame", "The coordinates in which a model is asked, and answers.", panels.FrameOptions...),
	ticked("form", "Form of an answer", "How a model writes a piece down.", panels.PieceFormOptions...),
	ticked("reasoning", "Reasoning", "How long a model may think. More settings takes a number of tokens too.",
		form.Offer("default", "Its own"), form.Offer("off", "Off"), form.Offer("low", "Low"),
		form.Offer("medium", "Medium"), form.Offer("high", "High")),
	typed("moves", form.WholeNumbers, "Moves", "Above 0, a model moves the pieces on the board, as a person does."),
	typed("repeats", form.WholeNumbers, "Repeats", "How often each item is asked."),
	typed("temperature", form.FractionsOrUnset, "Temperature", "From 0 to 2. At 0 a model varies least.").
		ifEmpty("the model's own"),
}

// axisGroup is a heading of the rarer keys.
type axisGroup struct {
	title string
	axes  []axis
}

var rarerAxes = []axisGroup{
	{"Items", []axis{
		ticked("piece", "Pieces", "Only the items that show such a piece.", pieceOptions()...).orAny(),
		ticked("difficulty", "Difficulty", "Only such figures.",
			form.Offer("easy", "Easy"), form.Offer("medium", "Medium"), form.Offer("hard", "Hard")).orAny(),
		ticked("vary", "Variations", "Each item is asked once in each of these ways.",
			form.Offer("none", "As it is"), form.Offer("again", "Again, unchanged"), form.Offer("rotated", "Turned"),
			form.Offer("mirrored", "Mirrored"), form.Offer("rescaled", "Shrunk"), form.Offer("jittered", "Jittered"),
			form.Offer("free", "In any pose"), form.Offer("shuffled", "Options shuffled")),
		typed("seed", form.WholeNumbers, "Seed", "Another seed draws other items, examples and replies."),
	}},
	{"Images", []axis{
		onOrOff("image", "The image", "Without it, a score shows what the words give away.", "Shown", "Withheld"),
		typed("image_size", form.WholeNumbers, "Size in pixels", "The side of each image, from 64 to 2000."),
		ticked("guides", "Guides", "Marks on each image, labelled in the frame's unit.", panels.GuidesOptions...),
		ticked("view", "Its own pieces", "Where a model's are drawn, in feedback and on the board.",
			form.Offer("overlay", "Over the silhouette"), form.Offer("apart", "Beside it")),
	}},
	{"Examples", []axis{
		ticked("examples", "Choice of examples", "Fixed ones let a provider cache the prompt.",
			form.Offer("per-item", "Drawn for each item"), form.Offer("fixed", "Fixed")),
		onOrOff("same_piece", "Their pieces", "Whether examples must show the item's types of piece.",
			"The item's types", "Any type"),
	}},
	{"Rounds and scoring", []axis{
		typed("threshold", form.Fractions, "Good enough at", "The IoU at which the rounds stop."),
		typed("lambda", form.Fractions, "Weight of distance", "The papers' λ: what the position error costs the reward."),
		ticked("keep", "The best round", "It is the one that counts.",
			form.Offer("reward", "By reward"), form.Offer("iou", "By IoU")),
		typed("samples", form.WholeNumbers, "Replies in a round", "The most central of them is kept."),
		onOrOff("search", "Local search", "The papers' search after the rounds, which the true IoU steers.",
			"With the search", "Without"),
		onOrOff("single_pass", "Search passes", "How long the search stays at each step size.",
			"One pass", "While it gains"),
		onOrOff("polish", "Polish", "Finishes by fitting the pieces to the silhouette.", "With the polish", "Without"),
		ticked("metric", "Metric", "The papers' raster IoU is counted on pixels, and is more lenient.",
			form.Offer("iou", "Exact IoU"), form.Offer("raster_iou", "Raster IoU")),
	}},
	{"Replies", []axis{
		typed("max_tokens", form.WholeNumbers, "Longest reply", "In tokens, thinking included. It narrows the cost's range.").
			ifEmpty("no limit"),
		typed("retry_unreadable", form.WholeNumbers, "Ask again", "How often, after a reply that cannot be read."),
		onOrOff("structured", "JSON schema", "Whether one is sent, where the provider takes it.", "Sent", "Not sent"),
		typed("top_p", form.FractionsOrUnset, "Top p", "Sent as it is, from 0 to 1.").ifEmpty("the model's own"),
		typed("top_k", form.WholeNumbers, "Top k", "Sent as it is.").ifEmpty("the model's own"),
		typed("judge", form.Words, "Judge", "A model that reads unclear replies to multiple choice.").
			ifEmpty("none, or as openai:gpt-4o-mini"),
		onOrOff("judge_all", "The judge reads", "A bare letter never needs it.", "All other replies", "Only unclear ones"),
	}},
}

// everyAxis returns those that need nothing of the workspace.
func everyAxis() []axis {
	all := append([]axis{taskAxis, limitAxis, twinAxis}, howAxes...)
	for _, group := range rarerAxes {
		all = append(all, group.axes...)
	}
	return all
}

func keysOf(axes []axis) []string {
	keys := make([]string, len(axes))
	for i, a := range axes {
		keys[i] = a.key
	}
	return keys
}

func taskOptions() []form.Option {
	var options []form.Option
	for _, t := range task.Every() {
		options = append(options, form.Offer(string(t), t.Label()))
	}
	return options
}

func pieceOptions() []form.Option {
	var options []form.Option
	for _, kind := range tangram.Kinds() {
		options = append(options, form.Offer(kind.String(), phrase.Capitalised(kind.Label())))
	}
	return options
}
