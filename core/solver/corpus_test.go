package solver_test

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// outline chains a figure's boundary into rings, so that nothing of its pieces is left.
func outline(pieces []tangram.Piece) []geom.Polygon {
	var rings []geom.Polygon
	segments := tangram.Region(pieces).Boundary(0.004)
	for len(segments) > 0 {
		ring := geom.Polygon{segments[0].A, segments[0].B}
		segments = segments[1:]
		for len(segments) > 0 {
			end := ring[len(ring)-1]
			next := slices.MinFunc(segments, func(a, b geom.Segment) int {
				return cmp.Compare(a.A.Dist(end), b.A.Dist(end))
			})
			if ring[0].Dist(end) < next.A.Dist(end) {
				break
			}

			ring = append(ring, next.A, next.B)
			i := slices.Index(segments, next)
			segments = slices.Delete(segments, i, i+1)
		}
		rings = append(rings, ring)
	}
	return rings
}

func silhouette(t testing.TB, rings ...geom.Polygon) solver.Silhouette {
	t.Helper()
	target, err := solver.Rings(rings...)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func fromOutline(t testing.TB, pieces []tangram.Piece) solver.Solution {
	t.Helper()
	return solve(t, silhouette(t, outline(pieces)...))
}

func solve(t testing.TB, target solver.Silhouette) solver.Solution {
	t.Helper()
	s, err := solver.Solve(t.Context(), target, tangram.FullSet())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func turnedBy(pieces []tangram.Piece, degrees float64) []tangram.Piece {
	pieces = slices.Clone(pieces)
	for i, p := range pieces {
		pieces[i].Pos = p.Pos.Rotate(degrees)
		pieces[i].Angle += degrees
	}
	pieces, _ = tangram.Normalize(pieces)
	return pieces
}

// realFigures returns the clean KiloGram figures, every third turned by a random angle, and the gTans ones.
func realFigures(t testing.TB) map[string][]tangram.Figure {
	sets := map[string][]tangram.Figure{}
	random := rand.New(rand.NewPCG(1, 1))
	for _, row := range corpus.Lines[struct{ ID, Verdict string }](t, corpus.Path(t, "kilogram-expected.jsonl")) {
		if row.Verdict == "clean" {
			pieces, err := formats.ReadTruth(corpus.Path(t, "kilogram", row.ID+".svg"))
			if err != nil {
				t.Fatal(err)
			}
			if len(sets["KiloGram"])%3 == 0 {
				pieces = turnedBy(pieces, 360*random.Float64())
			}
			sets["KiloGram"] = append(sets["KiloGram"], tangram.Figure{Name: row.ID, Pieces: pieces})
		}
	}

	figures, err := formats.Read(corpus.Path(t, "wild", "gtans-alpha.figures"))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range figures {
		sets["gTans"] = append(sets["gTans"], tangram.Figure{Name: f.Name, Pieces: f.Pieces})
	}
	return sets
}

func fromPicture(t testing.TB, file []byte) []tangram.Piece {
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	target, err := solver.Trace(img.(*image.Gray))
	if err != nil {
		t.Fatal(err)
	}
	return solve(t, target.Scaled(geom.Point{}, tangram.Side/tangram.ImageSide)).Pieces
}

// work is the part of a trial that is timed.
type work func() []tangram.Piece

// trial is one way to come from a figure back to its pieces.
type trial struct {
	prepare func(t testing.TB, truth []tangram.Piece, random *rand.Rand) work
	// A result is right within these bounds, and the share of the figures that are must reach leastShare.
	leastIoU, mostOverlap, leastShare float64
}

var trials = map[string]trial{
	"outline": {prepare: prepareOutline, leastIoU: 0.99, mostOverlap: 0.005, leastShare: 0.99},
	"picture": {prepare: preparePicture, leastIoU: 0.96, mostOverlap: 1, leastShare: 0.97},
	"polish":  {prepare: preparePolish, leastIoU: 0.99, mostOverlap: 0.005, leastShare: 0.9},
}

func prepareOutline(t testing.TB, truth []tangram.Piece, _ *rand.Rand) work {
	return func() []tangram.Piece { return fromOutline(t, truth).Pieces }
}

func preparePicture(t testing.TB, truth []tangram.Piece, _ *rand.Rand) work {
	file := render.SilhouettePNG(tangram.Region(truth))
	return func() []tangram.Piece { return fromPicture(t, file) }
}

func preparePolish(t testing.TB, truth []tangram.Piece, random *rand.Rand) work {
	rough := slices.Clone(truth)
	for i, p := range rough {
		rough[i].Pos = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(0.3))
		rough[i].Angle += 10 * random.NormFloat64()
	}
	target := silhouette(t, outline(truth)...)
	return func() []tangram.Piece { return solver.Polish(target, rough, tangram.Pos|tangram.Angle) }
}

// measure returns the share of figures that come out right, judged against their true pieces,
// and the sorted times in milliseconds.
func measure(t testing.TB, figures []tangram.Figure, c trial) (share float64, ms []float64) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, f := range figures {
		run := c.prepare(t, f.Pieces, random)
		start := time.Now()
		pieces := run()
		ms = append(ms, time.Since(start).Seconds()*1000)

		iou := score.IoU(f.Pieces, pieces)
		overlap := tangram.Overlap(pieces)
		if iou >= c.leastIoU && overlap <= c.mostOverlap {
			share += 1 / float64(len(figures))
		} else if testing.Verbose() {
			t.Logf("%s: IoU %.4f, overlap %.4f (its own is %.4f)", f.Name, iou, overlap, tangram.Overlap(f.Pieces))
		}
	}
	slices.Sort(ms)
	return share, ms
}

func TestRealFigures(t *testing.T) {
	sets := realFigures(t)
	for name, c := range trials {
		t.Run(name, func(t *testing.T) {
			share, _ := measure(t, slices.Concat(sets["KiloGram"], sets["gTans"]), c)
			if share < c.leastShare {
				t.Errorf("%.1f%% are right, want %.0f%%", 100*share, 100*c.leastShare)
			}
		})
	}
}

func BenchmarkRealFigures(b *testing.B) {
	for set, figures := range realFigures(b) {
		for name, c := range trials {
			b.Run(set+"/"+name, func(b *testing.B) {
				for b.Loop() {
					share, ms := measure(b, figures, c)
					b.ReportMetric(100*share, "%right")
					b.ReportMetric(ms[len(ms)/2], "median-ms")
					b.ReportMetric(ms[len(ms)*99/100], "p99-ms")
				}
			})
		}
	}
}

func TestDifficultiesCutRealFiguresInThirds(t *testing.T) {
	figures := realFigures(t)["KiloGram"]
	counts := map[solver.Difficulty]int{}
	for _, f := range figures {
		counts[solver.TilingsOf(f.Pieces).Difficulty()]++
	}
	for _, d := range solver.Difficulties() {
		if counts[d] < len(figures)/4 {
			t.Errorf("got %v", counts)
		}
	}
}
