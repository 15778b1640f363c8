package results

import (
	"io"
	"slices"
)

var answerColumns = slices.Concat(answerScores, askingColumns[answerRow](), table[answerRow]{{
	name: "thinking", meaning: "the reasoning trace of each of the replies, as JSON; empty if none has one",
	cell: answerRow.thinkingCell,
}})

var answerScores = withOtherScores(slices.Concat(
	table[answerRow]{
		{name: "id", meaning: "the answer's identity", cell: func(r answerRow) value { return text(r.Answer.ID) }},
		{name: "item", meaning: "the item's id", cell: func(r answerRow) value { return text(r.Answer.Item.ID) }},
		{name: "task", meaning: "the item's task", cell: func(r answerRow) value { return text(r.Answer.Item.Task) }},
		{
			name: "respondent", meaning: "who answered",
			cell: func(r answerRow) value { return text(r.Answer.Respondent()) },
		},
		{
			name: "origin", meaning: "how the answer arrived",
			cell: func(r answerRow) value { return text(r.Answer.Origin) },
		},
		{name: "time", meaning: "when it was begun", cell: func(r answerRow) value { return moment{r.Answer.At} }},
		{
			name: "revision", meaning: "the figure's revision as it was shown",
			cell: func(r answerRow) value { return count(r.Answer.Revision) },
		},
		{
			name: "outdated", meaning: "whether the item has changed since",
			cell: func(r answerRow) value { return boolean(r.Answer.Outdated) },
		},
		{
			name: "outcome", meaning: "answered, unparseable, truncated, refused, timeout, gave_up or failed",
			cell: func(r answerRow) value { return text(r.Answer.Outcome) },
		},
	},
	scoresNamed[answerRow]("iou", "raster_iou", "overlap", "mean_piece_iou", "solved"),
	table[answerRow]{
		{
			name: "notes", meaning: "what was repaired or is odd, or why nothing could be read",
			cell: func(r answerRow) value { return list(r.Notes()) },
		},
		{name: "aids", meaning: "a person's aids", cell: func(r answerRow) value { return list(r.Answer.Aids) }},
		{
			name: "truth", meaning: "the true poses, as JSON",
			cell: func(r answerRow) value { return nested(posesOf(r.Answer.Item.Truth)) },
		},
		{
			name: "answer", meaning: "the answer's poses on the canvas, as JSON",
			cell: func(r answerRow) value { return nested(posesOf(r.Answer.Pieces)) },
		},
	},
	scoresNamed[answerRow]("pieces"),
	table[answerRow]{
		{
			name: "replies", meaning: "the raw replies in order, with every sample and retry, as JSON",
			cell: func(r answerRow) value { return nested(r.replies()) },
		},
	},
	scoresNamed[answerRow]("hausdorff", "failures"),
	table[answerRow]{
		{
			name: "repeat", meaning: "which of a run's repeats it is, from 1",
			cell: func(r answerRow) value { return count(r.Answer.Repeat + 1) },
		},
	},
	scoresNamed[answerRow]("right", "said", "correct", "paper_rule", "judged", "dropped", "nearest_mean_piece_iou"),
	scoresNamed[answerRow]("pos_error", "angle_error", "size_error", "category"),
	table[answerRow]{
		{
			name: "help", meaning: "what a person was shown of the truth or of others' answers",
			cell: func(r answerRow) value { return list(r.Answer.Help) },
		},
		{name: "run", meaning: "its run or study", cell: func(r answerRow) value { return text(r.firstRun().name) }},
		{name: "run_id", meaning: "that one's id", cell: func(r answerRow) value { return text(r.firstRun().id) }},
		{name: "runs", meaning: "the ids of all the runs that share it", cell: answerRow.runsCell},
		{
			name: "setting", meaning: "the setting that was asked for, in words",
			cell: func(r answerRow) value { return text(r.Answer.By.settingInWords()) },
		},
		{
			name: "setting_id", meaning: "the id that the answers of one row share",
			cell: func(r answerRow) value { return text(r.Answer.By.Key) },
		},
		{
			name: "seconds", meaning: "the time of its calls, moves or trial; empty where no clock ran",
			cell: answerRow.secondsCell,
		},
		{
			name: "time_estimated", meaning: "set for a trial of release 1, which stored only when its participant began",
			cell: func(r answerRow) value { return boolean(r.Answer.AtIsEstimated) },
		},
		{
			name: "rejected", meaning: "whether the figure has been rejected since",
			cell: func(r answerRow) value { return boolean(r.Answer.Rejected) },
		},
		{name: "mode", meaning: "lab or web, for a participant", cell: answerRow.modeCell},
		{
			name: "browser", meaning: "the browser of a participant on the web",
			cell: func(r answerRow) value { return valueIf(r.Answer.ByLink, text(r.Answer.Browser)) },
		},
		{name: "steps", meaning: "each round, sample and move", jsonOnly: true, cell: answerRow.stepsCell},
		{
			name: "condition", meaning: "the settings and the prompt",
			jsonOnly: true, cell: func(r answerRow) value { return rawJSON(r.condition) },
		},
	},
), kinds...)

// WriteCodebook explains the columns of WriteCSV, in Markdown.
func WriteCodebook(w io.Writer) error {
	const heading = "# Codebook for exported answers\n\nA cell is empty where its column does not apply.\n\n"
	_, err := io.WriteString(w, heading+answerColumns.codebook()+"\n"+failuresCodebook())
	return err
}
