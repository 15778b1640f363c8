package formats_test

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/tangram"
)

const (
	// cuts parts the square of side 40 as the constant seven does.
	cuts  = `M0 0 30 30M40 0 0 40M40 20 20 40M30 10 40 20M10 30 30 30`
	frame = `<rect width="40" height="40"/>`

	plainCat = `<polygon points="213.47,249.93 121.5,341.9 121.5,157.96"/>
		<polygon points="213.47,380 83.4,380 213.47,249.93"/><polygon points="56.46,222.99 121.5,157.96 121.5,288.03"/>
		<polygon points="121.5,65.99 75.51,111.97 75.51,20"/><polygon points="121.5,65.99 167.48,20 167.48,111.97"/>
		<polygon points="121.5,65.99 167.48,111.97 121.5,157.96 75.51,111.97"/>
		<polygon points="343.54,314.97 278.5,314.97 213.47,380 278.5,380"/>`
)

func hasDrawingFlag(f formats.Figure) bool {
	return slices.ContainsFunc(f.Check().Flags, func(flag fit.Flag) bool { return flag.Kind() == "drawing" })
}

func TestVectorFilesThatWereMisread(t *testing.T) {
	read := func(name string) formats.Figure {
		figures, err := formats.Read(filepath.Join("testdata", "faults", name))
		if err != nil || len(figures) != 1 {
			t.Fatalf("%s: %d figures, %v", name, len(figures), err)
		}
		return figures[0]
	}
	cat := decodeOne(t, "cat", svg(plainCat)).Pieces

	for name, want := range map[string][]tangram.Piece{
		"origin-attr.svg": cat, "clip-silhouette.svg": cat, "clip-gradient.svg": cat, "shadow.svg": cat,
		"coco-emptyseg.json": cat, "coco-flat.json": cat, "lm-rotation.json": cat, "lines-on-square.svg": reference(t),
	} {
		checkPieces(t, name, read(name), want, 0.995)
	}
	for _, name := range []string{"translate-x.svg", "dangling-use.svg"} {
		if !slices.Equal(read(name).Pieces, read("plain.svg").Pieces) {
			t.Errorf("%s is not the plain figure", name)
		}
	}
	for _, name := range []string{"dangling-use.svg", "shadow.svg", "coco-emptyseg.json"} {
		if notes := read(name).Notes; len(notes) != 1 {
			t.Errorf("%s has the notes %q", name, notes)
		}
	}
	if name := read("coco-flat.json").Name; name != "cat" {
		t.Errorf("the picture cat.png gives the name %q", name)
	}
}

// placings are ways to draw the large triangle (0,0) (40,0) (20,20).
var placings = []string{
	`<path d="M0 20H40L20 0z" style="transform-box:fill-box;transform-origin:center;transform:rotate(.5turn)"/>`,
	`<g style="transform-box:fill-box;transform-origin:bottom left;transform:scaleY(-1)">
		<g transform="translate(0 -20)"><path d="M0 20H40L20 0z"/></g></g>`,
	`<path d="M100 100H60L80 80z" transform="rotate(180)" transform-origin="50% 50%"/>`,
	`<path d="M-40 0H0L-20 20z" style="transform-box:fill-box;transform:translateX(100%)"/>`,
	`<path d="M-10 0H10L0 10z" style="scale:2;translate:20px;rotate:400grad"/>`,
	`<path d="M0-5H40L20 15z" transform="scale(9)" style="transform:translate3d(0,5px,0)"/>`,
	`<style>#t{transform:none!important}</style><path id="t" d="M0 0H40L20 20z" style="transform:scale(3)"/>`,
	`<path d="M0 0H40L0 20z" style="transform:skew(45deg)"/>`,
	`<clipPath id="A" clipPathUnits="objectBoundingBox"><path d="M0 0H1L.5 1z"/></clipPath>
		<rect width="40" height="20" style="clip-path:url('#A')"/>`,
	`<clipPath id="a"><rect x="-9" width="99" height="50"/></clipPath>
		<path d="M-9-9H49L20 20z" clip-path="url(#a)"/>`,
	`<clipPath id="a" transform="scale(2)"><path d="M-5 0H15L5 10z" fill="none"/></clipPath>
		<g transform="translate(10)" clip-path="url(#a)"><circle r="90"/></g>`,
	`<mask id="m"><path d="M0 0H40L20 20z" fill="#FFF"/></mask><image width="40" height="20" mask="url(#m)"/>`,
	`<mask id="m"><rect width="40" height="20" fill="white"/><path d="M0 0 20 20H0z"/><path d="M40 0 20 20H40z"/>
		</mask><rect width="40" height="20" mask="url(#m)"/>`,
	`<rect width="40" height="20" style="clip-path:polygon(0 0, 100% 0, 50% 100%)"/>`,
	`<svg width="40" height="20"><path d="M-9-9H49L20 20z"/></svg>`,
	`<clipPath id="a"><rect width="40" height="40"/></clipPath>
		<g clip-path="url(#a)">` + large + `<path d="M50 0H90L70 20z"/></g>`,
	`<switch><path systemLanguage="fr" d="M50 0H90L70 20z"/>` + large + `<path d="M50 0H90L70 20z"/></switch>`,
}

