// Package score judges an answer against the truth. People, models and
// baselines are all judged here, by the same rules.
package score

import (
	"fmt"
	"math"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/assign"
	"tangram-workbench/core/internal/bitmap"
	"tangram-workbench/core/tangram"
)

const (
	// DefaultDilate is the raster IoU's dilation, in pixels, unless one is chosen.
	DefaultDilate = 1
	// MaxDilate is the largest dilation that the papers use.
	MaxDilate = 2

	solvedIoU     = 0.95
	solvedOverlap = 0.02
)

// Score is the judgement of one answer. A nil field has no value, and is null in JSON.
type Score struct {
	// IoU is the exact IoU of the two unions, not clipped to the canvas.
	IoU float64 `json:"iou"`
	// RasterIoU is the papers' figure; see the function of that name.
	RasterIoU float64 `json:"raster_iou"`
	// Overlap is 1 - (area of the answer's union) / (sum of its pieces' areas).
	Overlap *float64 `json:"overlap"`
	// MeanPieceIoU is the mean over the truth's pieces. A missing piece counts 0.
	MeanPieceIoU float64 `json:"mean_piece_iou"`
	// Hausdorff is the greatest distance from a point on the boundary of either union to the other's boundary.
	Hausdorff *float64 `json:"hausdorff"`
	// Pieces has an entry for each piece of the truth, in its order.
	Pieces []Piece `json:"pieces"`
	Solved bool    `json:"solved"`
	// DrawnIoU is the IoU of the shapes as they were drawn. Only an answer in corners has it; see WithDrawn.
	DrawnIoU *float64 `json:"drawn_iou,omitempty"`
}

// Piece compares a piece of the truth with the answer's piece that is paired with it.
type Piece struct {
	Kind tangram.Kind `json:"type"`
	IoU  float64      `json:"iou"`
	// PosError is the distance between the centroids.
	PosError *float64 `json:"pos_error"`
	// AngleError is the least turn in degrees, given the shape's symmetry.
	AngleError *float64 `json:"angle_error"`
	// SizeError is |answer - truth| / truth.
	SizeError *float64 `json:"size_error"`
	// FlipError is true for a parallelogram of the wrong hand.
	FlipError *bool `json:"flip_error"`
	// Inside is the share of the answer's piece that lies within the silhouette.
	Inside *float64 `json:"inside"`
	// Deformation is 1 less the IoU of the rigid piece with the shape that was drawn for it, in an answer in corners.
	Deformation *float64 `json:"deformation,omitempty"`
	// Paired is the index of the answer's piece, or -1 if it is missing.
	Paired int `json:"-"`
}

// Of scores an answer, with the raster IoU at the given dilation. An answer
// without pieces, such as an unparseable one, has IoUs of 0 and no errors.
func Of(truth, answer []tangram.Piece, dilate int) Score {
	s := Exact(truth, answer)
	s.RasterIoU = RasterIoU(truth, answer, dilate)
	s.Hausdorff = Hausdorff(truth, answer)
	return s
}

// Hausdorff returns the Hausdorff distance between the boundaries of the two unions, or nil if
// either is empty. A seam under a pixel wide, which no image shows, is not boundary.
func Hausdorff(truth, answer []tangram.Piece) *float64 {
	const pixel = tangram.Side / tangram.ImageSide
	d := geom.Hausdorff(tangram.Region(truth), tangram.Region(answer), pixel)
	if math.IsInf(d, 0) {
		return nil
	}
	return &d
}

// Exact is Of without the raster IoU and the Hausdorff distance, for readouts that change with every gesture.
func Exact(truth, answer []tangram.Piece) Score {
	want, got := tangram.Region(truth), tangram.Region(answer)
	s := Score{IoU: geom.IoU(want, got), Pieces: make([]Piece, len(truth))}
	if len(answer) > 0 {
		s.Overlap = new(tangram.Overlap(answer))
		s.Solved = Solved(s.IoU, *s.Overlap)
	}

	pieceIoU := func(i, j int) float64 { return geom.IoU(want[i:i+1], got[j:j+1]) }
	for i, j := range pair(truth, answer, pieceIoU) {
		p := Piece{Kind: truth[i].Kind}
		if j >= 0 {
			p = errorsOf(truth[i], answer[j])
			p.IoU = pieceIoU(i, j)
			p.Inside = new(shareInside(got[j], want))
		}
		p.Paired = j
		s.Pieces[i] = p
		s.MeanPieceIoU += p.IoU
	}
	s.MeanPieceIoU /= float64(max(1, len(truth)))
	return s
}

