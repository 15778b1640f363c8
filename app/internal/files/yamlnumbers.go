package files

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

var leadingZeros = regexp.MustCompile(`^([-+]?)0+([0-9][0-9_]*)$`)

// WithoutLeadingZeros rewrites "010" as "10" wherever T takes a number, since YAML would read it as eight.
// Where T takes a text, such as a name, it stays as it is.
func WithoutLeadingZeros[T any](text string) string {
	tree := PlacesIn(text).tree
	if checkKeyCounts(tree) != nil {
		return text
	}

	var padded []*yaml.Node
	var written []string
	for n := range nodesIn(tree) {
		if n.Kind == yaml.ScalarNode && n.Style == 0 && leadingZeros.MatchString(n.Value) {
			written = append(written, n.Value)
			n.Value = fmt.Sprint("z", len(padded)) // only a field that takes a number will refuse this
			n.Tag = "!!str"
			padded = append(padded, n)
		}
	}
	if len(padded) == 0 {
		return text
	}

	refused := refusedValues(tree.Decode(new(T)))
	lines := strings.Split(text, "\n")
	for i, n := range slices.Backward(padded) { // so that the columns of those before it still hold
		if refused[n.Value] && n.Line <= len(lines) {
			number := leadingZeros.ReplaceAllString(written[i], "$1$2")
			lines[n.Line-1] = replaceFrom(lines[n.Line-1], n.Column-1, written[i], number)
		}
	}
	return strings.Join(lines, "\n")
}

var refusedValue = regexp.MustCompile("!!str `(\\w+)`")

func refusedValues(err error) map[string]bool {
	refused := map[string]bool{}
	if err == nil {
		return refused
	}
	for _, match := range refusedValue.FindAllStringSubmatch(err.Error(), -1) {
		refused[match[1]] = true
	}
	return refused
}

// replaceFrom replaces the first old in a line that is at or after a column, which is counted in letters from 0.
func replaceFrom(line string, column int, old, replacement string) string {
	letters := []rune(line)
	column = min(column, len(letters))
	return string(letters[:column]) + strings.Replace(string(letters[column:]), old, replacement, 1)
}

// checkWholeNumbers reports a fraction where a whole number belongs, which the library would cut short. It
// decodes the text again with every fraction made too large for an integer.
func checkWholeNumbers[T any](text string) error {
	tree := PlacesIn(text).tree
	for n := range nodesIn(tree) {
		if v, err := strconv.ParseFloat(n.Value, 64); err == nil && n.Tag == "!!float" && v != math.Trunc(v) {
			n.Value = "1e300"
		}
	}

	fault, ok := errors.AsType[*yaml.TypeError](tree.Decode(new(T)))
	if !ok {
		return nil
	}
	line, _, _ := strings.Cut(fault.Errors[0], ":")
	return errors.New(line + ": this must be a whole number")
}