func TestSVGIsPlacedAndClippedAsInABrowser(t *testing.T) {
	for _, body := range placings {
		checkPieces(t, body, decodeOne(t, body, svg(five+square+body)), reference(t), 0.995)
	}
}

func TestWhatABrowserSkipsIsSkippedWithANote(t *testing.T) {
	for _, body := range []string{
		`<path d="M0 0H40L20 20zM5 NaN"/>`,
		`<path d="M0 0H40L20 20 7"/>`,
		`<polygon points="0,0 40,0 20,20 7"/>`,
		`<polygon points="0,0 40,0 20,20" transform="spin(4)"/>`,
		`<polygon points="0,0 40,0 20,20" clip-path="url(#gone)"/>`,
		`<g id="a"><use href="#a"/></g>` + large,
		`<rect x="90" y="40" width="-14" height="-14"/>` + large,
		`<rect width="wide" height="14"/>` + large,
	} {
		f := decodeOne(t, body, svg(five+square+body))
		checkPieces(t, body, f, reference(t), 0.995)
		if len(f.Notes) != 1 {
			t.Errorf("%s has the notes %q", body, f.Notes)
		}
	}
}

func TestWhatIsNotAppliedRaisesAFlag(t *testing.T) {
	for _, wrapper := range []string{
		`<g style="transform:translate(calc(1px + 2%))">`,
		`<g style="transform:rotateY(40deg)">`,
		`<g style="transform:rotate(40)">`,
		`<g style="transform:scale(2);transform-origin:var(--o)">`,
		`<g style="offset-path:path('M0 0H9')">`,
		`<g style="clip-path:circle(40%)">`,
		`<g><animateTransform attributeName="transform" type="rotate" to="90"/>`,
		`<g><use href="other.svg#a"/>`,
		`<style>@media (min-width:1px){g{transform:scale(2)}}</style><g>`,
		`<style>svg{ .m{transform:translate(-100px,0)}}</style><g class="m">`,
		`<style>g{stroke:red; &amp; > polygon{fill:red;rotate:9deg} stroke:blue}</style><g>`,
		`<style>@layer a{@media screen{svg{g{scale:2}}}}</style><g>`,
		`<style>@media screen, print{g{scale:2}}</style><g>`,
		`<style>@layer a{path{d:path("M0 0H9V9z")}}</style><g>`,
		`<filter id="f"><feOffset dx="9"/></filter><g filter="url(#f)">`,
		`<clipPath id="c"><text>A</text></clipPath><g clip-path="url(#c)">`,
	} {
		for _, rest := range []string{large + `</g>` + five + square, frame + `</g>`} {
			if f := decodeOne(t, wrapper, svg(wrapper+rest)); !hasDrawingFlag(f) {
				t.Errorf("%s has the flags %v", wrapper+rest, f.Check().Flags)
			}
		}
	}
}

func TestADoubtfulDrawingIsNoTruth(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.svg")
	writeFile(t, path, []byte(svg(`<g style="transform:rotateY(40deg)">`+seven+`</g>`)))
	if _, err := formats.ReadTruth(path); err == nil || !strings.Contains(err.Error(), "rotatey") {
		t.Errorf("got %v", err)
	}
}

