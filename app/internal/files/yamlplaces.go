package files

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Places gives errors the line of a YAML text that they are about. The zero value gives no lines.
type Places struct {
	text string
	tree *yaml.Node
}

// PlacesIn returns the places of a text that DecodeYAML has read.
func PlacesIn(text string) Places {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return Places{text: text, tree: &document}
	}
	return Places{text: text, tree: document.Content[0]}
}

var listIndex = regexp.MustCompile(`\.\d+`)

// Fault is a mistake at one place of a YAML text.
type Fault struct {
	// Path is such as "blocks.2.task".
	Path, Problem string
	// Line counts from 1, and is 0 if it is not known.
	Line int
}

func (f *Fault) Error() string {
	keys := listIndex.ReplaceAllString(f.Path, "")
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s", keys, f.Problem)
	}
	return fmt.Sprintf("line %d: %s: %s", f.Line, keys, f.Problem)
}

// Fault returns an error at the line of a path such as "blocks.2.task", or of as much of it as is written.
func (p *Places) Fault(path, problem string) error {
	fault := &Fault{Path: path, Problem: problem}
	if p.tree != nil {
		fault.Line = p.lineOf(path)
	}
	return fault
}

func (p *Places) lineOf(path string) int {
	node, line := p.tree, 1
	for path != "" {
		if whole, wholeLine := childAt(node, path); whole != nil { // a key may have dots in it
			return wholeLine
		}

		step, rest, _ := strings.Cut(path, ".")
		child, childLine := childAt(node, step)
		if child == nil {
			break
		}
		node, line, path = child, childLine, rest
	}
	return line
}

// childAt returns a list's element by its index or a mapping's value by its key, with the line on which it starts,
// or else nil.
func childAt(node *yaml.Node, step string) (child *yaml.Node, line int) {
	index, err := strconv.Atoi(step)
	if node.Kind == yaml.SequenceNode && err == nil && index >= 0 && index < len(node.Content) {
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
