package compare

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// failureOrder has the most telling failures first.
var failureOrder = []score.Failures{
	score.Pixels, score.CentreGuess, score.Swapped, score.WrongSize, score.Shifted,
	score.Collision, // the picture does not show it if one piece hides another
	score.OffCanvas, score.Mirrored, score.Rotated, score.Deformed, score.NearMiss,
}

var outcomeWords = map[score.Outcome]string{
	score.Unparseable: "gave no readable answer",
	score.Truncated:   "cut off before it answered",
	score.Refused:     "refused to answer",
	score.Timeout:     "ran out of time",
	score.GaveUp:      "gave up",
	score.Failed:      "the call failed",
}

// FailureInWords names the two most telling of some failures, for people who do not know our terms.
func FailureInWords(failures score.Failures) string { return failuresInWords(failures, mostTelling) }

// mostTelling is how many failures a panel or a thumbnail names.
const mostTelling = 2

// FailureTitle names one failure in a list or over a column.
func FailureTitle(failure score.Failures) string { return phrase.Capitalised(FailureInWords(failure)) }

func failuresInWords(failures score.Failures, most int) string {
	var words []string
	for _, failure := range failureOrder {
		if failures&failure != 0 && len(words) < most {
			words = append(words, results.NameOfFailure(failure))
		}
	}
	return strings.Join(words, ", ")
}

// Fault says in a few plain words what went wrong in an answer. It is empty for a right one that was handed in.
func Fault(a *results.Answer) string { return fault(a, mostTelling) }

// EveryFault is Fault with all of an answer's failures, after any help that it had.
func EveryFault(a *results.Answer) string { return withHelp(a, fault(a, len(failureOrder))) }

func withHelp(a *results.Answer, fault string) string {
	return phrase.Join(", ", results.DescribeHelp(a.Help), fault)
}

func fault(a *results.Answer, most int) string {
	parts := []string{outcomeWords[a.Outcome]}
	lost := offCanvas(a.Pieces)
	switch {
	case a.Said != "":
		parts = append(parts, "said "+a.Said)
	case a.BetterFrame != nil:
		parts = append(parts, "its numbers fit "+results.FrameInWords(a.BetterFrame.Frame))
		parts = append(parts, whereLostPiecesWent(lost, len(a.Pieces)))
	case len(lost) > 0:
		named := a.Failures &^ score.OffCanvas
		if most == mostTelling { // being lost is the most telling
			named &= score.Pixels
		}
		parts = append(parts, failuresInWords(named, most), whereLostPiecesWent(lost, len(a.Pieces)))
	case a.Failures == 0 && !a.Solved && !a.IsBlank() && len(a.Pieces) == len(a.Item.Truth):
		parts = append(parts, "a little off")
	default:
		parts = append(parts, failuresInWords(a.Failures, most))
	}

	if missing := len(a.Item.Truth) - len(a.Pieces); missing > 0 && !a.IsBlank() {
		parts = append(parts, fmt.Sprintf("left out %d of %d pieces", missing, len(a.Item.Truth)))
	}
	return phrase.Join("; ", parts...)
}

func offCanvas(pieces []tangram.Piece) []tangram.Piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p tangram.Piece) bool { return isIn(tangram.Canvas(), p.Pos) })
}

// whereLostPiecesWent says where the pieces that left the canvas went, out of so many.
func whereLostPiecesWent(lost []tangram.Piece, all int) string {
	if len(lost) == 0 {
		return ""
	}

	var middle geom.Point
	for _, piece := range lost {
		middle = middle.Add(piece.Pos.Mul(1 / float64(len(lost))))
	}

	words := "off the canvas"
	if len(lost) < all {
		words = fmt.Sprintf("%d of %d pieces off the canvas", len(lost), all)
	}
	if way := wayTo(middle); way != "" {
		words += ", " + way
	}
	return words
}

// wayTo is empty for a point on the canvas, as the middle of pieces that left it on opposite sides may be.
func wayTo(point geom.Point) string {
	beyond := point.Sub(tangram.Canvas().Clamp(point))
	sides := phrase.Join(" ",
		phrase.If(beyond.Y < 0, "top"), phrase.If(beyond.Y > 0, "bottom"),
		phrase.If(beyond.X < 0, "left"), phrase.If(beyond.X > 0, "right"))

	switch {
	case sides == "":
		return ""
	case beyond.Len() > tangram.Side:
		return "far past the " + sides
	}
	return "past the " + sides
}

// leastToCompare is how many answers a respondent needs before one can be called typical of them.
const leastToCompare = 10

// howTypical keeps a slide honest. Answers that tie count as neither better nor worse, and shares are rounded down.
func (t *Track) howTypical() string {
	const notable = 60 // percent

	s := t.Standing
	if s.N < leastToCompare || s.Ties == 0 || t.IsHelped() || !t.HasResult() {
		return ""
	}

	whose := fmt.Sprintf("its %d answers", s.N)
	if t.By.Role == answers.RolePerson {
		whose = fmt.Sprintf("their %d answers", s.N)
	}

	worse, better := s.Others()
	switch {
	case 100*better >= notable*s.N:
		return fmt.Sprintf("worse than %d%% of %s", 100*better/s.N, whose)
	case 100*worse >= notable*s.N:
		return fmt.Sprintf("better than %d%% of %s", 100*worse/s.N, whose)
	}
	return "typical of " + whose
}
