package results

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
)

// personRow is a line of participants.csv.
type personRow struct {
	*Participant
	origin string
}

// trialRow is a line of trials.csv.
type trialRow struct {
	*Scores
	who   personRow
	trial study.Attempt
}

func (r trialRow) aids() study.Aids { return r.who.Study.AidsIn(r.trial.Trial) }

// shown returns the trial's first event, which describes the display.
func (r trialRow) shown() study.Event { return r.trial.Events[0] }

// eventRow is a line of events.csv.
type eventRow struct {
	who   personRow
	seq   int
	event study.Event
}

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

func personColumns(p *study.Protocol) table[personRow] {
	columns := slices.Concat(whoColumns(func(r personRow) personRow { return r }), table[personRow]{
		{
			name: "number", meaning: "the participant number, which decides list, condition and order",
			cell: func(r personRow) value { return count(r.Number) },
		},
		{
			name: "started", meaning: "when consent was given, in UTC",
			cell: func(r personRow) value { return moment{r.At.UTC()} },
		},
		{
			name: "trials_done", meaning: "trials that ended",
			cell: func(r personRow) value { return count(len(r.Finished)) },
		},
		{
			name: "excluded", meaning: "whether a rule or the experimenter excludes the participant",
			cell: func(r personRow) value { return boolean(r.Excluded != "") },
		},
		{
			name: "exclusion_reason", meaning: "why",
			cell: func(r personRow) value { return text(r.Excluded) },
		},
		{
			name: "ruling", meaning: "the experimenter's decision over the rules, and its reason",
			cell: func(r personRow) value { return text(strings.Trim(r.Ruling+": "+r.Reason, ": ")) },
		},
	})

	for _, q := range p.Questions {
		columns = append(columns, column[personRow]{
			name:    "q_" + strings.ReplaceAll(q.ID, "-", "_"),
			meaning: "the reply to: " + q.Text,
			cell:    func(r personRow) value { return text(r.replyTo(q)) },
		})
	}
	return columns
}

// replyTo returns the participant's last reply to one of the protocol's questions.
func (r personRow) replyTo(q study.Question) string {
	for _, e := range slices.Backward(r.Events) {
		if e.Kind == study.Replied && e.Key == q.ID {
			return e.Text
		}
	}
	return ""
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
			name: "interrupted", meaning: "whether the trial was resumed after a crash or a stop",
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
			name: "score_shown", meaning: "whether the IoU was shown after the trial",
			cell: func(r trialRow) value { return boolean(r.aids().Scores) },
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
), kinds...)

// hash starts with a letter, so that no spreadsheet takes its digits for a number.
func hash(digits string) value { return text("h" + digits) }

var eventColumns = slices.Concat(whoColumns(func(r eventRow) personRow { return r.who }), table[eventRow]{
	{
		name: "trial", meaning: "as in trials.csv, or 0 outside the trials",
		cell: func(r eventRow) value { return count(r.event.Trial) },
	},
	{
		name: "seq", meaning: "the event's number; one that holds the whole board has a line for each piece",
		cell: func(r eventRow) value { return count(r.seq) },
	},
	{
		name: "ms", meaning: "milliseconds since the trial was shown, on a monotonic clock",
		cell: func(r eventRow) value { return number(r.event.MS) },
	},
	{
		name: "event",
		meaning: "consent, question, briefed, show, resume, grab, path, move, rotate, flip, resize, put back, " +
			"undo, redo, type, focus_lost, focus_gained, submit or end",
		cell: func(r eventRow) value { return text(r.event.Kind) },
	},
	{
		name: "piece", meaning: "the piece's number in the item, or 0",
		cell: func(r eventRow) value { return count(r.event.Piece) },
	},
	{
		name: "type", meaning: "its type",
		cell: ofPose(func(s edit.Slot) value { return text(s.Kind.String()) }),
	},
	{
		name: "x", meaning: "its centroid, in canvas units from the left",
		cell: ofPose(func(s edit.Slot) value { return number(s.Pos.X) }),
	},
	{
		name: "y", meaning: "and from the top",
		cell: ofPose(func(s edit.Slot) value { return number(s.Pos.Y) }),
	},
	{
		name: "angle", meaning: "degrees clockwise",
		cell: ofPose(func(s edit.Slot) value { return number(s.Angle) }),
	},
	{
		name: "size", meaning: "the side of the set's square",
		cell: ofPose(func(s edit.Slot) value { return number(s.Size) }),
	},
	{
		name: "flip", meaning: "whether it is mirrored",
		cell: ofPose(func(s edit.Slot) value { return boolean(s.Flip) }),
	},
	{
		name: "placed", meaning: "whether it is on the board",
		cell: ofPose(func(s edit.Slot) value { return boolean(!s.InTray) }),
	},
	{
		name: "detail", meaning: "a question's id, what was said, an outcome, or the program's version",
		cell: func(r eventRow) value { return text(cmp.Or(r.event.Key, r.event.Text)) },
	},
})

func ofPose(of func(edit.Slot) value) func(eventRow) value {
	return func(r eventRow) value {
		if r.event.Pose == nil {
			return absent{}
		}
		return of(*r.event.Pose)
	}
}
