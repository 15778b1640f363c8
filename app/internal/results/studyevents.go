package results

import (
	"cmp"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
)

// eventRow is a line of events.csv.
type eventRow struct {
	who   personRow
	seq   int
	event study.Event
	// typedPiece is kept apart from the event's, since typing has a line for every piece of the board.
	typedPiece int
}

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
		name:    "ms",
		meaning: "milliseconds since the trial was shown, on a monotonic clock; for page, the time spent on it",
		cell:    func(r eventRow) value { return number(r.event.MS) },
	},
	{
		name: "event",
		meaning: "outside the trials: consent, setup (the computer, also after an interruption), page (one was left), " +
			"card (the card check), question, understood or misunderstood (a try at the comprehension check), " +
			"screened_out, briefed or finish. In a trial: show, resume, grab, path, move, rotate, flip, resize, " +
			"put back, undo, redo, type, view (a zoom or a pan), focus_lost, focus_gained, submit, end, or " +
			fmt.Sprintf("delayed (the browser's events reached the server over %g s late)", study.NetworkGrace.Seconds()),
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
		name:    "detail",
		meaning: "a question's id, a page's kind, a typed field, what was said, an outcome, or the program's version",
		cell:    func(r eventRow) value { return text(cmp.Or(r.event.Key, r.event.Text)) },
	},
	{
		name: "time", meaning: "the time of day in UTC, where it is recorded; for page, when the page opened",
		cell: func(r eventRow) value {
			if r.event.At.IsZero() {
				return absent{}
			}
			return text(r.event.At.UTC().Format("2006-01-02T15:04:05.000Z"))
		},
	},
	{
		name: "text",
		meaning: "all that a typed field now holds, or a reply in the comprehension check; " +
			"other replies are in participants.csv",
		cell: func(r eventRow) value { return valueIf(r.hasText(), text(r.event.Text)) },
	},
	{
		name: "typed_piece", meaning: "for type, the number of the piece whose field was typed in",
		cell: func(r eventRow) value { return valueIf(r.typedPiece > 0, count(r.typedPiece)) },
	},
	{
		name: "zoom", meaning: "for view, the magnification, where 1 shows the whole canvas",
		cell: ofView(func(v study.View) float64 { return v.Zoom }),
	},
	{
		name: "view_x", meaning: "the middle of that view, in canvas units from the left",
		cell: ofView(func(v study.View) float64 { return v.Centre.X }),
	},
	{
		name: "view_y", meaning: "and from the top",
		cell: ofView(func(v study.View) float64 { return v.Centre.Y }),
	},
	{
		name: "canvas_px", meaning: "for show and resume, the canvas's side on the screen, in pixels",
		cell: func(r eventRow) value { return ifPositive(r.event.CanvasPixels) },
	},
	{
		name: "card_px", meaning: "for card, the width of a bank card (85.6 mm) in pixels; empty if it was skipped",
		cell: func(r eventRow) value { return ifPositive(r.event.CardPixels) },
	},
}, displayColumns(eventRow.setup), inputColumns)

// inputColumns are what only a browser reports.
var inputColumns = table[eventRow]{
	{
		name: "input", meaning: "for a gesture on the web: mouse (or trackpad), touch, pen or keys",
		cell: func(r eventRow) value { return text(r.event.Input) },
	},
	{
		name: "pointer_moves", meaning: "for such a gesture, how often the pointer had moved since the one before ended",
		cell: func(r eventRow) value { return valueIf(r.event.Input != "", count(r.event.PointerMoves)) },
	},
	{
		name:    "pasted",
		meaning: "on the web, for type whether the text was pasted, and for a written reply whether any on its page was",
		cell: func(r eventRow) value {
			takesText := r.event.Kind == study.Typed || r.event.Kind == study.Replied
			return valueIf(takesText && r.who.CameByLink(), boolean(r.event.Pasted))
		},
	},
}

// hasText leaves out the questionnaires, whose words could give a file of release 1 a byte-order mark that it lacked.
func (r eventRow) hasText() bool {
	if r.event.Kind != study.Replied {
		return r.event.Kind == study.Typed && r.event.Key != ""
	}
	isAsked := func(q study.Question) bool { return q.ID == r.event.Key }
	return slices.ContainsFunc(r.who.Study.Protocol.Comprehension.Questions, isAsked)
}

// setup is whole for the event of that name. Showing a trial has only the scale.
func (r eventRow) setup() (study.Setup, bool) {
	if r.event.Setup == nil {
		return study.Setup{Scale: r.event.Scale}, r.event.Scale > 0
	}
	return *r.event.Setup, true
}

func ofView(of func(study.View) float64) func(eventRow) value {
	return func(r eventRow) value {
		if r.event.View == nil {
			return absent{}
		}
		return number(of(*r.event.View))
	}
}

func ofPose(of func(edit.Slot) value) func(eventRow) value {
	return func(r eventRow) value {
		if r.event.Pose == nil {
			return absent{}
		}
		return of(*r.event.Pose)
	}
}
