package files

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// Value is something to write into a Document.
type Value struct{ node *yaml.Node }

func scalar(tag, text string) Value {
	return Value{&yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: text}}
}

// TextValue returns a value that reads back as this very text, whatever YAML would make of it unquoted.
func TextValue(text string) Value { return scalar("!!str", strings.ToValidUTF8(text, "\ufffd")) }

// BoolValue returns true or false.
func BoolValue(on bool) Value { return scalar("!!bool", strconv.FormatBool(on)) }

var (
	typedNumber = regexp.MustCompile(`^(?:\+|(-))?0*(\d{0,20})(?:[.,](\d{0,20}))?$`)
	// "1,500" is fifteen hundred to some and one and a half to others.
	mayGroupThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// NumberValue returns a number as someone typed it, with a decimal point or comma.
// What is no number is returned as a text, so that the document has the mistake that the form shows.
func NumberValue(typed string) (v Value, isNumber bool) {
	typed = strings.TrimSpace(typed)
	parts := typedNumber.FindStringSubmatch(typed)
	if parts == nil || !strings.ContainsAny(typed, "0123456789") || mayGroupThousands.MatchString(typed) {
		return TextValue(typed), false
	}

	sign, whole, fraction := parts[1], parts[2], parts[3]
	whole = cmp.Or(whole, "0")
	if fraction == "" {
		return scalar("!!int", sign+whole), true
	}
	return scalar("!!float", sign+whole+"."+fraction), true
}

// List returns a list of values.
func List(elements ...Value) Value {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, element := range elements {
		list.Content = append(list.Content, element.node)
	}
	return Value{list}
}

// TextList returns a list of texts.
func TextList(texts ...string) Value {
	elements := make([]Value, len(texts))
	for i, text := range texts {
		elements[i] = TextValue(text)
	}
	return List(elements...)
}

// Pair is a key with its value.
type Pair struct {
	Key   string
	Value Value
}

// Mapping returns keys with their values, in this order.
func Mapping(pairs ...Pair) Value {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, pair := range pairs {
		mapping.Content = append(mapping.Content, TextValue(pair.Key).node, pair.Value.node)
	}
	return Value{mapping}
}

// spelling is a value as it is written: what stands on its key's line, and the lines below, each after a line feed.
type spelling struct{ head, body string }

// afterKey returns what follows the colon of a key, or a list's dash.
func (s spelling) afterKey() string {
	if s.head == "" {
		return s.body
	}
	return " " + s.head + s.body
}

const indentStep = "  "

// spellings returns the ways to write a value, the best first. The last holds anywhere.
// Its lines would have this indent, and style is that of the value that it replaces.
func spellings(n *yaml.Node, indent string, style yaml.Style, inBrackets bool) []spelling {
	safest := spelling{head: inline(n, inBrackets)}
	isText := n.Tag == "!!str"

	switch {
	case len(n.Content) > 0 && !inBrackets && (style|n.Style)&yaml.FlowStyle == 0:
		return []spelling{{body: blockLines(n, indent)}, safest}
	case !isText:
		return []spelling{safest}
	case style&yaml.DoubleQuotedStyle != 0:
		return []spelling{{head: strconv.Quote(n.Value)}}
	case style&yaml.SingleQuotedStyle != 0:
		return []spelling{{head: "'" + strings.ReplaceAll(n.Value, "'", "''") + "'"}, safest}
	case inBrackets || !fitsBlock(n.Value):
		return []spelling{safest}
	case style&yaml.FoldedStyle != 0:
		return []spelling{folded(n.Value, indent), literal(n.Value, indent), safest}
	case style&yaml.LiteralStyle != 0 || strings.Contains(n.Value, "\n"):
		return []spelling{literal(n.Value, indent), safest}
	}
	return []spelling{safest}
}

// fitsBlock reports whether a text can stand on lines of its own with nothing of it unseen.
func fitsBlock(text string) bool {
	unseen := func(r rune) bool { return r != '\n' && !strconv.IsGraphic(r) }
	lastLine := text[strings.LastIndexByte(strings.TrimSuffix(text, "\n"), '\n')+1:]
	return strings.TrimSpace(lastLine) != "" && !strings.ContainsFunc(text, unseen)
}

// inline writes a value on one line.
func inline(n *yaml.Node, inBrackets bool) string {
	var parts []string
	for _, e := range entriesOf(n) {
		parts = append(parts, keyOf(e, true)+inline(e.value, true))
	}

	switch {
	case n.Kind == yaml.MappingNode:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Tag == "!!str" && !needsNoQuotes(n.Value, inBrackets):
		return strconv.Quote(n.Value) // YAML has all of Go's escapes
	}
	return n.Value
}

// keyOf returns an entry's key with its colon and a space, or "" in a list.
func keyOf(e entry, inBrackets bool) string {
	if e.key == nil {
		return ""
	}
	return inline(e.key, inBrackets) + ": "
}

// olderYAML matches what is a text to this library, but not to the readers of R and Python.
var olderYAML = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|=|[-+]?[\d_.:]+)$`)

func needsNoQuotes(text string, inBrackets bool) bool {
	if olderYAML.MatchString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return false
	}

	trial := "key: " + text
	if inBrackets {
		trial = "{key: " + text + "}"
	}
	return sameTree(PlacesIn(trial).tree, Mapping(Pair{"key", TextValue(text)}).node)
}

// blockLines writes the entries of a list or mapping a line each.
func blockLines(n *yaml.Node, indent string) string {
	var lines strings.Builder
	for _, e := range entriesOf(n) {
		ways := spellings(e.value, indent+indentStep, 0, false)
		if e.value.Kind == yaml.ScalarNode {
			ways = ways[len(ways)-1:]
		}
		lines.WriteString(entryLines(e, indent, ways[0]))
	}
	return lines.String()
}

func entryLines(e entry, indent string, value spelling) string {
	switch {
	case e.key != nil:
		return "\n" + indent + inline(e.key, false) + ":" + value.afterKey()
	case value.head == "":
		return "\n" + indent + "- " + strings.TrimLeft(value.body, "\n ")
	}
	return "\n" + indent + "-" + value.afterKey()
}

func literal(text, indent string) spelling {
	text, endsLine := strings.CutSuffix(text, "\n")
	s := spelling{head: "|-"}
	if endsLine {
		s.head = "|"
	}

	for line := range strings.SplitSeq(text, "\n") {
		s.body += "\n"
		if line != "" {
			s.body += indent + line
		}
	}
	return s
}

// folded wraps each line of a text, and parts them by blank lines.
func folded(text, indent string) spelling {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if line != "" {
			lines = append(lines, wrapped(line)...)
		}
		lines = append(lines, "")
	}

	body := strings.TrimSuffix(strings.Join(lines, "\n"), "\n")
	if strings.HasSuffix(text, "\n") {
		body += "\n"
	}
	s := literal(body, indent)
	s.head = strings.Replace(s.head, "|", ">", 1)
	return s
}

func wrapped(line string) []string {
	const columns = 70

	words := strings.Split(line, " ")
	lines := []string{words[0]}
	for _, word := range words[1:] {
		last := &lines[len(lines)-1]
		if word != "" && utf8.RuneCountInString(*last+word) >= columns {
			lines = append(lines, word)
			continue
		}
		*last += " " + word
	}
	return lines
}

// sameTree reports whether two nodes hold the same, however they are written.
func sameTree(a, b *yaml.Node) bool {
	if a.Kind != b.Kind || len(a.Content) != len(b.Content) {
		return false
	}
	if a.Kind == yaml.ScalarNode {
		return a.Value == b.Value && (a.Tag == "!!str") == (b.Tag == "!!str")
	}

	for i := range a.Content {
		if !sameTree(a.Content[i], b.Content[i]) {
			return false
		}
	}
	return true
}
