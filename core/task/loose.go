package task

import (
	"strings"
	"unicode"
)

const maxDepth = 32

// shape is the type of a value. A tuple is an array.
type shape int

const (
	scalar shape = iota
	array
	object
)

// value is JSON as models write it. A scalar keeps its text, to be read once its use is known.
type value struct {
	text    string
	items   []value
	members []member
	shape   shape
}

type member struct {
	key string // in lower case, letters and digits only
	value
}

// looseParser reads JSON that may have comments, trailing commas, single or
// curly quotes, bare keys, tuples and arithmetic.
type looseParser struct {
	text     []rune
	at       int
	repaired bool
}

func (p *looseParser) peek() rune {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

// ahead reports whether some ASCII comes next.
func (p *looseParser) ahead(s string) bool {
	for i, r := range s {
		if p.at+i >= len(p.text) || p.text[p.at+i] != r {
			return false
		}
	}
	return true
}

// skip passes white space and comments.
func (p *looseParser) skip() {
	for p.at < len(p.text) {
		switch {
		case unicode.IsSpace(p.peek()):
			p.at++
		case p.ahead("/*"):
			p.skipComment("*/")
		case p.ahead("//"), p.peek() == '#':
			p.skipComment("\n")
		default:
			return
		}
	}
}

func (p *looseParser) skipComment(end string) {
	p.repaired = true
	for p.at < len(p.text) && !p.ahead(end) {
		p.at++
	}
	p.at = min(p.at+len(end), len(p.text))
}

func (p *looseParser) value(depth int) (value, bool) {
	p.skip()
	if depth > maxDepth {
		return value{}, false
	}

	switch {
	case p.peek() == '{':
		return p.list(object, '}', depth)
	case p.peek() == '[':
		return p.list(array, ']', depth)
	case p.peek() == '(' && p.isTuple():
		p.repaired = true
		return p.list(array, ')', depth)
	}

	text, ok := p.scalar(",]}\n")
	return value{text: text}, ok
}

// isTuple reports whether the parenthesis ahead holds a comma of its own, and so is no arithmetic.
func (p *looseParser) isTuple() bool {
	open := 0
	for _, r := range p.text[p.at:min(p.at+200, len(p.text))] {
		switch {
		case r == '(':
			open++
		case r == ')' && open == 1:
			return false
		case r == ')':
			open--
		case r == ',' && open == 1:
			return true
		}
	}
	return false
}

// list reads an array or an object, from its opening bracket.
func (p *looseParser) list(s shape, closer rune, depth int) (value, bool) {
	v := value{shape: s}
	p.at++
	p.skip()
	for p.peek() != closer {
		if !p.element(&v, depth) {
			return v, false
		}
		p.separator(closer)
	}

	p.at++
	return v, true
}

// separator passes what follows an element. A missing comma is a repair, and so is one before the closer.
func (p *looseParser) separator(closer rune) {
	p.skip()
	hasComma := p.peek() == ','
	if hasComma {
		p.at++
		p.skip()
	}

	needsComma := p.peek() != closer
	if hasComma != needsComma {
		p.repaired = true
	}
}

// element reads an array's next item or an object's next member.
func (p *looseParser) element(into *value, depth int) bool {
	if into.shape == array {
		item, ok := p.value(depth + 1)
		into.items = append(into.items, item)
		return ok
	}

	if p.peek() != '"' {
		p.repaired = true
	}
	key, ok := p.scalar(":=,]}\n")
	p.skip()
	if !ok || p.peek() != ':' && p.peek() != '=' {
		return false
	}
	p.at++

	item, ok := p.value(depth + 1)
	into.members = append(into.members, member{plainKey(key), item})
	return ok
}

// scalar reads a quoted text, or a bare one up to any of the stops. A bare one that the text ends in may be cut off.
func (p *looseParser) scalar(stops string) (string, bool) {
	if closer, quoted := closingQuote(p.peek()); quoted {
		return p.quoted(closer)
	}

	start := p.at
	open := 0
	for p.at < len(p.text) && !p.ahead("//") && !p.ahead("/*") {
		r := p.peek()
		switch r {
		case '(':
			open++
		case ')':
			open--
		}
		if open < 0 || strings.ContainsRune(stops, r) || strings.ContainsRune(`#{["`, r) {
			break
		}
		p.at++
	}

	text := strings.TrimSpace(string(p.text[start:p.at]))
	return text, text != "" && p.at < len(p.text)
}

func closingQuote(r rune) (rune, bool) {
	switch r {
	case '"', '\'':
		return r, true
	case '“':
		return '”', true
	case '‘':
		return '’', true
	}
	return 0, false
}

func (p *looseParser) quoted(closer rune) (string, bool) {
	if closer != '"' {
		p.repaired = true
	}

	start := p.at + 1
	for end := start; end < len(p.text); end++ {
		switch p.text[end] {
		case '\\':
			end++ // past the character that it escapes
		case closer:
			p.at = end + 1
			return string(p.text[start:end]), true
		}
	}

	p.at = len(p.text)
	return "", false
}

func plainKey(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}
