package study

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/safefile"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
)

// row is a participant, or one of their trials, or one line of an event.
type row struct {
	Report
	origin string
	result Result
	seq    int
	event  Event
}

// column is the one source of a table's header, its cells and its entry in the codebook.
type column struct {
	name, meaning string
	cell          func(row) string
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
func yes(v bool) string       { return strings.ToUpper(strconv.FormatBool(v)) }

func optional(v *float64) string {
	if v == nil {
		return ""
	}
	return number(*v)
}

func meanError(of func(score.Piece) *float64) func(row) string {
	return func(r row) string {
		var values []float64
		for _, p := range r.result.Score.Pieces {
			if v := of(p); v != nil {
				values = append(values, *v)
			}
		}
		if values == nil {
			return ""
		}
		return number(Mean(values))
	}
}

func only(questions bool, cell func(row) string) func(row) string {
	return func(r row) string {
		if (r.result.Quiz != nil) != questions {
			return ""
		}
		return cell(r)
	}
}

func pose(of func(edit.Slot) string) func(row) string {
	return func(r row) string {
		if r.event.Pose == nil {
			return ""
		}
		return of(*r.event.Pose)
	}
}

var who = []column{
	{"participant", "a random id", func(r row) string { return r.ID }},
	{"origin", "study for real participants; pilot or rehearsal (a script, not a person) otherwise", func(r row) string { return r.origin }},
}

func personColumns(p *Protocol) []column {
	columns := append(who[:2:2], []column{
		{"number", "the participant number, which decides list, condition and order", func(r row) string { return fmt.Sprint(r.Number) }},
		{"started", "when consent was given, in UTC", func(r row) string { return r.At.UTC().Format(time.RFC3339) }},
		{"trials_done", "trials that ended", func(r row) string { return fmt.Sprint(len(r.Results)) }},
		{"excluded", "whether a rule or the experimenter excludes the participant", func(r row) string { return yes(r.Excluded != "") }},
		{"exclusion_reason", "why", func(r row) string { return safefile.Cell(r.Excluded) }},
		{"ruling", "the experimenter's decision over the rules, and its reason", func(r row) string { return strings.Trim(r.Ruling+": "+r.Reason, ": ") }},
	}...)
	for _, q := range p.Questions {
		columns = append(columns, column{"q_" + strings.ReplaceAll(q.ID, "-", "_"), "the reply to: " + q.Text, func(r row) (reply string) {
			for _, e := range r.Events {
				if e.Kind == Replied && e.Key == q.ID {
					reply = safefile.Cell(e.Text)
				}
			}
			return reply
		}})
	}
	return columns
}

var trialColumns = append(who[:2:2], []column{
	{"excluded", "whether the participant is excluded; see participants.csv", func(r row) string { return yes(r.Excluded != "") }},
	{"trial", "the position in the participant's session, from 1", func(r row) string { return fmt.Sprint(r.result.Number) }},
	{"phase", "practice, check (attention) or main; only main trials are results", func(r row) string { return string(r.result.Phase) }},
	{"condition", "overlay, apart, feedback or numeric; or question", func(r row) string { return string(r.result.Condition) }},
	{"task", "what was asked for", func(r row) string { return string(r.result.Task) }},
	{"block", "the block's place in the protocol, or 0", func(r row) string { return fmt.Sprint(r.result.Block) }},
	{"list", "the participant's list of items", func(r row) string { return fmt.Sprint(r.result.List) }},
	{"item", "the item's id, the same as models are given", func(r row) string { return safefile.Cell(r.result.ID) }},
	{"figure", "the figure that the item is cut from", func(r row) string { return safefile.Cell(r.result.Figure) }},
	{"revision", "the figure's revision when the study was frozen", func(r row) string { return fmt.Sprint(r.result.Revision) }},
	{"outcome", "answered, timeout or gave_up", func(r row) string { return string(r.result.Outcome) }},
	{"iou", "exact IoU of the best submission, or else of the board as it was left; 0 if untouched", only(false, func(r row) string { return number(r.result.Score.IoU) })},
	{"raster_iou", "the papers' IoU, on 512 x 512 with a dilation of 1", only(false, func(r row) string { return number(r.result.Score.RasterIoU) })},
	{"overlap", "1 - area of the union / sum of the areas", func(r row) string { return optional(r.result.Score.Overlap) }},
	{"mean_piece_iou", "mean IoU of the pieces; a missing one counts 0", only(false, func(r row) string { return number(r.result.Score.MeanPieceIoU) })},
	{"solved", "iou at least 0.95 and overlap at most 0.02", only(false, func(r row) string { return yes(r.result.Score.Solved) })},
	{"pos_error", "mean distance of the placed pieces, in canvas units", meanError(func(p score.Piece) *float64 { return p.PosError })},
	{"angle_error", "their mean angle error, in degrees", meanError(func(p score.Piece) *float64 { return p.AngleError })},
	{"size_error", "their mean relative size error", meanError(func(p score.Piece) *float64 { return p.SizeError })},
	{"hausdorff", "the Hausdorff distance between the boundaries", func(r row) string { return optional(r.result.Score.Hausdorff) }},
	{"said", "the answer to a question", func(r row) string { return safefile.Cell(r.result.Said) }},
	{"right", "its right answer when the study was frozen; reports use any later correction", only(true, func(r row) string { return safefile.Cell(r.result.Quiz.Right) })},
	{"correct", "whether the two agree", only(true, func(r row) string { return yes(r.result.Correct()) })},
	{"first_move_s", "seconds to the first change", func(r row) string { return optional(r.result.FirstMove) }},
	{"time_s", "seconds to the end, good to about 0.017; a break in an interrupted trial is not counted", func(r row) string { return number(r.result.Seconds) }},
	{"gestures", "finished gestures, or changes to typed numbers", func(r row) string { return fmt.Sprint(len(r.result.Gestures)) }},
	{"submissions", "answers handed in", func(r row) string { return fmt.Sprint(r.result.Submissions) }},
	{"focus_losses", "times that the window lost the focus", func(r row) string { return fmt.Sprint(r.result.FocusLosses) }},
	{"interrupted", "whether the trial was resumed after a crash or a stop", func(r row) string { return yes(r.result.Interrupted) }},
	{"time_limit_s", "the limit, or 0", func(r row) string { return number(r.result.Limit) }},
	{"snapping", "whether pieces snapped; to the silhouette only in overlay", func(r row) string { return yes(r.Study.AidsIn(r.result.Trial).Snapping) }},
	{"rotation_step", "degrees, or 0 for free turning", func(r row) string { return number(r.Study.AidsIn(r.result.Trial).Step) }},
	{"score_shown", "whether the IoU was shown after the trial", func(r row) string { return yes(r.Study.AidsIn(r.result.Trial).Scores) }},
	{"canvas_px", "the canvas's side on the screen, in pixels", func(r row) string { return number(r.result.Events[0].CanvasPixels) }},
	{"display_scale", "pixels to a logical unit", func(r row) string { return number(r.result.Events[0].Scale) }},
	{"app_version", "the program's version", func(r row) string { return r.result.Events[0].Text }},
	{"protocol", "the protocol's name and version", func(r row) string { return r.Study.Title() }},
	{"protocol_hash", "identifies the protocol with its items", func(r row) string { return "h" + r.Study.ID }},
	{"consent_hash", "identifies the consent text", func(r row) string { return "h" + hash([]byte(r.Study.Protocol.Consent)) }},
	{"image_hash", "identifies the item's image", func(r row) string { return "h" + r.result.ImageHash }},
	{"answer", "the scored pieces, as JSON", func(r row) string {
		data, _ := json.Marshal(r.result.Answer) // they were read from JSON
		return strings.TrimPrefix(string(data), "null")
	}},
}...)

var eventColumns = append(who[:2:2], []column{
	{"trial", "as in trials.csv, or 0 outside the trials", func(r row) string { return fmt.Sprint(r.event.Trial) }},
	{"seq", "the event's number; one that holds the whole board has a line for each piece", func(r row) string { return fmt.Sprint(r.seq) }},
	{"ms", "milliseconds since the trial was shown, on a monotonic clock", func(r row) string { return number(r.event.MS) }},
	{"event", "consent, question, briefed, show, resume, grab, path, move, rotate, flip, resize, put back, undo, redo, type, focus_lost, focus_gained, submit or end", func(r row) string { return r.event.Kind }},
	{"piece", "the piece's number in the item, or 0", func(r row) string { return fmt.Sprint(r.event.Piece) }},
	{"type", "its type", pose(func(s edit.Slot) string { return s.Kind.String() })},
	{"x", "its centroid, in canvas units from the left", pose(func(s edit.Slot) string { return number(s.Pos.X) })},
	{"y", "and from the top", pose(func(s edit.Slot) string { return number(s.Pos.Y) })},
	{"angle", "degrees clockwise", pose(func(s edit.Slot) string { return number(s.Angle) })},
	{"size", "the side of the set's square", pose(func(s edit.Slot) string { return number(s.Size) })},
	{"flip", "whether it is mirrored", pose(func(s edit.Slot) string { return yes(s.Flip) })},
	{"placed", "whether it is on the board", pose(func(s edit.Slot) string { return yes(!s.InTray) })},
	{"detail", "a question's id, what was said, an outcome, or the program's version", func(r row) string { return cmp.Or(r.event.Key, r.event.Text) }},
}...)
