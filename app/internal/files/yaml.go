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

var (
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal !!\w+(.*?) into .*`)
)

// DecodeYAML reads YAML over the defaults in a value. An unknown key is an error, with its line.
func DecodeYAML[T any](text string, into *T) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if err == nil {
		var second yaml.Node
		if err = decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
			return fmt.Errorf("line %d: a second document starts here, and the file takes one", second.Line)
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return wholeNumbers[T](text)
	}
	cause := strings.NewReplacer("yaml: ", "", "unmarshal errors:\n  ", "",
		"found character that cannot start any token", "YAML allows no tab for indenting, and no ` or @ at the start of a value").Replace(err.Error())
	if !strings.HasPrefix(cause, "line ") && !strings.Contains(cause, "anchor") { // the library leaves line 1 unnamed
		cause = "line 1: " + cause
	}
	return errors.New(wrongType.ReplaceAllString(unknownField.ReplaceAllString(cause, `unknown key "$1"`), "this is the wrong kind of value here:$1"))
}

// wholeNumbers reports a fraction where a whole number belongs, which the library would cut short. It
// decodes the text again with every fraction made too large for an integer.
func wholeNumbers[T any](text string) error {
	var enlarge func(*yaml.Node)
	enlarge = func(n *yaml.Node) {
		if v, err := strconv.ParseFloat(n.Value, 64); n.Tag == "!!float" && err == nil && v != math.Trunc(v) {
			n.Value = "1e300"
		}
		for _, child := range n.Content {
			enlarge(child)
		}
	}
	tree := PlacesIn(text).tree
	enlarge(tree)
	if fault, ok := errors.AsType[*yaml.TypeError](tree.Decode(new(T))); ok {
		line, _, _ := strings.Cut(fault.Errors[0], ":")
		return errors.New(line + ": this must be a whole number")
	}
	return nil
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
	if p.tree == nil {
		return fmt.Errorf("%s: %s", listIndex.ReplaceAllString(path, ""), problem)
	}
	node, line := p.tree, 1
	for step := range strings.SplitSeq(path, ".") {
		at, err := strconv.Atoi(step)
		if key := slices.IndexFunc(node.Content, func(n *yaml.Node) bool { return n.Value == step }); err != nil && key >= 0 {
			line, at = node.Content[key].Line, key+1
		} else if err == nil && at < len(node.Content) {
			line = node.Content[at].Line
		} else {
			break
		}
		node = node.Content[min(at, len(node.Content)-1)]
	}
	return fmt.Errorf("line %d: %s: %s", line, listIndex.ReplaceAllString(path, ""), problem)
}

// Require returns a fault unless the condition holds.
func (p *Places) Require(holds bool, path, problem string) error {
	if holds {
		return nil
	}
	return p.Fault(path, problem)
}

// Within returns a fault unless the value is in the range.
func (p *Places) Within(v, least, most float64, path string) error {
	return p.Require(v >= least && v <= most, path, fmt.Sprintf("must be from %.15g to %.15g", least, most))
}

// At returns an error, if there is one, as a fault.
func (p *Places) At(path string, err error) error {
	if err == nil {
		return nil
	}
	return p.Fault(path, err.Error())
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
