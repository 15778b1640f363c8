package task

import (
	"strings"
	"unicode"
)

const maxDepth = 32

// value is JSON as models write it. A scalar keeps its text, to be read once its use is known.
type value struct {
	text    string
	items   []value
	members []member
	form    byte // '{', '[', or 0 for a scalar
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

func (p *looseParser) ahead(s string) bool {
	return p.at+len(s) <= len(p.text) && string(p.text[p.at:p.at+len(s)]) == s
}

// skip passes white space and comments.
func (p *looseParser) skip() {
	for p.at < len(p.text) {
		end := "\n"
		switch {
		case unicode.IsSpace(p.peek()):
			p.at++
			continue
		case p.ahead("/*"):
			end = "*/"
		case !p.ahead("//") && p.peek() != '#':
			return
		}
		for p.repaired = true; p.at < len(p.text) && !p.ahead(end); {
			p.at++
		}
		p.at = min(p.at+len(end), len(p.text))
	}
}

func (p *looseParser) value(depth int) (value, bool) {
	if p.skip(); depth > maxDepth {
		return value{}, false
	}
	switch p.peek() {
	case '{':
		return p.list('{', '}', depth)
	case '[':
		return p.list('[', ']', depth)
	case '(':
		start := p.at
		if p.isTuple() {
			p.repaired = true
			return p.list('[', ')', depth)
		}
		p.at = start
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

func (p *looseParser) list(form byte, closer rune, depth int) (value, bool) {
	v := value{form: form}
	p.at++
	for afterComma := false; ; {
		if p.skip(); p.peek() == closer {
			p.at++
			p.repaired = p.repaired || afterComma
			return v, true
		}
		if !p.element(&v, depth) {
			return v, false
		}
		p.skip()
		if afterComma = p.peek() == ','; afterComma {
			p.at++
		} else if p.peek() != closer {
			p.repaired = true
		}
	}
}

func (p *looseParser) element(into *value, depth int) bool {
	if into.form == '[' {
		item, ok := p.value(depth + 1)
		into.items = append(into.items, item)
		return ok
	}
	p.repaired = p.repaired || p.peek() != '"'
	key, ok := p.scalar(":=,]}\n")
	if p.skip(); !ok || p.peek() != ':' && p.peek() != '=' {
		return false
	}
	p.at++
	item, ok := p.value(depth + 1)
	into.members = append(into.members, member{plainKey(key), item})
	return ok
}

func (p *looseParser) scalar(stops string) (string, bool) {
	if closer, quoted := closingQuote(p.peek()); quoted {
		return p.quoted(closer)
	}
	start, open := p.at, 0
	for ; p.at < len(p.text) && !p.ahead("//") && !p.ahead("/*"); p.at++ {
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
	p.repaired = p.repaired || closer != '"'
	start := p.at + 1
	for p.at++; p.at < len(p.text); p.at++ {
		switch p.peek() {
		case '\\':
			p.at++
		case closer:
			p.at++
			return string(p.text[start : p.at-1]), true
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
