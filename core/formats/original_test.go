package formats_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// inkIoU compares what is not white in a figure's original with its pieces, at points just around the pieces.
func inkIoU(t *testing.T, name string, original []byte, f fit.Figure) float64 {
	t.Helper()
	drawn, err := formats.DrawOriginal(original, f)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}

	const step = 0.0371 // which shares no rhythm with the edges
	img := imaging.Clone(drawn.Image)
	perUnit := geom.Pt(float64(img.Rect.Dx())/drawn.Bounds.Size().X, float64(img.Rect.Dy())/drawn.Bounds.Size().Y)
	pieces := tangram.Region(f.Pieces)
	box := geom.Bounds(pieces...).Grow(0.2)

	var both, either float64
	for y := box.Min.Y; y < box.Max.Y; y += step {
		for x := box.Min.X; x < box.Max.X; x += step * 1.13 {
			at := geom.Pt(x, y).Sub(drawn.Bounds.Min)
			c := img.NRGBAAt(int(at.X*perUnit.X), int(at.Y*perUnit.Y))
			inked := c.A > 0 && min(c.R, c.G, c.B) < 225
			covered := pieces.Contains(geom.Pt(x, y))
			if inked && covered {
				both++
			}
			if inked || covered {
				either++
			}
		}
	}
	return both / either
}

// wantOnItsInk checks a figure as it was read, and again after a correction has made it be centred and scaled.
func wantOnItsInk(t *testing.T, name string, f formats.Figure, least float64) {
	t.Helper()
	if iou := inkIoU(t, name, f.Original, f.Figure); iou < least {
		t.Errorf("%s: the pieces lie on the original's ink at IoU %.3f", name, iou)
	}

	stray := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(14, 1), Size: 2}
	centred := fit.Figure{Pieces: append(slices.Clone(f.Pieces), stray), Source: f.Source}.Centred()
	if iou := inkIoU(t, name, f.Original, f.Over(centred.Source)); iou < least-0.01 {
		t.Errorf("%s: once centred, the pieces lie on the original's ink at IoU %.3f", name, iou)
	}
}

func TestPiecesLieOnTheInkOfTheirPicture(t *testing.T) {
	cat := builtInPieces(t, "cat")
	coloured := colourPicture(cat, white, 0)
	inked := look{fills: []color.NRGBA{black}, paper: white, line: black, width: 1}
	enlarged := imaging.Resize(coloured, 1300, 0, imaging.Box)
	offCentre := imaging.Paste(imaging.New(2900, 1700, white), enlarged, image.Pt(1500, 90))
	sheet := imaging.Paste(imaging.New(1000, 520, white), inked.draw(cat), image.Pt(10, 60))
	sheet = imaging.Paste(sheet, inked.draw(builtInPieces(t, "fish")), image.Pt(520, 20))

	for name, c := range map[string]struct {
		file    []byte
		figures int
	}{
		"coloured":           {encoded(t, coloured, imaging.PNG, 0), 1},
		"transparent":        {encoded(t, colourPicture(cat, color.NRGBA{}, 0), imaging.PNG, 0), 1},
		"large, off centre":  {encoded(t, offCentre, imaging.PNG, 0), 1},
		"turned by its EXIF": {jpegWithExif(encoded(t, imaging.Rotate90(offCentre), imaging.JPEG, 95), exifOf(6)), 1},
		"silhouette":         {encoded(t, inked.draw(cat), imaging.PNG, 0), 1},
		"sheet":              {encoded(t, sheet, imaging.PNG, 0), 2},
	} {
		figures, err := formats.Decode(name, c.file)
		if err != nil || len(figures) != c.figures {
			t.Fatalf("%s: %d figures, %v", name, len(figures), err)
		}
		for _, f := range figures {
			wantOnItsInk(t, name, f, 0.965)
		}
	}
}

// The ink's IoU would pass over an error of half a pixel.
func TestAPicturesPlaceIsKnownToAFractionOfAPixel(t *testing.T) {
	cat := builtInPieces(t, "cat")
	drawnAt := geom.Scaling(40).Then(geom.Translation(geom.Pt(20, 20)))
	for name, fills := range map[string][]color.NRGBA{"coloured": pieceColours, "silhouette": {black}} {
		file := encoded(t, look{fills: fills, paper: white}.draw(cat), imaging.PNG, 0)
		f := decodeOne(t, name, string(file))

		centre := tangram.Canvas().Centre()
		if off := 40 * drawnAt.Then(f.Source.Placing).Apply(centre).Dist(centre); off > 0.45 {
			t.Errorf("%s is %.2f pixels off", name, off)
		}
	}
}

func TestPiecesLieOnTheInkOfTheirDrawing(t *testing.T) {
	const turned = `<g transform="translate(-900,70), rotate(30) scale(.01)"><g transform="scale(-1 1)">`
	const aside = `<path d="M0 0H9V9z" transform="translate(-5 -5)"`
	for name, file := range map[string]string{
		"plain":       svg(plainCat),
		"transformed": svg(turned + plainCat + `</g></g>`),
		"used":        svg(`<defs><g id="a">` + plainCat + `</g></defs><use xlink:href="#a" x="30" y="-400"/>`),
		"styled":      svg(`<style>polygon{fill:#08f}</style><g fill="white">` + plainCat + `</g>`),
		"hidden":      svg(seven + aside + ` display="none"/>` + aside + ` opacity="0"/>`),
		"backdrop":    svg(`<rect x="-900" y="-900" width="4000" height="4000" fill="#fff"/>` + plainCat),
		"silhouette":  svg(`<path d="M0 0H20L40 20 20 40H0L20 20z" transform="matrix(3 0 0 3 7 9)"/>`),
		"no viewBox":  `<svg width="10cm" height="8cm">` + plainCat + `</svg>`,
	} {
		f := decodeOne(t, name, file)
		wantOnItsInk(t, name, f, min(0.985, f.Check().IoU-0.01))
	}
}

