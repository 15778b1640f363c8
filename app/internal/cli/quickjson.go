package cli

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"
)

// quickJSON reads the JSON that programs usually write, mostly without allocating. It gives up at whatever else it
// meets, valid or not, and what it returns from then on means nothing.
type quickJSON struct {
	rest   string
	gaveUp bool
}

func (q *quickJSON) giveUp() { q.gaveUp = true }

func (q *quickJSON) skipSpace() {
	for len(q.rest) > 0 && (q.rest[0] == ' ' || q.rest[0] == '\r') {
		q.rest = q.rest[1:]
	}
}

func (q *quickJSON) atEnd() bool {
	q.skipSpace()
	return q.rest == ""
}

func (q *quickJSON) comesNext(mark byte) bool {
	q.skipSpace()
	return len(q.rest) > 0 && q.rest[0] == mark
}

// accept passes over a mark, if that comes next.
func (q *quickJSON) accept(mark byte) bool {
	if !q.comesNext(mark) {
		return false
	}
	q.rest = q.rest[1:]
	return true
}

func (q *quickJSON) expect(mark byte) {
	if !q.accept(mark) {
		q.giveUp()
	}
}

// object calls readValue for each key, with its value coming next. It gives up at an empty object.
func (q *quickJSON) object(readValue func(key string)) {
	q.expect('{')
	for !q.gaveUp {
		key := q.text()
		q.expect(':')
		readValue(key)
		if !q.accept(',') {
			break
		}
	}
	q.expect('}')
}

// text reads a string without escapes.
func (q *quickJSON) text() string {
	q.expect('"')
	for i := range len(q.rest) {
		char := q.rest[i]
		if char == '"' {
			text := q.rest[:i]
			q.rest = q.rest[i+1:]
			return text
		}
		if char == '\\' || char < ' ' {
			break
		}
	}

	q.giveUp()
	return ""
}

// escapedText reads a string with those escapes that mean the same in Go as in JSON.
func (q *quickJSON) escapedText() string {
	if !q.comesNext('"') {
		q.giveUp()
		return ""
	}

	quoted, err := strconv.QuotedPrefix(q.rest)
	if err != nil || !isAlsoJSON(quoted) {
		q.giveUp()
		return ""
	}
	q.rest = q.rest[len(quoted):]

	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return text
}

// isAlsoJSON reports whether a Go string literal is a JSON string too.
func isAlsoJSON(quoted string) bool {
	for i := 0; i < len(quoted); i++ {
		if quoted[i] < ' ' {
			return false
		}
		if quoted[i] != '\\' {
			continue
		}

		i++
		if !strings.ContainsRune(`"\bfnrtu`, rune(quoted[i])) {
			return false
		}
	}
	return utf8.ValidString(quoted)
}

func (q *quickJSON) boolean() bool {
	q.skipSpace()
	if rest, found := strings.CutPrefix(q.rest, "true"); found {
		q.rest = rest
		return true
	}
	if rest, found := strings.CutPrefix(q.rest, "false"); found {
		q.rest = rest
		return false
	}

	q.giveUp()
	return false
}

func (q *quickJSON) number() float64 {
	q.skipSpace()
	length := numberLength(q.rest)
	value, err := strconv.ParseFloat(q.rest[:length], 64)
	if err != nil {
		q.giveUp()
	}
	q.rest = q.rest[length:]
	return value
}

func (q *quickJSON) wholeNumber() int {
	q.skipSpace()
	length := numberLength(q.rest)
	value, err := strconv.Atoi(q.rest[:length])
	if err != nil {
		q.giveUp()
	}
	q.rest = q.rest[length:]
	return value
}

// numberLength returns the length of the JSON number that starts a text, or 0. ParseFloat alone would take more forms.
func numberLength(text string) int {
	start := 0
	if strings.HasPrefix(text, "-") {
		start = 1
	}
	end := endOfDigits(text, start)
	leadingZero := end > start+1 && text[start] == '0'
	if end == start || leadingZero {
		return 0
	}

	for _, mark := range [...]string{".", "e-", "e+"} {
		if !strings.HasPrefix(text[end:], mark) {
			continue
		}
		start = end + len(mark)
		end = endOfDigits(text, start)
		if end == start {
			return 0
		}
	}
	return end
}

func endOfDigits(text string, start int) int {
	end := start
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return end
}

// textOrNumber returns a copy of the next value as it is written.
func (q *quickJSON) textOrNumber() json.RawMessage {
	q.skipSpace()
	before := q.rest
	if q.comesNext('"') {
		q.text()
	} else {
		q.number()
	}
	return json.RawMessage(before[:len(before)-len(q.rest)])
}
