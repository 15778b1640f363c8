package formats_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

func solvedAs(t *testing.T, reader formats.Reader, name string, data []byte) formats.Figure {
	t.Helper()
	figures, err := reader.Decode(name, data)
	if err != nil || len(figures) != 1 {
		t.Fatalf("%s: %d figures, %v", name, len(figures), err)
	}
	return figures[0]
}

func TestOutlinesInSVG(t *testing.T) {
	const holed = "M0 0h3v3h-3z M1 1h1v1h-1z" // a square of area 9, less a square piece's worth
	for body, want := range map[string]struct {
		pieces string
		count  int
		flag   string
	}{
		`<path d="M0 0h4v4z"/>`: {"", 7, ""},
		`<rect width="99" height="99" fill="white"/><path d="M10 10h40v40z"/><path d="M10 10h40v40z" fill="none" stroke="red"/><path d="M10 70h3v4h-2z"/>`: {"", 7, ""},
		`<path d="M0 0h4v4z M0 9h4v4z"/>`:            {"", 7, ""},
		`<path d="` + holed + `"/>`:                  {"", 7, "approximate"},
		`<path d="M0 0C9 0 9 9 4 9S-5 2 0 0z"/>`:     {"", 7, "approximate"},
		`<path d="M0 0h4l4 4h-4z"/>`:                 {"1", 1, ""},
		`<path d="M0 0h4v4z" id="lone"/>`:            {"1", 1, "ambiguous"},
		`<path d="M0 0h4v4z" id="named"/>`:           {"medium_triangle", 1, ""},
		`<path d="M0 0h1l1 1h-2z" id="two"/>`:        {"2", 2, "ambiguous"},
		`<path d="M0 0h2v2z"/><path d="M0 0v2h2z"/>`: {"", 2, "ambiguous"},
	} {
		sets, _ := formats.ParsePieces(want.pieces)
		f := solvedAs(t, formats.Reader{Pieces: sets}, "a.svg", []byte("<svg>"+body+"</svg>"))
		if flags := append(f.Check().Flags, ""); len(f.Pieces) != want.count || flags[0].Kind() != want.flag {
			t.Errorf("%s: %d pieces, flagged %v", body, len(f.Pieces), flags)
		}
	}
}

// picture draws a figure 600 pixels wide, with its outline fatter by so many pixels.
func picture(pieces []tangram.Piece, ink, paper color.NRGBA, fat float64) *image.NRGBA {
	img := image.NewRGBA(image.Rect(0, 0, 600, 680))
	draw.Draw(img, img.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	render.Scene{{Polygons: tangram.Region(pieces), Style: render.Style{Fill: ink, Stroke: ink, Width: 2 * fat}}}.Draw(img, geom.Scaling(60), 1)
	return imaging.Clone(img)
}

func TestSilhouettePicturesAsPeopleHaveThem(t *testing.T) {
	black, white := color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}
	paint := func(img *image.NRGBA, c color.NRGBA, boxes ...image.Rectangle) *image.NRGBA {
		for _, box := range boxes {
			draw.Draw(img, box, image.NewUniform(c), image.Point{}, draw.Src)
		}
		return img
	}
	g, random := solver.NewGenerator(3), rand.New(rand.NewPCG(1, 1))
	for range 2 {
		truth := g.Next("").All[0]
		plain := func() *image.NRGBA { return picture(truth, black, white, 0) }
		specked, captioned := plain(), plain()
		for range 300 {
			at := image.Pt(random.IntN(600), random.IntN(680))
			paint(specked, []color.NRGBA{black, white}[random.IntN(2)], image.Rectangle{at, at.Add(image.Pt(2, 2))})
		}
		for x := 100; x < 500; x += 40 {
			paint(captioned, black, image.Rect(x, 620, x+6, 660), image.Rect(x, 654, x+28, 660))
		}
		for name, img := range map[string]*image.NRGBA{
			"plain.png": plain(), "noisy.jpg": plain(), "specked.png": specked, "captioned.png": captioned,
			"inverse.png": picture(truth, white, black, 0), "pale.png": picture(truth, color.NRGBA{200, 220, 255, 255}, white, 0),
			"clear.png": picture(truth, white, color.NRGBA{}, 0), "fat.png": picture(truth, black, white, 2), "fatter.png": picture(truth, black, white, 4),
			"seam.png":   paint(plain(), white, image.Rect(0, 300, 600, 302)),
			"framed.png": paint(plain(), black, image.Rect(0, 0, 600, 4), image.Rect(0, 676, 600, 680), image.Rect(0, 0, 4, 680), image.Rect(596, 0, 600, 680)),
			"small.png":  imaging.Resize(plain(), 150, 0, imaging.Box), "large.png": imaging.Resize(plain(), 1800, 0, imaging.Linear),
		} {
			var file bytes.Buffer
			format, _ := imaging.FormatFromFilename(name)
			if err := imaging.Encode(&file, img, format, imaging.JPEGQuality(50)); err != nil {
				t.Fatal(err)
			}
			f := solvedAs(t, formats.Reader{}, name, file.Bytes())
			if iou := score.IoU(truth, f.Pieces); iou < 0.97 || len(f.Check().Flags) > 0 {
				t.Errorf("%s: IoU %.3f, flagged %v", name, iou, f.Check().Flags)
			}
		}
	}
}

func TestWildSilhouettes(t *testing.T) {
	for name, exact := range map[string]bool{"runner": true, "seam": true, "dog-not-tangram": false} {
		path := corpus.Path(t, "wild", "silhouette-"+name+".png")
		figures, err := formats.Read(path)
		if err != nil || len(figures[0].Pieces) != 7 || (len(figures[0].Check().Flags) == 0) != exact {
			t.Errorf("%s: %v, %+v", name, err, figures[0].Check())
		}
		for f, err := range (formats.Reader{}).Solve(t.Context(), path) {
			if err != nil || f.Check().Exact != exact {
				t.Errorf("%s: %v, %+v", name, err, f.Check())
			}
		}
	}
}

func FuzzSilhouettePicture(f *testing.F) {
	f.Add([]byte("\xff\xff\xff\x00\xff\xff\x00\x00\xff\x80\x00\x00"), uint8(4), uint8(9))
	f.Fuzz(func(t *testing.T, pixels []byte, width, scale uint8) {
		w := 1 + int(width%16)
		if h := min(len(pixels)/w, 16); h > 0 {
			var file bytes.Buffer
			_ = png.Encode(&file, imaging.Resize(&image.Gray{Pix: pixels, Stride: w, Rect: image.Rect(0, 0, w, h)}, w*(1+int(scale%12)), 0, imaging.NearestNeighbor))
			figures, _ := formats.Reader{Pieces: formats.Pieces{{tangram.Square, tangram.SmallTriangle}}}.Decode("a.png", file.Bytes())
			for _, figure := range figures {
				if err := tangram.Validate(figure.Pieces); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
