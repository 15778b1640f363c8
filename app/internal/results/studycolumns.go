package results

import (
	"slices"

	"tangram-workbench/app/internal/answers/study"
)

// personRow is a line of participants.csv.
type personRow struct {
	*Participant
	origin string
	times  sessionTimes
}

// trialRow is a line of trials.csv.
type trialRow struct {
	*Scores
	who   personRow
	trial study.Attempt
	flags study.Flags
}

func (r trialRow) aids() study.Aids { return r.who.Study.AidsIn(r.trial.Trial) }

// shown returns the trial's first event, which describes the display.
func (r trialRow) shown() study.Event { return r.trial.Events[0] }

// whoColumns start each of a study's tables.
func whoColumns[R any](who func(R) personRow) table[R] {
	return table[R]{
		{
			name: "participant", meaning: "a random id",
			cell: func(r R) value { return text(who(r).ID) },
		},
		{
			name:    "origin",
			meaning: "study for real participants; pilot or rehearsal (a script, not a person) otherwise",
			cell:    func(r R) value { return text(who(r).origin) },
		},
	}
}

var trialColumns = withOtherScores(slices.Concat(
	whoColumns(func(r trialRow) personRow { return r.who }),
	table[trialRow]{
		{
			name: "excluded", meaning: "whether the participant is excluded; see participants.csv",
			cell: func(r trialRow) value { return boolean(r.who.Excluded != "") },
		},
		{
			name: "trial", meaning: "the position in the participant's session, from 1",
			cell: func(r trialRow) value { return count(r.trial.Number) },
		},
		{
			name: "phase", meaning: "practice, check (attention) or main; only main trials are results",
			cell: func(r trialRow) value { return text(r.trial.Phase) },
		},
		{
			name: "condition", meaning: "overlay, apart, feedback or numeric; or question",
			cell: func(r trialRow) value { return text(r.trial.Condition) },
		},
		{
			name: "task", meaning: "what was asked for",
			cell: func(r trialRow) value { return text(r.trial.Task) },
		},
		{
			name: "block", meaning: "the block's place in the protocol, or 0",
			cell: func(r trialRow) value { return count(r.trial.Block) },
		},
		{
			name: "list", meaning: "the participant's list of items",
			cell: func(r trialRow) value { return count(r.trial.List) },
		},
		{
			name: "item", meaning: "the item's id, the same as models are given",
			cell: func(r trialRow) value { return text(r.Answer.Item.ID) },
		},
		{
			name: "figure", meaning: "the figure that the item is cut from",
			cell: func(r trialRow) value { return text(r.Answer.Item.Figure.ID()) },
		},
		{
			name: "revision", meaning: "the figure's revision when the study was frozen",
			cell: func(r trialRow) value { return count(r.trial.Revision) },
		},
		{
			name: "outcome", meaning: "answered, timeout or gave_up",
			cell: func(r trialRow) value { return text(r.trial.Outcome) },
		},
	},
	scoresNamed[trialRow]("iou", "raster_iou", "overlap", "mean_piece_iou", "solved"),
	scoresNamed[trialRow]("pos_error", "angle_error", "size_error", "hausdorff", "said", "right", "correct"),
	table[trialRow]{
		{
			name: "first_move_s", meaning: "seconds to the first change",
			cell: func(r trialRow) value { return optional(r.trial.FirstMove) },
		},
		{
			name:    "time_s",
			meaning: "seconds to the end, good to about 0.017; a break in an interrupted trial is not counted",
			cell:    func(r trialRow) value { return number(r.trial.Seconds) },
		},
		{
			name: "gestures", meaning: "finished gestures, or changes to typed numbers",
			cell: func(r trialRow) value { return count(len(r.trial.Gestures)) },
		},
		{
			name: "submissions", meaning: "answers handed in",
			cell: func(r trialRow) value { return count(r.trial.Submissions) },
		},
		{
			name: "focus_losses", meaning: "times that the window lost the focus",
			cell: func(r trialRow) value { return count(r.trial.FocusLosses) },
		},
		{
			name: "interrupted", meaning: "whether the trial was resumed after a crash, a stop or a reload, " +
				"or on the web was delayed; see events.csv",
			cell: func(r trialRow) value { return boolean(r.trial.Interrupted) },
		},
		{
			name: "time_limit_s", meaning: "the limit, or 0",
			cell: func(r trialRow) value { return number(r.trial.Limit) },
		},
		{
			name: "snapping", meaning: "whether pieces snapped; to the silhouette only in overlay",
			cell: func(r trialRow) value { return boolean(r.aids().Snapping) },
		},
		{
			name: "rotation_step", meaning: "degrees, or 0 for free turning",
			cell: func(r trialRow) value { return number(r.aids().Step) },
		},
		{
			name: "score_shown", meaning: "whether the participant was told a score, or a question's right answer",
			cell: func(r trialRow) value { return boolean(r.who.Study.ScoreShown(r.trial)) },
		},
		{
			name: "canvas_px", meaning: "the canvas's side on the screen, in pixels",
			cell: func(r trialRow) value { return number(r.shown().CanvasPixels) },
		},
		{
			name: "display_scale", meaning: "pixels to a logical unit",
			cell: func(r trialRow) value { return number(r.shown().Scale) },
		},
		{
			name: "app_version", meaning: "the program's version",
			cell: func(r trialRow) value { return text(r.shown().Text) },
		},
		{
			name: "protocol", meaning: "the protocol's name and version",
			cell: func(r trialRow) value { return text(r.who.Study.Title()) },
		},
		{
			name: "protocol_hash", meaning: "identifies the protocol with its items",
			cell: func(r trialRow) value { return hash(r.who.Study.ID) },
		},
		{
			name: "consent_hash", meaning: "identifies the consent text",
			cell: func(r trialRow) value { return hash(r.who.Study.ConsentHash()) },
		},
		{
			name: "image_hash", meaning: "identifies the item's image",
			cell: func(r trialRow) value { return hash(r.trial.ImageHash) },
		},
		{
			name: "answer", meaning: "the scored pieces, as JSON",
			cell: func(r trialRow) value { return nested(r.Answer.Pieces) },
		},
	},
	scoresNamed[trialRow]("failures", "nearest_mean_piece_iou", "paper_rule", "judged", "dropped", "category"),
	table[trialRow]{{
		name:    "outdated",
		meaning: "whether the item has changed since the study was frozen; the trial is scored as it was shown",
		cell:    func(r trialRow) value { return boolean(r.Answer.Outdated) },
	}},
	conductColumns,
	webColumns(trialFlagRules, trialRow.webFacts),
), kinds...).forPeopleOnly()

