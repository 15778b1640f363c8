package formats_test

import (
	"bytes"
	"encoding/binary"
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

	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// The seven pieces of a square of side 40. The tests draw one large triangle and the square in many ways.
const (
	five = `<polygon points="0,0 20,20 0,40"/><polygon points="40,40 20,40 40,20"/>` +
		`<polygon points="40,0 40,20 30,10"/><polygon points="20,20 30,30 10,30"/>` +
		`<polygon points="0,40 10,30 30,30 20,40"/>`
	large  = `<polygon points="0,0 40,0 20,20"/>`
	square = `<polygon points="20,20 30,10 40,20 30,30"/>`
	seven  = five + large + square
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

func svg(body string) string {
	const namespaces = `xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`
	return `<svg ` + namespaces + ` viewBox="0 0 100 100">` + body + `</svg>`
}

func decodeOne(t *testing.T, name, content string) formats.Figure {
	t.Helper()
	figures, err := formats.Decode(name, []byte(content))
	if err != nil || len(figures) != 1 {
		t.Fatalf("%s: %d figures, %v", name, len(figures), err)
	}
	return figures[0]
}

func encoded(t *testing.T, img image.Image, format imaging.Format, jpegQuality int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := imaging.Encode(&file, img, format, imaging.JPEGQuality(jpegQuality)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// firstFlag returns the kind of a figure's first flag, or "" if it has none.
func firstFlag(f formats.Figure) string {
	flags := f.Check().Flags
	if len(flags) == 0 {
		return ""
	}
	return flags[0].Kind()
}

func reference(t *testing.T) []tangram.Piece { return decodeOne(t, "plain.svg", svg(seven)).Pieces }

// checkPieces asks for a mean IoU. A figure that is held to more than 0.98 must have no flags either.
func checkPieces(t *testing.T, name string, got formats.Figure, want []tangram.Piece, minIoU float64) {
	t.Helper()
	iou := score.Exact(want, got.Pieces).MeanPieceIoU
	flags := got.Check().Flags
	if iou < minIoU || len(got.Pieces) != len(want) || minIoU > 0.98 && len(flags) > 0 {
		t.Errorf("%s: mean IoU %v, %d pieces, flags %v", name, iou, len(got.Pieces), flags)
	}
}

func TestSVGAsEditorsSaveIt(t *testing.T) {
	want := reference(t)
	top := tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(5, 2), Angle: 225, Size: 3.1819805153}
	if want[5] != top {
		t.Fatalf("the plain file gives %+v", want[5])
	}

	const stray = `points="50,0 90,0 70,20"`
	for _, c := range []struct{ name, content string }{
		{"relative path", svg(five + square + `<path d="m0,0h40l-20 20z"/>`)},
		{"subpaths", svg(five + `<path d="M0 0H40L20 20Zm20 20 10-10 10 10-10 10z"/>`)},
		{"redundant vertices", svg(five + square +
			`<path d="M0 0 0 0 10 0 25 .001C30 0 35 0 40 0L20 20 10 10 0 0"/>`)},
		{"rounded corner", svg(five + large + `<path d="M20.5 19.5 30 10 40 20 30 30 20.5 20.5Q20 20 20.5 19.5z"/>`)},
		{"arc at a corner", svg(five + large +
			`<path d="M20.5 19.5 30 10 40 20 30 30 20.5 20.5A.7 .7 0 0 1 20.5 19.5z"/>`)},
		{"polyline", svg(five + square + `<polyline fill="none" stroke="red" points="0,0 40,0 20,20 0,0"/>`)},
		{"rect with units", svg(five + large + `<g transform="translate(30,10)">
			<rect width="3.74177mm" height="14.142136%" transform="rotate(45)"/></g>`)},
		{"nested transforms", svg(five + square + `<g transform="scale(-2 2)">
			<g transform="matrix(-1 0 0 1 0 0),rotate(180 10 5) skewX(0)">
			<polygon points="0,10 20,10 10,0"/></g></g>`)},
		{"use", svg(`<defs><path id="t" d="M-5 0H35L15 20z"/></defs>` + five + square +
			`<use xlink:href="#t" x="5"/>`)},
		{"symbol", svg(`<symbol id="t" viewBox="0 0 2 1"><path d="M0 0H2L1 1z"/></symbol>` + five + square +
			`<use href="#t" width="40" height="20"/>`)},
		{"hidden things", svg(`<style>/* x */ .st0,.st9{display:none} g.off > polygon{visibility:hidden}
			@media print{polygon{display:none}}</style>` + seven + `
			<polygon class="a st0" ` + stray + `/>
			<g class="off"><polygon ` + stray + `/></g>
			<g style="display: none"><polygon ` + stray + `/></g>
			<polygon opacity="0" ` + stray + `/>
			<polygon fill="none" ` + stray + `/>
			<clipPath><polygon ` + stray + `/></clipPath>`)},
		{"background and outline", svg(`<rect width="100%" height="100%"/>` + seven + `
			<rect width="40" height="40" fill="none" stroke="red"/>
			<path d="M0 0 40 40 40 0" fill="none" stroke="red"/>`)},
		{"strokes apart", svg(seven + strings.ReplaceAll(seven, "<polygon", `<polygon fill="none" stroke="red"`))},
		{"lettering", svg(seven + `<text>cat</text><circle r="8"/>
			<rect x="50" width="1" height="1"/><rect x="54" width="1" height="9"/>
			<path d="M60 9 64 0 68 9 66 9 64 5 62 9z"/>`)},
		{"Illustrator's entities", `<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
			<svg xmlns="&ns_svg;"><switch><foreignObject/><g>` + seven + `</g></switch></svg>`},
		{"UTF-16", string(inUTF16(binary.LittleEndian, "\ufeff"+`<?xml version="1.0" encoding="UTF-16"?>`+svg(seven)))},
	} {
		checkPieces(t, c.name, decodeOne(t, c.name, c.content), want, 0.995)
	}
}

func TestFlags(t *testing.T) {
	for want, body := range map[string]string{
		"":          large + square,
		"set":       five + large,
		"overlap":   five + large + `<g transform="translate(-2)">` + square + `</g>`,
		"fit":       five + large + `<polygon points="20,20 30,10 38,20 30,30"/>`,
		"ambiguous": large + `<polygon points="0,0 20,20 0,40"/>`,
	} {
		if f := decodeOne(t, want, svg(body)); firstFlag(f) != want {
			t.Errorf("want %q, got %v", want, f.Check().Flags)
		}
	}
}

func TestSeveralSetsInAFile(t *testing.T) {
	ungrouped := func(transform string) string {
		return strings.ReplaceAll(seven, "<polygon", `<polygon transform="`+transform+`"`)
	}
	for name, body := range map[string]string{
		"apart":           seven + ungrouped("translate(60)"),
		"of two sizes":    seven + ungrouped("translate(60) scale(1.41421)"),
		"touching groups": "<g>" + seven + `</g><g transform="translate(40)">` + seven + "</g>",
	} {
		figures, err := formats.Decode("dir/sheet.svg", []byte(svg(body)))
		if err != nil || len(figures) != 2 || figures[1].Name != "sheet#2" {
			t.Fatalf("%s: %+v, %v", name, figures, err)
		}
		checkPieces(t, name, figures[0], reference(t), 0.999)
		checkPieces(t, name, figures[1], reference(t), 0.999)
	}
}

func TestPoseFiles(t *testing.T) {
	want := tangram.Piece{Kind: tangram.SmallTriangle, Pos: geom.Pt(2, 3), Angle: 90, Size: 1.5}
	const bare = `{"type":"small_triangle","pos":[2,3],"angle":90,"size":1.5}`
	for _, content := range []string{
		bare,
		"[" + bare + "]",
		"\ufeff" + `{"note":1,"tags":7,"pieces":[` + bare + "]}\r\n",
		`{"figures":[{"pieces":[` + bare + `]}]}`,
		`{"type":"Small Triangle","pos":{"x":2,"y":"3"},"angle":0,"scale":"1.5","flip":true}`,
	} {
		if got := decodeOne(t, "p.json", content).Pieces; !slices.Equal(got, []tangram.Piece{want}) {
			t.Errorf("%s gives %+v", content, got)
		}
	}

	got := decodeOne(t, "p.json", `{"type":"square","pos":[256,100],"angle":0,"size":80}`).Pieces[0]
	if got.Pos != geom.Pt(5, 5) || got.Size != 9 {
		t.Errorf("a pose in pixels gives %+v", got)
	}
}

func TestLabelledPolygons(t *testing.T) {
	want := reference(t)
	var shapes, annotations []string
	for _, p := range tangram.Region(want).Transform(geom.Scaling(50)) {
		points, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		numbers := strings.NewReplacer("[", "", "]", "").Replace(string(points))
		shapes = append(shapes, fmt.Sprintf(`{"label":"square","shape_type":"polygon","points":%s}`, points))
		annotations = append(annotations, fmt.Sprintf(`{"image_id":4,"category_id":1,"segmentation":[[%s]]}`, numbers))
	}

	labelme := `{"shapes":[` + strings.Join(shapes, ",") + `,{"shape_type":"point","points":[[1,1]]}]}`
	checkPieces(t, "labelme", decodeOne(t, "l.json", labelme), want, 0.999)
	coco := `{"annotations":[` + strings.Join(annotations, ",") + `]}`
	checkPieces(t, "COCO", decodeOne(t, "c.json", coco), want, 0.999)

	lone := decodeOne(t, "l.json", `{"shapes":[{"label":"medium triangle","points":[[0,0],[9,0],[0,9]]}]}`)
	if lone.Pieces[0].Kind != tangram.MediumTriangle {
		t.Errorf("a labelled triangle is read as %v", lone.Pieces[0].Kind)
	}
}

// colourPicture draws seven pieces, each in its own colour, with outlines of a width in pixels.
func colourPicture(pieces []tangram.Piece, paper color.NRGBA, outline float64) *image.RGBA {
	fills := []color.NRGBA{
		{30, 30, 90, 255}, {220, 30, 90, 255}, {30, 220, 90, 255}, {220, 220, 90, 255},
		{30, 30, 230, 255}, {220, 30, 230, 255}, {30, 220, 230, 255},
	}
	scene := render.Scene{{Polygons: geom.Region{tangram.Canvas().Polygon()}, Style: render.Style{Fill: paper}}}
	for i, p := range pieces {
		style := render.Style{Fill: fills[i], Width: outline}
		if outline > 0 {
			style.Stroke = black
		}
		scene = append(scene, render.Layer{Polygons: geom.Region{p.Polygon()}, Style: style})
	}

	img := image.NewRGBA(image.Rect(0, 0, 600, 600))
	scene.Draw(img, geom.Scaling(60), 1)
	return img
}

func TestColourPictures(t *testing.T) {
	// the start of a JPEG file, with the EXIF orientation 6
	const turnRight = "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	want := reference(t)
	plain := colourPicture(want, white, 0)
	turnedLeft := encoded(t, imaging.Rotate90(plain), imaging.JPEG, 80)

	for name, content := range map[string][]byte{
		"plain":       encoded(t, plain, imaging.PNG, 0),
		"transparent": encoded(t, colourPicture(want, color.NRGBA{}, 0), imaging.PNG, 0),
		"outlined":    encoded(t, colourPicture(want, white, 3), imaging.PNG, 0),
		"EXIF":        append([]byte(turnRight), turnedLeft[2:]...),
	} {
		checkPieces(t, name, decodeOne(t, name, string(content)), want, 0.97)
	}
}

func TestAPoseFileIsCheckedAgainstItsPicture(t *testing.T) {
	dir := t.TempDir()
	shown := tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(4, 4), Size: 2}
	writeFile(t, filepath.Join(dir, "a.png"), render.SilhouettePNG(geom.Region{shown.Polygon()}))

	for _, c := range []struct{ angle, flags int }{{angle: 0, flags: 0}, {angle: 90, flags: 1}} {
		pose := fmt.Sprintf(`{"type":"large_triangle","pos":[4,4],"angle":%d,"scale":2}`, c.angle)
		writeFile(t, filepath.Join(dir, "a.json"), []byte(pose))

		files, errs := formats.Find(dir)
		if len(files) != 1 {
			t.Fatalf("found %v, %v", files, errs)
		}
		figures, err := formats.Read(files[0])
		if err != nil || len(figures[0].Check().Flags) != c.flags {
			t.Errorf("%s: %+v, %v", pose, figures, err)
		}
	}
}

func TestBadFilesNameThePlaceAndTheCause(t *testing.T) {
	bomb := `<g id="0"/>`
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf(`<g id="%d"><use href="#%d"/><use href="#%[2]d"/></g>`, i, i-1)
	}
	slowRule := "<style>a" + strings.Repeat(" g", 30) + "{fill:red}</style>"

	for _, c := range []struct{ content, want string }{
		{" \n", "empty"},
		{"hello", "not an SVG"},
		{svg(seven)[:200], "line 1: not valid XML: the file is cut off"},
		{"<html/>", "not <svg>"},
		{svg(""), "no closed shape"},
		{svg(bomb), "limit"},
		{svg("\n<path d=\"M0 0 NaN 4\"/>"), `line 2: <path>: d: "NaN" is not a number`},
		{svg(`<polygon points="0,0 NaN,1"/>`), "is not a number"},
		{svg(`<polygon points="0,0 1e300,0 0,1e300"/>`), "coordinate beyond"},
		{svg(`<g transform="spin(4)"/>`), "transform: cannot read"},
		{svg(`<g id="a"><use href="#a"/></g>`), "refers to itself"},
		{svg(`<use href="other.svg#a"/>`), "not an element of this file"},
		{svg(strings.Repeat("<g>", 5000)), "nesting"},
		{svg(strings.Repeat(large, 2000)), "limit"},
		{svg(`<path d="M0 0` + strings.Repeat("a9 9 0 1 1 1 1", 50_000) + `"/>`), "limit"},
		{svg(slowRule + strings.Repeat("<g>", 99) + strings.Repeat("</g>", 99)), "limit"},
		{`<!DOCTYPE svg [<!ENTITY a "aaa">]>` + svg(strings.Repeat("&a;", 30_000)), "entities"},
		{"[" + strings.Repeat("1,", 3_000_000) + "1]", "limit"},
		{`{"pieces":[],}`, "remove the comma"},
		{`{"pieces":[`, "cut off"},
		{"{\n\"pos\": [NaN, 1]}", "line 2, column 9: not valid JSON: NaN"},
		{strings.Repeat("[", 100_000), "nested too deeply"},
		{`[{"type":"square","pos":[1,2,3],"angle":0,"size":1}]`, "piece 1: pos must be two numbers"},
		{`{"type":"square","pos":[1,2],"angle":null,"size":1}`, "angle must be a number"},
		{`{"type":"square","pos":[1,2],"angle":0,"size":0}`, "size is 0"},
		{`{"type":"blob","pos":[1,2],"angle":0,"size":1}`, `unknown piece type "blob"`},
		{`{"annotations":[{"segmentation":{"counts":"x"}}]}`, "annotation 1: the segmentation must be polygons"},
		{"gTans v1.0 2\n1 1 1024\np 0 0 1 1 0\n", "cut off"},
		{"gTans v1.0 1\r1 1 1024\r\np 0 0 nan 1 0\n", "line 3"},
		{"\x89PNG\r\n\x1a\n\x00", "damaged"},
	} {
		_, err := formats.Decode("bad.file", []byte(c.content))
		if err == nil || !strings.HasPrefix(err.Error(), "bad.file: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.content, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(svg(`<style>.a{fill:none}</style><path id="a" d="M0 0h9A2 2 0 0 1 0 9z" transform="rotate(3 1 1)"/>` +
		`<use href="#a" x="1mm"/><rect width="5" height="5"/>`))
	f.Add(svg(seven))
	f.Add(`{"pieces":[{"type":"square","pos":[1,2],"angle":0,"size":1}]}`)
	f.Add(`{"shapes":[{"label":"small triangle","points":[[0,0],[9,0],[0,9]]}]}`)
	f.Add(`{"annotations":[{"segmentation":[[0,0,9,0,0,9]]}]}`)
	f.Add("gTans v1.0 1\n1 1 1\n" + strings.Repeat("p 0 0 1 1 0\n", 7))

	f.Fuzz(func(t *testing.T, content string) {
		figures, _ := formats.Decode("f", []byte(content))
		for _, figure := range figures {
			for _, p := range figure.Pieces {
				if err := p.Validate(); err != nil {
					t.Fatal(err)
				}
			}
			if _, err := json.Marshal(figure.Check()); err != nil {
				t.Fatal(err)
			}
		}
	})
}