func TestShadowsAreLeftOut(t *testing.T) {
	for _, body := range []string{
		`<use href="#a" x="1" y="2" fill="grey"/><g id="a">` + seven + `</g>`,
		strings.ReplaceAll(seven, "<polygon", `<polygon transform="translate(-3 1)"`) + seven,
		`<filter id="f"><feOffset dx="2"/><feMerge/></filter><g filter="url(#f)">` + seven + `</g>`,
	} {
		checkPieces(t, body, decodeOne(t, body, svg(body)), reference(t), 0.995)
	}

	var turned strings.Builder
	for i, piece := range strings.Split(seven, "<polygon")[1:] {
		fmt.Fprintf(&turned, `<polygon transform="translate(%g 1)"%s<polygon%[2]s`, float64(i)/2-1, piece)
	}
	checkPieces(t, "turned", decodeOne(t, "turned", svg(turned.String())), reference(t), 0.995)

	f := decodeOne(t, "outline", svg(`<rect x="2" y="2" width="40" height="40" opacity=".2"/>`+frame))
	if !f.Source.Solved || !f.Check().Exact {
		t.Errorf("a square with a shadow gives %+v", f.Check())
	}
}

func TestCutLinesGiveThePieces(t *testing.T) {
	for _, body := range []string{
		`<path fill="none" stroke="red" d="M0 0H40V40H0z` + cuts + `"/>`,
		`<path fill="none" stroke="red" d="M-1 0H41M40-1V41M41 40H-1M0 41V-1` + cuts + `"/>`,
		`<rect x="-9" y="-9" width="99" height="99" fill="white"/>` + frame + `<path stroke="red" d="` + cuts + `"/>`,
		frame + `<path stroke="red" d="M40 20 20 40M30 10 40 20M10 30 30 30"/>
			<g stroke="red"><polyline points="0,0 20,20 30,30"/><polyline points="40,0 20,20 0,40"/></g>`,
		frame + `<g stroke="red"><line x2="29.9" y2="29.9"/><line x1="40" y2="40"/>
			<polyline fill="none" points="30,10 40,20 20,40"/><line x1="10.1" y1="30" x2="30" y2="30"/></g>`,
	} {
		f := decodeOne(t, body, svg(body))
		checkPieces(t, body, f, reference(t), 0.985)
		if f.Source.Solved {
			t.Errorf("%s was solved", body)
		}
	}

	hint := decodeOne(t, "hint", svg(frame+`<path stroke="red" d="M0 0 30 30M40 0 0 40"/>`))
	if !hint.Source.Solved || !hasDrawingFlag(hint) {
		t.Errorf("too few lines give %+v", hint.Check())
	}
}

func TestAHoleIsNoPiece(t *testing.T) {
	// The square piece is moved from its place to the outside.
	const moved = `<polygon points="40,20 50,10 60,20 50,30"/>`
	const gap = `M20 20 30 10 40 20 30 30z`
	want := decodeOne(t, "plain", svg(five+large+moved))
	outlined := svg(five + large + moved + `<path fill="none" stroke="red" d="` + gap + `"/>`)
	checkPieces(t, "outlined", decodeOne(t, "outlined", outlined), want.Pieces, 0.995)

	// A small triangle and the square are missing from a convex outline.
	f := decodeOne(t, "holes", svg(`<path fill-rule="evenodd" d="M0 0H40V40H0zM3 3H13V13H3zM20 20H30L20 30z"/>`))
	if !f.Source.Solved || len(f.Pieces) != 7 {
		t.Errorf("the holes give %d pieces", len(f.Pieces))
	}
}

func star(corners int) string {
	var points strings.Builder
	for i := range corners {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		radius := float64(9999 - i%2*5000)
		fmt.Fprintf(&points, "%.0f,%.0f ", radius*x, radius*y)
	}
	return points.String()
}

func TestAStarOfManyCornersIsRefused(t *testing.T) {
	_, err := formats.Decode("star", []byte(svg(`<polygon points="`+star(190_000)+`"/>`)))
	if err == nil || !strings.Contains(err.Error(), "thousands of corners") {
		t.Errorf("got %v", err)
	}
}

func FuzzSVGGeometry(f *testing.F) {
	for _, body := range placings {
		f.Add(body)
	}
	f.Add(`<path fill="none" stroke="red" d="M0 0H40V40H0z` + cuts + `"/>`)
	f.Add(`<use href="#a" x="1" opacity=".5"/><g id="a">` + large + `</g>`)

	f.Fuzz(func(t *testing.T, body string) {
		figures, _ := formats.Decode("f", []byte(svg(five+body)))
		for _, figure := range figures {
			if _, err := json.Marshal([]any{figure.Figure, figure.Check()}); err != nil {
				t.Fatal(err)
			}
		}
	})
}
