package files

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Set writes a value, and any mappings that lead to it. A value that is there already leaves the text as it is.
func (d *Document) Set(path Path, v Value) (*Document, error) {
	if len(path) == 0 {
		return nil, cannotEdit(path)
	}

	parentPath, last := path[:len(path)-1], path[len(path)-1]
	parent := nodeAt(d.root, parentPath)
	isEmpty := parent == nil || len(parent.Content) == 0
	if isEmpty && parent != d.root {
		return d.Set(parentPath, Mapping(Pair{last, v}))
	}

	old := nodeAt(d.root, path)
	switch {
	case old == nil && parent.Kind == yaml.MappingNode:
		return d.add(parentPath, entry{key: TextValue(last).node, value: v.node})
	case old == nil:
		return nil, cannotEdit(path)
	case sameTree(old, v.node):
		return d, nil
	}

	content := slices.Clone(parent.Content)
	content[slices.Index(content, old)] = v.node
	return d.firstFaithful(parentPath, content, d.replacements(parent, entryAt(parent, old), v.node))
}

// Append adds an element to the list at the path, and makes the list if there is none.
func (d *Document) Append(path Path, v Value) (*Document, error) {
	if d.Len(path) == 0 {
		return d.Set(path, List(v))
	}
	return d.add(path, entry{value: v.node})
}

// Remove takes out a key or an element, if it is there.
func (d *Document) Remove(path Path) (*Document, error) {
	old := nodeAt(d.root, path)
	if old == nil || len(path) == 0 {
		return d, nil
	}

	parentPath := path[:len(path)-1]
	parent := nodeAt(d.root, parentPath)
	entries := entriesOf(parent)
	i := slices.IndexFunc(entries, func(e entry) bool { return e.value == old })
	content := slices.DeleteFunc(slices.Clone(parent.Content), func(n *yaml.Node) bool {
		return n == old || n == entries[i].key
	})

	switch {
	case isFlow(parent):
		return d.firstFaithful(parentPath, content, []string{d.withoutInBrackets(parent, i)})
	case len(content) == 0 && parent != d.root:
		return d.Set(parentPath, Value{&yaml.Node{Kind: parent.Kind}})
	}
	return d.firstFaithful(parentPath, content, []string{d.withoutLines(entries, i)})
}

// SwapWithNext exchanges element i of a list and the one after it. Each takes its comments along.
func (d *Document) SwapWithNext(path Path, i int) (*Document, error) {
	if i < 0 || i+1 >= d.Len(path) {
		return nil, cannotEdit(path.Index(i))
	}

	list := nodeAt(d.root, path)
	a, b := list.Content[i], list.Content[i+1]
	content := slices.Clone(list.Content)
	content[i], content[i+1] = b, a

	aStart, aEnd := d.start(a), d.end(a)
	bStart, bEnd := d.start(b), d.end(b)
	if !isFlow(list) {
		aStart, aEnd = d.linesOf(entry{value: a})
		bStart, bEnd = d.linesOf(entry{value: b})
		aStart = d.withCommentAbove(aStart)
		bStart = max(d.withCommentAbove(bStart), aEnd+1)
	}
	if !slices.IsSorted([]int{aStart, aEnd, bStart, bEnd}) {
		return nil, cannotEdit(path)
	}

	swapped := d.text[bStart:bEnd] + d.text[aEnd:bStart] + d.text[aStart:aEnd]
	return d.firstFaithful(path, content, []string{d.spliced(aStart, bEnd, swapped)})
}

func cannotEdit(path Path) error {
	return fmt.Errorf("%q is written in a way that a form cannot change; change it in the YAML", path.String())
}

func entryAt(parent, value *yaml.Node) entry {
	entries := entriesOf(parent)
	return entries[slices.IndexFunc(entries, func(e entry) bool { return e.value == value })]
}

