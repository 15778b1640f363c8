package formats_test

import (
	"image"
	"image/color"
	"image/draw"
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
	const (
		holed = `<path d="M0 0h3v3h-3z M1 1h1v1h-1z"/>` // a square of area 9, less a square piece's worth
		// a triangle with a backdrop, a copy and a letter
		cluttered = `<rect width="99" height="99" fill="white"/><path d="M10 10h40v40z"/>
			<path d="M10 10h40v40z" fill="none" stroke="red"/><path d="M10 70h3v4h-2z"/>`
	)
	for _, c := range []struct {
		body, pieces string
		count        int
		flag         string
	}{
		{body: `<path d="M0 0h4v4z"/>`, count: 7},
		{body: cluttered, count: 7},
		{body: `<path d="M0 0h4v4z M0 9h4v4z"/>`, count: 7},
		{body: holed, count: 7, flag: "approximate"},
		{body: `<path d="M0 0C9 0 9 9 4 9S-5 2 0 0z"/>`, count: 7, flag: "approximate"},
		{body: `<path d="M0 0h4l4 4h-4z"/>`, pieces: "1", count: 1},
		{body: `<path d="M0 0h4v4z"/>`, pieces: "1", count: 1, flag: "ambiguous"},
		{body: `<path d="M0 0h4v4z"/>`, pieces: "medium_triangle", count: 1},
		{body: `<path d="M0 0h1l1 1h-2z"/>`, pieces: "2", count: 2, flag: "ambiguous"},
		{body: `<path d="M0 0h2v2z"/><path d="M0 0v2h2z"/>`, count: 2, flag: "ambiguous"},
	} {
		sets, err := formats.ParsePieces(c.pieces)
		if err != nil {
			t.Fatal(err)
		}

		f := solvedAs(t, formats.Reader{Pieces: sets}, "a.svg", []byte("<svg>"+c.body+"</svg>"))
		if len(f.Pieces) != c.count || firstFlag(f) != c.flag {
			t.Errorf("%s as %q: %d pieces, flagged %v", c.body, c.pieces, len(f.Pieces), f.Check().Flags)
		}
	}
}

// picture draws a figure 600 pixels wide, with its outline fatter by so many pixels.
func picture(pieces []tangram.Piece, ink, paper color.NRGBA, fat float64) *image.NRGBA {
	img := image.NewRGBA(image.Rect(0, 0, 600, 680))
	draw.Draw(img, img.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	style := render.Style{Fill: ink, Stroke: ink, Width: 2 * fat}
	render.Scene{{Polygons: tangram.Region(pieces), Style: style}}.Draw(img, geom.Scaling(60), 1)
	return imaging.Clone(img)
}

func painted(img *image.NRGBA, c color.NRGBA, boxes ...image.Rectangle) *image.NRGBA {
	for _, box := range boxes {
		draw.Draw(img, box, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

func specked(img *image.NRGBA, random *rand.Rand) *image.NRGBA {
	tones := []color.NRGBA{black, white}
	for range 300 {
		x, y := random.IntN(600), random.IntN(680)
		painted(img, tones[random.IntN(len(tones))], image.Rect(x, y, x+2, y+2))
	}
	return img
}

// captioned writes a row of Ls under the figure.
func captioned(img *image.NRGBA) *image.NRGBA {
	for x := 100; x < 500; x += 40 {
		painted(img, black, image.Rect(x, 620, x+6, 660), image.Rect(x, 654, x+28, 660))
	}
	return img
}

func framed(img *image.NRGBA) *image.NRGBA {
	top, bottom := image.Rect(0, 0, 600, 4), image.Rect(0, 676, 600, 680)
	left, right := image.Rect(0, 0, 4, 680), image.Rect(596, 0, 600, 680)
	return painted(img, black, top, bottom, left, right)
}

func TestSilhouettePicturesAsPeopleHaveThem(t *testing.T) {
	generator := solver.NewGenerator(3)
	random := rand.New(rand.NewPCG(1, 1))
	for range 2 {
		truth := generator.Next("").All[0]
		plain := func() *image.NRGBA { return picture(truth, black, white, 0) }

		for name, img := range map[string]*image.NRGBA{
			"plain.png":     plain(),
			"noisy.jpg":     plain(),
			"specked.png":   specked(plain(), random),
			"captioned.png": captioned(plain()),
			"inverse.png":   picture(truth, white, black, 0),
			"pale.png":      picture(truth, color.NRGBA{R: 200, G: 220, B: 255, A: 255}, white, 0),
			"clear.png":     picture(truth, white, color.NRGBA{}, 0),
			"fat.png":       picture(truth, black, white, 2),
			"fatter.png":    picture(truth, black, white, 4),
			"seam.png":      painted(plain(), white, image.Rect(0, 300, 600, 302)),
			"framed.png":    framed(plain()),
			"small.png":     imaging.Resize(plain(), 150, 0, imaging.Box),
			"large.png":     imaging.Resize(plain(), 1800, 0, imaging.Linear),
		} {
			format, err := imaging.FormatFromFilename(name)
			if err != nil {
				t.Fatal(err)
			}

			f := solvedAs(t, formats.Reader{}, name, encoded(t, img, format, 50))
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
		if err != nil {
			t.Fatal(err)
		}
		unflagged := firstFlag(figures[0]) == ""
		if len(figures[0].Pieces) != 7 || unflagged != exact {
			t.Errorf("%s: %+v", name, figures[0].Check())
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
	reader := formats.Reader{Pieces: formats.Pieces{{tangram.Square, tangram.SmallTriangle}}}

	f.Fuzz(func(t *testing.T, pixels []byte, width, scale uint8) {
		w := 1 + int(width%16)
		h := min(len(pixels)/w, 16)
		if h == 0 {
			return
		}
		small := &image.Gray{Pix: pixels, Stride: w, Rect: image.Rect(0, 0, w, h)}
		enlarged := imaging.Resize(small, w*(1+int(scale%12)), 0, imaging.NearestNeighbor)

		figures, _ := reader.Decode("a.png", encoded(t, enlarged, imaging.PNG, 0)) // most are rightly refused
		for _, figure := range figures {
			if err := tangram.Validate(figure.Pieces); err != nil {
				t.Error(err)
			}
		}
	})
}
