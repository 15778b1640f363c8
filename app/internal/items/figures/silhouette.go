package figures

import (
	"math"
	"math/cmplx"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// SameSilhouetteIoU is the IoU from which two silhouettes count as one, once they have the same area and centroid and
// one has been turned or mirrored to fit the other. A figure and its tightened copy are this close, while moving the
// smallest piece elsewhere gives 0.88.
const SameSilhouetteIoU = 0.97

// A silhouette is summed up in soft rings about its centroid. Lengths are those at an area of 1.
const (
	ringCount = 7
	ringWidth = 0.2
	// harmonicCount covers the area in a ring, and how it is spread in one to four lobes. A square has four.
	harmonicCount = 5

	// mostUnshared is the area that only one of two like silhouettes covers, and 0.01 for the error of sampling.
	// No harmonic can differ by more than that, summed over the rings.
	mostUnshared = 2*(1-SameSilhouetteIoU)/(1+SameSilhouetteIoU) + 0.01
)

// silhouette is what a figure covers, with its centroid at the origin and an area of 1.
type silhouette struct {
	region geom.Region
	// harmonics has the integral of exp(i·m·angle) for each m and ring. Turning the figure changes only their phases.
	harmonics [harmonicCount][ringCount]complex128
	strengths [harmonicCount][ringCount]float32
}

func silhouetteOf(pieces []tangram.Piece) *silhouette {
	region := tangram.Region(pieces)
	cells := region.Minus(nil) // so that an overlap counts once

	var area float64
	var moment geom.Point
	for _, cell := range cells {
		area += cell.Area()
		moment = moment.Add(cell.Centroid().Mul(cell.Area()))
	}
	if area == 0 {
		return &silhouette{}
	}

	toUnit := geom.Translation(moment.Mul(-1 / area)).Then(geom.Scaling(1 / math.Sqrt(area)))
	s := &silhouette{region: region.Transform(toUnit)}
	for _, cell := range cells.Transform(toUnit) {
		for i := 2; i < len(cell); i++ {
			s.addTriangle(cell[0], cell[i-1], cell[i])
		}
	}

	for m, rings := range s.harmonics {
		for ring, value := range rings {
			s.strengths[m][ring] = float32(cmplx.Abs(value))
		}
	}
	return s
}

// addTriangle samples a triangle at the centroids of the small ones that a grid cuts it into.
func (s *silhouette) addTriangle(a, b, c geom.Point) {
	const (
		step     = 0.08
		mostCuts = 16 // for a sliver
	)
	cuts := min(mostCuts, math.Ceil(max(a.Dist(b), b.Dist(c), c.Dist(a))/step))
	u := b.Sub(a).Mul(1 / cuts)
	v := c.Sub(a).Mul(1 / cuts)
	area := math.Abs(u.Cross(v)) / 2
	toCentroid := u.Add(v).Mul(1.0 / 3)

	for i := 0.0; i < cuts; i++ {
		for j := 0.0; i+j < cuts; j++ {
			centroid := a.Add(u.Mul(i)).Add(v.Mul(j)).Add(toCentroid)
			s.addSample(centroid, area)
			if i+j+1 < cuts {
				s.addSample(centroid.Add(toCentroid), area) // the one that points the other way
			}
		}
	}
}

// addSample shares an area between the two nearest rings.
func (s *silhouette) addSample(at geom.Point, area float64) {
	radius := at.Len()
	place := min(radius/ringWidth, ringCount-1)
	inner := min(int(place), ringCount-2)
	outerShare := complex(place-float64(inner), 0)

	// The angle means little near the centroid, so the lobes fade there.
	const fadeRadius = 0.1
	reach := max(radius, fadeRadius)
	direction := complex(at.X/reach, at.Y/reach)

	value := complex(area, 0)
	for m := range harmonicCount {
		outer := value * outerShare
		s.harmonics[m][inner] += value - outer
		s.harmonics[m][inner+1] += outer
		value *= direction
	}
}

// elongation differs by at most mostUnshared between like silhouettes, and widely between others.
func (s *silhouette) elongation() float64 {
	var sum float32
	for _, strength := range s.strengths[2] {
		sum += strength
	}
	return float64(sum)
}

// matches reports whether two silhouettes are the same.
func (s *silhouette) matches(other *silhouette) bool {
	if !s.mayMatch(other) {
		return false
	}
	return s.matchesTurned(other) || s.mirrored().matchesTurned(other)
}

// mayMatch rules out nearly all unlike pairs without turning either.
func (s *silhouette) mayMatch(other *silhouette) bool {
	for m := harmonicCount - 1; m >= 0; m-- {
		var difference float64
		for ring := range ringCount {
			difference += math.Abs(float64(s.strengths[m][ring] - other.strengths[m][ring]))
		}
		if difference > mostUnshared {
			return false
		}
	}
	return true
}

func (s *silhouette) mirrored() *silhouette {
	mirror := *s
	mirror.region = s.region.Transform(geom.Affine{A: 1, D: -1})
	for m, rings := range s.harmonics {
		for ring, value := range rings {
			mirror.harmonics[m][ring] = cmplx.Conj(value)
		}
	}
	return &mirror
}

// matchesTurned tries each whole degree at which the harmonics agree better than at its neighbours.
func (s *silhouette) matchesTurned(other *silhouette) bool {
	agreement := s.agreement(other)
	for degrees, here := range agreement {
		isPeak := here > agreement[(degrees+359)%360] && here >= agreement[(degrees+1)%360]
		if isPeak && s.mayMatchNear(other, float64(degrees)) && s.matchesNear(other, float64(degrees)) {
			return true
		}
	}
	return false
}

// agreement correlates the harmonics, with s turned by each whole degree.
func (s *silhouette) agreement(other *silhouette) (byDegree [360]float64) {
	oneDegree := cmplx.Rect(1, math.Pi/180)
	step := complex(1, 0)
	for m := 1; m < harmonicCount; m++ {
		var product complex128
		for ring := range ringCount {
			product += s.harmonics[m][ring] * cmplx.Conj(other.harmonics[m][ring])
		}

		step *= oneDegree
		for degrees := range byDegree {
			byDegree[degrees] += real(product)
			product *= step
		}
	}
	return byDegree
}

// nearDegrees is how far from a peak of agreement the best turn is looked for.
const nearDegrees = 4

// mayMatchNear rules out most peaks without working out an area.
func (s *silhouette) mayMatchNear(other *silhouette, degrees float64) bool {
	for m := 1; m < harmonicCount; m++ {
		phasePerDegree := float64(m) * math.Pi / 180
		turn := cmplx.Rect(1, degrees*phasePerDegree)

		var difference float64
		for ring := range ringCount {
			mendedByTurning := nearDegrees * phasePerDegree * float64(s.strengths[m][ring])
			difference += max(0, cmplx.Abs(s.harmonics[m][ring]*turn-other.harmonics[m][ring])-mendedByTurning)
		}
		if difference > mostUnshared {
			return false
		}
	}
	return true
}

// matchesNear climbs from a turn to the best one that is near it.
func (s *silhouette) matchesNear(other *silhouette, degrees float64) bool {
	const hopeless = 0.88 // a few degrees cost less than this leaves
	iouAt := func(turn float64) float64 { return geom.IoU(s.region.Transform(geom.Rotation(turn)), other.region) }

	best := iouAt(degrees)
	for step := nearDegrees / 2.0; step > 0.1 && best > hopeless && best < SameSilhouetteIoU; step /= 2 {
		for _, turn := range [...]float64{degrees - step, degrees + step} {
			if iou := iouAt(turn); iou > best {
				best, degrees = iou, turn
			}
		}
	}
	return best >= SameSilhouetteIoU
}
