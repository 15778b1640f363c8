package files

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// DecodeYAML reads YAML over the defaults in a value. An unknown key is an error, with its line.
func DecodeYAML[T any](text string, into *T) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)

	err := decoder.Decode(into)
	if errors.Is(err, io.EOF) { // the text is empty
		return nil
	}
	if err != nil {
		return inPlainWords(err)
	}

	if err := checkNoSecondDocument(decoder); err != nil {
		return err
	}
	return checkWholeNumbers[T](text)
}

func checkNoSecondDocument(decoder *yaml.Decoder) error {
	var second yaml.Node
	err := decoder.Decode(&second)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return inPlainWords(err)
	case second.Content[0].Tag == "!!null": // only a closing "---"
		return nil
	default:
		return fmt.Errorf("line %d: a second document starts here, and the file takes one", second.Line)
	}
}

var (
	plainWords = strings.NewReplacer(
		"yaml: ", "",
		"unmarshal errors:\n  ", "",
		"found character that cannot start any token",
		"YAML allows no tab for indenting, and no ` or @ at the start of a value",
	)
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal !!\w+(.*?) into .*`)
)

// inPlainWords rewords the library's error for someone who knows nothing of Go's types.
func inPlainWords(err error) error {
	text := plainWords.Replace(err.Error())
	text = unknownField.ReplaceAllString(text, `unknown key "$1"`)
	text = wrongType.ReplaceAllString(text, "this is the wrong kind of value here:$1")

	// The library leaves line 1 unnamed, and knows no line for a fault with an anchor.
	if !strings.HasPrefix(text, "line ") && !strings.Contains(text, "anchor") {
		text = "line 1: " + text
	}
	return errors.New(text)
}

// checkWholeNumbers reports a fraction where a whole number belongs, which the library would cut short. It
// decodes the text again with every fraction made too large for an integer.
func checkWholeNumbers[T any](text string) error {
	tree := PlacesIn(text).tree
	enlargeFractions(tree)

	fault, ok := errors.AsType[*yaml.TypeError](tree.Decode(new(T)))
	if !ok {
		return nil
	}
	line, _, _ := strings.Cut(fault.Errors[0], ":")
	return errors.New(line + ": this must be a whole number")
}

func enlargeFractions(n *yaml.Node) {
	if v, err := strconv.ParseFloat(n.Value, 64); err == nil && n.Tag == "!!float" && v != math.Trunc(v) {
		n.Value = "1e300"
	}
	for _, child := range n.Content {
		enlargeFractions(child)
	}
}

// Places gives errors the line of a YAML text that they are about. The zero value gives no lines.
type Places struct{ tree *yaml.Node }

// PlacesIn returns the places of a text that DecodeYAML has read.
func PlacesIn(text string) Places {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return Places{&document}
	}
	return Places{document.Content[0]}
}

var listIndex = regexp.MustCompile(`\.\d+`)

// Fault returns an error at the line of a path such as "blocks.2.task", or of as much of it as is written.
func (p *Places) Fault(path, problem string) error {
	keys := listIndex.ReplaceAllString(path, "")
	if p.tree == nil {
		return fmt.Errorf("%s: %s", keys, problem)
	}
	return fmt.Errorf("line %d: %s: %s", p.lineOf(path), keys, problem)
}

func (p *Places) lineOf(path string) int {
	node, line := p.tree, 1
	for step := range strings.SplitSeq(path, ".") {
		child, childLine := childAt(node, step)
		if child == nil {
			break
		}
		node, line = child, childLine
	}
	return line
}

// childAt returns a list's element by its index or a mapping's value by its key, with the line on which it starts,
// or else nil.
func childAt(node *yaml.Node, step string) (child *yaml.Node, line int) {
	if index, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && index < len(node.Content) {
		return node.Content[index], node.Content[index].Line
	}
	if node.Kind != yaml.MappingNode {
		return nil, 0
	}

	for pair := range slices.Chunk(node.Content, 2) {
		if key, value := pair[0], pair[1]; key.Value == step {
			return value, key.Line
		}
	}
	return nil, 0
}

// Checker takes a document's checks one statement at a time, and remembers the first fault.
type Checker struct {
	places Places
	first  error
}

// Checker returns a checker whose faults give their line.
func (p *Places) Checker() *Checker { return &Checker{places: *p} }

// Err returns the first fault, or nil if every check held.
func (c *Checker) Err() error { return c.first }

// Require notes a fault at the path unless the condition holds.
func (c *Checker) Require(holds bool, path, problem string) {
	if !holds && c.first == nil {
		c.first = c.places.Fault(path, problem)
	}
}

// NoError notes an error, if there is one, as a fault at the path.
func (c *Checker) NoError(err error, path string) {
	if err != nil {
		c.Require(false, path, err.Error())
	}
}

// Within requires a number to be from least to most. NaN is in no range.
func (c *Checker) Within(v, least, most float64, path string) {
	c.Require(v >= least && v <= most, path, fmt.Sprintf("must be from %.15g to %.15g", least, most))
}

// IntWithin is Within for a whole number.
func (c *Checker) IntWithin(n, least, most int, path string) {
	c.Within(float64(n), float64(least), float64(most), path)
}

// OneOf requires a value to be one of those allowed, or else left empty.
func (c *Checker) OneOf(value, path string, allowed ...string) {
	problem := fmt.Sprintf("%.40q is none of %s", value, strings.Join(allowed, ", "))
	c.Require(value == "" || slices.Contains(allowed, value), path, problem)
}
