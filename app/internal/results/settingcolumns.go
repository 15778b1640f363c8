package results

import (
	"cmp"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// answerColumn is about how an answer was asked for, or came about. Its cell is absent where it does not apply.
type answerColumn struct {
	name, meaning string
	applies       func(*Answer) bool
	of            func(*Answer) value
}

func anyAnswer(*Answer) bool { return true }

// wasAsked holds where this program worded the prompt.
func wasAsked(a *Answer) bool {
	s := a.By.Setting
	return a.By.WritesNumbers() && (!s.Respondent.IsImported() || s.IsFromLog())
}

func wasCalled(a *Answer) bool { return a.By.Setting.Respondent.IsRemote() }

// hasCallRecord holds where this program made the calls, or has their log.
func hasCallRecord(a *Answer) bool { return wasCalled(a) || a.By.Setting.IsFromLog() }

func wasAskedToPlace(a *Answer) bool { return wasAsked(a) && a.Item.Kind().OnBoard() }

func wasAskedToWrite(a *Answer) bool { return wasAsked(a) && !isEpisode(a) }

func isEpisode(a *Answer) bool { return a.By.Setting.Moves > 0 }

func sawItsWork(a *Answer) bool { return isEpisode(a) || a.By.Setting.Feedback.HasPicture() }

func sawExamples(a *Answer) bool { return a.By.Setting.Shots > 0 }

// settingColumns give defaults by name. The frame and the form are "asked_", since a batch for "tangram score" would
// take "frame" and "form" for those of the line's own answer, which is poses on the canvas.
var settingColumns = []answerColumn{
	{
		"respondent_kind", "person, model, outside agent or baseline",
		anyAnswer, func(a *Answer) value { return text(a.By.Role.String()) },
	},
	{
		"asked_frame", "the coordinates of the prompt and the reply; exported poses are always on the canvas",
		wasAskedToPlace, func(a *Answer) value { return text(cmp.Or(a.By.Setting.Frame, task.CanvasFrame)) },
	},
	{
		"asked_form", "pose or corners",
		wasAskedToPlace, func(a *Answer) value { return text(cmp.Or(a.By.Setting.Form, task.PoseForm)) },
	},
	{
		"image_size", "the side of each image, in pixels",
		wasAskedToPlace, func(a *Answer) value { return count(cmp.Or(a.By.Setting.ImageSize, tangram.ImageSide)) },
	},
	{
		"guides", "none, axes or grid",
		wasAskedToPlace, func(a *Answer) value { return text(cmp.Or(a.By.Setting.Guides, task.NoGuides)) },
	},
	{
		"view", "overlay or apart, where the respondent was shown its own pieces",
		sawItsWork, func(a *Answer) value { return text(cmp.Or(a.By.Setting.View, task.OverlayView)) },
	},
	{
		"shots", "the solved examples that were asked for",
		wasAskedToPlace, func(a *Answer) value { return count(a.By.Setting.Shots) },
	},
	{
		"example_set", "the set that they came from, if one was named",
		sawExamples, func(a *Answer) value { return text(a.By.Setting.ExampleSet) },
	},
	{
		"same_piece", "whether they had to show the item's types of piece",
		sawExamples, func(a *Answer) value { return boolean(a.By.Setting.SamePiece) },
	},
	{
		"loops", "the most rounds",
		wasAskedToWrite, func(a *Answer) value { return count(max(1, a.By.Setting.Loops)) },
	},
	{
		"feedback", "iou, picture, both or none, where loops is above 1",
		func(a *Answer) bool { return a.By.Setting.Loops > 1 },
		func(a *Answer) value { return text(cmp.Or(a.By.Setting.Feedback, refine.IoUFeedback)) },
	},
	{
		"samples", "the replies to a round, of which the most central is kept",
		wasAskedToWrite, func(a *Answer) value { return count(max(1, a.By.Setting.Samples)) },
	},
	{
		"moves", "the most tool calls of an agent",
		isEpisode, func(a *Answer) value { return count(a.By.Setting.Moves) },
	},
	{
		"reasoning", "what was asked for: default, off, low, medium, high or a number of tokens",
		hasCallRecord, func(a *Answer) value { return text(cmp.Or(a.By.Setting.Reasoning, model.DefaultReasoning)) },
	},
	{
		"model_settings", "the model's own settings, such as its system prompt and image detail, as JSON",
		func(a *Answer) bool { return a.By.Setting.Extras != model.Extras{} },
		func(a *Answer) value { return nested(a.By.Setting.Extras) },
	},
}

var courseColumns = []answerColumn{
	{
		"reasoning_sent", "what the service was sent for it; default if nothing was",
		wasCalled, func(a *Answer) value {
			return valueIf(a.Usage.Calls > 0, text(cmp.Or(a.sentReasoning, model.DefaultReasoning)))
		},
	},
	{
		"not_sent", "the settings that the service refused in any of the answer's calls",
		wasCalled, func(a *Answer) value { return list(a.Refused) },
	},
	{
		"rounds", "the rounds that were played; a round's samples and retries count as one",
		wasAskedToWrite, func(a *Answer) value { return count(a.Rounds) },
	},
	{
		"moves_made", "an agent's moves, with its bad ones and its call to submit",
		isEpisode, func(a *Answer) value { return count(a.Moves) },
	},
	{
		"bad_moves", "those that were refused, and replies without a call",
		isEpisode, func(a *Answer) value { return count(a.BadMoves) },
	},
	{
		"submitted", "whether the agent submitted before its moves ran out",
		isEpisode, func(a *Answer) value { return boolean(a.Submitted) },
	},
	{
		"tools_in_text", "whether it wrote its moves as JSON in text, since it takes no tools",
		isEpisode, func(a *Answer) value { return boolean(a.InText) },
	},
	{
		"input_tokens", "over the answer's calls, a judge's included; answers may share a call",
		hasCallRecord, func(a *Answer) value { return count(a.Usage.Input) },
	},
	{
		"output_tokens", "likewise, with the thinking tokens",
		hasCallRecord, func(a *Answer) value { return count(a.Usage.Output) },
	},
	{
		"thinking_tokens", "those that the service counted as reasoning; 0 also where it gives no such count",
		hasCallRecord, func(a *Answer) value { return count(a.Usage.Thinking) },
	},
}

// askingColumns adapts the columns of the setting and the course to an export.
func askingColumns[R scoredRow]() table[R] {
	var all table[R]
	for _, c := range slices.Concat(settingColumns, courseColumns) {
		cell := func(row R) value {
			if a := row.scores().Answer; c.applies(a) {
				return c.of(a)
			}
			return absent{}
		}
		all = append(all, column[R]{name: c.name, meaning: c.meaning, cell: cell})
	}
	return all
}
