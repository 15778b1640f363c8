package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/assign"
	"tangram-workbench/core/tangram"
)

const (
	// GoodFit is the least IoU with its source shape at which a piece needs no review.
	GoodFit = 0.98
	// goodExactFit is the same in an exact figure, for a piece whose shape could be fitted at GoodFit by itself.
	// Closing the gaps of a hand-made drawing moves its pieces that far, and that is no fault of the drawing's.
	goodExactFit = 0.95

	maxOverlap = 0.005
	// goodImage is the least IoU with a source that is known only as pixels.
	goodImage = 0.9
)

// Flag is a reason why a figure needs review, written "kind: detail".
type Flag string

// FlagKinds returns the kinds of flag.
func FlagKinds() []string {
	return []string{"fit", "overlap", "set", "ambiguous", "size", "image", "approximate", "drawing", "hand"}
}

// FlagKindLabel returns the name that people read for a kind of flag.
func FlagKindLabel(kind string) string {
	switch kind {
	case "set":
		return "pieces"
	case "hand":
		return "by hand"
	}
	return kind
}

// Kind returns the word before the colon.
func (f Flag) Kind() string {
	kind, _, _ := strings.Cut(string(f), ":")
	return kind
}

// Label returns the flag as people read it.
func (f Flag) Label() string {
	return FlagKindLabel(f.Kind()) + strings.TrimPrefix(string(f), f.Kind())
}

// Report says how well a figure's pieces stand for its source.
type Report struct {
	// Fits has each piece's IoU with its source shape. Against a silhouette it
	// is the share of the piece that lies inside, and without a source it is 1.
	// In a figure that is placed by hand it is 0.
	Fits []float64
	// Low marks the pieces whose fit needs a look.
	Low []bool
	// Measured is false if there is nothing to measure against, so that Fits and IoU mean nothing.
	Measured bool
	// Shapes has the index of each piece's source shape, or -1.
	Shapes []int
	// IoU compares the union of the pieces with the whole source; 1 without a source.
	IoU float64
	// Overlap is as in a score.
	Overlap float64
	// Exact is whether the pieces tile the source, as Tiles has it.
	Exact bool
	// Flags is empty, not nil, if the figure needs no review.
	Flags []Flag
}

// Worst returns the lowest fit, or 0 if there are no pieces.
func (r Report) Worst() float64 {
	if len(r.Fits) == 0 {
		return 0
	}
	return slices.Min(r.Fits)
}

// Tiles reports whether pieces with this IoU and overlap are an exact tiling.
// A picture's outline is known only to a fraction of a pixel.
func Tiles(iou, overlap float64, ofPicture bool) bool {
	return overlap <= maxOverlap && (iou >= 0.99 || ofPicture && iou >= 0.975)
}

// Check measures the figure against its source and the rules of a tangram.
func (f Figure) Check() Report {
	r := Report{IoU: 1, Overlap: tangram.Overlap(f.Pieces)}
	region := tangram.Region(f.Pieces)
	r.Fits, r.Shapes = f.fits(region)
	if source := f.Source.Region(); len(source) > 0 {
		r.IoU = geom.IoU(region, source)
		r.Measured = true
	}
	r.Low = f.lowFits(r)
	r.Exact = Tiles(r.IoU, r.Overlap, f.Source.Traced)

	r.Flags = append(f.measureFlags(r), f.ruleFlags()...)
	for _, doubt := range f.Source.Doubts {
		r.Flags = append(r.Flags, flagf("drawing: %s", strings.Join(strings.Fields(doubt), " ")))
	}
	return r
}

func (f Figure) lowFits(r Report) []bool {
	low := make([]bool, len(f.Pieces))
	if !r.Measured || r.Worst() >= GoodFit {
		return low
	}

	tight := r.Worst() >= goodExactFit && Exact(f.Pieces)
	for i, p := range f.Pieces {
		low[i] = r.Fits[i] < GoodFit
		if low[i] && tight && r.Shapes[i] >= 0 {
			low[i] = bestFit(f.Source.Shapes[r.Shapes[i]], p) < GoodFit
		}
	}
	return low
}

// bestFit returns the IoU that a piece of this kind and size would have with the shape, if it had no neighbours.
func bestFit(shape geom.Polygon, p tangram.Piece) float64 {
	return geom.IoU(geom.Region{Piece(shape, p.Kind, p.Size).Polygon()}, convexParts(shape))
}

// worstLow returns the index of the piece that fits worst among those that need a look, or -1.
func (r Report) worstLow() int {
	worst := -1
	for i, low := range r.Low {
		if low && (worst < 0 || r.Fits[i] < r.Fits[worst]) {
			worst = i
		}
	}
	return worst
}

func flagf(format string, args ...any) Flag { return Flag(fmt.Sprintf(format, args...)) }

