package files

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// The library says where a node starts, and not where it ends. This file finds both, as offsets in bytes.

// entry is an element of a list, or a key of a mapping with its value.
type entry struct{ key, value *yaml.Node }

func (e entry) first() *yaml.Node {
	if e.key != nil {
		return e.key
	}
	return e.value
}

func entriesOf(n *yaml.Node) []entry {
	var entries []entry
	if n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			entries = append(entries, entry{key: pair[0], value: pair[1]})
		}
		return entries
	}

	for _, element := range n.Content {
		entries = append(entries, entry{value: element})
	}
	return entries
}

// isFlow reports whether a list or mapping is written in brackets.
func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// isBlockText reports whether a text is written on lines of its own, after ">" or "|".
func isBlockText(n *yaml.Node) bool { return n.Style&(yaml.FoldedStyle|yaml.LiteralStyle) != 0 }

// lineStartsOf counts lines as the library does.
func lineStartsOf(text string) []int {
	starts := []int{0}
	for i, r := range text {
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", r) {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return starts
}

func (d *Document) start(n *yaml.Node) int {
	if n.Line < 1 || n.Line > len(d.lineStarts) {
		return len(d.text)
	}

	at := d.lineStarts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}

func (d *Document) end(n *yaml.Node) int {
	start := d.start(n)
	switch {
	case isFlow(n) && len(n.Content) == 0:
		return d.afterBracket(start)
	case isFlow(n):
		return d.afterBracket(d.end(n.Content[len(n.Content)-1]))
	case len(n.Content) > 0:
		return d.end(n.Content[len(n.Content)-1])
	case isBlockText(n):
		return d.lineEnd(d.afterLetters(d.lineEnd(start), n.Value))
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return d.afterQuote(start)
	}
	return d.afterLetters(start, n.Value)
}

// afterLetters passes over a value that is written without escapes, however it is folded and indented.
func (d *Document) afterLetters(at int, value string) int {
	for word := range strings.FieldsSeq(value) {
		rest := strings.TrimLeftFunc(d.text[at:], unicode.IsSpace)
		at = len(d.text) - len(strings.TrimPrefix(rest, word))
	}
	return at
}

func (d *Document) afterQuote(start int) int {
	quote := d.text[start]
	for at := start + 1; at < len(d.text); at++ {
		switch {
		case quote == '"' && d.text[at] == '\\', quote == '\'' && strings.HasPrefix(d.text[at:], "''"):
			at++
		case d.text[at] == quote:
			return at + 1
		}
	}
	return len(d.text)
}

func (d *Document) afterBracket(from int) int {
	for at := from; at < len(d.text); at++ {
		switch d.text[at] {
		case '#':
			at = d.lineEnd(at)
		case ']', '}':
			return at + 1
		}
	}
	return len(d.text)
}

// afterColon returns the offset just past the colon that follows a key.
func (d *Document) afterColon(key *yaml.Node) int {
	end := d.end(key)
	return end + strings.IndexByte(d.text[end:], ':') + 1
}

func (d *Document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

// lineEnd returns the offset of the next line feed, or of the text's end.
func (d *Document) lineEnd(at int) int {
	line, _, _ := strings.Cut(d.text[at:], "\n")
	return at + len(line)
}

// linesOf returns the whole lines of an entry that is not in brackets, without the last line feed.
func (d *Document) linesOf(e entry) (start, end int) {
	start = d.lineStart(d.start(e.first()))
	for e.key == nil && start > 0 && !strings.HasPrefix(strings.TrimLeft(d.text[start:], " "), "-") {
		start = d.lineStart(start - 1) // the dash has a line of its own
	}
	return start, d.lineEnd(d.end(e.value))
}

// withCommentAbove moves the start of a line up over the comment that stands directly above it.
func (d *Document) withCommentAbove(start int) int {
	for start > 0 {
		above := d.lineStart(start - 1)
		if !strings.HasPrefix(strings.TrimLeft(d.text[above:], " "), "#") {
			break
		}
		start = above
	}
	return start
}

// indentOf returns the spaces before the keys or dashes of a mapping or list that is not in brackets.
func indentOf(n *yaml.Node) string { return strings.Repeat(" ", max(n.Column-1, 0)) }

func (d *Document) spliced(start, end int, with string) string {
	return d.text[:start] + with + d.text[max(start, end):]
}