// errorsOf compares the fields of two like pieces. It measures no areas.
func errorsOf(truth, answer tangram.Piece) Piece {
	t, a := truth.Canonical(), answer.Canonical()
	return Piece{
		Kind:       t.Kind,
		PosError:   new(a.Pos.Dist(t.Pos)),
		AngleError: new(math.Abs(geom.Wrap(a.Angle-t.Angle, t.Kind.Period()))),
		SizeError:  new(math.Abs(a.Size-t.Size) / t.Size),
		FlipError:  new(a.Flip != t.Flip),
	}
}

// Solved reports whether an answer with this IoU and overlap counts as solved.
func Solved(iou, overlap float64) bool { return iou >= solvedIoU && overlap <= solvedOverlap }

// shareInside returns the share of p that lies within the silhouette.
func shareInside(p geom.Polygon, silhouette geom.Region) float64 {
	if p.Area() == 0 {
		return 0
	}
	var area float64
	for _, cell := range (geom.Region{p}).Intersect(silhouette) {
		area += cell.Area()
	}
	return min(1, area/p.Area())
}

// pair returns the answer's index for each piece of the truth, or -1. Like
// pieces are paired for the highest total worth, and ties go to the nearer.
func pair(truth, answer []tangram.Piece, worth func(i, j int) float64) []int {
	paired := make([]int, len(truth))
	for _, kind := range tangram.Kinds() {
		rows := indexesOfKind(truth, kind)
		columns := indexesOfKind(answer, kind)
		best := assign.Best(len(rows), len(columns), func(row, column int) assign.Cost {
			i, j := rows[row], columns[column]
			return assign.NewCost(worth(i, j), truth[i].Pos.Dist(answer[j].Pos))
		})

		for row, column := range best {
			paired[rows[row]] = -1
			if column >= 0 {
				paired[rows[row]] = columns[column]
			}
		}
	}
	return paired
}

func indexesOfKind(pieces []tangram.Piece, kind tangram.Kind) []int {
	var found []int
	for i, p := range pieces {
		if p.Kind == kind {
			found = append(found, i)
		}
	}
	return found
}

// IoU returns the exact IoU of the union of the answer's pieces with the union of the truth's.
// It does not allocate.
func IoU(truth, answer []tangram.Piece) float64 {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)

	s.corners = s.corners[:0]
	s.polygons = s.polygons[:0]
	return geom.IoU(s.region(truth), s.region(answer))
}

// scratch is reusable room for the polygons of pieces.
type scratch struct {
	corners  []geom.Point
	polygons geom.Region
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) region(pieces []tangram.Piece) geom.Region {
	first := len(s.polygons)
	for _, p := range pieces {
		start := len(s.corners)
		s.corners = p.AppendCorners(s.corners)
		s.polygons = append(s.polygons, s.corners[start:])
	}
	return s.polygons[first:]
}

var bitmaps = sync.Pool{New: func() any { return bitmap.New(tangram.ImageSide) }}

// RasterIoU returns the IoU as the papers measure it: both unions are sampled
// at the pixel centres of the 512 x 512 canvas, and each is dilated with a
// square kernel whose radius is dilate pixels.
func RasterIoU(truth, answer []tangram.Piece, dilate int) float64 {
	sample := func(pieces []tangram.Piece) *bitmap.Bitmap {
		b := bitmaps.Get().(*bitmap.Bitmap)
		b.Clear()
		b.Fill(tangram.Region(pieces), tangram.Side)
		b.Dilate(dilate)
		return b
	}

	want, got := sample(truth), sample(answer)
	defer bitmaps.Put(want)
	defer bitmaps.Put(got)
	return bitmap.IoU(want, got)
}

// Decimals writes an IoU to three places. It rounds down, so that a value under a threshold never reads as reaching it.
func Decimals(v float64) string { return fmt.Sprintf("%.3f", math.Floor(v*1000+1e-4)/1000) }