// firstFaithful returns the first of some texts that reads as this document does, but for the content at the path.
// So no edit can change another value, however odd the text is.
func (d *Document) firstFaithful(path Path, content []*yaml.Node, texts []string) (*Document, error) {
	want := withContent(d.root, path, content)
	for _, text := range texts {
		if strings.Contains(d.written, "\r\n") {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if strings.HasPrefix(d.written, ByteOrderMark) {
			text = ByteOrderMark + text
		}

		edited, err := ParseDocument(text)
		if err == nil && sameTree(edited.root, want) {
			return edited, nil
		}
	}
	return nil, cannotEdit(path)
}

func withContent(n *yaml.Node, path Path, content []*yaml.Node) *yaml.Node {
	if len(path) > 0 {
		child, _ := childAt(n, path[0])
		changed := withContent(child, path[1:], content)
		content = slices.Clone(n.Content)
		content[slices.Index(content, child)] = changed
	}
	return &yaml.Node{Kind: n.Kind, Content: content}
}

// replacements returns the texts in which an entry has another value, the best first.
func (d *Document) replacements(parent *yaml.Node, e entry, value *yaml.Node) []string {
	style := e.value.Style
	if e.value.Kind != yaml.ScalarNode && len(e.value.Content) == 0 {
		style = 0 // "[]" is the only way to write an empty list, so it shows no taste
	}

	start, end, comment := d.spanToReplace(parent, e)
	var texts []string
	for _, s := range spellings(value, indentOf(parent)+indentStep, style, isFlow(parent)) {
		before := d.text[:start]
		switch {
		case s.head == "":
			before = strings.TrimRight(before, " ")
		case strings.HasSuffix(before, ":"), strings.HasSuffix(before, "-"):
			before += " "
		}
		texts = append(texts, before+s.head+comment+s.body+d.text[end:])
	}
	return texts
}

// spanToReplace returns where an entry's value is, and what the span holds that must stay on the key's line.
func (d *Document) spanToReplace(parent *yaml.Node, e entry) (start, end int, comment string) {
	start, end = d.start(e.value), d.end(e.value)
	switch {
	case isFlow(parent):
		return start, end, ""
	case isBlockText(e.value):
		return start, end, strings.TrimLeft(d.text[start:d.lineEnd(start)], "|>+-123456789")
	case e.key != nil && e.value.Line > e.key.Line:
		start = d.afterColon(e.key)
		return start, d.lineEnd(end), d.text[start:d.lineEnd(start)]
	}
	return start, d.lineEnd(end), d.text[end:d.lineEnd(end)]
}

// add writes an entry after the last of the list or mapping at the path.
func (d *Document) add(path Path, e entry) (*Document, error) {
	parent := nodeAt(d.root, path)
	content := slices.Clone(parent.Content)
	if e.key != nil {
		content = append(content, e.key)
	}
	content = append(content, e.value)

	if isFlow(parent) {
		at, comma := d.end(parent)-1, ""
		if len(parent.Content) > 0 {
			at, comma = d.end(parent.Content[len(parent.Content)-1]), ", "
		}
		return d.firstFaithful(path, content, []string{d.spliced(at, at, comma+keyOf(e, true)+inline(e.value, true))})
	}
	return d.firstFaithful(path, content, d.withLinesAdded(parent, e))
}

func (d *Document) withLinesAdded(parent *yaml.Node, e entry) []string {
	at := len(strings.TrimSuffix(d.text, "\n"))
	if len(parent.Content) > 0 {
		at = d.lineEnd(d.end(parent))
	}
	var style yaml.Style
	if e.key == nil { // an element looks like the one before it
		style = parent.Content[len(parent.Content)-1].Style & yaml.FlowStyle
	}

	var texts []string
	indent := indentOf(parent)
	for _, s := range spellings(e.value, indent+indentStep, style, false) {
		lines := entryLines(e, indent, s)
		if d.text == "" {
			lines = lines[1:] + "\n"
		}
		texts = append(texts, d.spliced(at, at, lines))
	}
	return texts
}

func (d *Document) withoutInBrackets(parent *yaml.Node, i int) string {
	entries := entriesOf(parent)
	switch {
	case i+1 < len(entries):
		return d.spliced(d.start(entries[i].first()), d.start(entries[i+1].first()), "")
	case i > 0:
		return d.spliced(d.end(entries[i-1].value), d.end(entries[i].value), "")
	}
	return d.spliced(d.start(parent)+1, d.end(parent)-1, "")
}

func (d *Document) withoutLines(entries []entry, i int) string {
	e := entries[i]
	start, end := d.linesOf(e)
	keyStart := d.start(e.first())

	followsDash := e.key != nil && strings.TrimSpace(d.text[start:keyStart]) != ""
	if followsDash && i+1 < len(entries) {
		return d.spliced(keyStart, d.start(entries[i+1].key), "")
	}
	return d.spliced(start, min(end+1, len(d.text)), "")
}
