package files

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Path leads to a value of a Document, by keys and by list indexes that count from 0.
type Path []string

// Key returns the path of a key of the mapping at p.
func (p Path) Key(key string) Path { return append(slices.Clip(p), key) }

// Index returns the path of an element of the list at p.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

// String spells the path as a Fault does.
func (p Path) String() string { return strings.Join(p, ".") }

// Document is a YAML text that a form reads and edits. An edit returns a new document, whose text differs only
// at the value concerned, so that comments, order, blank lines and style stay as their author wrote them.
type Document struct {
	written string
	// text is what was written, with plain line feeds and no byte-order mark. Offsets are into this.
	text       string
	lineStarts []int
	root       *yaml.Node
}

// ParseDocument reads a text whose top level is a mapping, or empty. An error gives the line.
func ParseDocument(written string) (*Document, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(written, ByteOrderMark), "\r\n", "\n")
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return nil, inPlainWords(err)
	}

	d := &Document{written: written, text: text, lineStarts: lineStartsOf(text), root: Mapping().node}
	if len(file.Content) > 0 && !isNull(file.Content[0]) {
		d.root = file.Content[0]
	}
	if d.root.Kind != yaml.MappingNode {
		return nil, fmt.Errorf(`line %d: the text must be made of keys, such as "name: mine"`, d.root.Line)
	}
	for n := range nodesIn(d.root) {
		if err := checkEditable(n); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// checkEditable refuses what would make one field of a form stand for two places, or two for one.
func checkEditable(n *yaml.Node) error {
	if n.Kind == yaml.AliasNode || n.Tag == "!!merge" {
		return fmt.Errorf("line %d: a form cannot show a value that is taken from elsewhere with * or <<", n.Line)
	}
	if n.Kind != yaml.MappingNode {
		return nil
	}

	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if seen[key.Value] {
			return fmt.Errorf("line %d: the key %.40q is there twice", key.Line, key.Value)
		}
		seen[key.Value] = true
	}
	return nil
}

// String returns the whole text.
func (d *Document) String() string { return d.written }

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func nodeAt(n *yaml.Node, path Path) *yaml.Node {
	for _, step := range path {
		if n == nil {
			break
		}
		n, _ = childAt(n, step)
	}
	return n
}

// Has reports whether a value is written at the path.
func (d *Document) Has(path Path) bool {
	n := nodeAt(d.root, path)
	return n != nil && !isNull(n)
}

// Text returns the text or number at the path, or "" if there is none.
func (d *Document) Text(path Path) string {
	if !d.Has(path) {
		return ""
	}
	return nodeAt(d.root, path).Value
}

// Bool reports whether the value at the path is true, in any of YAML's spellings.
func (d *Document) Bool(path Path) bool {
	var on bool
	return d.Has(path) && nodeAt(d.root, path).Decode(&on) == nil && on
}

// Len returns the length of the list at the path, or 0 if there is none.
func (d *Document) Len(path Path) int {
	if n := nodeAt(d.root, path); n != nil && n.Kind == yaml.SequenceNode {
		return len(n.Content)
	}
	return 0
}

// Texts returns the texts of the list at the path.
func (d *Document) Texts(path Path) []string {
	var all []string
	for i := range d.Len(path) {
		all = append(all, d.Text(path.Index(i)))
	}
	return all
}

// Keys returns those of the mapping at the path, in their order.
func (d *Document) Keys(path Path) []string {
	n := nodeAt(d.root, path)
	if n == nil || n.Kind != yaml.MappingNode {
		return nil
	}

	var keys []string
	for pair := range slices.Chunk(n.Content, 2) {
		keys = append(keys, pair[0].Value)
	}
	return keys
}

// Locate returns where the fault is that an error of DecodeYAML or of a Checker reports.
// An error that gives only a line has the path of the innermost value that holds all of that line.
// The document may be nil, for a text that could not be read.
func (d *Document) Locate(err error) Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return *fault
	}

	fault := Fault{Problem: err.Error()}
	if _, noLine := fmt.Sscanf(fault.Problem, "line %d:", &fault.Line); noLine != nil {
		return fault
	}
	_, fault.Problem, _ = strings.Cut(fault.Problem, ": ")
	if d != nil {
		fault.Path = pathOfLine(d.root, fault.Line).String()
	}
	return fault
}

func pathOfLine(n *yaml.Node, line int) Path {
	for i, e := range slices.Backward(entriesOf(n)) {
		if e.first().Line > line {
			continue
		}

		path := Path{}.Index(i)
		if e.key != nil {
			path = Path{e.key.Value}
		}
		if isFlow(e.value) {
			return path
		}
		return append(path, pathOfLine(e.value, line)...)
	}
	return nil
}