func TestOutsideFilesLieOnTheirInk(t *testing.T) {
	paths := []string{corpus.Path(t, "wild", "colour-pieces.png"), corpus.Path(t, "wild", "silhouette-runner.png"),
		corpus.Path(t, "wild", "illustrator-elm-logo.svg"), corpus.Path(t, "kilogram", "page1-0.svg"),
		corpus.Path(t, "kilogram", "page8-11.svg")}
	for _, path := range paths {
		figures, err := formats.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		wantOnItsInk(t, path, figures[0], 0.9)
	}
}

func TestAPictureBesideOrWithinAFileIsItsOriginal(t *testing.T) {
	cat := builtInPieces(t, "cat")
	picture := encoded(t, colourPicture(cat, white, 0), imaging.PNG, 0)
	type shape struct{ Points geom.Polygon }
	var labelme struct {
		Shapes    []shape
		ImageData []byte
	}
	for _, corners := range tangram.Region(cat).Transform(geom.Scaling(60)) {
		labelme.Shapes = append(labelme.Shapes, shape{corners})
	}
	beside, _ := json.Marshal(labelme)
	labelme.ImageData = picture
	within, _ := json.Marshal(labelme)
	poses, _ := json.Marshal(cat)

	for name, c := range map[string]struct {
		file, picture []byte
		extension     string
	}{
		"labelme beside":            {beside, picture, ".png"},
		"labelme beside a camera's": {beside, picture, ".PNG"},
		"labelme within":            {within, nil, ""},
		"poses":                     {poses, render.SilhouettePNG(tangram.Region(cat)), ".png"},
	} {
		stem := filepath.Join(t.TempDir(), "cat")
		writeFile(t, stem+".json", c.file)
		if c.picture != nil {
			writeFile(t, stem+c.extension, c.picture)
		}
		figures, err := formats.Read(stem + ".json")
		if err != nil {
			t.Fatal(err)
		}
		wantOnItsInk(t, name, figures[0], 0.965)
	}
}

func TestADrawingIsShownTrulyOrNotAtAll(t *testing.T) {
	for _, body := range placings {
		f := decodeOne(t, body, svg(five+square+body))
		if _, err := formats.DrawOriginal(f.Original, f.Figure); err == nil {
			wantOnItsInk(t, body, f, 0.98)
		}
	}

	for body, want := range map[string]string{
		`<clipPath id="a">` + frame + `</clipPath><g clip-path="url(#a)">` + seven + `</g>`: "clipping",
		seven + `<circle r="1e9"/>`:                      "too much detail",
		seven + strings.Repeat(`<circle r=".1"/>`, 6000): "too much detail",
	} {
		f := decodeOne(t, "a.svg", svg(body))
		if _, err := formats.DrawOriginal(f.Original, f.Figure); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", body, err, want)
		}
	}

	f := decodeOne(t, "a.svg", svg(`<g fill="url(#shine)">`+seven+`</g><text>A square</text>`))
	drawn, err := formats.DrawOriginal(f.Original, f.Figure)
	if err != nil || !slices.Equal(drawn.LeftOut, []string{"gradients and patterns", "text"}) {
		t.Errorf("left out %q, %v", drawn.LeftOut, err)
	}
}

func TestTheOriginalShowsWhatTheReaderPassedOver(t *testing.T) {
	f := decodeOne(t, "a.svg", svg(seven+`<circle cx="10" cy="20" r="2" fill="red" fill-opacity="0.5"/>`))
	drawn, err := formats.DrawOriginal(f.Original, f.Figure)
	if err != nil {
		t.Fatal(err)
	}

	at := f.Source.Placing.Apply(geom.Pt(10, 20)).Mul(float64(drawn.Image.Bounds().Dx()) / tangram.Side)
	if c := imaging.Clone(drawn.Image).NRGBAAt(int(at.X), int(at.Y)); c.R < 120 || c.R > 135 || c.G > 0 {
		t.Errorf("half red over black is %v", c)
	}
}

func TestAPictureToAnnotateByHand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.jpg")
	writeFile(t, path, jpegWithExif(encoded(t, imaging.New(400, 200, black), imaging.JPEG, 90), exifOf(6)))
	f, err := formats.ByHand(path)
	if err != nil {
		t.Fatal(err)
	}

	drawn, err := formats.DrawOriginal(f.Original, f.Figure)
	if upright := (geom.Rect{Min: geom.Pt(2.5, 0), Max: geom.Pt(7.5, 10)}); err != nil || drawn.Bounds != upright {
		t.Errorf("the picture lies at %v, %v", drawn.Bounds, err)
	}
	report := f.Check()
	if len(report.Flags) != 1 || report.Flags[0].Kind() != "hand" || report.Measured || report.Worst() != 0 {
		t.Errorf("got %+v", report)
	}

	for content, want := range map[string]string{svg(seven): "is not a PNG", "\x89PNG\r\n": "damaged"} {
		writeFile(t, path, []byte(content))
		if _, err := formats.ByHand(path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDrawOriginal(f *testing.F) {
	for _, body := range placings {
		f.Add([]byte(svg(body)))
	}
	shadow, _ := os.ReadFile(filepath.Join("testdata", "faults", "shadow.svg"))
	f.Add(shadow)

	f.Fuzz(func(t *testing.T, file []byte) {
		drawn, err := formats.DrawOriginal(file, fit.Figure{Source: fit.Source{Placing: geom.Scaling(0.2)}})
		if err == nil && drawn.Image.Bounds().Empty() {
			t.Error("the image is empty")
		}
	})
}
