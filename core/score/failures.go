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
	// Swapped is two triangles of different sizes, or the square and the parallelogram, each within 0.35 of the other's place.
	Swapped
	// OffCanvas is a piece with more than 10% of its area off the canvas, where the truth's is on it.
	OffCanvas
	// Pixels is an answer whose every piece has a coordinate or a size from 20 to 4096, and no negative one.
	// It gets no other name.
	Pixels
	// CentreGuess is every piece within 0.25 units of the canvas's centre, while a true piece is more than 1 unit from it.
	CentreGuess
)

var failureNames = []string{
	"shifted", "rotated", "mirrored", "wrong size", "collision", "near-miss adjacency", "like shapes swapped", "off the canvas", "pixel coordinates", "centre guess",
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

// Diagnose names what is wrong with an answer, given its score. A solved answer has no failure, however it tiles the figure.
func Diagnose(truth, answer []tangram.Piece, s Score) (f Failures) {
	if len(answer) == 0 || s.Solved {
		return 0
	}
	if !slices.ContainsFunc(answer, func(p tangram.Piece) bool { return !inPixels(p) }) {
		return Pixels
	}
	var pairs []paired
	for i, p := range s.Pieces {
		if p.Paired >= 0 {
			pairs = append(pairs, paired{truth[i], answer[p.Paired], truth[i].Polygon(), answer[p.Paired].Polygon(), p, false})
		}
	}
	for i := range pairs {
		for j := range i {
			f |= pairs[i].with(&pairs[j])
		}
	}
	centre := tangram.Canvas().Centre()
	guessed := slices.ContainsFunc(pairs, func(p paired) bool { return p.truth.Pos.Dist(centre) > 1 }) &&
		!slices.ContainsFunc(answer, func(p tangram.Piece) bool { return p.Pos.Dist(centre) > 0.25 })
	for _, p := range pairs {
		f |= p.alone() | Shifted.when(!guessed && !p.swapped && *p.PosError > 0.15*p.truth.Size)
	}
	return f | CentreGuess.when(guessed)
}

func (f Failures) when(holds bool) Failures {
	if holds {
		return f
	}
	return 0
}

func inPixels(p tangram.Piece) bool {
	largest := max(p.Pos.X, p.Pos.Y, p.Size)
	return min(p.Pos.X, p.Pos.Y) >= 0 && largest >= 2*tangram.Side && largest <= 4096
}

type paired struct {
	truth, answer tangram.Piece
	want, got     geom.Polygon
	Piece
	swapped bool
}

func (p paired) alone() Failures {
	image := p.truth
	image.Flip, image.Angle = !image.Flip, -image.Angle
	// The up-down image is the left-right one turned by 180°.
	fromImage := math.Abs(geom.Wrap(p.answer.Canonical().Angle-image.Canonical().Angle, min(180, p.truth.Kind.Period())))
	mirrored := *p.FlipError || p.truth.Kind != tangram.Parallelogram && *p.AngleError > 20 && fromImage <= 5
	return Mirrored.when(mirrored) | Rotated.when(!mirrored && *p.AngleError > 10) | WrongSize.when(*p.SizeError > 0.1) |
		OffCanvas.when(offCanvas(p.got) && !offCanvas(p.want))
}

func offCanvas(p geom.Polygon) bool {
	return !tangram.Canvas().Contains(geom.Bounds(p)) && inside(p, geom.Region{tangram.Canvas().Polygon()}) < 0.9
}

func (p *paired) with(q *paired) Failures {
	unit := p.truth.Size
	inPlaceOf := func(a, b *paired) bool {
		d := a.answer.Pos.Dist(b.truth.Pos)
		return d <= 0.35*unit && d < *a.PosError
	}
	swapped := p.truth.Kind != q.truth.Kind && p.truth.Kind.IsTriangle() == q.truth.Kind.IsTriangle() && inPlaceOf(p, q) && inPlaceOf(q, p)
	p.swapped, q.swapped = p.swapped || swapped, q.swapped || swapped
	if !geom.Bounds(p.got).Grow(unit / 2).Overlaps(geom.Bounds(q.got)) {
		return Swapped.when(swapped)
	}
	if iou := geom.IoU(geom.Region{p.got}, geom.Region{q.got}); iou > 0 {
		shared := iou / (1 + iou) * (p.got.Area() + q.got.Area())
		return Swapped.when(swapped) | Collision.when(shared > 0.05*min(p.got.Area(), q.got.Area()))
	}
	gap := min(nearestCorner(p.got, q.got), nearestCorner(q.got, p.got))
	return Swapped.when(swapped) | NearMiss.when(gap >= 0.03*unit && gap <= 0.5*unit && geom.SharedEdge(p.want, q.want, 0.001) > 0.05)
}

func nearestCorner(of, to geom.Polygon) float64 {
	least := math.Inf(1)
	for _, v := range of {
		least = min(least, to.Dist(v))
	}
	return least
}
