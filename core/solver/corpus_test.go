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
func outline(pieces []tangram.Piece) (rings []geom.Polygon) {
	segments := tangram.Region(pieces).Boundary(0.004)
	for len(segments) > 0 {
		ring := geom.Polygon{segments[0].A, segments[0].B}
		for segments = segments[1:]; len(segments) > 0; {
			end := ring[len(ring)-1]
			next := slices.Index(segments, slices.MinFunc(segments, func(a, b geom.Segment) int { return cmp.Compare(a.A.Dist(end), b.A.Dist(end)) }))
			if ring[0].Dist(end) < segments[next].A.Dist(end) {
				break
			}
			ring, segments = append(ring, segments[next].A, segments[next].B), slices.Delete(segments, next, next+1)
		}
		rings = append(rings, ring)
	}
	return rings
}

func fromOutline(t testing.TB, pieces []tangram.Piece) solver.Solution {
	target, err := solver.Rings(outline(pieces)...)
	return solve(t, target, err)
}

func solve(t testing.TB, target solver.Silhouette, err error) solver.Solution {
	var s solver.Solution
	if err == nil {
		s, err = solver.Solve(t.Context(), target, tangram.FullSet())
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func turnedBy(pieces []tangram.Piece, degrees float64) []tangram.Piece {
	pieces = slices.Clone(pieces)
	for i, p := range pieces {
		pieces[i].Pos, pieces[i].Angle = p.Pos.Rotate(degrees), p.Angle+degrees
	}
	pieces, _ = tangram.Normalize(pieces)
	return pieces
}

// realFigures returns the clean KiloGram figures, every third turned by a random angle, and the gTans ones.
func realFigures(t testing.TB) map[string][]tangram.Figure {
	sets, random := map[string][]tangram.Figure{}, rand.New(rand.NewPCG(1, 1))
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
	img, _ := png.Decode(bytes.NewReader(file))
	target, err := solver.Trace(img.(*image.Gray))
	return solve(t, target.Scaled(geom.Point{}, tangram.Side/tangram.ImageSide), err).Pieces
}

// trial prepares an input from a figure, and returns the work to time and the least IoU that counts.
type trial func(t testing.TB, truth []tangram.Piece, random *rand.Rand) (work func() []tangram.Piece, least float64)

var trials = map[string]struct {
	trial
	share float64
}{
	"outline": {func(t testing.TB, truth []tangram.Piece, _ *rand.Rand) (func() []tangram.Piece, float64) {
		return func() []tangram.Piece { return fromOutline(t, truth).Pieces }, 0.99
	}, 0.99},
	"picture": {func(t testing.TB, truth []tangram.Piece, _ *rand.Rand) (func() []tangram.Piece, float64) {
		file := render.SilhouettePNG(tangram.Region(truth))
		return func() []tangram.Piece { return fromPicture(t, file) }, 0.96
	}, 0.97},
	"polish": {func(_ testing.TB, truth []tangram.Piece, random *rand.Rand) (func() []tangram.Piece, float64) {
		rough := slices.Clone(truth)
		for i, p := range rough {
			rough[i].Pos, rough[i].Angle = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(0.3)), p.Angle+10*random.NormFloat64()
		}
		target, _ := solver.Rings(outline(truth)...)
		return func() []tangram.Piece { return solver.Polish(target, rough, tangram.Pos|tangram.Angle) }, 0.99
	}, 0.9},
}

// measure returns the share of figures that come out right, judged against their true pieces, and the sorted times in milliseconds.
func measure(t testing.TB, figures []tangram.Figure, prepare trial) (share float64, ms []float64) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, f := range figures {
		work, least := prepare(t, f.Pieces, random)
		start := time.Now()
		pieces := work()
		ms = append(ms, time.Since(start).Seconds()*1000)
		if iou, overlap := score.IoU(f.Pieces, pieces), tangram.Overlap(pieces); iou >= least && (overlap <= 0.005 || least < 0.99) {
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
			if share, _ := measure(t, append(sets["KiloGram"], sets["gTans"]...), c.trial); share < c.share {
				t.Errorf("%.1f%% are right, want %.0f%%", 100*share, 100*c.share)
			}
		})
	}
}

func BenchmarkRealFigures(b *testing.B) {
	for set, figures := range realFigures(b) {
		for name, c := range trials {
			b.Run(set+"/"+name, func(b *testing.B) {
				for b.Loop() {
					share, ms := measure(b, figures, c.trial)
					b.ReportMetric(100*share, "%right")
					b.ReportMetric(ms[len(ms)/2], "median-ms")
					b.ReportMetric(ms[len(ms)*99/100], "p99-ms")
				}
			})
		}
	}
}

func TestDifficultiesCutRealFiguresInThirds(t *testing.T) {
	figures, counts := realFigures(t)["KiloGram"], map[solver.Difficulty]int{}
	for _, f := range figures {
		counts[solver.TilingsOf(f.Pieces).Difficulty()]++
	}
	for _, d := range solver.Difficulties() {
		if counts[d] < len(figures)/4 {
			t.Errorf("got %v", counts)
		}
	}
}
