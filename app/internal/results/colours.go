package results

import (
	"fmt"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers"
)

// Colour is a respondent's, written as "#rrggbb".
type Colour string

// NamedColour is one of the colours that are offered.
type NamedColour struct {
	Name   string
	Colour Colour
}

const (
	peopleColour Colour = "#0a668b"
	// BaselineColour is the grey that every baseline has until another is chosen for it.
	BaselineColour Colour = "#7b828e"
)

// modelColours are given in turn. With the two above they stay apart under each kind of colour blindness,
// can be seen on light and dark grounds, and are far from the pieces' hues.
var modelColours = []NamedColour{
	{"blue", "#4947fa"}, {"red", "#f34910"}, {"purple", "#9223bd"}, {"olive", "#659d24"},
	{"crimson", "#af2c56"}, {"lavender", "#b179d5"}, {"brown", "#8a4b28"},
}

// Colours returns those that are offered.
func Colours() []NamedColour {
	return append([]NamedColour{{"teal", peopleColour}, {"grey", BaselineColour}}, modelColours...)
}

func takesModelColour(who answers.Respondent) bool {
	return !who.IsBaseline() && !who.IsPerson() && who.Provider() != people
}

func defaultColour(who answers.Respondent, modelsBefore int) Colour {
	switch {
	case takesModelColour(who):
		return modelColours[modelsBefore%len(modelColours)].Colour
	case who.IsBaseline():
		return BaselineColour
	}
	return peopleColour
}

var hexColour = regexp.MustCompile(`^#?[0-9a-f]{6}$`)

// ParseColour takes the name of one of the Colours, six hexadecimal digits, or nothing for the default.
func ParseColour(text string) (Colour, error) {
	plain := strings.ToLower(strings.TrimSpace(text))
	if plain == "" {
		return "", nil
	}
	if hexColour.MatchString(plain) {
		return Colour("#" + strings.TrimPrefix(plain, "#")), nil
	}

	var names []string
	for _, c := range Colours() {
		if c.Name == plain {
			return c.Colour, nil
		}
		names = append(names, c.Name)
	}
	return "", fmt.Errorf("%q is not a colour: use %s, or a code such as #1f6feb", text, strings.Join(names, ", "))
}

// String returns the colour's name, or its code if it has none.
func (c Colour) String() string {
	for _, named := range Colours() {
		if named.Colour == c {
			return named.Name
		}
	}
	return string(c)
}

// NRGBA returns the colour to draw with.
func (c Colour) NRGBA() color.NRGBA {
	hex, _ := strconv.ParseUint(strings.TrimPrefix(string(c), "#"), 16, 24) // it was checked when it was chosen
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