// measureFlags returns the flags that the report's numbers raise. The list is never nil.
func (f Figure) measureFlags(r Report) []Flag {
	// A value under a threshold must not read as reaching it.
	roundedDown := func(v float64) float64 { return math.Floor(v*1000) / 1000 }

	flags := []Flag{}
	if f.Source.ByHand {
		flags = append(flags, "hand: no fit can be measured, so a person must accept the figure")
	}
	if i := r.worstLow(); i >= 0 && len(f.Source.Shapes) > 0 {
		flags = append(flags, flagf("fit: a %s fits its source at %.3f", f.Pieces[i].Kind.Label(), roundedDown(r.Fits[i])))
	}
	if f.Source.Solved && !r.Exact {
		flags = append(flags, flagf("approximate: the pieces cover the silhouette at IoU %.3f", roundedDown(r.IoU)))
	}
	if !f.Source.Solved && len(f.Source.Silhouette) > 0 && r.IoU < goodImage {
		flags = append(flags, flagf("image: the pieces match their picture at IoU %.2f", r.IoU))
	}
	if r.Overlap > maxOverlap {
		flags = append(flags, flagf("overlap: the pieces overlap by %.1f%%", 100*r.Overlap))
	}
	return flags
}

// ruleFlags returns the flags for pieces that are not clearly those of one set on the canvas.
func (f Figure) ruleFlags() []Flag {
	var flags []Flag
	if fault := setFault(f.Pieces); fault != "" {
		flags = append(flags, flagf("set: %s", fault))
	}
	if len(f.Source.Shapes) == 1 {
		flags = append(flags, "ambiguous: a lone shape may be one piece or the outline of a figure")
	}
	if (len(f.Source.Shapes) > 1 || f.Source.Guessed) && areAmbiguousTriangles(f.Pieces) {
		flags = append(flags, "ambiguous: the triangles' types cannot be told from their shapes")
	}
	if fault := sizeFault(f.Pieces); fault != "" {
		flags = append(flags, flagf("size: %s", fault))
	}
	return flags
}

func (f Figure) fits(region geom.Region) (fits []float64, shapes []int) {
	parts := make([]geom.Region, len(f.Source.Shapes))
	for j, shape := range f.Source.Shapes {
		parts[j] = convexParts(shape)
	}
	shapes = assign.Best(len(region), len(parts), func(i, j int) assign.Cost {
		return assign.NewCost(geom.IoU(region[i:i+1], parts[j]), f.Pieces[i].Pos.Dist(f.Source.Shapes[j].Centroid()))
	})

	fits = make([]float64, len(region))
	for i, j := range shapes {
		switch {
		case j >= 0:
			fits[i] = geom.IoU(region[i:i+1], parts[j])
		case len(f.Source.Silhouette) > 0:
			fits[i] = min(1, region[i:i+1].Intersect(f.Source.Silhouette).Area()/f.Pieces[i].Area())
		case len(parts) == 0 && !f.Source.ByHand:
			fits[i] = 1
		}
	}
	return fits, shapes
}

func countByKind(pieces []tangram.Piece) [tangram.Parallelogram + 1]int {
	var n [tangram.Parallelogram + 1]int
	for _, p := range pieces {
		n[p.Kind]++
	}
	return n
}

// setFault says how the pieces differ from a set. One or two pieces of a set
// are a figure in their own right, as in the papers' splits.
func setFault(pieces []tangram.Piece) string {
	if len(pieces) == 0 {
		return "there are no pieces"
	}

	var faults []string
	n := countByKind(pieces)
	for _, k := range tangram.Kinds() {
		switch {
		case n[k] > k.PerSet():
			faults = append(faults, fmt.Sprintf("%d %ss", n[k], k.Label()))
		case n[k] == k.PerSet() || len(pieces) <= 2:
			// none of this kind is missing
		case n[k] == 0:
			faults = append(faults, "no "+k.Label())
		default:
			faults = append(faults, "only one "+k.Label())
		}
	}
	return strings.Join(faults, ", ")
}

// areAmbiguousTriangles reports whether the pieces are all triangles that would also be
// part of a set if each were a step or two larger or smaller.
func areAmbiguousTriangles(pieces []tangram.Piece) bool {
	if len(pieces) == 0 || slices.ContainsFunc(pieces, func(p tangram.Piece) bool { return !p.Kind.IsTriangle() }) {
		return false
	}

	n := countByKind(pieces)
	fitsSetAfter := func(step tangram.Kind) bool {
		for _, p := range pieces {
			k := p.Kind + step // the triangles' kinds are in order of size
			if k < tangram.LargeTriangle || k > tangram.SmallTriangle || n[p.Kind] > k.PerSet() {
				return false
			}
		}
		return true
	}
	return slices.ContainsFunc([]tangram.Kind{-2, -1, 1, 2}, fitsSetAfter)
}

func sizeFault(pieces []tangram.Piece) string {
	if len(pieces) == 0 {
		return ""
	}

	box := geom.Bounds(tangram.Region(pieces)...)
	switch {
	case slices.ContainsFunc(pieces, func(p tangram.Piece) bool { return math.Abs(p.Size/pieces[0].Size-1) > 0.01 }):
		return "the pieces do not share one size"
	case OffCanvas(pieces):
		return "the pieces reach beyond the canvas"
	case box.Max.X <= 1.1 && box.Max.Y <= 1.1:
		return "the pieces lie within [0,1]², so the file may use that canvas and not [0,10]²"
	}
	return ""
}
