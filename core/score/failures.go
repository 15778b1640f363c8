package score

import (
	"math"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Failures is a set of named ways in which an answer is wrong. Lengths in the rules are in
// sides of the truth's square, so that they hold at any scale.
type Failures uint16

// The failures.
const (
	// Shifted is a piece more than 0.15 from its place, where no rule below explains that.
	Shifted Failures = 1 << iota
	// Rotated is a piece turned by more than 10°, and not Mirrored.
	Rotated
	// Mirrored is a parallelogram of the wrong hand, or a piece more than 20° off
	// and within 5° of its left-right or up-down mirror image.
	Mirrored
	// WrongSize is a piece more than 10% too large or small.
	WrongSize
	// Collision is two pieces that share more than 5% of the smaller.
	Collision
	// NearMiss is two neighbours that are left 0.03 to 0.5 apart.
	NearMiss
	// Swapped is two triangles of different sizes, the square and the parallelogram, or two like pieces
	// that differ in a given field, each within 0.35 of the other's place.
	Swapped
	// OffCanvas is a piece with more than 10% of its area off the canvas, where the truth's is on it.
	OffCanvas
	// Pixels is an answer whose every piece has a coordinate or a size from 20 to 4096, and no negative one.
	// It gets no other name.
	Pixels
	// CentreGuess is every piece within 0.25 units of the canvas's centre,
	// while a true piece is more than 1 unit from it.
	CentreGuess
	// Deformed is a piece whose corners were drawn with a deformation above 0.15, as a square's are at 1.2 by 1.
	Deformed
)

// The most that a piece may be off without a failure.
const (
	shiftLimit = 0.15 // in sides of the square
	turnLimit  = 10   // in degrees
	sizeLimit  = 0.1  // relative

	deformationLimit = 0.15
)

// failureNames is in the order of the constants.
var failureNames = []string{
	"shifted",
	"rotated",
	"mirrored",
	"wrong size",
	"collision",
	"near-miss adjacency",
	"like shapes swapped",
	"off the canvas",
	"pixel coordinates",
	"centre guess",
	"deformed",
}

// EachFailure returns the failures one by one.
func EachFailure() []Failures {
	each := make([]Failures, len(failureNames))
	for i := range each {
		each[i] = 1 << i
	}
	return each
}

// Names returns the names of the failures in the set.
func (f Failures) Names() []string {
	names := []string{}
	for i, name := range failureNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (f Failures) String() string { return strings.Join(f.Names(), ", ") }

// Diagnose is DiagnoseAsked for an answer that was given none of its fields.
func Diagnose(truth, answer []tangram.Piece, s Score) Failures {
	return DiagnoseAsked(truth, answer, s, allFields)
}

// DiagnoseAsked names what is wrong with an answer, given its score and the fields that it was asked for.
// It has no failure in any other field, and a solved answer has none at all, however it tiles the figure.
func DiagnoseAsked(truth, answer []tangram.Piece, s Score, asked tangram.Fields) Failures {
	if len(answer) == 0 || s.Solved {
		return 0
	}
	hasLengths := asked.Has(tangram.Pos) || asked.Has(tangram.Size)
	if hasLengths && allInPixels(answer) {
		return Pixels
	}

	var found Failures
	if slices.ContainsFunc(s.Pieces, isDeformed) {
		found |= Deformed
	}

	matches := matchesOf(truth, answer, pairedByGiven(truth, answer, s.Pieces, asked))
	swapped := make([]bool, len(matches))
	for i := range matches {
		for j := range i {
			if areSwapped(&matches[i], &matches[j], asked) {
				found |= Swapped
				swapped[i], swapped[j] = true, true
			}
			found |= contactFailure(&matches[i], &matches[j])
		}
	}

	guessed := isCentreGuess(matches, answer)
	if guessed {
		found |= CentreGuess
	}

	for i, m := range matches {
		found |= m.ownFailures()
		explained := guessed || swapped[i]
		if !explained && *m.score.PosError > shiftLimit*m.truth.Size {
			found |= Shifted
		}
	}
	return found &^ impossibleUnder(asked)
}

func allInPixels(answer []tangram.Piece) bool {
	for _, p := range answer {
		largest := max(p.Pos.X, p.Pos.Y, p.Size)
		inPixels := min(p.Pos.X, p.Pos.Y) >= 0 && largest >= 2*tangram.Side && largest <= 4096
		if !inPixels {
			return false
		}
	}
	return true
}

// match is a piece of the truth and the answer's piece that is paired with it.
type match struct {
	truth, answer tangram.Piece
	want, got     geom.Polygon // their polygons
	score         Piece
}

func matchesOf(truth, answer []tangram.Piece, scored []Piece) []match {
	matches := make([]match, 0, len(scored))
	for i, p := range scored {
		if p.Paired < 0 {
			continue
		}
		t, a := truth[i], answer[p.Paired]
		matches = append(matches, match{truth: t, answer: a, want: t.Polygon(), got: a.Polygon(), score: p})
	}
	return matches
}

func isCentreGuess(matches []match, answer []tangram.Piece) bool {
	centre := tangram.Canvas().Centre()
	truthIsAway := slices.ContainsFunc(matches, func(m match) bool { return m.truth.Pos.Dist(centre) > 1 })
	answerIsAway := slices.ContainsFunc(answer, func(p tangram.Piece) bool { return p.Pos.Dist(centre) > 0.25 })
	return truthIsAway && !answerIsAway
}

// ownFailures returns those that do not depend on any other piece.
func (m *match) ownFailures() Failures {
	var found Failures
	if m.isMirrored() {
		found |= Mirrored
	} else if *m.score.AngleError > turnLimit {
		found |= Rotated
	}
	if *m.score.SizeError > sizeLimit {
		found |= WrongSize
	}
	if isOffCanvas(m.got) && !isOffCanvas(m.want) {
		found |= OffCanvas
	}
	return found
}

func (m *match) isMirrored() bool {
	if *m.score.FlipError {
		return true
	}

	image := m.truth
	image.Flip = !image.Flip
	image.Angle = -image.Angle
	period := min(180, m.truth.Kind.Period()) // the up-down image is the left-right one turned by 180°
	fromImage := math.Abs(geom.Wrap(m.answer.Canonical().Angle-image.Canonical().Angle, period))
	return m.truth.Kind != tangram.Parallelogram && *m.score.AngleError > 20 && fromImage <= 5
}

func isOffCanvas(p geom.Polygon) bool {
	canvas := tangram.Canvas()
	return !canvas.Contains(geom.Bounds(p)) && shareInside(p, geom.Region{canvas.Polygon()}) < 0.9
}

func areSwapped(p, q *match, asked tangram.Fields) bool {
	unit := p.truth.Size
	inPlaceOf := func(a, b *match) bool {
		d := a.answer.Pos.Dist(b.truth.Pos)
		return d <= 0.35*unit && d < *a.score.PosError
	}
	if !inPlaceOf(p, q) || !inPlaceOf(q, p) {
		return false
	}

	if p.truth.Kind == q.truth.Kind {
		return !keepsGiven(p.truth, q.truth, asked)
	}
	return p.truth.Kind.IsTriangle() == q.truth.Kind.IsTriangle()
}

// contactFailure returns Collision, NearMiss or nothing.
func contactFailure(p, q *match) Failures {
	unit := p.truth.Size
	if !geom.Bounds(p.got).Grow(unit / 2).Overlaps(geom.Bounds(q.got)) {
		return 0
	}

	if iou := geom.IoU(geom.Region{p.got}, geom.Region{q.got}); iou > 0 {
		shared := iou / (1 + iou) * (p.got.Area() + q.got.Area())
		if shared > 0.05*min(p.got.Area(), q.got.Area()) {
			return Collision
		}
		return 0
	}

	gap := min(nearestCorner(p.got, q.got), nearestCorner(q.got, p.got))
	if gap >= 0.03*unit && gap <= 0.5*unit && areNeighbours(p.want, q.want) {
		return NearMiss
	}
	return 0
}

// areNeighbours is the rule by which task cuts two-piece items.
func areNeighbours(a, b geom.Polygon) bool { return geom.SharedEdge(a, b, 0.001) > 0.05 }

func nearestCorner(of, to geom.Polygon) float64 {
	least := math.Inf(1)
	for _, v := range of {
		least = min(least, to.Dist(v))
	}
	return least
}
