package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

const separators = ", \t\r\n"

var leadingNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// parseNumbers reads a list in which commas and spaces are optional, as in "1-2.5.5".
// With an error it returns those before the fault.
func parseNumbers(list string) ([]float64, error) {
	var values []float64
	for {
		list = strings.TrimLeft(list, separators)
		if list == "" {
			return values, nil
		}

		digits := leadingNumber.FindString(list[:min(len(list), 100)])
		v, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return values, fmt.Errorf("%.20q is not a number", list)
		}
		values = append(values, v)
		list = list[len(digits):]
	}
}

var pixelsPer = map[string]float64{
	"": 1, "px": 1,
	"in": 96, "pt": 96.0 / 72, "pc": 16,
	"cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6,
	"em": 16, "ex": 8,
}

// lengths reads a horizontal and a vertical attribute, with their units. One that is missing or faulty is 0.
func (t *svgTree) lengths(n *html.Node, xName, yName string, viewport geom.Point) geom.Point {
	for _, name := range []string{xName, yName} {
		text := cmp.Or(attr(n, name), "0")
		if _, ok := parseLength(text, 1); ok || text == "auto" {
			continue
		}

		if beyondTheReader.MatchString(text) {
			t.doubtAt(n, "%s: %.20q was not applied", name, text)
		} else {
			t.noteAt(n, "%s: %.20q is not a length, so it was ignored", name, text)
		}
	}
	return lengthsOrZero(n, xName, yName, viewport)
}

// lengthsOrZero is lengths for attributes that may hold a word, such as "auto".
func lengthsOrZero(n *html.Node, xName, yName string, viewport geom.Point) geom.Point {
	x, _ := parseLength(attr(n, xName), viewport.X)
	y, _ := parseLength(attr(n, yName), viewport.Y)
	return geom.Pt(x, y)
}

// parseLength reads a length, or returns 0 and false. A percentage is of the whole.
func parseLength(text string, whole float64) (float64, bool) {
	digits := leadingNumber.FindString(text)
	unit := strings.ToLower(text[len(digits):])

	scale, known := pixelsPer[unit]
	if unit == "%" {
		scale, known = whole/100, true
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil || !known {
		return 0, false
	}
	return v * scale, true
}