// conductColumns say what was to be matched, how the participant went about it, and on what.
var conductColumns = table[trialRow]{
	{
		name: "truth", meaning: "the true pieces as they were shown, as JSON in the form of answer",
		cell: func(r trialRow) value { return nested(r.trial.Truth) },
	},
	{
		name: "submitted_ious", meaning: "the IoU of each submission in turn, as a JSON list",
		cell: func(r trialRow) value { return nested(r.trial.SubmittedIoUs) },
	},
	{
		name: "moves", meaning: "finished gestures; all that is typed into one field in a row counts as one",
		cell: func(r trialRow) value { return valueIf(r.trial.Condition != study.Answering, count(r.trial.Moves)) },
	},
	{
		name:    "path_length",
		meaning: "how far the pieces' centroids were moved on the board, in canvas units; empty if nothing is dragged",
		cell:    func(r trialRow) value { return valueIf(r.trial.Condition.IsDragged(), number(r.trial.PathLength)) },
	},
	{
		name: "zoom_allowed", meaning: "whether the participant could zoom",
		cell: func(r trialRow) value { return boolean(r.aids().Zoom) },
	},
	{
		name: "most_zoom", meaning: "the largest magnification, where 1 shows the whole canvas",
		cell: func(r trialRow) value { return valueIf(r.recordsZoom(), number(r.trial.MostZoom)) },
	},
	{
		name:    "offset",
		meaning: "in apart and feedback, how far the answer's canvas lay below the target's, in canvas units",
		cell:    func(r trialRow) value { return valueIf(r.recordsOffset(), number(r.shown().Offset)) },
	},
	{
		name:    "canvas_mm",
		meaning: "the canvas's side in millimetres, if the card check was done on the display that showed it",
		cell:    func(r trialRow) value { return optional(r.who.CanvasMillimetres(r.trial.Number)) },
	},
}

// recordsZoom is false where a zoom of 1 may only mean that release 1 did not record it.
func (r trialRow) recordsZoom() bool {
	isView := func(e study.Event) bool { return e.Kind == study.Viewed }
	return r.trial.Condition.IsDragged() && (!r.who.Study.IsRelease1() || slices.ContainsFunc(r.trial.Events, isView))
}

func (r trialRow) recordsOffset() bool {
	hasTwoCanvases := r.trial.Condition == study.Apart || r.trial.Condition == study.Feedback
	return hasTwoCanvases && !r.who.Study.IsRelease1()
}

// valueIf leaves a cell empty where its value does not apply, or was not recorded.
func valueIf(known bool, v value) value {
	if !known {
		return absent{}
	}
	return v
}

// hash starts with a letter, so that no spreadsheet takes its digits for a number.
func hash(digits string) value { return text("h" + digits) }
