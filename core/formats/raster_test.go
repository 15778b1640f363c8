package formats_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func builtInPieces(t testing.TB, name string) []tangram.Piece {
	t.Helper()
	pieces, err := formats.ReadTruth("../../assets/figures/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	pieces, _ = tangram.Normalize(pieces)
	return pieces
}

// wantDrawnPieces checks that a picture was read, not solved, as the pieces that it shows.
func wantDrawnPieces(t *testing.T, name string, data []byte, want []tangram.Piece) {
	t.Helper()
	figures, err := formats.Decode(name, data)
	if err != nil || len(figures) != 1 {
		t.Errorf("%s: %d figures, %v", name, len(figures), err)
		return
	}

	f := figures[0]
	iou := score.Exact(want, f.Pieces).MeanPieceIoU
	if iou < 0.94 || f.Source.Solved || len(f.Check().Flags) > 0 {
		t.Errorf("%s: piece IoU %.3f, solved %v, flagged %v", name, iou, f.Source.Solved, f.Check().Flags)
	}
}

func samplePicture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "pictures", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSamplePicturesOfTheCat(t *testing.T) {
	for _, name := range []string{"lines-cat.png", "cat400-q75.jpg", "outlined-q75.jpg", "white-piece.png", "cat.webp"} {
		wantDrawnPieces(t, name, samplePicture(t, name), builtInPieces(t, "cat"))
	}
}

func TestCutLinesGiveTheirOwnTiling(t *testing.T) {
	f := solvedAs(t, formats.Reader{}, "a.png", samplePicture(t, "lines-only.png"))
	box := geom.Bounds(tangram.Region(f.Pieces)...)
	centres := map[tangram.Kind]geom.Point{ // in sides of the whole square
		tangram.Square:         geom.Pt(0.75, 0.5),
		tangram.Parallelogram:  geom.Pt(0.375, 0.875),
		tangram.MediumTriangle: geom.Pt(5.0/6, 5.0/6),
	}
	for _, p := range f.Pieces {
		at := p.Pos.Sub(box.Min).Mul(1 / box.Size().X)
		if want, known := centres[p.Kind]; known && at.Dist(want) > 0.01 {
			t.Errorf("the %s is at %v, want %v", p.Kind, at, want)
		}
	}
	if len(f.Pieces) != 7 || f.Source.Solved || firstFlag(f) != "" {
		t.Errorf("%d pieces, solved %v, %v", len(f.Pieces), f.Source.Solved, f.Check().Flags)
	}
}

var pieceColours = []color.NRGBA{
	{230, 25, 75, 255}, {60, 180, 75, 255}, {255, 225, 25, 255}, {67, 99, 216, 255},
	{245, 130, 49, 255}, {145, 30, 180, 255}, {70, 240, 240, 255},
}

// look is a way to draw a figure. The fills are used in turn.
type look struct {
	fills       []color.NRGBA
	paper, line color.NRGBA
	width       float64
}

// draw makes a picture 440 pixels wide, in which the canvas takes 400.
func (l look) draw(pieces []tangram.Piece) *image.NRGBA {
	img := image.NewRGBA(image.Rect(0, 0, 440, 440))
	draw.Draw(img, img.Rect, image.NewUniform(l.paper), image.Point{}, draw.Src)
	var fills, lines render.Scene
	for i, p := range pieces {
		shape := geom.Region{p.Polygon()}
		fills = append(fills, render.Scene{{Polygons: shape, Style: render.Style{Fill: l.fills[i%len(l.fills)]}}}...)
		lines = append(lines, render.Scene{{Polygons: shape, Style: render.Style{Stroke: l.line, Width: l.width}}}...)
	}
	append(fills, lines...).Draw(img, geom.Scaling(40).Then(geom.Translation(geom.Pt(20, 20))), 1)
	return imaging.Clone(img)
}

func TestPiecesInPicturesOfEveryKind(t *testing.T) {
	withWhite := append([]color.NRGBA{white}, pieceColours[1:]...)
	looks := map[string]look{
		"colours":         {fills: pieceColours, paper: white},
		"outlined":        {fills: pieceColours, paper: white, line: black, width: 2},
		"white piece":     {fills: withWhite, paper: white, line: black, width: 2},
		"thin lines":      {fills: []color.NRGBA{white}, paper: white, line: black, width: 1},
		"thick lines":     {fills: []color.NRGBA{white}, paper: white, line: black, width: 6},
		"chalk":           {fills: []color.NRGBA{black}, paper: black, line: white, width: 2},
		"white cuts":      {fills: []color.NRGBA{black}, paper: white, line: white, width: 1.5},
		"wide white cuts": {fills: []color.NRGBA{black}, paper: white, line: white, width: 5},
	}
	for _, figure := range []string{"swan", "house", "runner", "teapot"} {
		want := builtInPieces(t, figure)
		for name, l := range looks {
			img := l.draw(want)
			wantDrawnPieces(t, figure+", "+name+".bmp", encoded(t, img, imaging.BMP, 0), want)
			wantDrawnPieces(t, figure+", "+name+".jpg", encoded(t, img, imaging.JPEG, 70), want)
		}

		cutOut := look{fills: withWhite}.draw(want)
		wantDrawnPieces(t, figure+", cut out", encoded(t, cutOut, imaging.PNG, 0), want)
	}
}

func TestASquareThatFillsItsPicture(t *testing.T) {
	want := solvedAs(t, formats.Reader{}, "a.png", samplePicture(t, "lines-only.png")).Pieces
	box := geom.Bounds(tangram.Region(want)...)
	pixel := func(v float64) int { return 20 + int(math.Round(40*v)) }
	crop := image.Rect(pixel(box.Min.X), pixel(box.Min.Y), pixel(box.Max.X), pixel(box.Max.Y))

	for name, l := range map[string]look{
		"colours":  {fills: pieceColours, paper: white},
		"outlined": {fills: pieceColours, paper: white, line: black, width: 3},
		"lines":    {fills: []color.NRGBA{white}, paper: white, line: black, width: 3},
		"cuts":     {fills: []color.NRGBA{black}, paper: white, line: white, width: 2},
	} {
		img := imaging.Crop(l.draw(want), crop)
		wantDrawnPieces(t, name+".png", encoded(t, img, imaging.PNG, 0), want)
		wantDrawnPieces(t, name+".jpg", encoded(t, img, imaging.JPEG, 75), want)
	}
}

func TestASilhouetteOfTheSquareThatFillsItsPicture(t *testing.T) {
	for flag, ink := range map[string]image.Rectangle{
		"":        image.Rect(1, 1, 299, 299),
		"drawing": image.Rect(0, 0, 300, 300),
	} {
		img := painted(imaging.New(300, 300, white), black, ink)
		f := solvedAs(t, formats.Reader{}, "a.png", encoded(t, img, imaging.PNG, 0))
		region := tangram.Region(f.Pieces)
		size := geom.Bounds(region...).Size()
		if region.Area() < 0.99*size.X*size.Y || firstFlag(f) != flag {
			t.Errorf("%v: an area of %.2f in %v, flagged %v", ink, region.Area(), size, f.Check().Flags)
		}
	}
}

func TestAHoleInAPictureIsNoPiece(t *testing.T) {
	// The square, with its inner small triangle moved to the outside, so that the hole has a piece's shape.
	pieces := solvedAs(t, formats.Reader{}, "a.png", samplePicture(t, "lines-only.png")).Pieces
	box := geom.Bounds(tangram.Region(pieces)...)
	for i, p := range pieces {
		if p.Kind == tangram.SmallTriangle && p.Pos.Dist(box.Centre()) < box.Size().X/4 {
			pieces[i].Pos.Y -= box.Size().Y * 3 / 4
		}
	}
	pieces, _ = tangram.Normalize(pieces)

	outlined := look{fills: pieceColours, paper: white, line: black, width: 2}
	wantDrawnPieces(t, "outlined", encoded(t, outlined.draw(pieces), imaging.PNG, 0), pieces)
	lines := look{fills: []color.NRGBA{white}, paper: white, line: black, width: 2}
	wantDrawnPieces(t, "lines", encoded(t, lines.draw(pieces), imaging.PNG, 0), pieces)

	solid := look{fills: []color.NRGBA{black}, paper: white, line: black, width: 1}
	f := solvedAs(t, formats.Reader{}, "solid", encoded(t, solid.draw(pieces), imaging.PNG, 0))
	if iou := score.IoU(pieces, f.Pieces); iou < 0.97 {
		t.Errorf("the silhouette is matched at IoU %.3f", iou)
	}
}

func TestAnOutlineWithoutCutsIsSolved(t *testing.T) {
	for _, name := range []string{"house", "swan", "cat"} {
		want := builtInPieces(t, name)
		img := look{fills: []color.NRGBA{black}, paper: white, line: black, width: 4}.draw(want)
		inside := look{fills: []color.NRGBA{white}, line: white, width: 1}.draw(want)
		img = imaging.Overlay(img, inside, image.Point{}, 1)

		f := solvedAs(t, formats.Reader{}, name, encoded(t, img, imaging.PNG, 0))
		if iou := score.IoU(want, f.Pieces); iou < 0.95 || !f.Source.Solved {
			t.Errorf("%s: IoU %.3f, solved %v", name, iou, f.Source.Solved)
		}
	}
}

func wantSheet(t *testing.T, name string, data []byte, figures []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	writeFile(t, path, data)
	read, err := formats.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	var solved []formats.Figure
	for f, err := range (formats.Reader{}).Solve(t.Context(), path) {
		if err != nil {
			t.Fatal(err)
		}
		solved = append(solved, f)
	}
	if len(read) != len(figures) || len(solved) != len(figures) {
		t.Errorf("%s: %d figures read and %d solved", name, len(read), len(solved))
		return
	}

	for i, f := range slices.Concat(read, solved) {
		want := figures[i%len(figures)]
		if iou := score.IoU(builtInPieces(t, want), f.Pieces); iou < 0.95 {
			t.Errorf("%s is the %s at IoU %.3f", f.Name, want, iou)
		}
	}
}

func TestASheetIsSplitIntoItsFigures(t *testing.T) {
	six := []string{"cat", "swan", "house", "rabbit", "sailboat", "dog"}
	wantSheet(t, "six.png", samplePicture(t, "sheet-six.png"), six)

	for file, names := range map[string][]string{
		"two.png":  {"candle", "fish"},
		"four.jpg": {"square", "runner", "teapot", "camel"},
	} {
		sheet := imaging.New(880, 880, white)
		for i, name := range names {
			ink := pieceColours[i*3%7]
			img := look{fills: []color.NRGBA{ink}, paper: white, line: ink, width: 1}.draw(builtInPieces(t, name))
			sheet = imaging.Paste(sheet, img, image.Pt(i%2*440, i/2*440))
		}
		format, _ := imaging.FormatFromFilename(file)
		wantSheet(t, file, encoded(t, sheet, format, 80), names)
	}
}

func TestACutOutIsReadAsOnWhite(t *testing.T) {
	figures, err := formats.Read(corpus.Path(t, "wild", "silhouette-cut-out.png"))
	if err != nil || len(figures) != 1 {
		t.Fatal(len(figures), err)
	}
	if report := figures[0].Check(); len(figures[0].Pieces) != 7 || report.IoU < 0.945 {
		t.Errorf("got %+v", report)
	}
}

func TestShadedPicturesAreRefused(t *testing.T) {
	for name, shade := range map[string]func(x, y float64) float64{
		"a lit ball":       func(x, y float64) float64 { return max(0, 1-math.Hypot(x-0.5, y-0.5)*3) },
		"a hill under sky": func(x, y float64) float64 { return 0.3*y + 0.6*math.Floor(1.4-y+0.1*math.Sin(9*x)) },
	} {
		img := image.NewGray(image.Rect(0, 0, 300, 300))
		for i := range img.Pix {
			img.Pix[i] = uint8(240*shade(float64(i%300)/300, float64(i/300)/300)) + uint8(i*i%7)
		}
		_, err := formats.Decode("a.jpg", encoded(t, img, imaging.JPEG, 85))
		if err == nil || !strings.Contains(err.Error(), "photograph") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAVeryLongPictureIsRefused(t *testing.T) {
	for _, size := range []image.Point{{70_000, 1}, {1, 70_000}} {
		_, err := formats.Decode("a.png", encoded(t, image.NewGray(image.Rectangle{Max: size}), imaging.PNG, 0))
		if err == nil || !strings.Contains(err.Error(), "pixels a side") {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func FuzzPictureFile(f *testing.F) {
	for _, name := range []string{"lines-only.png", "cat400-q75.jpg", "sheet-six.png", "cat.webp"} {
		f.Add(samplePicture(f, name))
	}
	f.Add(pngWithExif(samplePicture(f, "lines-only.png"), exifOf(6)))
	f.Fuzz(func(t *testing.T, data []byte) {
		figures, _ := formats.Decode("a.png", data) // most are rightly refused
		for _, figure := range figures {
			if err := tangram.Validate(figure.Pieces); err != nil {
				t.Error(err)
			}
		}
	})
}

// resampledPNG draws a silhouette as other programs do: at twice the size, and then shrunk by a filter that rings.
func resampledPNG(b *testing.B, pieces []tangram.Piece) []byte {
	large := image.NewRGBA(image.Rect(0, 0, 1024, 1024))
	draw.Draw(large, large.Rect, image.White, image.Point{}, draw.Src)
	style := render.Style{Fill: black, Stroke: black, Width: 1}
	render.Scene{{Polygons: tangram.Region(pieces), Style: style}}.Draw(large, geom.Scaling(102.4), 1)

	grey := image.NewGray(image.Rect(0, 0, 512, 512))
	draw.Draw(grey, grey.Rect, imaging.Resize(large, 512, 512, imaging.Lanczos), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := imaging.Encode(&file, grey, imaging.PNG); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}

// BenchmarkResampledPictures times the whole way from a file's bytes to a figure, for each built-in figure.
func BenchmarkResampledPictures(b *testing.B) {
	paths, _ := filepath.Glob("../../assets/figures/*.json")
	files := [][]byte{samplePicture(b, "resampled.png")}
	for _, path := range paths {
		files = append(files, resampledPNG(b, builtInPieces(b, formats.Stem(path))))
	}

	// Each file's quickest run is its time on a core that nothing else is using.
	ms := slices.Repeat([]float64{math.Inf(1)}, len(files))
	for b.Loop() {
		for i, file := range files {
			start := time.Now()
			figures, err := formats.Decode("a.png", file)
			ms[i] = min(ms[i], time.Since(start).Seconds()*1000)
			if err != nil || !figures[0].Check().Exact {
				b.Errorf("file %d is not tiled: %v", i, err)
			}
		}
	}

	b.ReportMetric(ms[0], "sample-ms")
	slices.Sort(ms)
	b.ReportMetric(ms[len(ms)/2], "median-ms")
	b.ReportMetric(ms[len(ms)-1], "worst-ms")
}
