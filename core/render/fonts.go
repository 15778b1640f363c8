package render

import (
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
)

// em is the size at which glyphs are read, large enough that rounding does not show.
const em = 1000

// typeface is one font of a file.
type typeface struct {
	*sfnt.Font
	file []byte
}

func parseTypeface(file []byte, index int) (*typeface, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	parsed, err := collection.Font(index)
	if err != nil {
		return nil, err
	}
	return &typeface{Font: parsed, file: file}, nil
}

// glyph is how a letter is drawn. Its advance is for a size of 1.
type glyph struct {
	letter  rune
	face    *typeface
	id      sfnt.GlyphIndex
	advance float64
}

// glyph returns a box for a letter that the face lacks, or has only as a picture, and then false.
func (f *typeface) glyph(letter rune) (glyph, bool) {
	var buffer sfnt.Buffer
	id, _ := f.GlyphIndex(&buffer, letter) // 0 is the box
	if _, err := f.LoadGlyph(&buffer, id, em<<6, nil); err != nil {
		id = 0
	}

	advance, _ := f.GlyphAdvance(&buffer, id, em<<6, 0) // a broken glyph takes no room
	return glyph{letter: letter, face: f, id: id, advance: float64(advance) / 64 / em}, id != 0
}

// alphabet finds and remembers the glyphs of one weight. The program's own font is Liberation Sans, whose widths are
// those of Arial and Helvetica, so that a viewer without it still sets an SVG file's text as it was measured.
type alphabet struct {
	own    *typeface
	weight font.Weight
	ascii  [128]glyph
	others sync.Map // from rune to glyph
}

var (
	regularAlphabet = sync.OnceValue(func() *alphabet { return newAlphabet(liberationsansregular.TTF, font.WeightNormal) })
	boldAlphabet    = sync.OnceValue(func() *alphabet { return newAlphabet(liberationsansbold.TTF, font.WeightBold) })
)

func newAlphabet(file []byte, weight font.Weight) *alphabet {
	own, _ := parseTypeface(file, 0) // the font comes with the program
	a := &alphabet{own: own, weight: weight}
	for letter := range a.ascii {
		a.ascii[letter], _ = own.glyph(printable(rune(letter)))
	}
	return a
}

func (a *alphabet) glyph(letter rune) glyph {
	if int(letter) < len(a.ascii) {
		return a.ascii[letter]
	}
	if known, ok := a.others.Load(letter); ok {
		return known.(glyph)
	}

	found := a.find(printable(letter))
	a.others.Store(letter, found)
	return found
}

// find turns to the system's fonts only for a letter that the program's own lacks.
func (a *alphabet) find(letter rune) glyph {
	if isInvisible(letter) {
		return glyph{}
	}
	own, ok := a.own.glyph(letter)
	if ok {
		return own
	}

	for _, place := range systemFontsWith(letter, a.weight) {
		face := systemTypeface(place)
		if face == nil {
			continue
		}
		if found, ok := face.glyph(letter); ok {
			return found
		}
	}
	return own
}

var systemFonts = sync.OnceValue(func() []fontscan.Footprint {
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), "") // without any, such letters are boxes
	return fonts
})

// systemFontsWith returns where the fonts that have a letter are, with the most like the program's own first.
func systemFontsWith(letter rune, weight font.Weight) []fontscan.Location {
	var fonts []fontscan.Footprint
	for _, f := range systemFonts() {
		if f.Runes.Contains(letter) && f.Aspect.Style == font.StyleNormal {
			fonts = append(fonts, f)
		}
	}

	offWeight := func(f fontscan.Footprint) float64 { return math.Abs(float64(f.Aspect.Weight - weight)) }
	slices.SortStableFunc(fonts, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(familyRank(a.Family), familyRank(b.Family)), cmp.Compare(offWeight(a), offWeight(b)),
			cmp.Compare(a.Location.File, b.Location.File))
	})

	places := make([]fontscan.Location, len(fonts))
	for i, f := range fonts {
		places[i] = f.Location
	}
	return places
}

// familyRank puts families without serifs first. Names are in lower case.
func familyRank(family string) int {
	isNamed := func(word string) bool { return strings.Contains(family, word) }
	switch {
	case isNamed("mono"):
		return 2
	case slices.ContainsFunc([]string{"sans", "gothic", "hei", "pingfang", "arial", "segoe"}, isNamed):
		return 0
	}
	return 1
}

var systemTypefaces = struct {
	sync.Mutex
	read map[fontscan.Location]*typeface
}{read: map[fontscan.Location]*typeface{}}

// systemTypeface reads a font once. It returns nil for one that cannot be read.
func systemTypeface(place fontscan.Location) *typeface {
	systemTypefaces.Lock()
	defer systemTypefaces.Unlock()

	face, tried := systemTypefaces.read[place]
	if tried {
		return face
	}
	if file, err := os.ReadFile(place.File); err == nil {
		face, _ = parseTypeface(file, int(place.Index))
	}
	systemTypefaces.read[place] = face
	return face
}
